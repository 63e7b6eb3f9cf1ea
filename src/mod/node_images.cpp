#include "mod/node_images.hpp"

#include <ac3/asset/asset.hpp>
#include <ac3/format/format.hpp>
#include <ac3/io/png.hpp>

namespace ac3::mod {
namespace {

ByteSpan get_image_part(const format::Format& format, ByteSpan bytes, std::size_t part_index) {
    if (part_index == 0) {
        return bytes;
    }
    const std::vector<ByteSpan> parts =
        format.find_appended_parts ? format.find_appended_parts(bytes) : std::vector<ByteSpan>();
    if (part_index > parts.size()) {
        throw FormatError("part index {} is out of range: the maximum is {}", part_index, parts.size());
    }
    return parts[part_index - 1];
}

} // namespace

std::vector<ImageAddress> list_images(const io::Node& node, bool all_palettes) {
    const io::NodeInfo& info = node.get_info();
    std::vector<ImageAddress> addresses;
    const auto add_part = [&](std::size_t part_index, std::size_t image_count) {
        for (std::size_t i = 0; i < image_count && (i == 0 || all_palettes); ++i) {
            addresses.push_back({i, part_index});
        }
    };
    add_part(0, info.image.image_count);
    if (info.format != nullptr && info.format->find_appended_parts) {
        const SharedBytes bytes = node.get_bytes();
        for (std::size_t part_index = 0; const ByteSpan part : info.format->find_appended_parts(bytes)) {
            add_part(++part_index, info.format->get_image_info(part).image_count);
        }
    }
    return addresses;
}

Bytes encode_node_png(const io::Node& node, ImageAddress address) {
    const format::Format* format = node.get_info().format;
    if (address.part_index == 0 || format == nullptr) {
        return io::encode_png(format::decode_image(node, address.image_index));
    }
    const SharedBytes bytes = node.get_bytes();
    return io::encode_png(
        std::get<io::AnyImage>(format
                                   ->decode_asset(get_image_part(*format, bytes, address.part_index),
                                                  {.node = &node, .image_index = address.image_index})
                                   .content));
}

bool can_import_image(const io::Node& node) {
    return format::has_asset_kind(node.get_info(), format::AssetKind::image) &&
           node.get_info().format->import_asset;
}

bool convert_exactly_if_possible(bool quantise, const std::function<void(bool quantise)>& convert) {
    try {
        convert(false);
        return false;
    } catch (const FormatError&) {
        if (!quantise) {
            throw;
        }
    }
    convert(true);
    return true;
}

ImportedImage import_png(const io::Node& node, ByteSpan png, ImageAddress address,
                         const EditOptions& options) {
    if (!can_import_image(node)) {
        throw FormatError("a PNG can only replace an image, and the node is of kind {}",
                          format::get_kind_name(node.get_info()));
    }
    const format::Format& format = *node.get_info().format;
    const SharedBytes bytes = node.get_bytes();
    const ByteSpan part = get_image_part(format, bytes, address.part_index);
    const asset::Asset image{io::decode_png(png)};
    ImportedImage imported{Bytes(bytes.data(), part.data())};
    imported.is_approximated = convert_exactly_if_possible(options.quantise, [&](bool quantise) {
        append_bytes(imported.bytes, format.import_asset(part, image,
                                                         {.image_index = address.image_index,
                                                          .quantise = quantise,
                                                          .resize = options.resize,
                                                          .opaque = options.opaque}));
    });
    append_bytes(imported.bytes, ByteSpan(part.data() + part.size(), bytes.data() + bytes.size()));
    return imported;
}

} // namespace ac3::mod
