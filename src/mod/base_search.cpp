#include "mod/base_search.hpp"

#include "mod/field_merge.hpp"

#include <algorithm>
#include <ranges>

namespace ac3::mod {
namespace {

constexpr std::size_t max_combination_count = 4096;
/// Bounds the total size of the combinations that one search hashes.
constexpr std::size_t max_searched_size = 64 << 20;

/// A field or slot in which the edits differ.
struct UnknownUnit {
    std::size_t index = 0;
    /// Distinct, and in the order in which they are tried.
    std::vector<SharedBytes> candidates;
};

/// Splits `item` into the slots or fields that `target` has. Returns nothing if they do not fit it.
std::vector<SharedBytes> split_units(const Item& item, const Item& target,
                                     std::span<const std::size_t> field_boundaries) {
    std::vector<SharedBytes> units;
    if (item.has_same_slots(target)) {
        for (std::size_t slot = 0; slot < item.get_node().get_child_count(); ++slot) {
            units.push_back(item.get_slot_bytes(slot));
        }
    } else if (const SharedBytes bytes = item.get_decoded_bytes();
               !field_boundaries.empty() && bytes.size() == field_boundaries.back()) {
        for (const auto [start, end] : std::views::pairwise(field_boundaries)) {
            units.push_back(bytes.get_slice(start, end - start));
        }
    }
    return units;
}

std::vector<UnknownUnit> find_unknown_units(std::span<const std::vector<SharedBytes>> edit_units,
                                            std::span<const SharedBytes> target_units) {
    std::vector<UnknownUnit> unknown_units;
    for (std::size_t i = 0; i < target_units.size(); ++i) {
        std::vector<SharedBytes> candidates;
        for (const std::vector<SharedBytes>& units : edit_units) {
            if (std::ranges::none_of(candidates, std::bind_front(are_bytes_equal, units[i]))) {
                candidates.push_back(units[i]);
            }
        }
        if (candidates.size() > 1) {
            // In a merge, the target has an edited value.
            std::ranges::stable_partition(candidates, [&](const SharedBytes& candidate) {
                return !Item(candidate, {}).has_same_content(Item(target_units[i], {}));
            });
            unknown_units.push_back({i, std::move(candidates)});
        }
    }
    // The first candidate is least certain where there are most, so those units vary first.
    std::ranges::stable_sort(unknown_units, std::greater(),
                             [](const UnknownUnit& unit) { return unit.candidates.size(); });
    return unknown_units;
}

} // namespace

std::optional<SharedBytes> search_base(ContentHash base_hash, const Item& target,
                                       std::span<const Item> edits) {
    const SharedBytes target_bytes = target.get_decoded_bytes();
    const std::vector<std::size_t> boundaries = find_field_boundaries(target.get_info().format, target_bytes);
    std::vector<std::vector<SharedBytes>> edit_units;
    for (const Item& edit : edits) {
        if (std::vector<SharedBytes> units = split_units(edit, target, boundaries); !units.empty()) {
            edit_units.push_back(std::move(units));
        }
    }
    if (edit_units.size() < 2) {
        return std::nullopt;
    }
    const std::vector<UnknownUnit> unknown_units =
        find_unknown_units(edit_units, split_units(target, target, boundaries));
    std::vector<SharedBytes>& units = edit_units.front();
    const std::size_t combination_count =
        std::min(max_combination_count, 1 + max_searched_size / target_bytes.size());
    for (std::size_t combination = 0; combination < combination_count; ++combination) {
        // `combination` is a mixed-radix number with one digit for each unknown unit.
        std::size_t digits = combination;
        for (const auto& [index, candidates] : unknown_units) {
            units[index] = candidates[digits % candidates.size()];
            digits /= candidates.size();
        }
        if (digits != 0) {
            break;
        }
        Bytes base =
            boundaries.empty() ? build_container(units) : units | std::views::join | std::ranges::to<Bytes>();
        if (hash_content(base) == base_hash) {
            return SharedBytes(std::move(base));
        }
    }
    return std::nullopt;
}

} // namespace ac3::mod
