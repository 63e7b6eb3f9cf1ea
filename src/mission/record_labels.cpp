#include "mission/record_labels.hpp"

#include "mission/formats/formats.hpp"
#include "mission/script/units.hpp"

#include <ac3/mission/slots.hpp>

#include <algorithm>

namespace ac3::mission {
namespace {

struct RecordRange {
    std::size_t first_index;
    std::size_t last_index;
    /// The slot count that a record must have to get the label; 0 accepts any record.
    std::size_t child_count;
    std::string_view label;
    /// Optional. Returns what follows the label, given the record's index within the range.
    std::string_view (*get_detail)(std::size_t) = nullptr;
    /// Optional.
    const format::Format& (*get_format)() = nullptr;
};

std::string_view get_japanese_aircraft_name(std::size_t index) {
    constexpr std::size_t last_flyable_type = 30;
    return index <= last_flyable_type ? get_japanese_type_name(index) : "";
}

std::string_view get_japanese_briefing_title(std::size_t index) {
    constexpr std::size_t first_mission_record = 5;
    const auto title = get_japanese_titles().find(first_mission_record + index);
    return title != get_japanese_titles().end() ? std::string_view(title->second) : "";
}

std::string_view get_western_aircraft_name(std::size_t index) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"XR-900 Geopelia",    "EF2000E Typhoon II", "MiG-33 Fulcrum SS", "F/A-18U Hornet ADV",
         "F-16XFU Gyrfalcon",  "R-101 Delphinus #1", "R-201 Asterozoa",   "F-16XA Sakerfalcon",
         "F-15S/MT Eagle+",    "F-22C Raptor II",    "F/A-32C Erne",      "Su-37 Super Flanker",
         "R-102 Delphinus #2", "R-211 Orcinus",      "Su-43 Berkut",      "R-103 Delphinus #3",
         "XFA-36A Game",       "RF-12A2 Blackbird",  "R-352 Sepia",       "XR-900 Geopelia",
         "X-49 Night Raven",   "UI-4054 Aurora"});
    return names.at(index);
}

constexpr std::size_t japanese_record_count = 574;
/// The first matching range applies.
constexpr auto japanese_record_ranges = std::to_array<RecordRange>({
    {0, 0, 5, "shared effects, textures and sounds"},
    {1, 4, 0, "code overlay"},
    {66, 102, 4, "player aircraft", get_japanese_aircraft_name},
    {103, 111, 1, "movie subtitles"},
    {112, 112, 9, "title screen"},
    {113, 113, 6, "loading screens"},
    {114, 114, 9, "common menu resources"},
    {115, 115, 7, "options"},
    {116, 120, 2, "aircraft selection"},
    {121, 121, 3, "search engine index"},
    {122, 122, 4, "message index"},
    {123, 124, 2, "menu page"},
    {125, 125, 3, "menu page"},
    {126, 185, 9, "briefing", get_japanese_briefing_title},
    {186, 247, 1, "search engine article"},
    {251, 357, 4, "video mail"},
    {358, 400, 4, "news"},
    {248, 415, 4, "story message"},
    {416, 463, 1, "aircraft viewer model"},
    {464, 573, 1, "attract mode replay"},
});

/// The US and European releases.
constexpr std::size_t western_record_count = 127;
constexpr auto western_record_ranges = std::to_array<RecordRange>({
    {0, 0, 5, "shared effects, textures and sounds"},
    {1, 5, 0, "code overlay"},
    {47, 68, 4, "player aircraft", get_western_aircraft_name},
    {69, 69, 5, "title screen"},
    {72, 72, 13, "common menu resources", nullptr, get_menu_format},
    {73, 110, 5, "briefing", nullptr, get_briefing_format},
    {111, 126, 0, "attract mode replay"},
});

std::span<const RecordRange> select_record_ranges(const archive::Index& index, const Titles& titles) {
    // An archive with its own titles and the Japanese record count is the full-size demo.
    if (index.records.size() == japanese_record_count && (index.is_japanese() || titles.empty())) {
        return japanese_record_ranges;
    }
    return index.records.size() == western_record_count ? western_record_ranges
                                                        : std::span<const RecordRange>();
}

} // namespace

archive::RecordClassifier make_record_classifier(const archive::Index& index, Titles titles) {
    const std::span<const RecordRange> ranges = select_record_ranges(index, titles);
    return [ranges, titles = std::move(titles)](std::size_t record_index,
                                                std::size_t record_slot_count) -> archive::RecordRole {
        if (record_slot_count == slot_count) {
            const auto title = titles.find(record_index);
            return {title != titles.end() ? title->second : ""};
        }
        const auto range = std::ranges::find_if(ranges, [&](const RecordRange& candidate) {
            return candidate.first_index <= record_index && record_index <= candidate.last_index &&
                   (candidate.child_count == 0 || candidate.child_count == record_slot_count);
        });
        if (range == ranges.end()) {
            return {};
        }
        const std::string_view detail =
            range->get_detail != nullptr ? range->get_detail(record_index - range->first_index) : "";
        return {fmt::format("{}{}{}", range->label, detail.empty() ? "" : ": ", detail),
                range->get_format != nullptr ? &range->get_format() : nullptr};
    };
}

} // namespace ac3::mission
