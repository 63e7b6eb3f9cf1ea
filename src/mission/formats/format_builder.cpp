#include "mission/formats/format_builder.hpp"

#include "layout/header.hpp"

#include <ac3/archive/container.hpp>

namespace ac3::mission {
namespace {

/// Field names are in camel case, as in the sky file, whereas C++ members are in snake case.
std::string convert_to_camel_case(ByteSpan text) {
    std::string converted;
    bool follows_underscore = false;
    for (const char character : as_text(text)) {
        if (character != '_') {
            const bool is_capitalised = follows_underscore && character >= 'a' && character <= 'z';
            converted += is_capitalised ? static_cast<char>(character - 'a' + 'A') : character;
        }
        follows_underscore = character == '_';
    }
    return converted;
}

const layout::Header& get_record_header() {
    static constexpr std::uint8_t text[] = {
#embed "../records/model_records.h" suffix(, )
#embed "../records/script_records.h" suffix(, )
#embed "../records/sound_records.h"
    };
    static const layout::Header header =
        layout::parse_header(convert_to_camel_case(text), "built-in records");
    return header;
}

/// Of overlapping sections, such as a string that two messages share, only the first is kept.
std::vector<layout::Field> convert_sections_to_fields(std::vector<Section> sections, ByteSpan bytes) {
    std::ranges::stable_sort(sections, {}, &Section::offset);
    std::vector<layout::Field> fields;
    std::size_t end_offset = 0;
    for (const Section& section : sections) {
        if (section.offset < end_offset) {
            continue;
        }
        end_offset = section.offset + section.size;
        if (section.type_name.empty()) {
            layout::add_payload_field(fields, bytes, bytes.subspan(section.offset, section.size),
                                      section.name, section.description);
        } else {
            fields.push_back(get_record_header().make_field(section.offset, section.name, section.type_name,
                                                            section.count, section.description));
        }
    }
    return fields;
}

} // namespace

format::Format make_logged_format(std::string name, std::string description, const LoggingParser& parse) {
    format::Format descriptor{.name = std::move(name), .description = std::move(description)};
    descriptor.get_layout = [parse](ByteSpan bytes) {
        ParseLog log;
        return parse(bytes, log) ? layout::Layout()
                                 : layout::Layout(convert_sections_to_fields(std::move(log.sections), bytes));
    };
    descriptor.validate_content = [parse, subject = descriptor.description](ByteSpan bytes) {
        ParseLog log;
        const std::optional<FormatError> error = parse(bytes, log);
        return error ? std::vector{format_parse_failure(subject, *error)} : log.notes;
    };
    return descriptor;
}

format::Format make_container_format(std::string name, std::string description,
                                     decltype(format::Format::get_slot) get_slot) {
    return {.name = std::move(name),
            .description = std::move(description),
            .get_slot = std::move(get_slot),
            .get_layout = archive::get_container_format().get_layout};
}

std::string format_parse_failure(std::string_view description, const FormatError& error) {
    return fmt::format("does not parse as {}: {}", description, error.what());
}

} // namespace ac3::mission
