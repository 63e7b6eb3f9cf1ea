#pragma once

#include <ac3/io/input_file.hpp>

#include <bit>

namespace ac3::disc {

/// Throws FormatError if the integer extends past the end of `file`.
template <std::integral T>
[[nodiscard]] T read_big_endian(const io::RandomAccess& file, std::uint64_t offset) {
    return std::byteswap(load_le<T>(file.read(offset, sizeof(T)).data()));
}

} // namespace ac3::disc
