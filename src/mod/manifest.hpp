#pragma once

#include "mod/content_hash.hpp"
#include <ac3/archive/archive.hpp>
#include <ac3/io/node.hpp>

#include <iosfwd>
#include <map>
#include <set>

/// The JSON file that records what each file of a mod directory was made from. See docs/modding.md.
namespace ac3::mod {

inline constexpr std::string_view manifest_name = "ac3-extraction.json";

/// The node that a file was made from: the common ancestor in a three-way merge.
struct Base {
    /// Of the node's decoded bytes.
    ContentHash hash{};
    /// Empty if unknown. With them, edits can be merged on a target that differs from the base.
    SharedBytes bytes;
};

/// Returns the value of Base::bytes for `node`: empty except for a small node of fixed size.
[[nodiscard]] SharedBytes get_recorded_bytes(const io::Node& node);
[[nodiscard]] Base make_base(const io::Node& node);
/// Treats a null or corrupt `node` as empty, as patching does.
[[nodiscard]] Base find_base(const io::NodePtr& node);

struct FileRecord {
    /// The hash that the file has while it holds no edit.
    ContentHash unedited_hash{};
    Base base;
};

struct Manifest {
    /// Identifies the archive that the directory was extracted from. Empty for any other source.
    std::string index_sha256;
    /// The paths of the records that were extracted whole from that archive; an empty string stands for all.
    std::set<std::string> subtrees;
    /// True if the directory was extracted with format 1, so that a file without a record may be unedited.
    bool has_unrecorded_files = false;
    /// Keyed by file name, as the functions of ac3/mod/file_names.hpp spell it.
    std::map<std::string, FileRecord, std::less<>> files;

    [[nodiscard]] const FileRecord* find_record(std::string_view file_name) const;
    /// Returns the base of any file of the node at `node_path`, or null.
    [[nodiscard]] const Base* find_base(std::string_view node_path) const;
    [[nodiscard]] bool is_from_different_archive(const archive::Archive& archive) const;
};

[[nodiscard]] std::string compute_index_hash(const archive::Archive& archive);
/// Writes format 2, with one sorted line for each file.
[[nodiscard]] std::string format_manifest(const Manifest& manifest);

/// Selects the files whose records are loaded. Null selects all.
using RecordFilter = bool (*)(std::string_view file_name);
/// Reads format 1 or 2. Throws FormatError if the manifest is malformed.
[[nodiscard]] Manifest parse_manifest(std::istream& stream, RecordFilter filter = nullptr);

} // namespace ac3::mod
