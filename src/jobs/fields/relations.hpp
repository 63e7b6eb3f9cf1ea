#pragma once

#include "jobs/fields/known_values.hpp"
#include "jobs/fields/prefilter.hpp"

#include <mutex>

namespace ac3::jobs {

/// Finds the known values that the elements of a field equal or correlate with. Thread-safe.
class RelationFinder {
public:
    /// `element_count` is the number of varying elements that will be searched. The more there are, the
    /// stronger a relation must be.
    RelationFinder(std::span<const KnownValue> known_values, std::size_t element_count);

    [[nodiscard]] ElementRelations find_relations(const ComparedFile& file, const AlignedField& field,
                                                  ByteSpan is_varying, const io::Progress& progress);

private:
    struct Block;

    const Prefilter& get_prefilter(std::span<const AlignedField::Location> locations);
    void search_block(const Block& block, layout::FieldType type, ElementRelations& relations) const;
    [[nodiscard]] std::optional<Relation> test_relation(const Series& series, const KnownValue& known) const;

    std::span<const KnownValue> known_values_;
    double test_count_;
    std::mutex mutex_;
    std::map<std::vector<std::uint32_t>, const Prefilter> prefilter_by_nodes_;
};

} // namespace ac3::jobs
