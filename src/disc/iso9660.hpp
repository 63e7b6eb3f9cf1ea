#pragma once

#include <ac3/io/input_file.hpp>

#include <algorithm>
#include <array>
#include <bit>

/// ISO 9660 field offsets and constants, shared by the reader, the writer and the patcher.
namespace ac3::disc::iso {

using Block = std::array<std::uint8_t, 2048>;

inline constexpr std::string_view signature = "CD001";

namespace descriptor {
inline constexpr std::uint8_t primary = 1;
inline constexpr std::uint8_t supplementary = 2;
inline constexpr std::uint8_t terminator = 255;

inline constexpr std::size_t signature = 1;
inline constexpr std::size_t version = 6;
inline constexpr std::size_t system_name = 8;
inline constexpr std::size_t volume_name = 40;
inline constexpr std::size_t name_size = 32;
inline constexpr std::size_t sector_count = 80;
inline constexpr std::size_t path_table_size = 132;
inline constexpr std::size_t root_record = 156;
} // namespace descriptor

namespace record {
inline constexpr std::size_t attribute_sectors = 1;
inline constexpr std::size_t sector = 2;
inline constexpr std::size_t size = 10;
inline constexpr std::size_t date = 18;
inline constexpr std::size_t flags = 25;
inline constexpr std::size_t interleave_unit = 26;
inline constexpr std::size_t volume_number = 28;
inline constexpr std::size_t name_size = 32;
inline constexpr std::size_t name = 33;

inline constexpr std::uint8_t directory_flag = 0x02;
inline constexpr std::uint8_t multi_extent_flag = 0x80;
} // namespace record

namespace path_record {
inline constexpr std::size_t sector = 2;
inline constexpr std::size_t parent = 6;
inline constexpr std::size_t name = 8;
} // namespace path_record

/// The XA system use field, which follows the name in a PlayStation directory record.
namespace xa {
inline constexpr std::size_t size = 14;
inline constexpr std::size_t attributes = 4;
inline constexpr std::size_t signature = 6;

inline constexpr std::uint16_t readable = 0x0555;
inline constexpr std::uint16_t form1 = 0x0800;
inline constexpr std::uint16_t form2 = 0x1000;
inline constexpr std::uint16_t interleaved = 0x2000;
inline constexpr std::uint16_t audio_track = 0x4000;
inline constexpr std::uint16_t directory = 0x8000;
} // namespace xa

[[nodiscard]] constexpr std::size_t round_up_to_even(std::size_t size) {
    return size + size % 2;
}

enum class ByteOrder { little, big };

/// A descriptor field that holds the first sector of a path table with the byte order `order`.
struct PathTableField {
    std::size_t offset;
    ByteOrder order;
};

/// The second table of each byte order is optional; its field is then 0.
inline constexpr std::array<PathTableField, 4> path_table_fields{
    {{140, ByteOrder::little}, {144, ByteOrder::little}, {148, ByteOrder::big}, {152, ByteOrder::big}}};

template <std::integral T>
[[nodiscard]] T load_integer(const std::uint8_t* address, ByteOrder order) {
    return order == ByteOrder::big ? std::byteswap(load_le<T>(address)) : load_le<T>(address);
}

template <std::integral T>
void store_integer(std::uint8_t* address, T value, ByteOrder order) {
    store_le(address, order == ByteOrder::big ? std::byteswap(value) : value);
}

/// Stores an ISO 9660 both-endian field: little-endian, then big-endian.
template <std::integral T>
void store_both_endian(std::uint8_t* address, T value) {
    store_integer(address, value, ByteOrder::little);
    store_integer(address + sizeof(T), value, ByteOrder::big);
}

/// Returns the directory record at the start of `bytes`, or an empty span if it is malformed.
[[nodiscard]] inline ByteSpan get_first_record(ByteSpan bytes) {
    const std::size_t length = bytes[0];
    const bool is_valid = length > record::name && length <= bytes.size() && bytes[record::name_size] != 0 &&
                          record::name + bytes[record::name_size] <= length;
    return is_valid ? bytes.first(length) : ByteSpan();
}

/// Whether a record is a directory's `.` or `..`.
[[nodiscard]] inline bool is_dot_entry(ByteSpan bytes) {
    return bytes[record::name_size] == 1 && bytes[record::name] <= 1;
}

} // namespace ac3::disc::iso
