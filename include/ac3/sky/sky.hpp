#pragma once

#include <ac3/core/rgb.hpp>
#include <ac3/io/node.hpp>
#include <ac3/render/draw_list.hpp>
#include <ac3/render/quad_list.hpp>
#include <ac3/sky/view.hpp>

namespace ac3::sky {

/// Lighting parameters for the foreground. An intensity of 1 is full brightness.
struct Lighting {
    struct DirectionalLight {
        render::Direction direction;
        std::array<double, 3> intensity{};

        bool operator==(const DirectionalLight&) const = default;
    };

    std::array<DirectionalLight, 2> lights{{{{135, 45}, {0.6, 0.6, 0.6}}, {}}};
    std::array<double, 3> ambient{0.5, 0.5, 0.5};
    Rgb ground{96, 96, 96};
    Rgb fog{128, 128, 128};
    double fog_start = 12000;
    double fog_end = 28000;

    bool operator==(const Lighting&) const = default;
};

/// The properties of a mission's world that affect its sky.
struct WorldContext {
    /// Without terrain, the sky fills the ground and treats it as water.
    bool has_terrain = false;
    /// Overrides mission::Mission::ground_altitude.
    std::optional<double> ground_altitude;
};

/// Interface for mission skies, cylinder skies and other games' skies. Immutable and thread-safe. Draw it
/// with build_draw_list() or render().
class Sky {
public:
    virtual ~Sky() = default;

    /// Builds omnidirectional geometry around the position of `view`, whose focal length selects the level of
    /// detail.
    [[nodiscard]] virtual render::QuadList build_geometry(const View& view) const = 0;
    /// Appends the primitives for `view` to `list`. The default projects build_geometry().
    virtual void draw(const View& view, const WorldContext& world, render::DrawList& list) const;
    /// Adds terrain and units to the result of draw(). View::parallax has not been applied to `view`.
    virtual void draw_world(const View& /*view*/, render::DrawList& /*list*/) const {}
    /// For a sky from a non-PlayStation engine: that engine's output for Style::console, at any size.
    [[nodiscard]] virtual std::optional<io::Image> render_native(const View& view) const;

    [[nodiscard]] virtual std::optional<render::Direction> get_sun_direction() const { return std::nullopt; }
    [[nodiscard]] virtual Lighting get_lighting() const { return {}; }
    /// The value of View::parallax that matches the sky's original game.
    [[nodiscard]] virtual double get_default_parallax() const { return 0; }
    [[nodiscard]] virtual double get_default_altitude() const { return render::default_altitude; }
    /// The standard of the release that the sky comes from.
    [[nodiscard]] virtual render::VideoStandard get_video_standard() const {
        return render::VideoStandard::ntsc;
    }
    /// The weight, out of 128, with which the previous game frame is added to this one. 0 for no feedback.
    [[nodiscard]] virtual int get_feedback_level(const View& /*view*/) const { return 0; }
    /// One sentence for each element of the view that is missing or replaced by a fallback.
    [[nodiscard]] virtual std::vector<std::string> collect_warnings(const View& /*view*/) const { return {}; }
    /// Corrupt nodes that were skipped when loading the sky.
    [[nodiscard]] virtual std::vector<io::Diagnostic> get_diagnostics() const { return {}; }
};

using SkyPtr = std::shared_ptr<const Sky>;

/// A view with pitch 0, the sun's heading, and the sky's default altitude and video standard.
[[nodiscard]] View default_view(const Sky& sky);

/// Draws the sky and its world, then the foreground if `view.foreground` is set. Throws UsageError as
/// check_view() does. The list does not include the feedback.
[[nodiscard]] render::DrawList build_draw_list(const Sky& sky, const View& view);
/// Renders `view` with the software back end that `view.style` selects. If the sky has feedback,
/// the preceding game frames are rendered too.
[[nodiscard]] io::Image render(const Sky& sky, const View& view);

} // namespace ac3::sky
