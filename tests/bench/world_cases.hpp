#pragma once

#include "bench/bench.hpp"
#include "bench/timing.hpp"
#include "jobs/missions.hpp"

namespace ac3::bench {

struct WorldCase {
    sky::SkyPtr sky;
    sky::View view;

    /// One frame in software, without the earlier frames that feedback needs.
    [[nodiscard]] double measure_frame_ms(std::size_t run_count) const {
        const auto rasterise =
            view.style == sky::Style::console ? render::rasterise_with_psx_gpu : render::draw_smooth;
        return measure_median_ms(run_count,
                                 [&] { do_not_optimise(rasterise(sky::build_draw_list(*sky, view))); });
    }
};

/// Tries the first missions from the player's start, and low over each one's last unit.
[[nodiscard]] inline WorldCase find_slowest_world_case(const source::Source& source, sky::Style style) {
    constexpr std::size_t max_mission_count = 12;
    WorldCase slowest;
    double max_time_ms = 0;
    const source::SkyList list = source.skies->list();
    for (const source::SkyEntry& entry :
         std::span(list.skies).first(std::min(list.skies.size(), max_mission_count))) {
        const jobs::LoadedMission mission = jobs::load_mission(source, entry, 0);
        std::vector cameras{world::make_start_view(*mission.world, *mission.sky).camera};
        if (const auto units = mission.world->get_units(); !units.empty()) {
            const Vec3 position = units.back().pose.position;
            cameras.push_back({.pitch = -15,
                               .east = position.x,
                               .north = position.z - 4000,
                               .altitude = 2000 - position.y});
        }
        for (const render::Camera& camera : cameras) {
            const WorldCase candidate{mission.sky, {camera, style}};
            if (const double time_ms = candidate.measure_frame_ms(5); time_ms > max_time_ms) {
                max_time_ms = time_ms;
                slowest = candidate;
            }
        }
    }
    return slowest;
}

} // namespace ac3::bench
