#include "mission/script/script.hpp"

#include <ac3/archive/container.hpp>

#include <fmt/format.h>

namespace ac3::mission {
namespace {

template <class T>
std::optional<T> parse_optional_child(const archive::Container& variant, std::size_t slot,
                                      ParseResult<T> (*parse)(ByteSpan, ParseLog*)) {
    if (slot >= variant.get_slot_count()) {
        return std::nullopt;
    }
    ParseResult<T> result = parse(variant.get_item(slot), nullptr);
    return result ? std::optional(std::move(*result)) : std::nullopt;
}

ParseResult<ScriptVariant> parse_script_variant(ByteSpan bytes) {
    const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
    if (!container || !is_variant_slot_count(container->get_slot_count())) {
        return make_parse_error("the script is not a container of 4 to 6 slots");
    }
    ParseResult<UnitTables> tables = parse_unit_tables(container->get_item(variant_slot::unit_tables));
    if (!tables) {
        return make_parse_error("unit tables: {}", tables.error().what());
    }
    return ScriptVariant{std::move(*tables),
                         parse_performance(container->get_item(variant_slot::performance))
                             .value_or(std::vector<record::Performance>()),
                         parse_optional_child(*container, variant_slot::events, parse_events),
                         parse_optional_child(*container, variant_slot::settings, parse_settings),
                         parse_optional_child(*container, variant_slot::radio, parse_radio),
                         parse_optional_child(*container, variant_slot::messages, parse_messages),
                         container->get_slot_count() > variant_slot::messages ? InstructionSet::european
                                                                              : InstructionSet::japanese};
}

Bytes write_script_variant(const ScriptVariant& variant) {
    std::vector<Bytes> children(variant_slot::settings + 1);
    children[variant_slot::unit_tables] = write_unit_tables(variant.tables);
    append_records(children[variant_slot::performance], variant.performance);
    if (variant.events) {
        children[variant_slot::events] = write_events(*variant.events);
    }
    if (variant.settings) {
        append_record(children[variant_slot::settings], variant.settings->values);
        if (variant.settings->extension) {
            append_record(children[variant_slot::settings], *variant.settings->extension);
        }
    }
    if (variant.radio) {
        append_list(children.emplace_back(), variant.radio->messages);
        append_records(children.back(), variant.radio->timeline);
    }
    if (variant.messages) {
        children.resize(variant_slot::messages);
        children.push_back(write_messages(*variant.messages));
    }
    return archive::write_container(children);
}

} // namespace

ParseResult<Script> parse_script(ByteSpan bytes) {
    const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
    const bool has_variants = container && container->get_slot_count() == random_variant_count;
    Script script;
    for (std::size_t i = 0; i < (has_variants ? random_variant_count : 1); ++i) {
        ParseResult<ScriptVariant> variant =
            parse_script_variant(container && has_variants ? container->get_item(i) : bytes);
        if (!variant) {
            return make_parse_error("{}{}", has_variants ? fmt::format("variant {}: ", i) : "",
                                    variant.error().what());
        }
        script.variants.push_back(std::move(*variant));
    }
    return script;
}

Bytes write_script(const Script& script) {
    std::vector<Bytes> variants;
    variants.reserve(script.variants.size());
    for (const ScriptVariant& variant : script.variants) {
        variants.push_back(write_script_variant(variant));
    }
    return variants.size() == 1 ? variants.front() : archive::write_container(variants);
}

ParseResult<std::vector<record::Performance>> parse_performance(ByteSpan bytes, ParseLog* log) {
    constexpr std::size_t short_record_size = offsetof(record::Performance, unknown_20);
    RecordReader reader(bytes, log);
    auto records = reader.read_remaining<record::Performance>(0, "performance");
    if (reader.has_records<std::uint8_t>(reader.get_position(), short_record_size)) {
        const Bytes short_record = reader.read_array<std::uint8_t>(
            reader.get_position(), short_record_size, "lastPerformance", "a record without its last 8 bytes");
        std::memcpy(&records.emplace_back(), short_record.data(), short_record.size());
    }
    return reader.finish(std::move(records));
}

ParseResult<ScriptSettings> parse_settings(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    ScriptSettings settings{reader.read_record<record::Settings>(0, "settings")};
    if (reader.has_records<record::SettingsExtension>(sizeof(record::Settings), 1)) {
        settings.extension =
            reader.read_record<record::SettingsExtension>(sizeof(record::Settings), "extension");
    }
    reader.expect_contiguous_sections();
    return reader.finish(settings);
}

ParseResult<Radio> parse_radio(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    Radio radio{reader.read_list<record::RadioMessage>(0, "messageCount", "messages")};
    radio.timeline = reader.read_remaining<record::TimelineEntry>(reader.get_position(), "timeline");
    return reader.finish(std::move(radio));
}

} // namespace ac3::mission
