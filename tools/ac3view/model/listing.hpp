#pragma once

#include <ac3/io/node.hpp>

#include <unordered_map>

namespace ac3::view {

/// The node tree flattened into an array in pre-order.
class Listing {
public:
    struct Entry {
        io::NodeInfo info;
        int depth = 0;
        /// One past the index of this entry's last descendant.
        std::size_t subtree_end = 0;
        bool has_corrupt_descendant = false;
    };

    /// `nodes` are in pre-order.
    explicit Listing(std::vector<io::NodeInfo> nodes);
    /// Not copyable: the keys of index_by_path_ are views into entries_.
    Listing(const Listing&) = delete;
    Listing(Listing&&) = default;

    [[nodiscard]] const std::vector<Entry>& get_entries() const { return entries_; }
    [[nodiscard]] std::optional<std::size_t> find_index(std::string_view path) const;
    /// The paths of the image nodes in the subtree rooted at `directory`, which `accept`, if set, accepts.
    [[nodiscard]] std::vector<std::string>
    list_image_paths(std::string_view directory,
                     const std::function<bool(const io::NodeInfo&)>& accept = {}) const;

private:
    std::vector<Entry> entries_;
    std::unordered_map<std::string_view, std::size_t> index_by_path_;
};

/// The first component of `path`.
[[nodiscard]] std::string_view get_record_path(std::string_view path);
/// Empty for a top-level node.
[[nodiscard]] std::string_view get_parent_path(std::string_view path);

} // namespace ac3::view
