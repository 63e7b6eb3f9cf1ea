#include "source/kinds.hpp"

#include "core/text.hpp"
#include "sky/cylinder_sky.hpp"
#include <ac3/io/png.hpp>

namespace ac3::source {
namespace {

class PngNode final : public io::Node {
public:
    PngNode(std::string name, SharedBytes png)
        : Node({.path = std::move(name), .extension = ".png", .size = png.size(), .stored_size = png.size()}),
          png_(std::move(png)) {}

    [[nodiscard]] SharedBytes get_bytes() const override { return png_; }

private:
    SharedBytes png_;
};

class PngCatalog final : public SkyCatalog {
public:
    PngCatalog(std::string name, io::Image image)
        : name_(std::move(name)),
          sky_(std::make_shared<sky::CylinderSky>(std::vector{sky::make_wrapping_layer(std::move(image))})) {}

    [[nodiscard]] SkyList collect_skies(io::Progress& /*progress*/) const override {
        return {{{.label = name_, .path = name_}}};
    }
    [[nodiscard]] sky::SkyPtr open(const SkyEntry& /*entry*/) const override { return sky_; }

private:
    std::string name_;
    sky::SkyPtr sky_;
};

} // namespace

Source open_png_source(const std::filesystem::path& path) {
    const SharedBytes png = io::read_file(path);
    io::Image image =
        add_error_context(convert_path_to_utf8(path), [&] { return io::to_rgba(io::decode_png(png)); });
    Source source{.kind = SourceKind::png, .files = {path}};
    source.properties = {{"type", "PNG, which opens as a sky"},
                         {"pixels", fmt::format("{} x {}", image.width, image.height)}};
    source.root = std::make_shared<PngNode>(make_leaf_name(path), png);
    source.skies = std::make_shared<PngCatalog>(make_leaf_name(path), std::move(image));
    return source;
}

} // namespace ac3::source
