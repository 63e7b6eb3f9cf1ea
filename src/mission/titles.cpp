#include <ac3/mission/titles.hpp>

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include "core/typed_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <expected>
#include <ranges>

namespace ac3::mission {
namespace {

/// Removes CSV quoting.
std::string unquote_cell(std::string_view cell) {
    if (cell.size() < 2 || !cell.starts_with('"') || !cell.ends_with('"')) {
        return std::string(cell);
    }
    return cell.substr(1, cell.size() - 2) | std::views::split(std::string_view(R"("")")) |
           std::views::join_with('"') | std::ranges::to<std::string>();
}

/// Returns the offset of the separator after the record number. The point of `5.0`, as a spreadsheet writes
/// it, is part of the number.
std::size_t find_number_end(std::string_view line) {
    constexpr std::string_view separators = " \t,;.:)=-|";
    const std::size_t end = std::min(line.find_first_of(separators), line.size());
    return line.substr(end).starts_with(".0") ? std::min(line.find_first_of(separators, end + 1), line.size())
                                              : end;
}

/// The error is the reason that `line` is ignored.
std::expected<Titles::value_type, std::string_view> parse_title_line(std::string_view line) {
    if (line.contains(replacement_character) || line.contains('\0')) {
        return std::unexpected("it is not valid text; save the file as UTF-8");
    }
    const std::size_t number_end = find_number_end(line);
    const TypedValue<std::int64_t> record =
        parse_typed_integer(unquote_cell(line.substr(0, number_end)), 0, INT32_MAX);
    if (!record) {
        return std::unexpected("it does not start with a record number");
    }
    std::string_view title = trim_whitespace(line.substr(std::min(number_end + 1, line.size())));
    if (title.size() > 1 && title[1] == ' ' && std::string_view(":=-|").contains(title[0])) {
        title.remove_prefix(1);
    }
    title.remove_prefix(std::min(title.find_first_not_of(" \t,;"), title.size()));
    // Further tab-separated columns are not part of the title.
    title = trim_whitespace(title.substr(0, title.find('\t')));
    if (title.empty()) {
        return std::unexpected("it has no title");
    }
    return Titles::value_type(*record, replace_control_characters(unquote_cell(title)));
}

bool is_column_heading(std::string_view line) {
    return line.find_first_of("0123456789") == std::string_view::npos && to_lower(line).contains("title");
}

} // namespace

const Titles& get_japanese_titles() {
    // Text in parentheses is based on the game's internal labels. Records 54 and 65 have no title.
    static const Titles titles{
        {5, "(test map)"},
        {6, "Awakening"},
        {7, "Bravado"},
        {8, "Enter Dision"},
        {9, "Paper Tiger"},
        {10, "Broken Truce"},
        {11, "Ghosts of the Past"},
        {12, "No Clearance"},
        {13, "Fragile Cargo"},
        {14, "Scylla and Charybdis"},
        {15, "Fates Intertwined"},
        {16, "Reaching for Stars"},
        {17, "One-Way Ticket"},
        {18, "Bug Hunt"},
        {19, "Pawns in the Game"},
        {20, "Damage Control"},
        {21, "Broken Wings"},
        {22, "Sphyrna"},
        {23, "A Canopy of Stars"},
        {24, "Game Show"},
        {25, "Soldier of Fortune"},
        {26, "Megafloat"},
        {27, "Target Acquisition"},
        {28, "Partners"},
        {29, "Tainted Peace"},
        {30, "Stratosphere"},
        {31, "Welcoming Committee"},
        {32, "Technology Transfer"},
        {33, "Claustrophobia"},
        {34, "Dilemma"},
        {35, "Betrayal"},
        {36, "Heart of the Serpent"},
        {37, "Geofront Attack"},
        {38, "Casualties of War"},
        {39, "Geopelia"},
        {40, "The Orientation"},
        {41, "Liquidation"},
        {42, "Archnemesis"},
        {43, "Memory Error"},
        {44, "Electrosphere"},
        {45, "Power for Life"},
        {46, "Guardian Angel"},
        {47, "Zero Gravity"},
        {48, "The Prize"},
        {49, "Utopian Dreams"},
        {50, "Reality Distortion"},
        {51, "Counterrevolution"},
        {52, "Pursuit"},
        {53, "Self Awareness"},
        {55, "Resistance"},
        {56, "Radio Silence"},
        {57, "Revenge"},
        {58, "Sole Survivor"},
        {59, "Geopelia (ending A)"},
        {60, "Tunnel Vision"},
        {61, "Zero Gravity (outer space)"},
        {62, "Archnemesis (last enemy)"},
        {63, "Electrosphere (ending B)"},
        {64, "(mission simulator)"},
    };
    return titles;
}

Titles parse_titles(std::string_view file_content, std::vector<std::string>* warnings) {
    constexpr std::size_t max_warning_count = 10;
    const std::string text = decode_text_file(as_bytes(file_content));
    Titles titles;
    std::size_t line_number = 0;
    std::size_t warning_count = 0;
    for (const auto untrimmed : std::views::split(text, '\n')) {
        ++line_number;
        const std::string_view line = trim_whitespace(std::string_view(untrimmed));
        if (line.find_first_not_of(" \t,;\"") == std::string_view::npos || line.starts_with('#') ||
            (titles.empty() && is_column_heading(line))) {
            continue;
        }
        if (const auto entry = parse_title_line(line)) {
            titles[entry->first] = entry->second;
        } else if (warnings != nullptr && warning_count++ < max_warning_count) {
            warnings->push_back(
                fmt::format("{}: line {} is ignored: {}", titles_file_name, line_number, entry.error()));
        }
    }
    return titles;
}

} // namespace ac3::mission
