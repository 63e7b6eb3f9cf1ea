#include "jobs/fields/relations.hpp"

#include "jobs/fields/statistics.hpp"
#include <ac3/core/parallel.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace ac3::jobs {
namespace {

using Location = AlignedField::Location;

constexpr std::size_t min_nodes_for_equality = 3;
constexpr std::size_t min_nodes_for_correlation = 5;
/// The limit of Relation::chance.
constexpr double max_chance = 0.1;
/// Series per batch; the values of one batch fit the first-level cache.
constexpr std::size_t batch_size = 128;
/// Elements per parallel task.
constexpr std::size_t max_block_size = 8192;

/// Consecutive series of one block. Values are relative to the first node's, which keeps their precision as
/// floats.
struct SeriesBatch {
    std::size_t series_count = 0;
    std::size_t node_count = 0;
    std::array<std::array<float, batch_size>, signature_bit_count> values;

    /// `load(node, i)` returns the value of series `i` in `node`.
    void fill_values(const auto& load) {
        for (std::size_t node = 0; node < node_count; ++node) {
            for (std::size_t i = 0; i < series_count; ++i) {
                values[node][i] = static_cast<float>(load(node, i) - load(0, i));
            }
        }
    }

    template <class Integer>
    void load_integers(std::span<const std::uint8_t* const> addresses) {
        using Difference = std::conditional_t<sizeof(Integer) < 4, std::int32_t, double>;
        fill_values([addresses](std::size_t node, std::size_t i) {
            return Difference(load_le<Integer>(addresses[node] + i * sizeof(Integer)));
        });
    }

    [[nodiscard]] std::array<Signature, batch_size> compute_signatures() const {
        std::array<float, batch_size> means{};
        for (std::size_t node = 0; node < node_count; ++node) {
            for (std::size_t i = 0; i < series_count; ++i) {
                means[i] += values[node][i];
            }
        }
        std::ranges::for_each(means, [this](float& sum) { sum /= static_cast<float>(node_count); });
        // Two halves of 32 bits, because the comparisons vectorise only at the width of a float.
        std::array<std::array<std::uint32_t, batch_size>, 2> halves{};
        for (std::size_t node = 0; node < node_count; ++node) {
            const std::uint32_t bit = 1U << node % 32;
            for (std::size_t i = 0; i < series_count; ++i) {
                halves[node / 32][i] |= values[node][i] > means[i] ? bit : 0;
            }
        }
        std::array<Signature, batch_size> signatures{};
        for (std::size_t i = 0; i < series_count; ++i) {
            signatures[i] = Signature{halves[1][i]} << 32 | halves[0][i];
        }
        return signatures;
    }
};

/// Rejects most candidates by an approximate correlation over the nodes of `batch`, which needs no
/// allocation.
bool may_correlate(const SeriesBatch& batch, std::size_t series_index, std::span<const Location> locations,
                   const KnownValue& known, double min_correlation) {
    CorrelationSums sums;
    std::optional<double> origin;
    for (std::size_t node = 0; node < batch.node_count; ++node) {
        if (const std::optional<std::int64_t>& value = known.series[locations[node].node_index]) {
            origin = origin.value_or(static_cast<double>(*value));
            sums.add_pair(batch.values[node][series_index], static_cast<double>(*value) - *origin);
        }
    }
    return std::abs(sums.get_correlation()) >= min_correlation;
}

/// Equality with a whole field, then with one byte of a field, then correlation.
int get_relation_rank(const Relation& relation) {
    return relation.kind == Relation::Kind::tracks ? 2 : relation.field_name.ends_with(" byte") ? 1 : 0;
}

void keep_stronger_relation(ElementRelations& relations, std::size_t element, const Relation& relation) {
    Relation& kept = relations.try_emplace(element, relation).first->second;
    // A tie, up to rounding, keeps the narrower type and the earlier known value.
    if (std::pair(get_relation_rank(relation), relation.chance * 1.001) <
        std::pair(get_relation_rank(kept), kept.chance)) {
        kept = relation;
    }
}

/// A correlation of an integer is mostly one of its high bytes. Of two overlapping relations to one known
/// value, this removes the wider one if it adds nothing, and otherwise the correlation of its part.
void remove_overlapping_relations(ElementRelations& relations, std::size_t element_size) {
    constexpr double min_improvement = 100;
    for (auto wide = relations.begin(); wide != relations.end();) {
        const std::size_t end =
            wide->first + layout::Field{.type = wide->second.interpreted_type}.size() / element_size;
        bool is_redundant = false;
        for (auto part = std::next(wide); part != relations.end() && part->first < end && !is_redundant;) {
            const bool is_same_value = part->second.field_name == wide->second.field_name;
            const bool is_equality = part->second.kind == Relation::Kind::equals;
            is_redundant = is_same_value && wide->second.kind == Relation::Kind::tracks &&
                           (is_equality || wide->second.chance * min_improvement > part->second.chance);
            part = is_same_value && !is_redundant && !is_equality ? relations.erase(part) : std::next(part);
        }
        wide = is_redundant ? relations.erase(wide) : std::next(wide);
    }
}

} // namespace

/// Consecutive elements that the same nodes have.
struct RelationFinder::Block {
    const ComparedFile& file;
    const AlignedField& field;
    ByteSpan is_varying;
    std::size_t start = 0;
    std::size_t end = 0;
    std::span<const Location> locations;
    const Prefilter* prefilter = nullptr;

    [[nodiscard]] ByteSpan get_bytes(const Location& location, std::size_t element) const {
        return ByteSpan(file.bytes[location.node_index])
            .subspan(location.offset + element * field.field.get_element_size());
    }

    [[nodiscard]] std::int64_t read_value(const Location& location, std::size_t element,
                                          const layout::Field& type) const {
        return type.type == field.field.type ? field.read_value(file, location, element)
                                             : layout::read_number(type, get_bytes(location, element), 0);
    }

    /// Loads the series at `first_element` and the values of `type` that follow it.
    void load_batch(SeriesBatch& batch, std::size_t first_element, std::size_t step,
                    const layout::Field& type) const {
        std::array<const std::uint8_t*, signature_bit_count> addresses{};
        for (std::size_t node = 0; node < batch.node_count; ++node) {
            addresses[node] = get_bytes(locations[node], first_element).data();
        }
        switch (field.field.count > 1 ? type.type : layout::FieldType::structure) {
        case layout::FieldType::u8: batch.load_integers<std::uint8_t>(addresses); break;
        case layout::FieldType::u16: batch.load_integers<std::uint16_t>(addresses); break;
        case layout::FieldType::s16: batch.load_integers<std::int16_t>(addresses); break;
        case layout::FieldType::s32: batch.load_integers<std::int32_t>(addresses); break;
        default:
            batch.fill_values([&](std::size_t node, std::size_t i) {
                return static_cast<double>(read_value(locations[node], first_element + i * step, type));
            });
        }
    }
};

RelationFinder::RelationFinder(std::span<const KnownValue> known_values, std::size_t element_count)
    : known_values_(known_values),
      // On average, an unknown byte starts a little more than two series.
      test_count_(2 * static_cast<double>(std::max<std::size_t>(element_count, 1) *
                                          std::max<std::size_t>(known_values.size(), 1))) {}

const Prefilter& RelationFinder::get_prefilter(std::span<const Location> locations) {
    std::vector<std::uint32_t> node_indices(std::min(locations.size(), signature_bit_count));
    std::ranges::transform(locations.first(node_indices.size()), node_indices.begin(), &Location::node_index);
    std::unique_lock lock(mutex_);
    if (const auto found = prefilter_by_nodes_.find(node_indices); found != prefilter_by_nodes_.end()) {
        return found->second;
    }
    lock.unlock();
    Prefilter prefilter(known_values_, node_indices, max_chance / test_count_);
    lock.lock();
    return prefilter_by_nodes_.try_emplace(std::move(node_indices), std::move(prefilter)).first->second;
}

ElementRelations RelationFinder::find_relations(const ComparedFile& file, const AlignedField& field,
                                                ByteSpan is_varying, const io::Progress& progress) {
    if (field.field.is_colour() || !std::ranges::contains(is_varying, 1)) {
        return {};
    }
    std::vector<Location> longest_first = field.locations;
    std::ranges::stable_sort(longest_first, std::greater(), &Location::count);
    std::vector<Block> blocks;
    std::size_t start = 0;
    for (std::span<const Location> locations = longest_first; locations.size() >= min_nodes_for_equality;) {
        const std::size_t end = std::min<std::size_t>(start + max_block_size, locations.back().count);
        if (end > start) {
            blocks.push_back({file, field, is_varying, std::exchange(start, end), end, locations});
        } else {
            locations = locations.first(locations.size() - 1);
        }
    }
    std::vector<ElementRelations> block_relations(blocks.size());
    parallel_for(blocks.size(), [&](std::size_t i) {
        progress.throw_if_cancelled();
        blocks[i].prefilter = &get_prefilter(blocks[i].locations);
        search_block(blocks[i], field.field.type, block_relations[i]);
        // An unknown byte may be the start of a wider, naturally aligned integer.
        const std::size_t element_size = field.field.get_element_size();
        if (field.field.confidence == layout::Confidence::unread && element_size <= 2 &&
            field.field.bit_count == 0) {
            for (const layout::FieldType type :
                 {layout::FieldType::s16, layout::FieldType::u16, layout::FieldType::s32}) {
                if (type != field.field.type) {
                    search_block(blocks[i], type, block_relations[i]);
                }
            }
        }
    });
    ElementRelations relations;
    for (ElementRelations& found : block_relations) {
        relations.merge(found);
    }
    remove_overlapping_relations(relations, field.field.get_element_size());
    return relations;
}

void RelationFinder::search_block(const Block& block, layout::FieldType type,
                                  ElementRelations& relations) const {
    const layout::Field& field = block.field.field;
    const layout::Field value_type{.type = type};
    const std::size_t element_size = field.get_element_size();
    const std::size_t value_size = type == field.type ? element_size : value_type.size();
    const std::size_t step = value_size / element_size;
    std::size_t start = block.start;
    std::size_t end = block.prefilter->empty() ? 0 : block.end;
    if (type != field.type) {
        while (start < end && (field.offset + start * element_size) % value_size != 0) {
            ++start;
        }
        for (const Location& location : block.locations) {
            const std::size_t size = block.get_bytes(location, 0).size();
            end = std::min(end, size < value_size ? 0 : (size - value_size) / element_size + 1);
        }
    }
    SeriesBatch batch;
    batch.node_count = std::min(block.locations.size(), signature_bit_count);
    std::vector<std::size_t> candidates;
    Series series(block.file.nodes.size());
    for (; start < end; start += step * batch_size) {
        batch.series_count = std::min(batch_size, divide_round_up(end - start, step));
        block.load_batch(batch, start, step, value_type);
        const std::array<Signature, batch_size> signatures = batch.compute_signatures();
        for (std::size_t i = 0, element = start; i < batch.series_count; ++i, element += step) {
            if (block.is_varying[element] == 0) {
                continue;
            }
            block.prefilter->find_candidates(signatures[i], candidates);
            const std::size_t offset = field.offset + element * element_size;
            std::erase_if(candidates, [&](std::size_t index) {
                const KnownValue& known = known_values_[index];
                return (known.file == &block.file && known.range.offset < offset + value_size &&
                        offset < known.range.offset + known.range.size) ||
                       !may_correlate(batch, i, block.locations, known,
                                      block.prefilter->get_min_correlation());
            });
            for (const Location& location :
                 candidates.empty() ? std::span<const Location>() : block.locations) {
                series[location.node_index] = block.read_value(location, element, value_type);
            }
            for (const std::size_t index : candidates) {
                if (std::optional<Relation> relation = test_relation(series, known_values_[index])) {
                    relation->interpreted_type = type;
                    keep_stronger_relation(relations, element, *relation);
                }
            }
        }
    }
}

std::optional<Relation> RelationFinder::test_relation(const Series& series, const KnownValue& known) const {
    std::vector<std::int64_t> values;
    std::vector<std::int64_t> known_numbers;
    for (std::size_t i = 0; i < series.size(); ++i) {
        const std::optional<std::int64_t>& value = series[i];
        const std::optional<std::int64_t>& known_number = known.series[i];
        if (value && known_number) {
            values.push_back(*value);
            known_numbers.push_back(*known_number);
        }
    }
    Relation relation{.field_name = known.name, .chance = test_count_};
    if (values.size() >= min_nodes_for_equality && values == known_numbers) {
        relation.chance *= estimate_equality_probability(values);
    } else if (values.size() >= min_nodes_for_correlation && !known.is_partial_field) {
        relation.kind = Relation::Kind::tracks;
        relation.correlation = compute_correlation(values, known_numbers);
        relation.chance *= std::abs(relation.correlation) >= min_tracking_correlation
                               ? estimate_correlation_probability(values, known_numbers)
                               : 1;
    }
    return relation.chance <= max_chance ? std::optional(relation) : std::nullopt;
}

std::string Relation::format_description() const {
    const std::string type_label = layout::format_type_name({.type = interpreted_type});
    return kind == Kind::equals
               ? fmt::format("equals {} (as {})", field_name, type_label)
               : fmt::format("tracks {} (r = {:.2f}, as {})", field_name, correlation, type_label);
}

} // namespace ac3::jobs
