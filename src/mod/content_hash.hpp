#pragma once

#include <ac3/io/input_file.hpp>

namespace ac3::mod {

/// XXH3 with 64 bits. It detects changes, and gives no protection against forgery.
enum class ContentHash : std::uint64_t {};

[[nodiscard]] ContentHash hash_content(ByteSpan bytes);
[[nodiscard]] ContentHash hash_streamed_content(const ByteProducer& producer);
[[nodiscard]] ContentHash hash_file_content(const io::RandomAccess& file);

} // namespace ac3::mod
