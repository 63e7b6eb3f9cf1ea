#pragma once

#include <ac3/format/format.hpp>

namespace ac3::format {

/// The formats that a tree's nodes can have. Each Format must outlive the registry and every node.
class FormatRegistry {
public:
    /// Content is probed in the order of `formats`.
    explicit FormatRegistry(std::vector<const Format*> formats);

    [[nodiscard]] std::span<const Format* const> get_formats() const { return formats_; }
    /// `extension` is lower case and includes the dot. Returns null if no format has it.
    [[nodiscard]] const Format* find_by_extension(std::string_view extension) const;

    /// Returns the format that `slot` prescribes, or else the first whose probe accepts `bytes`, or else the
    /// slot's. `has_slot_table` says whether `bytes` parses as a container: it selects whether container or
    /// leaf formats are probed. A node with a container format but no slot table is a leaf.
    [[nodiscard]] const Format* resolve_format(const Slot& slot, ByteSpan bytes, bool has_slot_table) const;
    /// Returns the first result of any Format::detect_corruption.
    [[nodiscard]] std::optional<std::string> detect_corruption(ByteSpan bytes) const;

private:
    std::vector<const Format*> formats_;
};

} // namespace ac3::format
