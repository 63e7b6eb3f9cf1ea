#pragma once

#include "ac3tool/session.hpp"
#include "cli/program.hpp"

#include <ac3/mod/edit_options.hpp>
#include <ac3/mod/edits.hpp>

/// The options and reports that the commands which read or write mods share.
namespace ac3::tool {

/// Returns `usage` with an option for each member of `options` appended.
[[nodiscard]] cli::Usage add_edit_options(cli::Usage usage, mod::EditOptions& options);
[[nodiscard]] cli::Option make_ignore_limits_option(bool& target);
[[nodiscard]] cli::Option make_opaque_option(bool& target);

/// Calls `command`. If it throws mod::EditError, reports every problem, also as JSON, and sets the exit
/// status to 1.
void report_edit_errors(Session& session, const std::function<void()>& command);
void print_warnings(Session& session, std::span<const io::Diagnostic> warnings);
void print_skipped_file_count(Session& session, std::size_t count);
void report_saved_files(Session& session, const mod::SaveReport& report);

} // namespace ac3::tool
