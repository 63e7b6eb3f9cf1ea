#include "doom/image_formats.hpp"

#include <ac3/asset/asset.hpp>
#include <ac3/io/png.hpp>

namespace ac3::doom {
namespace {

using TexelDecoder = Texels (*)(ByteSpan bytes, const GameNode& node);

format::Format make_image_format(const std::string& name, TexelDecoder decode_texels) {
    return {.name = name,
            .description = "Doom " + name,
            .asset_kind = format::AssetKind::image,
            .decode_asset = [decode_texels](ByteSpan bytes,
                                            const format::DecodeContext& context) -> asset::Asset {
                // Source ports accept a PNG wherever an image lump is expected.
                if (io::is_png(bytes)) {
                    return {io::decode_png(bytes)};
                }
                const auto& node = dynamic_cast<const GameNode&>(*context.node);
                return {convert_texels_to_image(decode_texels(bytes, node), node.get_game().get_palette())};
            }};
}

} // namespace

const format::Format& get_flat_format() {
    static const format::Format descriptor =
        make_image_format("flat", [](ByteSpan bytes, const GameNode&) { return parse_flat(bytes); });
    return descriptor;
}

const format::Format& get_patch_format() {
    static const format::Format descriptor =
        make_image_format("patch", [](ByteSpan bytes, const GameNode& node) {
            return parse_patch(bytes, node.get_game().get_palette());
        });
    return descriptor;
}

const format::Format& get_texture_format() {
    static const format::Format descriptor = make_image_format("texture", [](ByteSpan, const GameNode& node) {
        return node.get_game().compose_texture(node.get_game().parse_texture(node.get_texture_entry()));
    });
    return descriptor;
}

} // namespace ac3::doom
