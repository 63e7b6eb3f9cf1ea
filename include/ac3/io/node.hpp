#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/io/image.hpp>

#include <optional>
#include <string>

namespace ac3::format {
struct Format;
}

/// The node tree that represents every source. open_child() reads and decompresses a node on demand and
/// nothing is cached, so only the nodes that the caller references use memory. Nodes may be shared between
/// threads.
namespace ac3::io {

enum class Kind {
    /// An archive or a container; children are addressed by slot index.
    container,
    /// Children are addressed by name.
    directory,
    leaf,
    /// An image composed from the bytes of other nodes. It is extracted only as a PNG.
    view,
    /// A zero-length slot.
    empty,
    /// Unreadable; NodeInfo::error_message gives the cause.
    corrupt,

};

[[nodiscard]] bool has_children(Kind kind);

/// The parameters of one layer of LZ77 compression.
struct CompressionLayer {
    int version = 0;
    int distance_bits = 0;
    std::uint32_t decompressed_size = 0;

    /// Formats `version` and `distance_bits`, such as `v2/10`.
    [[nodiscard]] std::string to_string() const;
    bool operator==(const CompressionLayer&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    /// Such as `576,256 64x32`.
    [[nodiscard]] std::string to_string() const;
    bool operator==(const Rect&) const = default;
};

/// The header values of an image node.
struct ImageInfo {
    /// Number of images that the node decodes to: one for each palette. 0 if it is not an image.
    std::uint32_t image_count = 0;
    std::uint32_t palette_count = 0;
    int width = 0;
    int height = 0;
    int bits_per_pixel = 0;
    /// Destination in video memory, in that memory's units, for a format that stores one.
    std::optional<Rect> upload_rect;
};

struct NodeInfo {
    /// Such as `0005/0014/0002`; each component is escaped by escape_file_name(). Empty for a root that has
    /// children.
    std::string path;
    Kind kind = Kind::leaf;
    /// Null for a node of unknown format, and for an empty or corrupt node.
    const format::Format* format = nullptr;
    /// The role of the node in its parent, or its title. Empty if unknown.
    std::string label;
    /// Suffix of the extracted file's name, with its dot. Must reference static storage.
    std::string_view extension;
    std::uint64_t size = 0;
    std::uint64_t stored_size = 0;
    /// Start sector of a record in its archive, or of a file on its disc.
    std::optional<std::uint32_t> sector;
    /// Outermost first. Empty if the node is stored uncompressed.
    std::vector<CompressionLayer> compression_layers;
    ImageInfo image;
    std::string error_message;

    /// The last component of the path.
    [[nodiscard]] std::string_view get_name() const;
};

class Node;
using NodePtr = std::shared_ptr<const Node>;

class Node {
public:
    explicit Node(NodeInfo info) : info_(std::move(info)) {}
    virtual ~Node() = default;

    [[nodiscard]] const NodeInfo& get_info() const { return info_; }
    [[nodiscard]] const std::string& get_path() const { return info_.path; }
    [[nodiscard]] Kind get_kind() const { return info_.kind; }

    /// Returns the decompressed bytes. Throws FormatError for a corrupt node, and Error for a node that has
    /// only children.
    [[nodiscard]] virtual SharedBytes get_bytes() const;
    /// Returns the bytes as stored in the parent, before decompression.
    [[nodiscard]] virtual SharedBytes get_stored_bytes() const { return get_bytes(); }
    /// Passes the content of get_bytes() to `sink` in chunks, for nodes that may not fit in memory.
    virtual void stream_bytes(const ByteSink& sink) const { sink(get_bytes()); }

    [[nodiscard]] virtual std::size_t get_child_count() const { return 0; }
    /// Returns a Kind::corrupt node for malformed data. Throws only on an I/O error or an exceeded limit.
    [[nodiscard]] virtual NodePtr open_child(std::size_t index) const;
    /// Returns the name of child `index` without opening it; by default format_slot_name(index).
    [[nodiscard]] virtual std::string get_child_name(std::size_t index) const;

private:
    NodeInfo info_;
};

/// An error or warning about one node. An empty `path` refers to the whole source.
struct Diagnostic {
    std::string path;
    std::string message;

    /// Returns `path: message`, or only `message` if `path` is empty.
    [[nodiscard]] std::string to_string() const;
    bool operator==(const Diagnostic&) const = default;
};

/// A named value that describes a source or a node.
struct Property {
    std::string name;
    std::string value;
    /// Set if `value` is exactly this number.
    std::optional<std::uint64_t> count;

    [[nodiscard]] static Property make_count(std::string name, std::uint64_t number) {
        return {std::move(name), std::to_string(number), number};
    }
};

[[nodiscard]] inline Diagnostic make_diagnostic(const NodeInfo& corrupt_info) {
    return {corrupt_info.path, corrupt_info.error_message};
}

[[nodiscard]] NodePtr make_corrupt_node(NodeInfo info, std::string error_message);

/// `0005` for 5.
[[nodiscard]] std::string format_slot_name(std::size_t slot);
[[nodiscard]] std::string join_node_path(std::string_view parent, std::string_view name);

/// Returns the node at `path` below `root`, or null. `0005/0014/0002`, `5/14/2`, `5.14.2` and
/// `0005/0014/0002.bin` are equivalent, names are case-insensitive, and an empty `path` selects `root`.
/// Resolution stops at a corrupt node and returns it.
[[nodiscard]] NodePtr try_find_node(const NodePtr& root, std::string_view path);
/// Like try_find_node(), but throws an Error that names the last node resolved instead of returning null.
[[nodiscard]] NodePtr find_node(const NodePtr& root, std::string_view path);

/// Resolves many paths below one root. It keeps the ancestors of the last result open, so that a sibling
/// needs no decompression. Not thread-safe.
class NodeFinder {
public:
    explicit NodeFinder(NodePtr root) : root_(std::move(root)) {}

    /// These behave like the free functions of the same names.
    [[nodiscard]] NodePtr try_find_node(std::string_view path);
    [[nodiscard]] NodePtr find_node(std::string_view path);

private:
    struct OpenChild {
        std::size_t index = 0;
        NodePtr node;
    };
    /// The last node resolved. `missing_component` is empty if resolution succeeded.
    struct Resolution {
        NodePtr node;
        std::string missing_component;
    };

    [[nodiscard]] Resolution resolve_path(std::string_view path);
    [[nodiscard]] NodePtr open_child(const Node& parent, std::size_t depth, std::size_t index);

    NodePtr root_;
    /// Indexed by depth below the root.
    std::vector<OpenChild> open_path_;
};

} // namespace ac3::io
