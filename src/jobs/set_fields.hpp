#pragma once

#include "mod/save.hpp"
#include "source/layout_registry.hpp"

#include <ac3/jobs/field_edit_report.hpp>

namespace ac3::jobs {

struct SetRequest {
    /// A node path or a pattern. A pattern skips empty slots.
    std::string node_path;
    /// Each is `FIELD=VALUE`. All are resolved in the layout that the node has before the first one.
    std::vector<std::string> assignments;
    std::filesystem::path mod_path;
    mod::EditOptions edit_options;
};

/// Applies the assignments on top of the mod's earlier edits. Writes nothing if any of them fails.
FieldEditReport set_node_fields(const source::Source& source, const source::LayoutRegistry& layouts,
                                const SetRequest& request, io::Progress& progress);

} // namespace ac3::jobs
