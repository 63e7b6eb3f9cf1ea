#include <ac3/format/format.hpp>

#include <ac3/asset/asset.hpp>
#include <ac3/core/error.hpp>

namespace ac3::format {

void assign_format(io::NodeInfo& info, const Format* format, ByteSpan bytes) {
    info.format = format;
    if (format != nullptr && !format->extension.empty()) {
        info.extension = format->extension;
    }
    if (format != nullptr && info.label.empty()) {
        info.label = format->default_label;
    }
    info.image =
        format != nullptr && format->get_image_info ? format->get_image_info(bytes) : io::ImageInfo();
}

std::string_view get_kind_name(const io::NodeInfo& info) {
    switch (info.kind) {
    case io::Kind::container: return "container";
    case io::Kind::directory: return "folder";
    case io::Kind::empty: return "empty";
    case io::Kind::corrupt: return "damaged";
    case io::Kind::view:
    case io::Kind::leaf: break;
    }
    const bool is_named_by_format =
        info.format != nullptr && (info.kind == io::Kind::view || !info.format->extension.empty());
    return is_named_by_format ? std::string_view(info.format->name) : "data";
}

bool has_asset_kind(const io::NodeInfo& info, AssetKind kind) {
    return info.format != nullptr && info.format->asset_kind == kind;
}

std::vector<layout::Field> get_fields(const io::Node& node) {
    const Format* format = node.get_info().format;
    return format != nullptr && format->get_layout ? format->get_layout(node.get_bytes()).get_flat_fields()
                                                   : std::vector<layout::Field>();
}

asset::Asset decode_asset(const io::Node& node, DecodeCache* cache) {
    const Format* format = node.get_info().format;
    if (format == nullptr || !format->decode_asset) {
        throw FormatError("node {} has no format that converts to an image, a model, sounds or text",
                          node.get_path());
    }
    return format->decode_asset(node.get_bytes(), {.node = &node, .cache = cache});
}

io::AnyImage decode_image(const io::Node& node, std::size_t image_index) {
    const io::NodeInfo& info = node.get_info();
    if (image_index >= info.image.image_count) {
        throw FormatError("node {} has no image at index {}", info.path, image_index);
    }
    return std::get<io::AnyImage>(
        info.format->decode_asset(node.get_bytes(), {.node = &node, .image_index = image_index}).content);
}

} // namespace ac3::format
