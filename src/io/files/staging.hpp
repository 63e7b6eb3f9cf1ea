#pragma once

#include <filesystem>
#include <string>

/// The steps that OutputFiles and OutputDirectory share.
namespace ac3::io {

[[nodiscard]] std::string make_random_name();
/// Returns a unique hidden path in `directory`.
[[nodiscard]] std::filesystem::path make_staging_path(const std::filesystem::path& directory);
void throw_if_write_failed(const std::error_code& error, const std::filesystem::path& target);
/// Throws Error if `target` exists, unless `can_replace`.
void rename_to_target(const std::filesystem::path& staged, const std::filesystem::path& target,
                      bool can_replace);
void remove_ignoring_errors(const std::filesystem::path& path);

} // namespace ac3::io
