#include "cli/suggestions.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace ac3::cli {
namespace {

/// The Levenshtein distance.
std::size_t compute_edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (const char character : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t substitution = diagonal + (character == b[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({substitution, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

/// Returns `render` for `sky render`, and `force` for `--force`.
std::string get_compared_word(std::string_view name) {
    name.remove_prefix(name.rfind(' ') + 1);
    return to_lower(name.substr(std::min(name.find_first_not_of('-'), name.size())));
}

} // namespace

std::string format_suggestion(std::string_view argument, std::span<const std::string> names) {
    constexpr std::size_t min_abbreviation_length = 3;
    const std::string typed_word = get_compared_word(argument);
    std::size_t max_distance = std::min<std::size_t>(typed_word.size() / 2, 2);
    std::vector<std::string_view> closest_names;
    for (const std::string& name : names) {
        const std::string word = get_compared_word(name);
        const bool is_abbreviated =
            typed_word.size() >= min_abbreviation_length && word.starts_with(typed_word);
        const std::size_t distance =
            is_abbreviated && word != typed_word ? 1 : compute_edit_distance(typed_word, word);
        if (distance < max_distance) {
            max_distance = distance;
            closest_names.clear();
        }
        if (distance == max_distance) {
            closest_names.emplace_back(name);
        }
    }
    return closest_names.empty() ? ""
                                 : fmt::format("; did you mean '{}'?", fmt::join(closest_names, "' or '"));
}

} // namespace ac3::cli
