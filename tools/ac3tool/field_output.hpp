#pragma once

#include "ac3tool/json.hpp"

#include <ac3/jobs/field_edit_report.hpp>
#include <ac3/mission/sky_file.hpp>

/// The output of fields that several commands share.
namespace ac3::tool {

/// Serialises the descriptor of `field`, without a value.
[[nodiscard]] Json convert_field_to_json(const layout::Field& field);
/// Returns a number, `#rrggbb`, an array of those, or null for a payload.
[[nodiscard]] Json convert_field_value_to_json(const layout::Field& field, ByteSpan bytes);
/// Returns layout::interpret_field_value(), or null if that is empty.
[[nodiscard]] Json convert_field_display_to_json(const layout::Field& field, ByteSpan bytes);
/// Returns an object with the keys `elevation_degrees` and `heading_degrees`.
[[nodiscard]] Json convert_sun_to_json(const mission::SkyboxFile& sky);

/// Prints each change with its stored and its interpreted values, and then the written files.
void report_field_edits(Session& session, const jobs::FieldEditReport& report);

} // namespace ac3::tool
