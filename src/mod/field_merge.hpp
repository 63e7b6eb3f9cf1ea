#pragma once

#include <ac3/format/format.hpp>

/// Three-way merges of one node's bytes. The unit is a field of the format's layout, or an element of an
/// array.
namespace ac3::mod {

struct MergedFields {
    Bytes bytes;
    /// True if both edits changed some field to different values. The later value was taken.
    bool has_overlap = false;
};

/// Returns the sorted offsets at which the units of `bytes` start, followed by its size. Bytes between two
/// fields form one unit. Returns nothing if there is no layout.
[[nodiscard]] std::vector<std::size_t> find_field_boundaries(const format::Format* format, ByteSpan bytes);
/// False without a layout, and for an image, whose pixels are meaningless without their palette.
[[nodiscard]] bool can_merge_overlapping_edits(const format::Format* format);

/// Returns `later` with the fields that only `earlier` changed. Returns nullopt if the sizes differ, if
/// `format` is null or has no layout, or if the edits overlap and can_merge_overlapping_edits() is false.
[[nodiscard]] std::optional<MergedFields> merge_fields(const format::Format* format, ByteSpan base,
                                                       ByteSpan earlier, ByteSpan later);

/// Returns `later` with the bytes that only `earlier` changed, or nullopt if the sizes differ or the edits
/// overlap.
[[nodiscard]] std::optional<Bytes> merge_bytes(ByteSpan base, ByteSpan earlier, ByteSpan later);

} // namespace ac3::mod
