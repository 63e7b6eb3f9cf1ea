#pragma once

#include <ac3/core/error.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

/// Declarative command-line definitions that drive parsing, help, man pages and shell completion.
namespace ac3::cli {

struct Option {
    /// `-o,--output` for an option, `SOURCE` for a positional argument.
    std::string names;
    /// Such as `DIR`. Empty for a flag or a positional argument.
    std::string value_name;
    std::string help;
    /// Called with each value, or with an empty string for a flag. Throws UsageError for an invalid value.
    std::function<void(const std::string&)> store_value;
    bool is_required = false;
    bool is_repeatable = false;
    std::vector<std::string> choices;
    /// The title of the section of --help that lists the option.
    std::string_view heading = "Options";

    [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
    [[nodiscard]] bool is_flag() const { return !is_positional() && value_name.empty(); }

    [[nodiscard]] Option mark_required() && {
        is_required = true;
        return std::move(*this);
    }

    /// Matching is case-insensitive; store_value receives the spelling in `values`.
    [[nodiscard]] Option set_choices(std::vector<std::string> values) && {
        choices = std::move(values);
        return std::move(*this);
    }
};

/// Each overload throws a UsageError that states the expected format if `text` is invalid.
void parse_value(const std::string& text, std::string& target);
void parse_value(const std::string& text, std::filesystem::path& target);
void parse_value(const std::string& text, double& target);
/// `value_name` selects the units that `text` may have: DEGREES, SHARE, SECONDS or UNITS.
[[nodiscard]] double parse_quantity(const std::string& text, std::string_view value_name);
/// Returns the width and height in `WxH`.
[[nodiscard]] std::array<int, 2> parse_size(const std::string& text);
[[nodiscard]] std::int64_t parse_bounded_integer(const std::string& text, std::int64_t minimum,
                                                 std::int64_t maximum);

template <std::integral T>
void parse_value(const std::string& text, T& target) {
    constexpr auto maximum = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
    target = static_cast<T>(parse_bounded_integer(text, std::numeric_limits<T>::min(), maximum));
}

template <class T>
void parse_value(const std::string& text, std::optional<T>& target) {
    parse_value(text, target.emplace());
}

template <class T>
void parse_value(const std::string& text, std::vector<T>& target) {
    parse_value(text, target.emplace_back());
}

template <class T>
inline constexpr bool is_vector = false;
template <class T>
inline constexpr bool is_vector<std::vector<T>> = true;

/// An option with a value. `target` must outlive parse_arguments(); a vector makes the option repeatable.
template <class T>
[[nodiscard]] Option make_option(std::string names, std::string value_name, T& target, std::string help) {
    Option result{std::move(names), std::move(value_name), std::move(help)};
    if constexpr (std::same_as<T, double> || std::same_as<T, std::optional<double>>) {
        result.store_value = [&target, name = result.value_name](const std::string& text) {
            target = parse_quantity(text, name);
        };
    } else {
        result.store_value = [&target](const std::string& text) { parse_value(text, target); };
    }
    result.is_repeatable = is_vector<T>;
    return result;
}

/// An option with an integer value in [minimum, maximum].
template <std::integral T, class Target>
[[nodiscard]] Option make_range_option(std::string names, T minimum, T maximum, Target& target,
                                       std::string help) {
    return {std::move(names), "N", std::move(help), [=, &target](const std::string& text) {
                target = static_cast<T>(parse_bounded_integer(text, minimum, maximum));
            }};
}

template <class T>
[[nodiscard]] Option make_positional(std::string name, T& target, std::string help) {
    return make_option(std::move(name), "", target, std::move(help));
}

[[nodiscard]] inline Option make_flag(std::string names, bool& target, std::string help) {
    return {std::move(names), "", std::move(help), [&target](const std::string&) { target = true; }};
}

} // namespace ac3::cli
