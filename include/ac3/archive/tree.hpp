#pragma once

#include <ac3/archive/archive.hpp>
#include <ac3/archive/container.hpp>
#include <ac3/format/registry.hpp>

/// The virtual filesystem over archives, containers and ULZ. Decompression is transparent: a compressed
/// container is a node with children. `formats` must outlive the nodes.
namespace ac3::archive {

/// Limit on the total decompressed size of a node and its ancestors, which are all in memory at the same
/// time.
inline constexpr std::uint64_t max_decompressed_bytes_on_path = std::uint64_t{64} << 20;

/// What is known about a record from its index alone.
struct RecordRole {
    std::string label;
    /// Null to detect the format from the content.
    const format::Format* format = nullptr;
};

/// `slot_count` is 0 unless the record is stored as a container.
using RecordClassifier = std::function<RecordRole(std::size_t record_index, std::size_t slot_count)>;

[[nodiscard]] io::NodePtr open_archive(std::shared_ptr<const Archive> archive,
                                       const format::FormatRegistry& formats,
                                       RecordClassifier classify_record = {});

/// Opens one record, container, ULZ file or leaf as a root node, as if it were stored in `slot`. Its path is
/// `name` for a leaf and empty for a container.
[[nodiscard]] io::NodePtr open_item(SharedBytes stored, std::string name,
                                    const format::FormatRegistry& formats, const format::Slot& slot = {});

} // namespace ac3::archive
