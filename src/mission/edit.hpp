#pragma once

#include <ac3/layout/field_change.hpp>
#include <ac3/mission/mission.hpp>

namespace ac3::mission {

struct SkyFieldChange {
    Bytes SkyFiles::* file = nullptr;
    layout::FieldChange change;
};

/// Applies `FIELD=VALUE` to the sky or cloud file. FIELD is a field name or its alias in the Skies article,
/// case-insensitive; `name[i]` selects an array element. Throws UsageError.
SkyFieldChange assign_field(SkyFiles& files, std::string_view assignment);

} // namespace ac3::mission
