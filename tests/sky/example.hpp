#pragma once

#include "support/images.hpp"

#include "sky/frame_context.hpp"
#include "sky/mission_sky.hpp"

#include <fmt/format.h>

namespace ac3::test {

/// A synthetic mission that enables every layer. Its textures are asymmetric, so that mirroring and offset
/// errors are detected.
struct ExampleMission {
    ExampleMission();

    void set_mode(int mode);
    /// Replaces part of the ring's texture with one that suits the ceiling and the tunnel.
    void use_opaque_tile();
    [[nodiscard]] mission::SkyFiles make_files() const;
    [[nodiscard]] sky::MissionSky make_sky() const;
    [[nodiscard]] sky::MissionSkyData make_sky_data() const;

    mission::SkyboxFile sky;
    mission::CloudFile clouds;
    std::shared_ptr<const psx::Vram> vram;
    bool has_sunken_horizon = false;
    double ground_altitude = 0;
};

/// Stores the primitives that it receives.
struct RecordingPainter final : sky::Painter {
    void begin_stage(render::Stage /*stage*/) override {}
    void draw_quad(const sky::QuadState& /*state*/, const sky::SkyQuad& quad) override {
        quads.push_back(quad);
    }
    void draw_line(std::string_view /*name*/, const sky::SkyVertex& from, const sky::SkyVertex& to) override {
        lines.push_back({from, to});
    }
    void draw_dot(std::string_view /*name*/, const sky::SkyVertex& vertex) override {
        dots.push_back(vertex);
    }

    std::vector<sky::SkyQuad> quads;
    std::vector<std::array<sky::SkyVertex, 2>> lines;
    std::vector<sky::SkyVertex> dots;
};

/// Faces the example's sun, at the console's resolution.
[[nodiscard]] sky::View make_example_view(sky::Style style = sky::Style::smooth,
                                          std::string_view layers = "all");

} // namespace ac3::test

template <glm::length_t Length, class Scalar>
struct Catch::StringMaker<glm::vec<Length, Scalar>> {
    static std::string convert(const glm::vec<Length, Scalar>& vector) {
        return fmt::format("({})", fmt::join(&vector.x, &vector.x + Length, ", "));
    }
};
