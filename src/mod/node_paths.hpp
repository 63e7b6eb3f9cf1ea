#pragma once

#include <ranges>
#include <string>
#include <vector>

namespace ac3::mod {

/// Returns the path of each ancestor of the node at `path`, innermost first and including the empty path.
[[nodiscard]] inline std::vector<std::string_view> list_ancestor_paths(std::string_view path) {
    std::vector<std::string_view> paths;
    while (!path.empty()) {
        const std::size_t slash = path.rfind('/');
        path = paths.emplace_back(path.substr(0, slash == std::string_view::npos ? 0 : slash));
    }
    return paths;
}

/// Returns the entries of `map`, which is keyed by node path, for the descendants of the node at `path`.
template <class Map>
[[nodiscard]] auto get_descendant_entries(const Map& map, const std::string& path) {
    // '0' is the character after '/'.
    return path.empty() ? std::ranges::subrange(map.upper_bound(path), map.end())
                        : std::ranges::subrange(map.lower_bound(path + '/'), map.lower_bound(path + '0'));
}

} // namespace ac3::mod
