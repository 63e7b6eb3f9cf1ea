#include "doom/map_info.hpp"

#include "core/text.hpp"
#include "core/text_file.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

namespace ac3::doom {
namespace {

/// Limit on the total size of the text lumps that one operation reads. Lumps may overlap or be included
/// repeatedly, so the file sizes do not bound it.
constexpr std::size_t max_text_lump_bytes = 64 << 20;
constexpr std::size_t max_include_count = 1000;
constexpr std::size_t max_include_depth = 32;

/// Reads text lumps within max_text_lump_bytes.
class TextLumpReader {
public:
    explicit TextLumpReader(const WadSet& wads) : wads_(wads) {}

    std::string read_text(const Lump& lump) {
        wads_.check_lump_bounds(lump);
        byte_count_ += lump.size;
        if (byte_count_ > max_text_lump_bytes) {
            throw LimitError("total size of the text lumps exceeds the limit of {}",
                             format_byte_size(max_text_lump_bytes));
        }
        return decode_text_file(wads_.read_lump(lump));
    }

private:
    const WadSet& wads_;
    std::uint64_t byte_count_ = 0;
};

struct Token {
    /// In upper case.
    std::string text;
    bool is_quoted = false;
};

/// Tokenises into bare words and quoted strings. Braces, commas and equals signs are treated as whitespace.
class Scanner {
public:
    explicit Scanner(std::string_view text) : remaining_text_(text) {}

    /// Returns nullopt at the end of the input.
    std::optional<Token> read_token() {
        skip_separators_and_comments();
        if (remaining_text_.empty()) {
            return std::nullopt;
        }
        if (remaining_text_.front() != '"') {
            const std::size_t end = remaining_text_.find_first_of(token_delimiters);
            const std::size_t comment = remaining_text_.substr(0, end).find("//");
            return Token{to_upper(consume_characters(std::min(end, comment)))};
        }
        std::size_t end = 1;
        while (end < remaining_text_.size() && remaining_text_[end] != '"') {
            end += remaining_text_[end] == '\\' ? 2 : 1;
        }
        return Token{to_upper(consume_characters(end + 1).substr(1, end - 1)), true};
    }

    std::string read_lump_name() { return read_name(as_bytes(read_token().value_or(Token{}).text)); }

    /// Returns 0 and consumes nothing if the next token is not a number.
    double read_optional_number() {
        Scanner lookahead = *this;
        const std::string text = lookahead.read_token().value_or(Token{}).text;
        double number = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) {
            return 0;
        }
        *this = lookahead;
        constexpr double max_magnitude = 1e6;
        return std::isfinite(number) ? std::clamp(number, -max_magnitude, max_magnitude) : 0;
    }

private:
    static constexpr std::string_view token_delimiters = " \t\r\n{}=,;\"";
    static constexpr std::string_view separators = token_delimiters.substr(0, token_delimiters.size() - 2);

    std::string_view consume_characters(std::size_t count) {
        const std::string_view consumed = remaining_text_.substr(0, count);
        remaining_text_.remove_prefix(consumed.size());
        return consumed;
    }

    void skip_separators_and_comments() {
        for (;;) {
            consume_characters(remaining_text_.find_first_not_of(separators));
            if (remaining_text_.starts_with(';') || remaining_text_.starts_with("//")) {
                consume_characters(remaining_text_.find_first_of("\r\n"));
            } else if (remaining_text_.starts_with("/*")) {
                consume_characters(remaining_text_.find("*/", 2));
                consume_characters(2);
            } else {
                return;
            }
        }
    }

    std::string_view remaining_text_;
};

class MapInfoReader {
public:
    MapInfoReader(const WadSet& wads, std::vector<io::Diagnostic>& diagnostics)
        : wads_(wads), text_reader_(wads), diagnostics_(diagnostics) {}

    MapInfo read_all_lumps() {
        // In order of precedence: only the first name that a file has is read from it.
        constexpr std::array<std::string_view, 3> names{"ZMAPINFO", "MAPINFO", "UMAPINFO"};
        std::map<std::size_t, std::map<std::ptrdiff_t, std::vector<const Lump*>>> lumps_by_file_and_rank;
        for (const Lump& lump : wads_.get_lumps()) {
            if (const auto name = std::ranges::find(names, lump.name); name != names.end()) {
                lumps_by_file_and_rank[lump.file_index][name - names.begin()].push_back(&lump);
            }
        }
        for (const auto& [file_index, lumps_by_rank] : lumps_by_file_and_rank) {
            for (const Lump* lump : lumps_by_rank.begin()->second) {
                if (lump->name == "UMAPINFO") {
                    parse_lump(*lump, universal_maps_, 0);
                } else {
                    commit_universal_maps();
                    parse_lump(*lump, maps_, 0);
                }
            }
        }
        commit_universal_maps();
        return std::move(maps_);
    }

private:
    /// UMAPINFO changes only the properties that it states, whereas MAPINFO replaces a map's definition.
    void commit_universal_maps() {
        for (const auto& [name, settings] : std::exchange(universal_maps_, {})) {
            if (settings.sky1) {
                maps_[name].sky1 = settings.sky1;
            }
        }
    }

    void parse_lump(const Lump& lump, MapInfo& maps, std::size_t depth) {
        try {
            parse_text(text_reader_.read_text(lump), maps, depth);
        } catch (const FormatError& error) {
            diagnostics_.push_back({"lumps/" + escape_file_name(lump.name), error.what()});
        }
    }

    void include_lump(const std::string& name, MapInfo& maps, std::size_t depth) {
        const Lump* lump = wads_.find_lump(name);
        if (lump == nullptr) {
            throw FormatError("the included lump {} is missing", replace_control_characters(name));
        }
        if (depth >= max_include_depth || ++include_count_ > max_include_count) {
            throw FormatError("including the lump {} exceeds the limit of {} includes or {} levels",
                              replace_control_characters(name), max_include_count, max_include_depth);
        }
        parse_lump(*lump, maps, depth + 1);
    }

    void parse_text(std::string_view text, MapInfo& maps, std::size_t depth) {
        Scanner scanner(text);
        defaults_.reset();
        SkySettings outside_definition;
        SkySettings* current = &outside_definition;
        double speed_unit = 1;
        const auto read_layer = [&] {
            return SkyLayer{scanner.read_lump_name(), scanner.read_optional_number() * speed_unit};
        };
        while (const std::optional<Token> token = scanner.read_token()) {
            const std::string_view keyword = token->is_quoted ? std::string_view() : token->text;
            if (keyword == "MAP") {
                // A map number selects Hexen's syntax for the rest of the lump: speeds are in 1/256 column.
                const std::string name = scanner.read_lump_name();
                const bool is_numeric =
                    !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
                speed_unit = is_numeric ? 1.0 / 256 : speed_unit;
                current = &maps[is_numeric ? fmt::format("MAP{:02}", std::stoi(name)) : name];
                *current = &maps == &universal_maps_ ? SkySettings() : defaults_.value_or(game_defaults_);
            } else if (keyword == "INCLUDE") {
                include_lump(scanner.read_token().value_or(Token{}).text, maps, depth);
                current = &outside_definition;
            } else if (keyword == "GAMEDEFAULTS") {
                defaults_.reset();
                current = &(game_defaults_ = {});
            } else if (keyword == "DEFAULTMAP") {
                current = &defaults_.emplace(game_defaults_);
            } else if (keyword == "ADDDEFAULTMAP") {
                current = &defaults_.emplace(defaults_.value_or(game_defaults_));
            } else if (keyword == "SKY1" || keyword == "SKYTEXTURE") {
                current->sky1 = read_layer();
            } else if (keyword == "SKY2") {
                current->sky2 = read_layer();
            } else if (keyword == "DOUBLESKY") {
                current->double_sky = true;
            }
        }
    }

    const WadSet& wads_;
    TextLumpReader text_reader_;
    std::vector<io::Diagnostic>& diagnostics_;
    std::size_t include_count_ = 0;

    MapInfo maps_;
    /// The UMAPINFO definitions that are not yet applied to `maps_`.
    MapInfo universal_maps_;
    /// `gamedefaults` lasts for all later lumps, and `defaultmap` until the next lump starts.
    SkySettings game_defaults_;
    std::optional<SkySettings> defaults_;
};

bool contains_word(std::string_view text, std::initializer_list<std::string_view> words) {
    Scanner scanner(text);
    while (const std::optional<Token> token = scanner.read_token()) {
        // Names are compared as engines store them, truncated to name_size.
        if (std::ranges::contains(words, std::string_view(token->text).substr(0, name_size))) {
            return true;
        }
    }
    return false;
}

} // namespace

MapInfo read_map_info(const WadSet& wads, std::vector<io::Diagnostic>& diagnostics) {
    return MapInfoReader(wads, diagnostics).read_all_lumps();
}

std::vector<std::string> find_lumps_with_word(const WadSet& wads,
                                              std::initializer_list<std::string_view> lump_names,
                                              std::initializer_list<std::string_view> words) {
    TextLumpReader reader(wads);
    std::set<std::string> found_names;
    for (const Lump& lump : wads.get_lumps()) {
        try {
            if (std::ranges::contains(lump_names, lump.name) &&
                contains_word(reader.read_text(lump), words)) {
                found_names.insert(lump.name);
            }
        } catch (const FormatError&) {
            // The missing part of a truncated lump may contain the word.
            found_names.insert(lump.name);
        }
    }
    return {found_names.begin(), found_names.end()};
}

} // namespace ac3::doom
