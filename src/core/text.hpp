#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include <string>
#include <string_view>
#include <vector>

/// Every std::string in the library is UTF-8. All conversions between paths and strings use the two functions
/// below.
namespace ac3 {

[[nodiscard]] std::string convert_path_to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path convert_utf8_to_path(std::string_view text);

/// Case conversion and comparison are ASCII-only and locale-independent.
[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] std::string to_upper(std::string_view text);
[[nodiscard]] bool is_equal_ignoring_case(std::string_view a, std::string_view b);

[[nodiscard]] std::string_view trim_whitespace(std::string_view text);
/// Splits `text` at any character of `separators` and omits empty tokens.
[[nodiscard]] std::vector<std::string_view> split_text(std::string_view text, std::string_view separators);
/// Decimal, or hexadecimal after `0x`, with an optional sign.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);
/// Parses two hexadecimal digits per byte, such as `1a2B`. Returns nullopt if `digits` is empty, has an odd
/// length or contains another character.
[[nodiscard]] std::optional<std::vector<std::uint8_t>> parse_hex_pairs(std::string_view digits);
/// Such as `312 B` or `1.5 MiB`.
[[nodiscard]] std::string format_byte_size(std::uint64_t bytes);
/// Such as `1 file` or `2 files`.
[[nodiscard]] std::string format_count(std::uint64_t count, std::string_view noun);
/// Replaces control characters with `?`, so that untrusted `text` is safe to print to a terminal.
[[nodiscard]] std::string replace_control_characters(std::string_view text);

/// Converts an untrusted `name` to one portable path component. Percent-encodes (`%XX`) separators, non-ASCII
/// bytes, and the characters and device names that Windows reserves.
[[nodiscard]] std::string escape_file_name(std::string_view name);

/// Allocates names that are unique within one directory on a case-insensitive file system: `A`, `A~2`, `A~3`.
class UniqueNameAllocator {
public:
    [[nodiscard]] std::string allocate_name(const std::string& name);

private:
    std::map<std::string, std::size_t> use_count_by_name_;
};

} // namespace ac3
