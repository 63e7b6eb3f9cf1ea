#include <ac3/jobs/diff.hpp>

#include "core/text.hpp"
#include "disc/disc.hpp"
#include "jobs/node_pair.hpp"
#include "mod/content_hash.hpp"
#include "mod/edit_set.hpp"
#include <ac3/io/walk.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

using Change = Difference::Change;

struct ComparisonResult {
    Difference difference;
    /// The node to write to the overlay; null if an overlay cannot represent the difference.
    io::NodePtr replacement;
    io::NodePtr original;
    std::string error_message;
};

bool is_absent(const io::Node* node) {
    return node == nullptr || node->get_kind() == io::Kind::empty;
}

/// Streams the node, for files too large to buffer twice, such as a disc's video.
mod::ContentHash hash_node(const io::Node& node, const io::Progress& progress) {
    return mod::hash_streamed_content([&](const ByteSink& sink) {
        node.stream_bytes([&](ByteSpan chunk) {
            progress.throw_if_cancelled();
            sink(chunk);
        });
    });
}

/// An image with 2048-byte sectors holds only part of each audio and video sector, so such a file is not
/// readable. Returns those whose stored parts are equal in both discs.
std::vector<std::string_view> find_equal_truncated_streams(const disc::Disc& before,
                                                           const disc::Disc& after) {
    std::vector<std::string_view> paths;
    if (before.track.layout.size != disc::block_size || after.track.layout.size != disc::block_size) {
        return paths;
    }
    for (const disc::Entry& entry : before.volume.entries) {
        const disc::Entry* other =
            entry.kind == disc::EntryKind::stream ? after.volume.find_entry(entry.path) : nullptr;
        try {
            if (other != nullptr && mod::hash_file_content(*disc::open_entry(before, entry)) ==
                                        mod::hash_file_content(*disc::open_entry(after, *other))) {
                paths.push_back(entry.path);
            }
        } catch (const FormatError&) {
            // The comparison of the file trees reports it.
            continue;
        }
    }
    return paths;
}

bool has_same_content(const io::Node& a, const io::Node& b, const io::Progress& progress) {
    if (a.get_kind() == io::Kind::directory || b.get_kind() == io::Kind::directory) {
        return false;
    }
    if (a.get_kind() == io::Kind::view && b.get_kind() == io::Kind::view) {
        return format::decode_image(a, 0) == format::decode_image(b, 0);
    }
    constexpr std::uint64_t max_buffered_size = 64 << 20;
    return a.get_info().size == b.get_info().size &&
           (a.get_info().size > max_buffered_size ? hash_node(a, progress) == hash_node(b, progress)
                                                  : are_bytes_equal(a.get_bytes(), b.get_bytes()));
}

class TreeComparator {
public:
    TreeComparator(const source::Source& before, const source::Source& after, bool keeps_nodes,
                   io::Progress& progress)
        : before_(before), after_(after), keeps_nodes_(keeps_nodes), progress_(progress) {}

    /// Prepends `prefix` to each result path. Skips `excluded_paths`, which the caller compares separately.
    [[nodiscard]] std::vector<ComparisonResult>
    compare_trees(const io::NodePtr& before, const io::NodePtr& after, std::string_view prefix,
                  std::span<const std::string_view> excluded_paths = {}) const {
        return io::walk<ComparisonResult>(NodePair(before, after, excluded_paths), "Comparing", progress_,
                                          [&](const io::Node& node, auto& results) {
                                              if (std::optional<ComparisonResult> result =
                                                      compare_pair(dynamic_cast<const NodePair&>(node))) {
                                                  result->difference.path =
                                                      io::join_node_path(prefix, result->difference.path);
                                                  results.push_back(std::move(*result));
                                              }
                                              return io::WalkAction::visit_children;
                                          });
    }

private:
    [[nodiscard]] std::optional<ComparisonResult> compare_pair(const NodePair& pair) const {
        const io::Node* before = pair.get_before().get();
        const io::Node* after = pair.get_after().get();
        // Prefer the path of `before`: two standalone files have different names, and the overlay targets
        // `before`.
        ComparisonResult result{{.path = (before != nullptr ? before : after)->get_path()}};
        for (const auto& [node, source] : {std::pair(before, &before_), std::pair(after, &after_)}) {
            if (node != nullptr && node->get_kind() == io::Kind::corrupt) {
                result.error_message = fmt::format("in {}: {}", convert_path_to_utf8(source->path),
                                                   node->get_info().error_message);
                return result;
            }
        }
        try {
            if (pair.has_comparable_children() || (is_absent(before) && is_absent(after)) ||
                (!is_absent(before) && !is_absent(after) && has_same_content(*before, *after, progress_))) {
                return std::nullopt;
            }
        } catch (const FormatError& error) {
            result.error_message = error.what();
            return result;
        }
        result.difference.change = is_absent(before)  ? Change::added
                                   : is_absent(after) ? Change::removed
                                                      : Change::changed;
        result.difference.size_before = before != nullptr ? before->get_info().size : 0;
        result.difference.size_after = after != nullptr ? after->get_info().size : 0;
        if (keeps_nodes_ && before != nullptr && after != nullptr &&
            after->get_kind() != io::Kind::directory && after->get_kind() != io::Kind::view) {
            result.replacement = pair.get_after();
            result.original = pair.get_before();
        }
        return result;
    }

    const source::Source& before_;
    const source::Source& after_;
    /// A node keeps its decoded ancestors in memory, so results have nodes only if a mod is written.
    bool keeps_nodes_;
    io::Progress& progress_;
};

std::vector<mod::NodeReplacement> collect_replacements(const std::vector<ComparisonResult>& results,
                                                       DiffReport& report) {
    std::vector<mod::NodeReplacement> replacements;
    for (const ComparisonResult& result : results) {
        const std::string& path = result.difference.path;
        if (const io::NodePtr& node = result.replacement) {
            // An empty slot has no compression settings for `patch` to reuse, so write the ULZ stream itself.
            const bool is_compressed =
                result.difference.change == Change::added && !node->get_info().compression_layers.empty();
            replacements.push_back(
                {mod::get_extracted_name(
                     {.path = path, .extension = is_compressed ? ".ulz" : node->get_info().extension}),
                 result.original, [node, is_compressed](const ByteSink& sink) {
                     is_compressed ? sink(node->get_stored_bytes()) : node->stream_bytes(sink);
                 }});
        } else if (result.error_message.empty()) {
            report.diagnostics.push_back(
                {path, "omitted from the mod, which can only replace nodes present in both sources"});
        }
    }
    return replacements;
}

} // namespace

std::string_view get_change_name(Change change) {
    constexpr std::array<std::string_view, 3> names{"changed", "added", "removed"};
    return names.at(static_cast<std::size_t>(change));
}

DiffReport diff_sources(const source::Source& before, const source::Source& after, const DiffOptions& options,
                        io::Progress& progress) {
    if (before.root->get_kind() != after.root->get_kind() &&
        (before.root->get_path().empty() || after.root->get_path().empty())) {
        throw Error("cannot compare {} ({}) with {} ({}); pass two sources of the same kind",
                    convert_path_to_utf8(before.path), format::get_kind_name(before.root->get_info()),
                    convert_path_to_utf8(after.path), format::get_kind_name(after.root->get_info()));
    }
    const TreeComparator comparator(before, after, options.overlay_directory.has_value(), progress);
    const bool are_disc_files = before.disc && !before.archive;
    const bool are_discs = before.disc && after.disc;
    std::vector<std::string_view> excluded_files =
        are_discs ? find_equal_truncated_streams(*before.disc, *after.disc) : std::vector<std::string_view>();
    std::vector<ComparisonResult> results =
        are_disc_files
            ? comparator.compare_trees(before.root, after.root, mod::disc_files_directory, excluded_files)
            : comparator.compare_trees(before.root, after.root, "");
    if (are_discs && !are_disc_files) {
        excluded_files.append_range(std::array{archive::index_file_name, archive::body_file_name});
        results.append_range(comparator.compare_trees(disc::make_file_tree(before.disc),
                                                      disc::make_file_tree(after.disc),
                                                      mod::disc_files_directory, excluded_files));
    }

    DiffReport report{.diagnostics = before.diagnostics};
    report.diagnostics.append_range(after.diagnostics);
    for (const ComparisonResult& result : results) {
        if (result.error_message.empty()) {
            report.differences.push_back(result.difference);
        } else {
            report.diagnostics.push_back({result.difference.path, result.error_message});
        }
    }
    if (options.overlay_directory) {
        io::OutputPolicy policy = before.output_policy(options.force);
        policy.sources.append_range(after.files);
        mod::write_edit_set(before, *options.overlay_directory, collect_replacements(results, report), policy,
                            progress);
    }
    return report;
}

} // namespace ac3::jobs
