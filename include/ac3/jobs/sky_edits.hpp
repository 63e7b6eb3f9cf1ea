#pragma once

#include <ac3/jobs/field_edit_report.hpp>
#include <ac3/mod/edit_options.hpp>
#include <ac3/mod/edits.hpp>

/// Missions are named as for SkyCatalog::find_sky(). The edits apply on top of those that the mod at
/// `mod_path` has.
namespace ac3::jobs {

/// Applies each `FIELD=VALUE` to a mission's sky and cloud files.
FieldEditReport set_sky_fields(const source::Source& source, std::string_view mission_name,
                               std::span<const std::string> assignments,
                               const std::filesystem::path& mod_path, const mod::EditOptions& options,
                               io::Progress& progress);

/// Gives the mission `target_name` the sky file, cloud file and cloud textures of the mission `donor_name`.
mod::SaveReport copy_sky(const source::Source& source, std::string_view donor_name,
                         std::string_view target_name, const std::filesystem::path& mod_path,
                         const mod::EditOptions& options, io::Progress& progress);

} // namespace ac3::jobs
