#include <ac3/core/bytes.hpp>

#include "core/reader.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3 {

SharedBytes::SharedBytes(Bytes bytes) {
    auto owner = std::make_shared<const Bytes>(std::move(bytes));
    view_ = *owner;
    owner_ = std::move(owner);
}

SharedBytes SharedBytes::make_for_overwrite(std::size_t size,
                                            const std::function<void(MutableByteSpan)>& fill) {
    std::shared_ptr<std::uint8_t[]> buffer = std::make_unique_for_overwrite<std::uint8_t[]>(size);
    fill({buffer.get(), size});
    SharedBytes result;
    result.view_ = {buffer.get(), size};
    result.owner_ = std::move(buffer);
    return result;
}

SharedBytes SharedBytes::get_slice(std::size_t offset, std::size_t size) const {
    SharedBytes result = *this;
    result.view_ = Reader(view_).get_slice(offset, size, "a slice");
    return result;
}

void append_bytes(Bytes& out, ByteSpan bytes) {
    out.insert(out.end(), bytes.begin(), bytes.end());
}

void pad_to_multiple(Bytes& out, std::size_t alignment) {
    out.resize(divide_round_up(out.size(), alignment) * alignment);
}

bool are_bytes_equal(ByteSpan a, ByteSpan b) {
    return as_text(a) == as_text(b);
}

FormatError Reader::make_range_error(std::uint64_t offset, std::uint64_t size,
                                     std::string_view subject) const {
    return FormatError("{} at 0x{:X} needs {} bytes, but only {} remain", subject, offset, size,
                       bytes_.size() - std::min<std::uint64_t>(offset, bytes_.size()));
}

} // namespace ac3
