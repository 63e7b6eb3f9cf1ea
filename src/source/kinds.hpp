#pragma once

#include <ac3/source/source.hpp>

/// One open function per SourceKind; open() dispatches to them after format detection.
namespace ac3::source {

/// `ACE.BPB`, `ace.bpb` and `ACE.BPB;1` all have the extension `.bpb`.
[[nodiscard]] bool has_extension(const std::filesystem::path& path, std::string_view lower_case_extension);

/// Returns the format without a signature that has the extension of `path`, such as `.sky`, or null.
[[nodiscard]] const format::Format* find_format_by_file_name(const std::filesystem::path& path);

[[nodiscard]] Source open_disc_source(const std::filesystem::path& path, const OpenOptions& options);
/// `path` is the index file, the body file, or the directory that contains both.
[[nodiscard]] Source open_archive_source(const std::filesystem::path& path);
/// Throws FormatError if the format of `file` is not recognised.
[[nodiscard]] Source open_item_source(const std::filesystem::path& path, const io::RandomAccess& file);
[[nodiscard]] Source open_wad_source(const std::filesystem::path& path, const OpenOptions& options);
[[nodiscard]] Source open_png_source(const std::filesystem::path& path);

/// Returns the stem of `path`, for use as the node path of a root that is a leaf.
[[nodiscard]] std::string make_leaf_name(const std::filesystem::path& path);

/// `root` is a container of missions, a single mission or a standalone sky file. `archive` may be null.
[[nodiscard]] std::shared_ptr<const SkyCatalog>
make_mission_catalog(io::NodePtr root, std::shared_ptr<const archive::Archive> archive = {},
                     mission::Titles titles = {});

inline constexpr std::uint64_t max_titles_size = 1 << 20;
inline constexpr std::uint64_t max_index_size = 32 << 20;

} // namespace ac3::source
