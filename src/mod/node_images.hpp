#pragma once

#include <ac3/mod/edit_options.hpp>

/// Converts between a node and its PNG files, through the node's Format.
namespace ac3::mod {

struct ImageAddress {
    /// Selects the palette.
    std::size_t image_index = 0;
    /// 0 for the node's own file, and from 1 for the files that are stored behind it.
    std::size_t part_index = 0;

    bool operator==(const ImageAddress&) const = default;
};

/// Returns the first image of each part of `node`, or with `all_palettes` every image.
[[nodiscard]] std::vector<ImageAddress> list_images(const io::Node& node, bool all_palettes);
/// Throws FormatError if `node` has no such image.
[[nodiscard]] Bytes encode_node_png(const io::Node& node, ImageAddress address);

[[nodiscard]] bool can_import_image(const io::Node& node);

/// Calls `convert(false)`, and if that throws FormatError and `quantise` is set, `convert(true)`. Returns
/// true in the second case.
bool convert_exactly_if_possible(bool quantise, const std::function<void(bool quantise)>& convert);

struct ImportedImage {
    /// The node's new bytes.
    Bytes bytes;
    /// True if the import needed EditOptions::quantise.
    bool is_approximated = false;
};

/// Throws FormatError if `png` is not a PNG, or if `node` cannot represent it.
[[nodiscard]] ImportedImage import_png(const io::Node& node, ByteSpan png, ImageAddress address,
                                       const EditOptions& options);

} // namespace ac3::mod
