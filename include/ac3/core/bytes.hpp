#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace ac3 {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;
using MutableByteSpan = std::span<std::uint8_t>;

struct ByteRange {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// Consumes a byte stream one chunk per call.
using ByteSink = std::function<void(ByteSpan)>;
/// Writes a byte stream to the given sink.
using ByteProducer = std::function<void(const ByteSink&)>;

/// Immutable, reference-counted byte range. Copies and slices share the buffer.
class SharedBytes {
public:
    SharedBytes() = default;
    explicit SharedBytes(Bytes bytes);

    /// Allocates `size` uninitialised bytes and calls `fill` to write them, which avoids zero-initialisation.
    static SharedBytes make_for_overwrite(std::size_t size, const std::function<void(MutableByteSpan)>& fill);

    /// Throws FormatError if `offset + size` exceeds size().
    [[nodiscard]] SharedBytes get_slice(std::size_t offset, std::size_t size) const;

    [[nodiscard]] const std::uint8_t* data() const { return view_.data(); }
    [[nodiscard]] std::size_t size() const { return view_.size(); }
    [[nodiscard]] bool empty() const { return view_.empty(); }
    [[nodiscard]] auto begin() const { return view_.begin(); }
    [[nodiscard]] auto end() const { return view_.end(); }

private:
    std::shared_ptr<const void> owner_;
    ByteSpan view_;
};

/// No bounds check, for inner loops; parsers use io::Reader.
template <std::integral T>
[[nodiscard]] constexpr T load_le(const std::uint8_t* address) {
    // A fold expression instead of a loop: GCC merges the byte loads into one load only when they are
    // unrolled.
    return [address]<std::size_t... Index>(std::index_sequence<Index...>) {
        return static_cast<T>(((static_cast<std::make_unsigned_t<T>>(address[Index]) << (8 * Index)) | ...));
    }(std::make_index_sequence<sizeof(T)>{});
}

template <std::integral T>
constexpr void store_le(std::uint8_t* address, T value) {
    for (std::size_t i = 0; i < sizeof(T); ++i) {
        address[i] = static_cast<std::uint8_t>(static_cast<std::make_unsigned_t<T>>(value) >> (8 * i));
    }
}

template <std::integral T>
void append_le(Bytes& out, T value) {
    out.resize(out.size() + sizeof(T));
    store_le(out.data() + out.size() - sizeof(T), value);
}

[[nodiscard]] inline Bytes to_bytes(ByteSpan bytes) {
    return {bytes.begin(), bytes.end()};
}

void append_bytes(Bytes& out, ByteSpan bytes);
/// Appends zeros until the size of `out` is a multiple of `alignment`.
void pad_to_multiple(Bytes& out, std::size_t alignment);
[[nodiscard]] bool are_bytes_equal(ByteSpan a, ByteSpan b);

template <std::integral T>
[[nodiscard]] constexpr T divide_round_up(T value, std::type_identity_t<T> divisor) {
    return (value + divisor - 1) / divisor;
}

[[nodiscard]] inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

[[nodiscard]] inline ByteSpan as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

} // namespace ac3
