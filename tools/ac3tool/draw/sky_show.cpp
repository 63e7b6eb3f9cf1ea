#include "ac3tool/draw/commands.hpp"
#include "ac3tool/field_output.hpp"
#include "ac3tool/source_command.hpp"
#include "ac3tool/terminal.hpp"

#include "core/text.hpp"
#include "layout/assignment.hpp"
#include "layout/field_groups.hpp"

#include <cstdlib>
#include <tuple>

namespace ac3::tool {
namespace {

Json convert_fields_to_json(const std::vector<layout::Field>& fields, ByteSpan file) {
    Json list = Json::array();
    for (const layout::Field& field : fields) {

        Json row = convert_field_to_json(field);
        row["value"] = convert_field_value_to_json(field, file);
        row["display"] = convert_field_display_to_json(field, file);
        if (field.type == layout::FieldType::rgbx) {
            row["fourth_byte"] = layout::read_numbers(field, file).back();
        }
        row["group"] = field.group;
        row["unit"] = field.unit;
        row["meaning"] = field.description;
        list.push_back(std::move(row));
    }
    return list;
}

bool is_colour_enabled() {
    const char* no_color = std::getenv("NO_COLOR");
    return is_terminal(stdout) && (no_color == nullptr || *no_color == '\0');
}

constexpr std::string_view field_row_format = "  {:<16}{} {:<7}{:<8}{:<20} {:<8} {}\n";
constexpr std::size_t value_column_start = 18;
constexpr std::size_t value_column_width = 24;

/// A value that is wider than its column continues the row on the next line.
std::string format_value_cell(const layout::Field& field, ByteSpan file) {
    // Named bit ranges have their own rows.
    std::string text = field.get_members().empty() ? layout::format_field_value(field, file)
                                                   : layout::read_field_text(field, file);
    const std::vector<std::int64_t> numbers = layout::read_numbers(field, file);
    if (field.type == layout::FieldType::rgbx) {
        text += fmt::format(" x={}", numbers.back());
    }
    if (field.is_colour() && is_colour_enabled()) {
        return fmt::format("{:<{}}\x1b[48;2;{};{};{}m    \x1b[0m", text, value_column_width - 4, numbers[0],
                           numbers[1], numbers[2]);
    }
    if (text.size() > value_column_width) {
        return fmt::format("{}\n{:{}}", text, "", value_column_start + value_column_width);
    }
    return fmt::format("{:<{}}", text, value_column_width);
}

void print_field(Session& session, const layout::Field& field, std::string_view name, ByteSpan file) {
    session.print(field_row_format, name, format_value_cell(field, file),
                  fmt::format("0x{:03X}", field.offset), layout::format_type_name(field),
                  field.article_name.empty() ? "-" : field.article_name,
                  layout::get_confidence_name(field.confidence),
                  field.description + (field.unit.empty() ? "" : fmt::format(" ({})", field.unit)));
    for (const layout::Field& member : field.get_members()) {
        print_field(session, field.resolve_member(member), "  " + member.name, file);
    }
}

/// Prints the known groups of both files, and then the unknown ones.
void print_field_groups(Session& session, const mission::SkyFiles& files) {
    session.write("\n");
    session.print(field_row_format, "name", fmt::format("{:<{}}", "value", value_column_width), "offset",
                  "type", "article's name", "known by", "meaning");
    const std::array tables{
        std::tuple("sky file", ByteSpan(files.sky), mission::get_sky_fields(files.sky.size())),
        std::tuple("cloud file", ByteSpan(files.clouds), mission::get_cloud_fields(files.clouds.size()))};
    for (const bool is_unknown : {false, true}) {
        for (const auto& [file_name, file, fields] : tables) {
            for (const layout::FieldGroup& group : layout::group_fields(fields)) {
                if (group.has_unread_field() != is_unknown) {
                    continue;
                }
                session.print("\n{} ({})\n", group.name, file_name);
                for (const layout::Field* field : group.fields) {
                    print_field(session, *field, field->name, file);
                }
            }
        }
    }
}

class SkyShowCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"sky show",
                "Print every field of a mission's sky and cloud files",
                "A field's confidence is `code` if the game's code confirms its meaning, and `unread` if no "
                "code that reads it has been found.",
                {make_mission_option(mission_)},
                {"ac3tool sky show game.cue -m Awakening", "ac3tool sky show 0000.sky --json"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        const source::SkyEntry entry = source.skies->find_sky(mission_);
        const std::optional<mission::Mission> loaded_mission = source.skies->mission(entry);
        if (!loaded_mission) {
            throw FormatError("sky show requires an Ace Combat 3 sky file; try `ac3tool info`");
        }
        const auto& [sky_bytes, cloud_bytes] = loaded_mission->files;
        const mission::SkyboxFile sky = mission::parse_sky_file(sky_bytes);
        if (session.is_json_output()) {
            write_json(
                session,
                {{"record", convert_optional_to_json(entry.record)},
                 {"title", convert_optional_to_json(entry.title)},
                 {"mode", mission::get_mode_name(sky.get_mode())},
                 {"sun", convert_sun_to_json(sky)},
                 {"fields", convert_fields_to_json(mission::get_sky_fields(sky_bytes.size()), sky_bytes)},
                 {"cloud_fields",
                  convert_fields_to_json(mission::get_cloud_fields(cloud_bytes.size()), cloud_bytes)}});
        } else {
            session.print("{}: mode {}, sun at heading {:.1f} and elevation {:.1f} degrees\n",
                          replace_control_characters(entry.label), mission::get_mode_name(sky.get_mode()),
                          mission::to_degrees(sky.sun_heading), mission::to_degrees(sky.sun_elevation));
            print_field_groups(session, loaded_mission->files);
        }
        session.report_diagnostics(source.path, loaded_mission->diagnostics);
    }

    std::string mission_;
};

} // namespace

CommandPtr make_sky_show_command() {
    return std::make_unique<SkyShowCommand>();
}

} // namespace ac3::tool
