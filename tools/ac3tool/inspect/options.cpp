#include "ac3tool/inspect/options.hpp"

#include <set>

namespace ac3::tool {
namespace {

bool has_ancestor_in(std::string path, const std::set<std::string>& ancestor_paths) {
    while (!path.empty()) {
        const std::size_t separator = path.rfind('/');
        path.resize(separator == std::string::npos ? 0 : separator);
        if (ancestor_paths.contains(path)) {
            return true;
        }
    }
    return false;
}

} // namespace

cli::Option LayoutOptions::make_layout_option() {
    return cli::make_option("--layout", "FILE", files, "A C header with your own structs; may be repeated");
}

cli::Option LayoutOptions::make_struct_option() {
    return cli::make_option(
        "--struct", "NAME", struct_name,
        "The struct to apply; by default the bound one, or the last of a header without bindings");
}

source::LayoutRegistry LayoutOptions::load_registry() const {
    if (files.empty() && !struct_name.empty()) {
        throw UsageError("--struct requires --layout");
    }
    source::LayoutRegistry registry = source::load_layout_files(files);
    registry.select_struct(struct_name);
    return registry;
}

void ImageOptions::add_options(std::vector<cli::Option>& options) {
    options.insert(
        options.end(),
        {{"--size", "WxH", "Only images of this size",
          [this](const std::string& text) { filter.min_size = filter.max_size = cli::parse_size(text); }},
         {"--min-size", "WxH", "Only images at least this wide and high",
          [this](const std::string& text) { filter.min_size = cli::parse_size(text); }},
         {"--max-size", "WxH", "Only images at most this wide and high",
          [this](const std::string& text) { filter.max_size = cli::parse_size(text); }},
         cli::make_option("--bpp", "BITS", filter.bits_per_pixel, "Only images with this many bits per pixel")
             .set_choices({"4", "8", "16", "24"}),
         cli::make_option("--palettes", "N", filter.palette_count, "Only images with this many palettes"),
         cli::make_flag("--unique", is_unique, "Only the first of each group of identical images")});
}

source::ImageSearchResult ImageOptions::find_images(const io::NodePtr& root,
                                                    std::span<const std::string> paths,
                                                    io::Progress& progress) const {
    return source::find_images(find_selected_nodes(root, paths), filter,
                               is_unique ? source::ImageGrouping::identical : source::ImageGrouping::none,
                               progress);
}

std::vector<io::NodePtr> find_selected_nodes(const io::NodePtr& root, std::span<const std::string> paths) {
    std::vector<io::NodePtr> nodes;
    for (const std::string& path : paths) {
        nodes.append_range(io::find_nodes(root, path));
    }
    if (paths.size() <= 1) {
        return paths.empty() ? std::vector{root} : nodes;
    }
    std::set<std::string> selected_paths;
    std::erase_if(nodes,
                  [&](const io::NodePtr& node) { return !selected_paths.insert(node->get_path()).second; });
    std::erase_if(nodes,
                  [&](const io::NodePtr& node) { return has_ancestor_in(node->get_path(), selected_paths); });
    return nodes;
}

} // namespace ac3::tool
