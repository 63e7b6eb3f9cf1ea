#pragma once

#include <ac3/layout/field_change.hpp>
#include <ac3/mod/edits.hpp>

namespace ac3::jobs {

struct NodeFieldChange {
    std::string path;
    layout::FieldChange change;
};

struct FieldEditReport {
    /// One for each assignment and node, in the order of the assignments.
    std::vector<NodeFieldChange> changes;
    mod::SaveReport saved;
};

} // namespace ac3::jobs
