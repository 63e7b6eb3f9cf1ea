#include "mod/item.hpp"

#include "core/text.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/io/walk.hpp>
#include <ac3/source/source.hpp>

namespace ac3::mod {

ItemContext ItemContext::make_child_context(std::size_t index, const format::Slot& child_slot,
                                            std::uint64_t parent_decoded_size) const {
    if (depth >= io::max_nesting_depth) {
        throw LimitError("the tree depth exceeds the limit of {} levels", io::max_nesting_depth);
    }
    if (ancestor_decoded_size + parent_decoded_size > archive::max_decompressed_bytes_on_path) {
        throw LimitError("{}: total decompressed size on this path exceeds the limit of {}",
                         get_display_name(), format_byte_size(archive::max_decompressed_bytes_on_path));
    }
    return {.path = io::join_node_path(path, io::format_slot_name(index)),
            .slot = child_slot,
            .depth = depth + 1,
            .ancestor_decoded_size = ancestor_decoded_size + parent_decoded_size};
}

ItemContext ItemContext::make_child_context(std::size_t index, const Item& parent) const {
    const io::NodeInfo& info = parent.get_info();
    const bool has_slots = info.kind == io::Kind::container && info.format != nullptr;
    return make_child_context(
        index, has_slots ? info.format->get_slot(index, parent.get_node().get_child_count()) : format::Slot(),
        info.compression_layers.empty() ? 0 : info.size);
}

std::string_view ItemContext::get_display_name() const {
    return path.empty() ? "the file" : std::string_view(path);
}

const io::Node& Item::get_node() const {
    if (!node_) {
        node_ = archive::open_item(stored_, {}, source::get_builtin_formats(), slot_);
        if (node_->get_kind() == io::Kind::container) {
            container_ = archive::Container::try_parse(node_->get_bytes());
        }
    }
    return *node_;
}

SharedBytes Item::get_decoded_bytes() const {
    if (!archive::is_ulz(stored_)) {
        return stored_;
    }
    return get_kind() == io::Kind::corrupt ? SharedBytes() : get_node().get_bytes();
}

std::optional<archive::Container> Item::get_container() const {
    return get_kind() == io::Kind::container ? container_ : std::nullopt;
}

SharedBytes Item::get_slot_bytes(std::size_t slot) const {
    const std::optional<archive::Container> items = get_container();
    if (!items || slot >= items->get_slot_count()) {
        return {};
    }
    return get_decoded_bytes().get_slice(items->get_item_offset(slot), items->get_item(slot).size());
}

bool Item::has_content(ByteSpan bytes) const {
    return are_bytes_equal(get_decoded_bytes(), bytes) && (!bytes.empty() || get_kind() != io::Kind::corrupt);
}

bool Item::has_same_content(const Item& other) const {
    if (are_bytes_equal(stored_, other.stored_)) {
        return true;
    }
    return has_content(other.get_decoded_bytes()) && other.get_kind() != io::Kind::corrupt;
}

bool Item::has_same_slots(const Item& other) const {
    return get_kind() == io::Kind::container && other.get_kind() == io::Kind::container &&
           get_node().get_child_count() == other.get_node().get_child_count();
}

format::Slot get_slot_of_node(const io::NodeInfo& info) {
    return {info.format != nullptr && !info.format->probe_content ? info.format : nullptr};
}

SharedBytes compress_with_layers(SharedBytes content, std::span<const io::CompressionLayer> layers) {
    if (layers.empty()) {
        return content;
    }
    const SharedBytes inner = compress_with_layers(std::move(content), layers.subspan(1));
    return SharedBytes(archive::compress_ulz(inner, archive::UlzSettings::make_from_layer(layers.front())));
}

Bytes build_container(std::span<const SharedBytes> items) {
    return archive::write_container(std::vector<ByteSpan>(items.begin(), items.end()));
}

} // namespace ac3::mod
