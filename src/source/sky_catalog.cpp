#include <ac3/source/sky_catalog.hpp>

#include "core/text.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::source {
namespace {

std::string format_choices(const std::vector<SkyEntry>& skies) {
    constexpr std::size_t max_choice_count = 6;
    std::string text;
    for (const SkyEntry& entry : std::span(skies).first(std::min(skies.size(), max_choice_count))) {
        text += (text.empty() ? "" : ", ") + entry.label;
    }
    return skies.size() > max_choice_count
               ? text + fmt::format(" and {} more", skies.size() - max_choice_count)
               : text;
}

} // namespace

SkyList SkyCatalog::list() const {
    io::Progress unobserved_progress;
    return list(unobserved_progress);
}

SkyEntry SkyCatalog::find_sky(std::string_view name) const {
    const auto [skies, diagnostics] = list();
    if (skies.empty()) {
        throw FormatError("the source contains no sky{}",
                          diagnostics.empty() ? "" : " that can be read: " + diagnostics[0].to_string());
    }
    name = trim_whitespace(name);
    if (name.empty()) {
        if (skies.size() > 1) {
            throw UsageError("the source has {} skies; choose one with option 'mission': {}", skies.size(),
                             format_choices(skies));
        }
        return skies.front();
    }
    const auto match = std::ranges::find_if(skies, [name](const SkyEntry& entry) {
        return is_equal_ignoring_case(entry.key, name) ||
               is_equal_ignoring_case(entry.title.value_or(""), name) ||
               is_equal_ignoring_case(entry.label, name);
    });
    if (match == skies.end()) {
        throw FormatError("there is no mission '{}'; {}", name,
                          skies[0].key.empty() ? "the source has one sky, so omit option 'mission'"
                                               : "available: " + format_choices(skies));
    }
    return *match;
}

std::optional<mission::Mission> SkyCatalog::mission(const SkyEntry& /*entry*/) const {
    return std::nullopt;
}

} // namespace ac3::source
