#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/core/error.hpp>

namespace ac3 {

/// Bounds-checked random-access reads. An out-of-range read throws a FormatError that names `subject`.
class Reader {
public:
    explicit Reader(ByteSpan bytes) : bytes_(bytes) {}

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    [[nodiscard]] bool has_range(std::uint64_t offset, std::uint64_t size) const {
        return offset <= bytes_.size() && size <= bytes_.size() - offset;
    }

    [[nodiscard]] ByteSpan get_slice(std::uint64_t offset, std::uint64_t size,
                                     std::string_view subject) const {
        if (!has_range(offset, size)) {
            throw make_range_error(offset, size, subject);
        }
        return bytes_.subspan(offset, size);
    }

    /// A little-endian integer.
    template <std::integral T>
    [[nodiscard]] T read(std::uint64_t offset, std::string_view subject) const {
        return load_le<T>(get_slice(offset, sizeof(T), subject).data());
    }

    /// The error that get_slice() throws, for a parser that returns a ParseResult instead.
    [[nodiscard]] FormatError make_range_error(std::uint64_t offset, std::uint64_t size,
                                               std::string_view subject) const;

private:
    ByteSpan bytes_;
};

} // namespace ac3
