#include "mission/formats/format_builder.hpp"
#include "mission/formats/formats.hpp"
#include "mission/script/script.hpp"

#include "core/text.hpp"

#include <ac3/asset/asset.hpp>

namespace ac3::mission {
namespace {

format::Slot get_variant_slot(std::size_t slot, std::size_t child_count) {
    static const std::array children{
        make_leaf_format("unit_tables", "unit tables", parse_unit_tables),
        make_leaf_format("performance", "aircraft performance", parse_performance),
        make_leaf_format("events", "events", parse_events),
        make_leaf_format("settings", "settings", parse_settings),
        make_leaf_format("radio", "radio", parse_radio),
        make_leaf_format("messages", "messages", parse_messages)};
    if (!is_variant_slot_count(child_count)) {
        return {};
    }
    return {&children.at(slot), children.at(slot).description};
}

format::Slot get_script_slot(std::size_t slot, std::size_t child_count) {
    static const format::Format variant =
        make_container_format("script_variant", "script variant", get_variant_slot);
    static constexpr std::array<std::string_view, random_variant_count> labels{"variant 0", "variant 1",
                                                                               "variant 2"};
    return child_count == random_variant_count ? format::Slot{&variant, labels.at(slot)}
                                               : get_variant_slot(slot, child_count);
}

format::Slot get_language_slot(std::size_t, std::size_t) {
    static const format::Format string = make_leaf_format("string", "Latin-1 string", parse_menu_string);
    static const format::Format language =
        make_container_format("language", "strings of one language", [](std::size_t, std::size_t) {
            return format::Slot{.format = &string, .is_tentative = true};
        });
    return {&language};
}

/// Lists the leaves up to `depth` levels below `node`, each after its slot numbers.
void append_string_listing(std::string& listing, const io::Node& node, const std::string& name, int depth) {
    if (node.get_kind() == io::Kind::leaf) {
        const ParseResult<std::string> text = parse_menu_string(node.get_bytes());
        listing += fmt::format("[{}]\n", name);
        const std::string lines = text.value_or("(not a string)");
        for (const std::string_view line : split_text(lines, "\n")) {
            listing += replace_control_characters(line) + '\n';
        }
    }
    for (std::size_t slot = 0; depth > 0 && slot < node.get_child_count(); ++slot) {
        append_string_listing(listing, *node.open_child(slot), io::join_node_path(name, std::to_string(slot)),
                              depth - 1);
    }
}

format::Slot get_string_table_slot() {
    static const format::Format descriptor = [] {
        format::Format table = make_container_format("string_table", "string table", get_language_slot);
        table.asset_kind = format::AssetKind::text;
        table.decode_asset = [](ByteSpan, const format::DecodeContext& context) {
            std::string listing = "# Each string follows its [language/index].\n";
            if (context.node != nullptr) {
                append_string_listing(listing, *context.node, "", 2);
            }
            return asset::Asset{listing};
        };
        return table;
    }();
    return {&descriptor, "strings"};
}

} // namespace

const format::Format& get_script_format() {
    static const format::Format descriptor = [] {
        format::Format script = make_container_format("script", "mission script", get_script_slot);
        script.asset_kind = format::AssetKind::text;
        script.validate_content = [](ByteSpan bytes) {
            const ParseResult<Script> parsed = parse_script(bytes);
            return parsed ? std::vector<std::string>()
                          : std::vector{format_parse_failure("mission script", parsed.error())};
        };
        script.decode_asset = [](ByteSpan bytes, const format::DecodeContext&) {
            return asset::Asset{format_script_listing(get_or_throw(parse_script(bytes)))};
        };
        return script;
    }();
    return descriptor;
}

const format::Format& get_menu_format() {
    static const format::Format descriptor =
        make_container_format("menu_resources", "menu resources", [](std::size_t slot, std::size_t) {
            return slot == 7 ? get_string_table_slot() : format::Slot();
        });
    return descriptor;
}

const format::Format& get_briefing_format() {
    static const format::Format descriptor =
        make_container_format("briefing", "briefing", [](std::size_t slot, std::size_t) {
            return slot == 2 || slot == 3 ? get_string_table_slot() : format::Slot();
        });
    return descriptor;
}

} // namespace ac3::mission
