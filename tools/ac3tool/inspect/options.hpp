#pragma once

#include "cli/option.hpp"
#include "source/image_search.hpp"
#include "source/layout_registry.hpp"

/// Options that several of the inspection commands share.
namespace ac3::tool {

struct LayoutOptions {
    std::vector<std::filesystem::path> files;
    std::string struct_name;

    [[nodiscard]] cli::Option make_layout_option();
    [[nodiscard]] cli::Option make_struct_option();
    [[nodiscard]] source::LayoutRegistry load_registry() const;
};

struct ImageOptions {
    source::ImageFilter filter;
    bool is_unique = false;

    void add_options(std::vector<cli::Option>& options);
    [[nodiscard]] bool is_any_set() const { return is_unique || filter != source::ImageFilter(); }
    [[nodiscard]] source::ImageSearchResult
    find_images(const io::NodePtr& root, std::span<const std::string> paths, io::Progress& progress) const;
};

/// Returns the nodes that the patterns in `paths` select, or `root` if `paths` is empty. No result is inside
/// another, or repeated.
[[nodiscard]] std::vector<io::NodePtr> find_selected_nodes(const io::NodePtr& root,
                                                           std::span<const std::string> paths);

} // namespace ac3::tool
