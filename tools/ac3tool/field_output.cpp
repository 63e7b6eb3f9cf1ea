#include "ac3tool/field_output.hpp"

#include "ac3tool/modify/edit_options.hpp"

namespace ac3::tool {

Json convert_field_to_json(const layout::Field& field) {
    return {{"offset", field.offset},
            {"size", field.size()},
            {"name", field.name},
            {"article", field.article_name.empty() ? Json() : Json(field.article_name)},
            {"confidence", layout::get_confidence_name(field.confidence)},
            {"type", layout::format_type_name(field)}};
}

Json convert_field_value_to_json(const layout::Field& field, ByteSpan bytes) {
    if (field.type == layout::FieldType::payload) {
        return {};
    }
    Json values = Json::array();
    for (std::size_t i = 0; i < field.count; ++i) {
        if (field.is_colour()) {
            values.push_back(layout::read_field_text(field.get_element(i), bytes));
        } else if (const std::int64_t number = layout::read_number(field, bytes, i);
                   field.type == layout::FieldType::u64) {
            values.push_back(static_cast<std::uint64_t>(number));
        } else {
            values.push_back(number);
        }
    }
    return field.is_array() ? values : values.front();
}

Json convert_field_display_to_json(const layout::Field& field, ByteSpan bytes) {
    const std::string text = layout::interpret_field_value(field, bytes);
    return text.empty() ? Json() : Json(text);
}

Json convert_sun_to_json(const mission::SkyboxFile& sky) {
    return {{"elevation_degrees", mission::to_degrees(sky.sun_elevation)},
            {"heading_degrees", mission::to_degrees(sky.sun_heading)}};
}

void report_field_edits(Session& session, const jobs::FieldEditReport& report) {
    if (!session.is_json_output()) {
        for (const auto& [path, change] : report.changes) {
            session.print_message(fmt::format("{} {}", path, change.to_string()));
        }
        report_saved_files(session, report.saved);
        return;
    }
    Json changes = Json::array();
    for (const auto& [path, change] : report.changes) {
        changes.push_back({{"path", path},
                           {"name", change.field.name},
                           {"old_value", convert_field_value_to_json(change.field, change.old_bytes)},
                           {"old_display", convert_field_display_to_json(change.field, change.old_bytes)},
                           {"value", convert_field_value_to_json(change.field, change.new_bytes)},
                           {"display", convert_field_display_to_json(change.field, change.new_bytes)}});
    }
    print_warnings(session, report.saved.warnings);
    write_json(session, {{"files", convert_paths_to_json(report.saved.written_paths)},
                         {"changes", std::move(changes)}});
}

} // namespace ac3::tool
