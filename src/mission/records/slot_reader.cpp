#include "mission/records/slot_reader.hpp"

#include <ac3/archive/ulz.hpp>

namespace ac3::mission {

ParseResult<SharedBytes> decompress_slot(const archive::Container& container, std::size_t slot) {
    const ByteSpan item = container.get_item(slot);
    try {
        return archive::is_ulz(item) ? archive::decompress_ulz(item) : SharedBytes(to_bytes(item));
    } catch (const FormatError& error) {
        return make_parse_error("slot {}: {}", slot, error.what());
    }
}

std::size_t get_decompressed_size(ByteSpan item) {
    if (!archive::is_ulz(item)) {
        return item.size();
    }
    return archive::parse_ulz_header(item).value_or(io::CompressionLayer()).decompressed_size;
}

} // namespace ac3::mission
