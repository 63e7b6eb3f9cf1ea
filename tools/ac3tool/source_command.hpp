#pragma once

#include "ac3tool/command.hpp"

#include <ac3/mod/edit_options.hpp>
#include <ac3/source/source.hpp>

namespace ac3::tool {

/// Opens the source at `path` with `additions` (mods or PWADs), and prints its warnings to standard error.
[[nodiscard]] source::Source open_source(Session& session, const std::filesystem::path& path,
                                         const source::OpenOptions& options,
                                         std::span<const std::filesystem::path> additions = {},
                                         const mod::EditOptions& edit_options = {});

/// A command whose first argument is SOURCE. Format errors are prefixed with the source path.
class SourceCommand : public Command {
public:
    /// Returns build_command_usage() with SOURCE prepended, and the options that open it appended.
    [[nodiscard]] cli::Usage build_usage() final;
    void run(Session& session) final;

protected:
    [[nodiscard]] virtual cli::Usage build_command_usage() = 0;
    virtual void run_on_source(const source::Source& source, Session& session) = 0;
    /// The options apply to the mods of --with, and to any edit that the command makes.
    [[nodiscard]] const mod::EditOptions& get_edit_options() const { return edit_options_; }

private:
    std::vector<std::filesystem::path> additions_;
    mod::EditOptions edit_options_;
    std::filesystem::path source_path_;
    source::OpenOptions open_options_;
};

/// The `-m` option. `target` receives the query for SkyCatalog::find_sky().
[[nodiscard]] cli::Option make_mission_option(std::string& target);
[[nodiscard]] cli::Option make_output_option(std::string value_name, std::filesystem::path& target,
                                             std::string help);
[[nodiscard]] cli::Option make_force_option(bool& target);
[[nodiscard]] cli::Option make_ignore_edc_option(bool& target);

/// Throws UsageError unless the user gave a PATH or `source` is a single file.
void require_node_path(const source::Source& source, bool has_path);
/// Throws UsageError for `-`, which cannot stand for a directory or for several files.
void check_directory_output(const std::filesystem::path& path);
/// Throws UsageError if `path` has an extension that is not one of `extensions`, which are lower case with a
/// dot.
void check_output_extension(const std::filesystem::path& path,
                            std::initializer_list<std::string_view> extensions);
/// True for `-`.
[[nodiscard]] bool is_standard_output(const std::filesystem::path& path);
/// Writes `bytes` to standard output for `-`. Otherwise writes the file atomically and reports it.
void write_output(Session& session, const std::filesystem::path& path, ByteSpan bytes,
                  const io::OutputPolicy& policy);

} // namespace ac3::tool
