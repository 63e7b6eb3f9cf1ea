#include "doom/sky.hpp"

#include "doom/sky_geometry.hpp"
#include "doom/sky_image.hpp"

#include "core/text.hpp"
#include "sky/cylinder_sky.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ac3::doom {
namespace {

constexpr double tics_per_second = 35;
/// FINEANGLES: steps per revolution in the engine's trigonometric tables.
constexpr int fine_angle_count = 8192;

struct Layer {
    /// In wall-texture orientation (not mirrored). The width is a power of two.
    io::Image image;
    double speed = 0;
};

std::vector<sky::CylinderLayer> make_cylinder_layers(std::span<const Layer> layers, Engine engine) {
    std::vector<sky::CylinderLayer> cylinder_layers;
    for (const auto& [image, speed] : layers) {
        io::Image mirrored = image;
        for (int y = 0; y < mirrored.height; ++y) {
            std::ranges::reverse(std::span(&mirrored.at(0, y), mirrored.width));
        }
        const int horizon_row = count_rows_above_horizon(engine, image.height);
        cylinder_layers.push_back({.image = std::move(mirrored),
                                   .repeat_count = static_cast<double>(columns_per_revolution) / image.width,
                                   .left_heading = column_zero_heading,
                                   .scroll_speed = speed * tics_per_second * 360 / columns_per_revolution,
                                   .top = horizon_row / projection_distance,
                                   .bottom = (horizon_row - image.height) / projection_distance});
    }
    return cylinder_layers;
}

/// Returns the fine angle of screen column `x`, anticlockwise from the view centre. The engine's tangent
/// table is offset by half a step, and it selects the first angle that projects onto or left of the column.
int compute_fine_angle(int x) {
    constexpr double step = 2 * std::numbers::pi / fine_angle_count;
    constexpr double fixed_point_error = 1e-4;
    const double focal_length = projection_distance / std::tan(std::numbers::pi / 4 + step / 2);
    return static_cast<int>(
        std::ceil(std::atan((projection_distance - x) / focal_length) / step - 0.5 + fixed_point_error));
}

int wrap_index(double value, int count) {
    const double floored = std::floor(value);
    return static_cast<int>(floored - count * std::floor(floored / count));
}

class DoomSky : public sky::CylinderSky {
public:
    /// `layers` is ordered back to front.
    DoomSky(std::vector<Layer> layers, Engine engine, std::vector<std::string> warnings)
        : CylinderSky(make_cylinder_layers(layers, engine)), layers_(std::move(layers)), engine_(engine),
          warnings_(std::move(warnings)) {}

    [[nodiscard]] std::optional<io::Image> render_native(const sky::View& view) const override {
        io::Image screen(screen_width, screen_height);
        for (const Layer& layer : layers_) {
            if (&layer == &layers_.front() ? view.layers.gradient : view.layers.clouds) {
                draw_layer(screen, layer, view);
            }
        }
        return screen;
    }

    [[nodiscard]] std::vector<std::string> collect_warnings(const sky::View& view) const override {
        std::vector<std::string> warnings = warnings_;
        if (view.style == sky::Style::console && (view.camera.roll != 0 || view.camera.fov)) {
            warnings.push_back(fmt::format("{}'s engine cannot roll or change its field of view.",
                                           get_engine_name(engine_)));
        }
        return warnings;
    }

private:
    void draw_layer(io::Image& screen, const Layer& layer, const sky::View& view) const {
        // Engines implement pitch by y-shearing: a vertical image offset instead of a camera rotation.
        const double pitch =
            std::clamp(std::remainder(view.camera.pitch, 360), -89.0, 89.0) * std::numbers::pi / 180;
        const double top_row = get_sky_row_layout(engine_).horizon_row -
                               std::round(screen_height / 2.0 + projection_distance * std::tan(pitch));
        const double view_fine_angle =
            (column_zero_heading - std::remainder(view.camera.heading, 360)) * fine_angle_count / 360;
        const double scroll = std::floor(std::floor(view.time * tics_per_second) * layer.speed);
        const int first_row = wrap_index(top_row, layer.image.height);
        for (int x = 0; x < screen_width; ++x) {
            const int column = wrap_index((view_fine_angle + compute_fine_angle(x)) * columns_per_revolution /
                                                  fine_angle_count +
                                              scroll,
                                          layer.image.width);
            for (int y = 0; y < screen_height; ++y) {
                const io::Rgba texel = layer.image.at(column, (first_row + y) % layer.image.height);
                if (texel.a != 0) {
                    screen.at(x, y) = texel;
                }
            }
        }
    }

    std::vector<Layer> layers_;
    Engine engine_;
    std::vector<std::string> warnings_;
};

} // namespace

sky::SkyPtr open_sky(const Game& game, const MapSky& map_sky) {
    std::vector<Layer> layers;
    std::vector<std::string> warnings;
    if (map_sky.back) {
        layers.push_back({load_sky_image(game, map_sky.back->texture, false, warnings), map_sky.back->speed});
    }
    layers.push_back({load_sky_image(game, map_sky.front.texture, map_sky.back.has_value(), warnings),
                      map_sky.front.speed});
    return std::make_shared<DoomSky>(std::move(layers), game.get_engine(), std::move(warnings));
}

} // namespace ac3::doom
