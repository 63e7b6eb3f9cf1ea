#include "jobs/fields/known_values.hpp"

#include "archive/item_shape.hpp"
#include <ac3/archive/container.hpp>

#include <ac3/io/walk.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

void add_if_varying(std::vector<KnownValue>& known_values, KnownValue known) {
    const auto first =
        std::ranges::find_if(known.series, [](const auto& value) { return value.has_value(); });
    if (std::any_of(first, known.series.end(), [&](const auto& value) { return value && value != *first; })) {
        known_values.push_back(std::move(known));
    }
}

void add_known_element(std::vector<KnownValue>& known_values, const ComparedFile& file,
                       const AlignedField& aligned, std::size_t element) {
    const layout::Field field = aligned.get_slice(element, 1);
    Series series(file.nodes.size());
    for (const AlignedField::Location& location : aligned.locations) {
        if (element < location.count) {
            series[location.node_index] = aligned.read_value(file, location, element);
        }
    }
    const ByteRange range{field.offset, std::max<std::size_t>(field.size(), 1)};
    const auto add_byte = [&](std::string_view suffix, int shift, bool is_partial_field) {
        Series bytes = series;
        for (std::optional<std::int64_t>& value : bytes) {
            value = value.transform([shift](std::int64_t number) { return number >> shift & 0xFF; });
        }
        add_if_varying(known_values,
                       {field.name + std::string(suffix), std::move(bytes), &file, range, is_partial_field});
    };
    if (field.is_colour()) {
        add_byte(".r", 16, false);
        add_byte(".g", 8, false);
        add_byte(".b", 0, false);
        return;
    }
    add_if_varying(known_values, {field.name, series, &file, range});
    if (field.size() == 2 && field.bit_count == 0) {
        add_byte(" low byte", 0, true);
        add_byte(" high byte", 8, true);
    }
}

/// Returns the size and child count of a compressed item of `parent`. Decompressing every slot of every
/// mission for these would take most of a comparison's time.
std::optional<archive::ItemShape> peek_child_shape(const io::Node& parent, std::size_t slot) {
    const format::Format* format = parent.get_info().format;
    if (format == nullptr || !format->is_container()) {
        return std::nullopt;
    }
    const SharedBytes bytes = parent.get_bytes();
    const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
    std::optional<archive::ItemShape> shape =
        container ? archive::peek_item_shape(container->get_item(slot)) : std::nullopt;
    const format::Slot role = format->get_slot(slot, parent.get_child_count());
    if (shape && role.format != nullptr && !role.format->is_container() && !role.is_tentative) {
        shape->slot_count = 0;
    }
    return shape;
}

} // namespace

void add_known_fields(std::vector<KnownValue>& known_values, const ComparedFile& file,
                      std::span<const AlignedFieldPtr> fields) {
    constexpr std::size_t max_array_count = 16;
    constexpr std::size_t max_added_count = 256;
    const std::size_t max_known_count = known_values.size() + max_added_count;
    for (const AlignedFieldPtr& aligned : fields) {
        const layout::Field& field = aligned->field;
        if (field.confidence == layout::Confidence::unread || field.count > max_array_count) {
            continue;
        }
        for (std::size_t i = 0;
             i < aligned->get_element_count() && (known_values.size() < max_known_count || field.count == 0);
             ++i) {
            add_known_element(known_values, file, *aligned, i);
        }
    }
}

void add_known_sizes(std::vector<KnownValue>& known_values, std::span<const io::NodePtr> anchors,
                     const ComparedFile& file, std::string_view anchor_name, io::Progress& progress) {
    constexpr std::size_t max_child_count = 20;
    const std::size_t node_count = anchors.size();
    // The compared node, the anchor, and then the anchor's children.
    std::vector<Series> sizes(2 + max_child_count, Series(node_count));
    std::vector<Series> child_counts = sizes;
    io::WalkBudget budget;
    progress.begin_stage("Reading sizes", node_count);
    parallel_for(node_count, [&](std::size_t column) {
        const auto is_compared_path = [&](const std::string& path) {
            return file.nodes[column] && file.nodes[column]->get_path() == path;
        };
        const auto store_counts = [&](std::size_t index, const io::NodePtr& node) {
            if (!node || node->get_kind() == io::Kind::corrupt) {
                return;
            }
            budget.count_node(*node);

            const bool is_compared_node = is_compared_path(node->get_path());
            if (!is_compared_node) {
                sizes[index][column] = static_cast<std::int64_t>(node->get_info().size);
            }
            if (!is_compared_node || index == 0) {
                child_counts[index][column] = static_cast<std::int64_t>(node->get_child_count());
            }
        };
        const io::NodePtr& anchor = anchors[column];
        store_counts(0, file.nodes[column]);
        store_counts(1, anchor);
        for (std::size_t i = 0; anchor && i < std::min(anchor->get_child_count(), max_child_count); ++i) {
            if (is_compared_path(io::join_node_path(anchor->get_path(), anchor->get_child_name(i)))) {
                continue;
            }
            if (const std::optional<archive::ItemShape> shape = peek_child_shape(*anchor, i)) {
                sizes[2 + i][column] = static_cast<std::int64_t>(shape->decompressed_size);
                child_counts[2 + i][column] = static_cast<std::int64_t>(shape->slot_count);
            } else {
                store_counts(2 + i, anchor->open_child(i));
            }
        }
        progress.advance();
    });
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const std::string suffix =
            i == 0 ? ""
                   : fmt::format(" of {}", i == 1 ? std::string(anchor_name) : fmt::format("slot {}", i - 2));
        add_if_varying(known_values, {"size" + suffix, std::move(sizes[i])});
        add_if_varying(known_values, {"child count" + suffix, std::move(child_counts[i])});
    }
}

} // namespace ac3::jobs
