#include "core/text.hpp"

#include <fmt/core.h>
#ifdef _WIN32
#include <boost/nowide/convert.hpp>
#endif

#include <algorithm>
#include <array>
#include <charconv>
#include <locale>

namespace ac3 {
namespace {

bool is_control_character(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
}

bool is_windows_device(std::string_view name) {
    const std::string stem = to_upper(trim_whitespace(name.substr(0, name.find('.'))));
    const bool numbered = stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9' &&
                          (stem.starts_with("COM") || stem.starts_with("LPT"));
    return numbered || stem == "CON" || stem == "PRN" || stem == "AUX" || stem == "NUL";
}

} // namespace

// Avoids path::u8string(), which on Windows throws for a name that is not valid Unicode.
std::string convert_path_to_utf8(const std::filesystem::path& path) {
#ifdef _WIN32
    return boost::nowide::narrow(path.native());
#else
    return path.native();
#endif
}

std::filesystem::path convert_utf8_to_path(std::string_view text) {
#ifdef _WIN32
    return boost::nowide::widen(std::string(text));
#else
    return text;
#endif
}

std::string to_lower(std::string_view text) {
    std::string lower(text);
    std::use_facet<std::ctype<char>>(std::locale::classic())
        .tolower(lower.data(), lower.data() + lower.size());
    return lower;
}

std::string to_upper(std::string_view text) {
    std::string upper(text);
    std::use_facet<std::ctype<char>>(std::locale::classic())
        .toupper(upper.data(), upper.data() + upper.size());
    return upper;
}

bool is_equal_ignoring_case(std::string_view a, std::string_view b) {
    return a.size() == b.size() && to_lower(a) == to_lower(b);
}

std::string_view trim_whitespace(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::vector<std::string_view> split_text(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        parts.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return parts;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(hexadecimal ? 2 : 0);
    std::int64_t value = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, value, hexadecimal ? 16 : 10);
    if (parsed.ec != std::errc() || parsed.ptr != end || text.starts_with('-')) {
        return std::nullopt;
    }
    return negative ? -value : value;
}

std::optional<std::vector<std::uint8_t>> parse_hex_pairs(std::string_view digits) {
    if (digits.empty() || digits.size() % 2 != 0) {
        return std::nullopt;
    }
    std::vector<std::uint8_t> bytes(digits.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* pair = &digits[2 * i];
        if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) {
            return std::nullopt;
        }
    }
    return bytes;
}

std::string format_byte_size(std::uint64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    std::size_t unit = 0;
    auto amount = static_cast<double>(bytes);
    for (; amount >= 1024 && unit + 1 < units.size(); ++unit) {
        amount /= 1024;
    }
    return fmt::format("{:.{}f} {}", amount, unit == 0 ? 0 : 1, units[unit]);
}

std::string format_count(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string replace_control_characters(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(result, is_control_character, '?');
    return result;
}

std::string escape_file_name(std::string_view name) {
    constexpr std::string_view reserved = "<>:\"/\\|?*%";
    std::string escaped;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        const auto byte = static_cast<unsigned char>(c);
        // Windows strips a trailing dot or space. Escaping it also prevents `.` and `..` components.
        const bool is_trailing_dot_or_space = i + 1 == name.size() && (c == '.' || c == ' ');
        if (is_control_character(c) || byte > 0x7F || reserved.contains(c) || is_trailing_dot_or_space ||
            (i == 0 && is_windows_device(name))) {
            escaped += fmt::format("%{:02X}", byte);
        } else {
            escaped += c;
        }
    }
    return escaped.empty() ? "%" : escaped;
}

std::string UniqueNameAllocator::allocate_name(const std::string& name) {
    std::size_t& use_count = use_count_by_name_[to_lower(name)];
    if (++use_count == 1) {
        return name;
    }
    while (!use_count_by_name_.try_emplace(to_lower(fmt::format("{}~{}", name, use_count)), 1).second) {
        ++use_count;
    }
    return fmt::format("{}~{}", name, use_count);
}

} // namespace ac3
