#pragma once

#include "mission/script/events.hpp"
#include "mission/script/messages.hpp"
#include "mission/script/unit_tables.hpp"

/// Slot 7 of a mission.
namespace ac3::mission {

/// The children of a variant.
namespace variant_slot {
inline constexpr std::size_t unit_tables = 0;
inline constexpr std::size_t performance = 1;
inline constexpr std::size_t events = 2;
inline constexpr std::size_t settings = 3;
inline constexpr std::size_t radio = 4;
inline constexpr std::size_t messages = 5;
} // namespace variant_slot

/// A script with this many slots holds that many variants, of which the game selects one at random.
inline constexpr std::size_t random_variant_count = 3;

struct ScriptSettings {
    record::Settings values{};
    /// Unset in the 68-byte form.
    std::optional<record::SettingsExtension> extension;
};

struct Radio {
    std::vector<record::RadioMessage> messages;
    std::vector<record::TimelineEntry> timeline;
};

/// An optional member is unset if its child is missing or does not parse.
struct ScriptVariant {
    UnitTables tables;
    std::vector<record::Performance> performance;
    std::optional<Events> events;
    std::optional<ScriptSettings> settings;
    std::optional<Radio> radio;
    std::optional<Messages> messages;
    /// European if the variant has child 5.
    InstructionSet instruction_set = InstructionSet::japanese;
};

struct Script {
    /// One variant, or random_variant_count.
    std::vector<ScriptVariant> variants;
};

/// True if a container of `child_count` slots can be a variant.
[[nodiscard]] constexpr bool is_variant_slot_count(std::size_t child_count) {
    return child_count > variant_slot::settings && child_count <= variant_slot::messages + 1;
}

/// Fails unless the unit tables of every variant parse.
[[nodiscard]] ParseResult<Script> parse_script(ByteSpan bytes);
[[nodiscard]] Bytes write_script(const Script& script);
/// The settings, units, routes, event programs and messages of each variant, as UTF-8.
[[nodiscard]] std::string format_script_listing(const Script& script);

[[nodiscard]] ParseResult<std::vector<record::Performance>> parse_performance(ByteSpan bytes,
                                                                              ParseLog* log = nullptr);
[[nodiscard]] ParseResult<ScriptSettings> parse_settings(ByteSpan bytes, ParseLog* log = nullptr);
[[nodiscard]] ParseResult<Radio> parse_radio(ByteSpan bytes, ParseLog* log = nullptr);

} // namespace ac3::mission
