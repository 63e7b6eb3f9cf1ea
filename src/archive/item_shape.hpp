#pragma once

#include <ac3/core/bytes.hpp>

#include <optional>

namespace ac3::archive {

struct ItemShape {
    std::size_t decompressed_size = 0;
    /// 0 unless the item starts like a container.
    std::size_t slot_count = 0;
};

/// Decodes only the first 8 bytes of the ULZ item `stored`, so it does not detect corruption after them.
/// Returns nullopt if those bytes are insufficient or `stored` is not one layer of ULZ; open the item
/// instead.
[[nodiscard]] std::optional<ItemShape> peek_item_shape(ByteSpan stored);

} // namespace ac3::archive
