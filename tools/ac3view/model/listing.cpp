#include "model/listing.hpp"

#include <ac3/format/format.hpp>
#include <ac3/jobs/images.hpp>

namespace ac3::view {

Listing::Listing(std::vector<io::NodeInfo> nodes) {
    entries_.reserve(nodes.size());
    index_by_path_.reserve(nodes.size());
    std::vector<std::size_t> ancestor_indices;
    for (io::NodeInfo& info : nodes) {
        const std::size_t index = entries_.size();
        while (!ancestor_indices.empty() &&
               !mod::is_in_subtree(info.path, entries_[ancestor_indices.back()].info.path)) {
            ancestor_indices.pop_back();
        }
        for (const std::size_t ancestor_index : ancestor_indices) {
            entries_[ancestor_index].subtree_end = index + 1;
            entries_[ancestor_index].has_corrupt_descendant |= info.kind == io::Kind::corrupt;
        }
        entries_.push_back({std::move(info), static_cast<int>(ancestor_indices.size()), index + 1});
        index_by_path_.emplace(entries_.back().info.path, index);
        ancestor_indices.push_back(index);
    }
}

std::optional<std::size_t> Listing::find_index(std::string_view path) const {
    const auto found = index_by_path_.find(path);
    return found == index_by_path_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string>
Listing::list_image_paths(std::string_view directory,
                          const std::function<bool(const io::NodeInfo&)>& accept) const {
    std::vector<std::string> paths;
    for (const Entry& entry : entries_) {
        if (format::has_asset_kind(entry.info, format::AssetKind::image) &&
            mod::is_in_subtree(entry.info.path, directory) && (!accept || accept(entry.info))) {
            paths.push_back(entry.info.path);
        }
    }
    return paths;
}

std::string_view get_record_path(std::string_view path) {
    return path.substr(0, path.find('/'));
}

std::string_view get_parent_path(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

} // namespace ac3::view
