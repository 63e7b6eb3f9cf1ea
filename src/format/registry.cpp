#include <ac3/format/registry.hpp>

#include <algorithm>

namespace ac3::format {

FormatRegistry::FormatRegistry(std::vector<const Format*> formats) : formats_(std::move(formats)) {}

const Format* FormatRegistry::find_by_extension(std::string_view extension) const {
    const auto found = std::ranges::find(formats_, extension, &Format::extension);
    return extension.empty() || found == formats_.end() ? nullptr : *found;
}

const Format* FormatRegistry::resolve_format(const Slot& slot, ByteSpan bytes, bool has_slot_table) const {
    if (slot.format != nullptr && (slot.format->is_container() ? has_slot_table : !slot.is_tentative)) {
        return slot.format;
    }
    const auto found = std::ranges::find_if(formats_, [&](const Format* format) {
        return format != slot.format && format->probe_content && format->is_container() == has_slot_table &&
               format->probe_content(bytes);
    });
    return found == formats_.end() ? slot.format : *found;
}

std::optional<std::string> FormatRegistry::detect_corruption(ByteSpan bytes) const {
    for (const Format* format : formats_) {
        if (std::optional<std::string> cause =
                format->detect_corruption ? format->detect_corruption(bytes) : std::nullopt) {
            return cause;
        }
    }
    return std::nullopt;
}

} // namespace ac3::format
