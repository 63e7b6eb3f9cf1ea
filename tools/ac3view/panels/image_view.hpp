#pragma once

#include "model/session.hpp"
#include "ui/images.hpp"
#include <ac3/jobs/images.hpp>

namespace ac3::view {

/// A zoomable view of the selected image, with its palettes and the hovered texel's properties.
class ImageView {
public:
    ImageView(Session& session, Document& document) : session_(session), document_(document) {}

    void draw();
    void draw_details();
    /// Decodes images with the CLUT of the TIM at `path`. An empty `path` restores each image's own palette.
    void set_palette_source(const std::string& path);

private:
    struct ImageRequest {
        std::string path;
        std::size_t palette = 0;
        std::string palette_source_path;
        bool mark_stp = false;
        std::uint64_t revision = 0;

        bool operator==(const ImageRequest&) const = default;
    };
    struct LoadedImage {
        std::string path;
        jobs::InspectedImage inspected;
    };

    void load_image();
    void draw_palette(const jobs::InspectedImage& inspected);

    Session& session_;
    Document& document_;
    ImageRequest request_;
    std::string palette_source_input_;
    AsyncValue<ImageRequest, LoadedImage> async_value_;
    std::shared_ptr<LoadedImage> loaded_;
    gl::Texture texture_;
    ui::ZoomView zoom_;
    std::optional<ui::Texel> texel_;
};

} // namespace ac3::view
