#pragma once

#include <ac3/source/source.hpp>

namespace ac3::mod {

/// A file that replaces one node of a source.
struct NodeReplacement {
    /// Such as `0005/0000.sky` or `disc/MAIN.EXE`.
    std::string name;
    io::NodePtr original;
    ByteProducer write_content;
};

/// Makes `replacements` the only edits that the mod at `mod_path` applies to `source`. Other edits there are
/// removed if `policy.force` is set, and are an error otherwise.
void write_edit_set(const source::Source& source, const std::filesystem::path& mod_path,
                    std::span<const NodeReplacement> replacements, const io::OutputPolicy& policy,
                    io::Progress& progress);

} // namespace ac3::mod
