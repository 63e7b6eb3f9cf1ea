#pragma once

#include <ac3/io/node.hpp>
#include <ac3/layout/layout.hpp>

namespace ac3::asset {
struct Asset;
}

namespace ac3::format {

/// The alternative of asset::Asset that a format decodes to.
enum class AssetKind { none, image, scene, audio, text };

class DecodeCache;

struct DecodeContext {
    /// The node whose bytes are decoded.
    const io::Node* node = nullptr;
    /// Selects the palette of an image; below io::ImageInfo::image_count.
    std::size_t image_index = 0;
    /// Gives access to the other nodes of the tree. Without it, a model has no textures.
    DecodeCache* cache = nullptr;
};

struct ImportOptions {
    /// The DecodeContext::image_index that the imported image was decoded with.
    std::size_t image_index = 0;
    /// Approximates colours that the format cannot hold, instead of throwing.
    bool quantise = false;
    /// Accepts an image of a different size, instead of throwing.
    bool resize = false;
    /// Accepts an opaque image for one that has transparent pixels, instead of throwing.
    bool opaque = false;
};

enum class Compression { optional, required, forbidden };

/// What a container format prescribes for one of its slots.
struct Slot {
    /// Null to detect the format from the item's content.
    const Format* format = nullptr;
    /// Such as `tile map`.
    std::string_view label;
    Compression compression = Compression::optional;
    /// If set, `format` applies only to content that no other format recognises.
    bool is_tentative = false;
};

/// Everything that the library knows about one file format. A null function is an unsupported operation. Each
/// function takes the node's decompressed bytes.
struct Format {
    std::string name;
    /// For people, such as `sky file`.
    std::string description;
    /// Such as `.tim`. If empty, a leaf is extracted with the default extension and its kind is reported as
    /// `data`.
    std::string extension;
    /// The only size that the game can load, if it has one.
    std::optional<std::size_t> required_size;
    AssetKind asset_kind = AssetKind::none;
    /// The label of a node whose slot gives it none.
    std::string default_label;

    /// Null for a format without a signature, which only a Slot can assign. Called for every node of a tree.
    std::function<bool(ByteSpan)> probe_content;
    /// Returns the cause if the content is recognisably a corrupt file of this format. Called for every node.
    std::function<std::optional<std::string>(ByteSpan)> detect_corruption;
    /// Set only for a container format.
    std::function<Slot(std::size_t slot, std::size_t slot_count)> get_slot;
    /// Reads only the header.
    std::function<io::ImageInfo(ByteSpan)> get_image_info;
    /// Returns the further files of this format that are stored behind the first, as subspans.
    std::function<std::vector<ByteSpan>(ByteSpan)> find_appended_parts;
    std::function<layout::Layout(ByteSpan)> get_layout;
    /// The summary that `info` reports.
    std::function<std::vector<io::Property>(ByteSpan)> get_properties;
    /// Returns a warning for each violated rule; warnings quote no game data. Throws FormatError for corrupt
    /// content.
    std::function<std::vector<std::string>(ByteSpan)> validate_content;
    std::function<asset::Asset(ByteSpan, const DecodeContext&)> decode_asset;
    /// Returns `original` modified to decode to the asset. Throws FormatError if the format cannot represent
    /// it.
    std::function<Bytes(ByteSpan original, const asset::Asset&, const ImportOptions&)> import_asset;

    [[nodiscard]] bool is_container() const { return get_slot != nullptr; }
};

/// Sets the members of `info` that depend on the node's format. `format` may be null.
void assign_format(io::NodeInfo& info, const Format* format, ByteSpan bytes);

/// The `kind` that reports show, such as `container`, `tim` or `data`.
[[nodiscard]] std::string_view get_kind_name(const io::NodeInfo& info);
[[nodiscard]] bool has_asset_kind(const io::NodeInfo& info, AssetKind kind);

/// Returns the known named ranges of the node's bytes, sorted by offset.
[[nodiscard]] std::vector<layout::Field> get_fields(const io::Node& node);
/// `cache` may be null. Throws FormatError if the node has no asset or its content does not parse.
[[nodiscard]] asset::Asset decode_asset(const io::Node& node, DecodeCache* cache);
/// Throws FormatError if the node has no image at `image_index` or its data is corrupt.
[[nodiscard]] io::AnyImage decode_image(const io::Node& node, std::size_t image_index);

} // namespace ac3::format
