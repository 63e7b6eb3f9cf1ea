#include <ac3/jobs/extract.hpp>

#include "asset/glb.hpp"
#include "asset/wav.hpp"
#include "format/decode_cache.hpp"
#include "io/tree/path_pattern.hpp"
#include "mod/extraction.hpp"
#include <ac3/io/walk.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

class Extractor {
public:
    Extractor(const source::Source& source, mod::ExtractionWriter& writer, const ExtractOptions& options)
        : writer_(writer), options_(options), decode_cache_(source.root) {}

    /// A compressed root is decompressed even with `raw`: the output would otherwise be a copy of the source.
    [[nodiscard]] bool is_written_compressed(const io::NodeInfo& info) const {
        return options_.raw && !info.compression_layers.empty() && !info.path.empty() &&
               info.kind != io::Kind::corrupt;
    }

    [[nodiscard]] io::WalkAction get_child_traversal(const io::Node& node) const {
        return is_written_compressed(node.get_info()) ? io::WalkAction::skip_children
                                                      : io::WalkAction::visit_children;
    }

    void write_node(const io::Node& node, std::vector<io::Diagnostic>& diagnostics) {
        const io::NodeInfo& info = node.get_info();
        if (info.kind == io::Kind::corrupt) {
            diagnostics.push_back(io::make_diagnostic(info));
            return;
        }
        if (options_.images_only && info.image.image_count == 0) {
            return;
        }
        try {
            if (is_written_compressed(info)) {
                writer_.write_stored_file(info.path + ".ulz", node);
                return;
            }
            if (info.kind == io::Kind::container) {
                writer_.get_writer().create_directory(info.path);
            } else if (info.kind == io::Kind::leaf) {
                writer_.write_node_file(mod::get_extracted_name(info), node);
            }
            write_derived_files(node);
        } catch (const FormatError& error) {
            diagnostics.push_back({info.path, error.what()});
        }
    }

private:
    void write_derived_files(const io::Node& node) {
        const io::NodeInfo& info = node.get_info();
        if (options_.png || options_.all_palettes || options_.convert || options_.images_only) {
            for (const mod::ImageAddress address : mod::list_images(node, options_.all_palettes)) {
                writer_.write_derived_file(
                    mod::get_extracted_image_name(info, address.image_index, address.part_index), node,
                    mod::encode_node_png(node, address));
            }
        }
        const bool is_converted = options_.convert && info.format != nullptr && !info.path.empty() &&
                                  info.format->asset_kind != format::AssetKind::none &&
                                  info.format->asset_kind != format::AssetKind::image;
        if (!is_converted) {
            return;
        }
        const asset::Asset decoded = format::decode_asset(node, &decode_cache_);
        if (const auto* scene = std::get_if<asset::Scene>(&decoded.content)) {
            writer_.write_derived_file(info.path + ".glb", node, asset::write_glb(*scene));
        } else if (const auto* text = std::get_if<std::string>(&decoded.content)) {
            writer_.write_derived_file(info.path + ".txt", node, as_bytes(*text));
        } else if (const auto* clips = std::get_if<std::vector<asset::AudioClip>>(&decoded.content)) {
            for (const asset::AudioClip& clip : *clips) {
                writer_.write_derived_file(fmt::format("{}.{}.wav", info.path, clip.name), node,
                                           asset::write_wav(clip));
            }
        }
    }

    mod::ExtractionWriter& writer_;
    const ExtractOptions& options_;
    format::DecodeCache decode_cache_;
};

/// Resolves `paths`, omitting nodes that are descendants of another requested node.
std::vector<io::NodePtr> find_subtree_roots(const io::NodePtr& root, const std::vector<std::string>& paths) {
    std::vector<io::NodePtr> nodes(paths.empty() ? 1 : 0, root);
    for (const std::string& path : paths) {
        nodes.append_range(io::find_nodes(root, path));
    }
    const auto get_path_prefix = [](const io::NodePtr& node) {
        return io::join_node_path(node->get_path(), "");
    };
    std::ranges::sort(nodes, {}, get_path_prefix);
    std::vector<io::NodePtr> subtree_roots;
    for (io::NodePtr& node : nodes) {
        if (subtree_roots.empty() ||
            !get_path_prefix(node).starts_with(get_path_prefix(subtree_roots.back()))) {
            subtree_roots.push_back(std::move(node));
        }
    }
    return subtree_roots;
}

} // namespace

ExtractReport extract_nodes(const source::Source& source, const std::filesystem::path& output_directory,
                            const ExtractOptions& options, io::Progress& progress) {
    if (options.raw && options.images_only) {
        throw UsageError("option 'raw' leaves images inside their compressed containers, so it excludes "
                         "option 'images_only'");
    }
    const std::vector<io::NodePtr> subtree_roots = find_subtree_roots(source.root, options.paths);
    mod::ExtractionWriter writer(source, output_directory, options.force, progress);
    Extractor extractor(source, writer, options);
    std::vector<std::string> complete_paths;
    for (const io::NodePtr& subtree_root : subtree_roots) {
        // Detects exceeded limits before anything is written.
        static_cast<void>(
            io::walk<int>(*subtree_root, "Checking", progress,
                          [&](const io::Node& node, auto&) { return extractor.get_child_traversal(node); }));
        if (!options.images_only && !subtree_root->get_path().contains('/')) {
            complete_paths.push_back(subtree_root->get_path());
        }
    }
    if (source.archive) {
        writer.get_writer().add_subtrees(*source.archive, complete_paths);
    }
    ExtractReport report;
    const auto visit_node = [&](const io::Node& node, std::vector<io::Diagnostic>& diagnostics) {
        extractor.write_node(node, diagnostics);
        return extractor.get_child_traversal(node);
    };
    for (const io::NodePtr& subtree_root : subtree_roots) {
        report.diagnostics.append_range(
            io::walk<io::Diagnostic>(*subtree_root, "Extracting", progress, visit_node, io::Limits::checked));
    }
    writer.get_writer().commit();
    report.file_count = writer.get_file_count();
    report.byte_count = writer.get_byte_count();
    report.kept_file_names = writer.get_kept_names();
    if (options.paths.empty()) {
        report.diagnostics.append_range(source.diagnostics);
    }
    return report;
}

} // namespace ac3::jobs
