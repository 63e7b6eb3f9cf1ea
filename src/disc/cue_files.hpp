#pragma once

#include "disc/probe.hpp"

#include <string>

/// The text and the file names of cue sheets and other descriptors.
namespace ac3::disc {

/// Converts UTF-16 to UTF-8, and strips the byte order mark and trailing NUL or Ctrl-Z bytes. Unlike
/// decode_text_file(), it preserves other bytes, because a file name may be in Shift-JIS.
[[nodiscard]] std::string decode_descriptor_text(ByteSpan bytes);
[[nodiscard]] std::string_view strip_quotes(std::string_view name);

/// Resolves `name`, which a descriptor of `format` references, with the search order in docs/discs.md.
/// Returns an empty path if no file matches, and adds to `warnings` if the match is not exact.
[[nodiscard]] std::filesystem::path find_referenced_file(const std::filesystem::path& descriptor_path,
                                                         Format format, const std::string& name,
                                                         bool is_only_file,
                                                         std::vector<std::string>& warnings);

/// Returns `path` with `extension` in lower or upper case if that file exists, or else an empty path.
[[nodiscard]] std::filesystem::path find_sibling_file(const std::filesystem::path& path,
                                                      std::string_view extension);

} // namespace ac3::disc
