#include "mission/models/model_table.hpp"

#include <ac3/archive/container.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace ac3::mission {

const StoredModel* ModelTable::resolve_entry(std::size_t entry) const {
    const auto found = std::ranges::lower_bound(models, entry, {}, &StoredModel::slot);
    return found != models.end() ? &*found : nullptr;
}

const Model* ModelTable::find_model(std::size_t entry) const {
    const StoredModel* stored = resolve_entry(entry);
    return stored != nullptr && stored->model ? &*stored->model : nullptr;
}

ParseResult<ModelTable> parse_model_table(ByteSpan bytes, ModelFormat format) {
    constexpr std::size_t empty_table_size = 8;
    if (bytes.size() <= empty_table_size) {
        return ModelTable();
    }
    const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
    if (!container) {
        return make_parse_error("the model table has no valid offset table");
    }
    ModelTable table{.entry_count = container->get_slot_count()};
    if (table.entry_count > max_model_table_entry_count) {
        return make_parse_error("the model table has more than {} entries", max_model_table_entry_count);
    }
    for (std::size_t slot = 0; slot < table.entry_count; ++slot) {
        if (const ByteSpan item = container->get_item(slot); !item.empty()) {
            table.models.push_back({slot, parse_model(item, format)});
        }
    }
    return table;
}

Bytes write_model_table(std::span<const std::optional<Model>> entries) {
    std::vector<Bytes> items;
    for (const std::optional<Model>& entry : entries) {
        items.push_back(entry ? write_model(*entry) : Bytes());
    }
    // A container has at least one slot.
    items.resize(std::max<std::size_t>(items.size(), 1));
    return archive::write_container(items);
}

} // namespace ac3::mission
