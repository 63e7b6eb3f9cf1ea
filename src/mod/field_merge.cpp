#include "mod/field_merge.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>
#include <ranges>

namespace ac3::mod {
namespace {

MergedFields merge_units(std::span<const std::size_t> boundaries, ByteSpan base, ByteSpan earlier,
                         ByteSpan later) {
    MergedFields merged{to_bytes(later)};
    for (const auto [start, end] : std::views::pairwise(boundaries)) {
        const auto get_unit = [start, end](ByteSpan bytes) { return bytes.subspan(start, end - start); };
        if (are_bytes_equal(get_unit(later), get_unit(base))) {
            std::ranges::copy(get_unit(earlier), &merged.bytes[start]);
        } else if (!are_bytes_equal(get_unit(earlier), get_unit(base)) &&
                   !are_bytes_equal(get_unit(earlier), get_unit(later))) {
            merged.has_overlap = true;
        }
    }
    return merged;
}

} // namespace

std::vector<std::size_t> find_field_boundaries(const format::Format* format, ByteSpan bytes) {
    if (format == nullptr || !format->get_layout || format->is_container()) {
        return {};
    }
    std::vector<std::size_t> boundaries{0, bytes.size()};
    try {
        format->get_layout(bytes).visit_flat_fields([&](const layout::Field& field) {
            const std::size_t step =
                field.type == layout::FieldType::payload ? field.size() : field.get_element_size();
            for (std::size_t offset = 0;
                 step != 0 && offset <= field.size() && field.offset + offset < bytes.size();
                 offset += step) {
                boundaries.push_back(field.offset + offset);
            }
        });
    } catch (const FormatError&) {
        return {};
    }
    std::ranges::sort(boundaries);
    boundaries.erase(std::ranges::unique(boundaries).begin(), boundaries.end());
    return boundaries;
}

bool can_merge_overlapping_edits(const format::Format* format) {
    return format != nullptr && format->get_layout && format->asset_kind != format::AssetKind::image;
}

std::optional<MergedFields> merge_fields(const format::Format* format, ByteSpan base, ByteSpan earlier,
                                         ByteSpan later) {
    const std::vector<std::size_t> boundaries = find_field_boundaries(format, base);
    if (boundaries.empty() || earlier.size() != base.size() || later.size() != base.size()) {
        return std::nullopt;
    }
    MergedFields merged = merge_units(boundaries, base, earlier, later);
    return merged.has_overlap && !can_merge_overlapping_edits(format) ? std::nullopt
                                                                      : std::optional(std::move(merged));
}

std::optional<Bytes> merge_bytes(ByteSpan base, ByteSpan earlier, ByteSpan later) {
    if (earlier.size() != base.size() || later.size() != base.size()) {
        return std::nullopt;
    }
    MergedFields merged = merge_units(std::views::iota(0UZ, base.size() + 1) | std::ranges::to<std::vector>(),
                                      base, earlier, later);
    return merged.has_overlap ? std::nullopt : std::optional(std::move(merged.bytes));
}

} // namespace ac3::mod
