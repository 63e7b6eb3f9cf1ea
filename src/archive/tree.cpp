#include <ac3/archive/tree.hpp>

#include "core/text.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/io/walk.hpp>

#include <array>

namespace ac3::archive {
namespace {

constexpr std::string_view default_extension = ".bin";

/// State that a node inherits from its parent.
struct NodeContext {
    const format::FormatRegistry* formats = nullptr;
    std::uint64_t decompressed_bytes_on_path = 0;
    bool is_root = false;
};

/// An item's bytes before and after ULZ decompression.
struct Item {
    SharedBytes stored;
    /// Set only for a compressed item, which saves uncompressed items a reference-count update.
    SharedBytes decompressed;
};

io::NodePtr open_node(io::NodeInfo&& info, SharedBytes stored, const format::Slot& slot, NodeContext context);

class ItemNode : public io::Node {
public:
    ItemNode(io::NodeInfo&& info, Item&& item) : Node(std::move(info)), item_(std::move(item)) {}

    [[nodiscard]] SharedBytes get_bytes() const override { return get_decompressed_bytes(); }
    [[nodiscard]] SharedBytes get_stored_bytes() const override { return item_.stored; }
    void stream_bytes(const ByteSink& sink) const override { sink(get_decompressed_bytes()); }

protected:
    [[nodiscard]] const SharedBytes& get_decompressed_bytes() const {
        return get_info().compression_layers.empty() ? item_.stored : item_.decompressed;
    }

private:
    Item item_;
};

class ContainerNode final : public ItemNode {
public:
    ContainerNode(io::NodeInfo&& info, Item&& item, Container container, NodeContext context)
        : ItemNode(std::move(info), std::move(item)), container_(container), context_(context) {}

    [[nodiscard]] std::size_t get_child_count() const override { return container_.get_slot_count(); }

    [[nodiscard]] io::NodePtr open_child(std::size_t slot) const override {
        return open_node({.path = io::join_node_path(get_path(), io::format_slot_name(slot))},
                         get_decompressed_bytes().get_slice(container_.get_item_offset(slot),
                                                            container_.get_item(slot).size()),
                         get_info().format->get_slot(slot, get_child_count()),
                         {context_.formats, context_.decompressed_bytes_on_path});
    }

private:
    Container container_;
    NodeContext context_;
};

class ArchiveNode final : public io::Node {
public:
    ArchiveNode(std::shared_ptr<const Archive> archive, const format::FormatRegistry& formats,
                RecordClassifier classify_record)
        : Node({.kind = io::Kind::container,
                .size = archive->body->size(),
                .stored_size = archive->body->size()}),
          archive_(std::move(archive)), formats_(&formats), classify_record_(std::move(classify_record)) {}

    [[nodiscard]] std::size_t get_child_count() const override { return archive_->index.records.size(); }

    [[nodiscard]] io::NodePtr open_child(std::size_t record_index) const override {
        const IndexRecord& entry = archive_->index.records.at(record_index);
        io::NodeInfo info{.path = io::format_slot_name(record_index),
                          .extension = default_extension,
                          .stored_size = entry.size()};
        if (entry.has_range()) {
            info.sector = entry.sector;
        }
        SharedBytes stored;
        try {
            stored = archive_->read_record(record_index);
        } catch (const FormatError& error) {
            return io::make_corrupt_node(std::move(info), error.what());
        }
        const std::optional<Container> container = Container::try_parse(stored);
        const RecordRole role =
            classify_record_ ? classify_record_(record_index, container ? container->get_slot_count() : 0)
                             : RecordRole();
        return open_node(std::move(info), std::move(stored), {role.format, role.label}, {formats_});
    }

private:
    std::shared_ptr<const Archive> archive_;
    const format::FormatRegistry* formats_;
    RecordClassifier classify_record_;
};

/// Decompresses all ULZ layers, appending each to `info.compression_layers` and adding its size to `context`.
SharedBytes decompress_layers(SharedBytes bytes, io::NodeInfo& info, NodeContext& context) {
    while (is_ulz(bytes)) {
        const io::CompressionLayer& layer =
            info.compression_layers.emplace_back(get_or_throw(parse_ulz_header(bytes)));
        context.decompressed_bytes_on_path += layer.decompressed_size;
        if (info.compression_layers.size() > io::max_nesting_depth) {
            throw LimitError("{}: ULZ nesting depth exceeds the limit of {} levels", info.path,
                             io::max_nesting_depth);
        }
        if (context.decompressed_bytes_on_path > max_decompressed_bytes_on_path) {
            throw LimitError("{}: decompressed size of the node and its ancestors exceeds the limit of {}",
                             info.path, format_byte_size(max_decompressed_bytes_on_path));
        }
        bytes = decompress_ulz(bytes);
    }
    return bytes;
}

/// An item that was left uncompressed does not start within one bit of the ULZ signature by chance.
bool has_corrupt_ulz_signature(ByteSpan stored) {
    std::array<std::uint8_t, sizeof(std::uint32_t)> signature{};
    for (int bit = 0; bit < 32 && stored.size() >= signature.size(); ++bit) {
        store_le(signature.data(), load_le<std::uint32_t>(stored.data()) ^ (1U << bit));
        if (is_ulz(signature)) {
            return true;
        }
    }
    return false;
}

io::NodePtr open_node(io::NodeInfo&& info, SharedBytes stored, const format::Slot& slot,
                      NodeContext context) {
    info.stored_size = stored.size();
    info.label = slot.label;
    // An empty or corrupt item has no format, but keeps the extension of its slot.
    info.extension = slot.format != nullptr && !slot.format->extension.empty()
                         ? std::string_view(slot.format->extension)
                         : default_extension;
    Item item{std::move(stored)};
    if (is_ulz(item.stored)) {
        try {
            item.decompressed = decompress_layers(item.stored, info, context);
        } catch (const FormatError& error) {
            return io::make_corrupt_node(std::move(info), error.what());
        }
    } else if (slot.compression == format::Compression::required && has_corrupt_ulz_signature(item.stored)) {
        return io::make_corrupt_node(std::move(info), "the ULZ signature has a wrong bit");
    }
    const ByteSpan bytes = info.compression_layers.empty() ? item.stored : item.decompressed;
    info.size = bytes.size();
    if (item.stored.empty()) {
        info.kind = io::Kind::empty;
        return std::make_shared<ItemNode>(std::move(info), std::move(item));
    }
    if (std::optional<std::string> cause = context.formats->detect_corruption(bytes)) {
        return io::make_corrupt_node(std::move(info), std::move(*cause));
    }
    const std::optional<Container> container = Container::try_parse(bytes);
    format::assign_format(info, context.formats->resolve_format(slot, bytes, container.has_value()), bytes);
    if (!container || info.format == nullptr || !info.format->is_container()) {
        return std::make_shared<ItemNode>(std::move(info), std::move(item));
    }
    info.kind = io::Kind::container;
    if (context.is_root) {
        info.path.clear();
    }
    return std::make_shared<ContainerNode>(std::move(info), std::move(item), *container, context);
}

} // namespace

io::NodePtr open_archive(std::shared_ptr<const Archive> archive, const format::FormatRegistry& formats,
                         RecordClassifier classify_record) {
    return std::make_shared<ArchiveNode>(std::move(archive), formats, std::move(classify_record));
}

io::NodePtr open_item(SharedBytes stored, std::string name, const format::FormatRegistry& formats,
                      const format::Slot& slot) {
    return open_node({.path = std::move(name)}, std::move(stored), slot,
                     {.formats = &formats, .is_root = true});
}

} // namespace ac3::archive
