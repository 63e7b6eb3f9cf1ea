#pragma once

#include <ac3/mission/mission.hpp>
#include <ac3/sky/sky.hpp>

namespace ac3::sky {

struct MissionSkyData;

/// An Ace Combat 3 mission's sky, as docs/sky.md describes it.
class MissionSky final : public Sky {
public:
    /// Throws FormatError if the sky file is too short.
    explicit MissionSky(const mission::Mission& mission);

    /// Parses `files` and shares this sky's textures, so it takes microseconds and texture pointers stay
    /// equal.
    [[nodiscard]] MissionSky copy_with_files(const mission::SkyFiles& files) const;

    [[nodiscard]] render::QuadList build_geometry(const View& view) const override;
    void draw(const View& view, const WorldContext& world, render::DrawList& list) const override;
    /// The direction stored in the sky file, even if the sun is not drawn.
    [[nodiscard]] std::optional<render::Direction> get_sun_direction() const override;
    [[nodiscard]] Lighting get_lighting() const override;
    [[nodiscard]] double get_default_parallax() const override { return 1; }
    [[nodiscard]] double get_default_altitude() const override;
    [[nodiscard]] int get_feedback_level(const View& view) const override;
    [[nodiscard]] render::VideoStandard get_video_standard() const override;
    [[nodiscard]] std::vector<std::string> collect_warnings(const View& view) const override;
    [[nodiscard]] std::vector<io::Diagnostic> get_diagnostics() const override;

private:
    std::shared_ptr<const MissionSkyData> data_;
};

} // namespace ac3::sky
