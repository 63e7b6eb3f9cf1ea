#pragma once

#include "mod/item.hpp"

namespace ac3::mod {

/// Recovers the decoded bytes that `edits` were made from, by trying combinations of their fields, or of
/// their slots, until one has `base_hash`. The first combination assumes that `target` is the merge of
/// `edits`. Returns nullopt if every edit changed some field or slot, or after a bounded number of
/// combinations.
[[nodiscard]] std::optional<SharedBytes> search_base(ContentHash base_hash, const Item& target,
                                                     std::span<const Item> edits);

} // namespace ac3::mod
