#include "demo/demo.hpp"

#include "demo/filler.hpp"
#include "demo/records.hpp"
#include "demo/world/aircraft.hpp"
#include "demo/world/landscape.hpp"

#include <ac3/archive/archive.hpp>
#include <ac3/core/parallel.hpp>

#include <algorithm>

namespace ac3::demo {
namespace {

constexpr std::size_t first_mission_record = record::dawn;
constexpr std::string_view boot_file_name = "DEMO_000.01";
/// These header values match no retail release.
const archive::Index demo_index{.release_code = 0xDE30, .unknown = 0x0001};

struct ArchiveLayout {
    ContentSize content_size;
    std::size_t mission_count;
    std::size_t first_aircraft_record;
    std::size_t aircraft_count;
    std::size_t record_count;
};

constexpr ArchiveLayout small_layout{ContentSize::minimal, preset_scene_count, 16, 2, 18};
constexpr ArchiveLayout retail_layout{ContentSize::retail, 61, 67, 37, 574};

/// Missions from preset_scene_count on cycle through the open-sky presets with randomised sun and clouds.
Scene make_mission_scene(std::size_t mission_index, RandomGenerator random) {
    if (mission_index < preset_scene_count) {
        return make_preset_scene(mission_index);
    }
    constexpr std::array<std::string_view, open_sky_scene_count> title_prefixes{"Dawn", "Noon", "Dusk",
                                                                                "Storm", "Night"};
    constexpr std::array<std::string_view, 11> location_names{
        "Heron Bay",    "Cape Marrow", "Tern Island", "Glass Sound",  "Port Alder",   "the Narrows",
        "Kestrel Reef", "Long Water",  "Saltmarsh",   "Vesper Point", "the Far Banks"};
    const std::size_t variant_index = mission_index - preset_scene_count;
    Scene scene = make_preset_scene(variant_index % title_prefixes.size());
    scene.title = fmt::format("{} over {}", title_prefixes[variant_index % title_prefixes.size()],
                              location_names.at(variant_index / title_prefixes.size()));
    const auto add_jitter = [&](auto& value, int maximum_offset) {
        value = static_cast<std::remove_reference_t<decltype(value)>>(
            value + random.generate_integer(-maximum_offset, maximum_offset));
    };
    add_jitter(scene.sky.sun_heading, 80);
    add_jitter(scene.sky.sun_elevation, 20);
    add_jitter(scene.sky.upper_y, 1200);
    add_jitter(scene.sky.zenith_y, 3000);
    add_jitter(scene.sky.fog_start, 2000);
    add_jitter(scene.clouds.layers[1].y, 1500);
    for (PSXRGB* colour : {&scene.sky.upper_sun, &scene.sky.upper_away, &scene.sky.horizon}) {
        add_jitter(colour->r, 8);
        add_jitter(colour->b, 8);
    }
    scene.cloud_cover.tower_height *= random.generate_real(0.6, 1);
    return scene;
}

struct Record {
    Bytes bytes;
    /// Empty unless the record is a mission.
    std::string title;
};

Record make_record(std::size_t record_index, const ArchiveLayout& layout, const RandomGenerator& random) {
    if (record_index < first_mission_record) {
        return {record_index == 0 ? make_shared_record(random)
                                  : make_overlay_record(layout.content_size, random)};
    }
    const std::size_t mission_index = record_index - first_mission_record;
    if (mission_index < layout.mission_count) {
        const Scene scene = make_mission_scene(mission_index, random.fork_stream(2));
        return {make_mission_record(scene, layout.content_size, random), scene.title};
    }
    if (record_index >= layout.first_aircraft_record &&
        record_index < layout.first_aircraft_record + layout.aircraft_count) {
        return {make_player_aircraft_record(record_index - layout.first_aircraft_record)};
    }
    return {mission_index == layout.mission_count ? make_tim_edge_case_record(layout.content_size, random)
                                                  : make_asset_record(layout.content_size, random)};
}

/// Returns a PS-X EXE that consists of an infinite loop.
Bytes make_boot_program() {
    constexpr std::uint32_t load_address = 0x80010000;
    constexpr std::uint32_t block_size = 2048;
    constexpr std::uint32_t branch_to_self = 0x1000FFFF;
    Bytes program(2 * block_size);
    std::ranges::copy(std::string_view("PS-X EXE"), program.begin());
    store_le(&program[0x10], load_address); // entry point
    store_le(&program[0x18], load_address); // load address
    store_le(&program[0x1C], block_size);
    store_le(&program[block_size], branch_to_self);
    return program;
}

} // namespace

Archive make_archive(const Options& options, io::Progress& progress) {
    if (options.scale > max_scale) {
        throw UsageError("demo scale must be at most {}, got {}", max_scale, options.scale);
    }
    const ArchiveLayout& layout = options.scale == 0 ? small_layout : retail_layout;
    std::vector<Record> records(layout.record_count);
    progress.begin_stage("generating the demo", records.size());
    static_cast<void>(get_landscape());
    parallel_for(records.size(), [&](std::size_t record_index) {
        records[record_index] =
            make_record(record_index, layout, RandomGenerator(options.seed).fork_stream(record_index));
        progress.advance();
    });

    // A scale above 1 repeats the same records.
    std::vector<ByteSpan> record_spans;
    std::string titles;
    for (std::size_t copy_number = 1; copy_number <= std::max<std::size_t>(options.scale, 1); ++copy_number) {
        for (const auto& [bytes, title] : records) {
            if (!title.empty()) {
                titles += fmt::format("{}\t{}{}\n", record_spans.size(), title,
                                      copy_number == 1 ? "" : fmt::format(" {}", copy_number));
            }
            record_spans.emplace_back(bytes);
        }
    }
    archive::ArchiveFiles files = archive::write_archive(demo_index, record_spans);
    return {SharedBytes(std::move(files.index)), SharedBytes(std::move(files.body)), std::move(titles)};
}

Archive make_archive(const Options& options) {
    io::Progress unused_progress;
    return make_archive(options, unused_progress);
}

disc::NewDisc make_disc(const Archive& archive) {
    constexpr std::size_t stream_size = 16 * 2324;
    RandomGenerator random(0);
    disc::NewDisc disc{.volume_name = "AC3DEMO"};
    disc.add_file("SYSTEM.CNF", disc::make_system_cnf(boot_file_name));
    disc.add_file(std::string(boot_file_name), make_boot_program());
    disc.add_file("TITLES.TXT", {archive.titles.begin(), archive.titles.end()});
    disc.files.push_back({std::string(archive::index_file_name), io::open_memory(archive.index)});
    disc.files.push_back({std::string(archive::body_file_name), io::open_memory(archive.body)});
    // As on a retail disc, the stream file directly follows ACE.BPB, which therefore cannot grow in place.
    disc.add_file("ACE.SPB", generate_filler_sound(stream_size, random), disc::Form::two);
    return disc;
}

std::filesystem::path write_disc(const std::filesystem::path& output_directory, const Options& options,
                                 const io::OutputPolicy& policy, io::Progress& progress) {
    std::filesystem::path cue_path = output_directory / "demo.cue";
    policy.check_target(cue_path);
    policy.check_target(output_directory / "demo.bin");
    disc::write_cue_and_bin(make_disc(make_archive(options, progress)), cue_path, policy, progress);
    return cue_path;
}

} // namespace ac3::demo
