#pragma once

#include <ac3/mod/edit_options.hpp>
#include <ac3/mod/edits.hpp>

/// Saves edited nodes into a mod directory or a zipped mod, under its lock and with the rules of patching.
namespace ac3::mod {

/// Returns the edits to save. `root` is the source's tree with the mod's earlier edits applied.
using NodeEditor = std::function<std::vector<EditedFile>(const io::NodePtr& root)>;

[[nodiscard]] EditedFile make_edited_file(const io::Node& node, Bytes bytes);

/// Calls `edit_nodes` while it holds the lock of the mod at `mod_path`, so that concurrent runs lose nothing,
/// and saves the result. `edit_nodes` may edit only the nodes at `node_paths` and their descendants. Files of
/// the mod that held earlier edits of those nodes are updated or removed. Throws EditError, and then writes
/// nothing.
SaveReport update_nodes(const source::Source& source, const std::filesystem::path& mod_path,
                        std::span<const std::string> node_paths, const NodeEditor& edit_nodes,
                        const EditOptions& options, io::Progress& progress);

/// Like update_nodes(), for bytes that already include the mod's earlier edits.
SaveReport save_edits(const source::Source& source, const std::filesystem::path& mod_path,
                      std::span<const EditedFile> files, const EditOptions& options, io::Progress& progress);

/// Applies the rules of patching to `files`. Throws EditError, or returns the warnings.
std::vector<io::Diagnostic> check_edits(const source::Source& source, std::span<const EditedFile> files,
                                        const EditOptions& options, io::Progress& progress);

} // namespace ac3::mod
