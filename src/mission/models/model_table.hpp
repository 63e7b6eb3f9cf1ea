#pragma once

#include "mission/models/model.hpp"

namespace ac3::mission {

/// Far above the 511 entries that a tile number can select.
inline constexpr std::size_t max_model_table_entry_count = 4096;

/// A non-empty slot of a model table.
struct StoredModel {
    /// The slot index, which is the last component of the model's node path.
    std::size_t slot = 0;
    ParseResult<Model> model;
};

/// A container of models in which an empty slot is an alias of the next non-empty slot.
struct ModelTable {
    /// The slot count, aliases included.
    std::size_t entry_count = 0;
    /// Sorted by slot.
    std::vector<StoredModel> models;

    /// Follows aliases. Returns null if no non-empty slot is at or after `entry`.
    [[nodiscard]] const StoredModel* resolve_entry(std::size_t entry) const;
    /// Like resolve_entry(), but also returns null if the model does not parse.
    [[nodiscard]] const Model* find_model(std::size_t entry) const;
};

/// A model that does not parse is an error in its StoredModel only. At most 8 bytes are a table of no models.
[[nodiscard]] ParseResult<ModelTable> parse_model_table(ByteSpan bytes, ModelFormat format);
/// An unset entry becomes an empty slot.
[[nodiscard]] Bytes write_model_table(std::span<const std::optional<Model>> entries);

} // namespace ac3::mission
