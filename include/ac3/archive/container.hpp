#pragma once

#include <ac3/format/format.hpp>

#include <optional>

namespace ac3::archive {

/// Non-owning view of a u32 slot count, one u32 offset per slot, and the item data. The buffer must outlive
/// the view.
class Container {
public:
    /// Returns nullopt unless `bytes` starts with a valid offset table; the format has no magic number.
    [[nodiscard]] static std::optional<Container> try_parse(ByteSpan bytes);

    [[nodiscard]] std::size_t get_slot_count() const { return load_le<std::uint32_t>(bytes_.data()); }
    [[nodiscard]] std::size_t get_item_offset(std::size_t slot) const;
    /// Returns an empty span for an empty slot.
    [[nodiscard]] ByteSpan get_item(std::size_t slot) const;
    [[nodiscard]] std::vector<layout::Field> get_fields() const;

private:
    explicit Container(ByteSpan bytes) : bytes_(bytes) {}

    ByteSpan bytes_;
};

/// The format of a container about whose slots nothing is known. Other container formats start from a copy of
/// it.
[[nodiscard]] const format::Format& get_container_format();

/// Items are padded with zeros so that each starts at a multiple of 4; the last is not padded.
[[nodiscard]] Bytes write_container(std::span<const ByteSpan> items);
[[nodiscard]] Bytes write_container(std::span<const Bytes> items);

} // namespace ac3::archive
