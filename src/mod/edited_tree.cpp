#include <ac3/mod/edits.hpp>

#include "mod/item.hpp"
#include "mod/node_paths.hpp"
#include "source/kinds.hpp"

#include <ranges>

namespace ac3::mod {
namespace {

using SharedOverlay = std::shared_ptr<const EditOverlay>;

/// Presents `content` at another path, with the overlay applied to its descendants.
class EditedNode final : public io::Node {
public:
    /// `is_replaced` is true if `content` holds decoded bytes that were never stored as `info` describes.
    EditedNode(io::NodeInfo info, io::NodePtr content, SharedOverlay overlay, bool is_replaced)
        : Node(std::move(info)), content_(std::move(content)), overlay_(std::move(overlay)),
          is_replaced_(is_replaced) {}

    [[nodiscard]] SharedBytes get_bytes() const override {
        // Throws for a node that has only children.
        SharedBytes bytes = content_->get_bytes();
        if (!has_edited_descendants()) {
            return bytes;
        }
        std::vector<SharedBytes> items;
        items.reserve(get_child_count());
        for (std::size_t slot = 0; slot < get_child_count(); ++slot) {
            items.push_back(open_child(slot)->get_stored_bytes());
        }
        return SharedBytes(build_container(items));
    }

    [[nodiscard]] SharedBytes get_stored_bytes() const override {
        return is_replaced_ || has_edited_descendants()
                   ? compress_with_layers(get_bytes(), get_info().compression_layers)
                   : content_->get_stored_bytes();
    }

    [[nodiscard]] std::size_t get_child_count() const override { return content_->get_child_count(); }
    [[nodiscard]] std::string get_child_name(std::size_t index) const override {
        return content_->get_child_name(index);
    }
    [[nodiscard]] io::NodePtr open_child(std::size_t index) const override {
        return open_edited_node(content_->open_child(index),
                                io::join_node_path(get_path(), get_child_name(index)), overlay_);
    }

    static io::NodePtr open_edited_node(const io::NodePtr& original, const std::string& path,
                                        const SharedOverlay& overlay) {
        const auto found = overlay->find(path);
        if (found == overlay->end() && original->get_path() == path &&
            get_descendant_entries(*overlay, path).empty()) {
            return original;
        }
        io::NodeInfo info = original->get_info();
        info.path = path;
        if (found == overlay->end()) {
            return std::make_shared<EditedNode>(std::move(info), original, overlay, false);
        }
        const io::NodePtr content =
            archive::open_item(found->second, {}, source::get_builtin_formats(), get_slot_of_node(info));
        const io::NodeInfo& edited = content->get_info();
        info.kind = edited.kind;
        info.format = edited.format;
        info.size = edited.size;
        info.image = edited.image;
        info.error_message = edited.error_message;
        // A disc file has its extension in its path.
        info.extension = info.extension.empty() ? info.extension : edited.extension;
        return std::make_shared<EditedNode>(std::move(info), content, overlay, true);
    }

private:
    [[nodiscard]] bool has_edited_descendants() const {
        return !get_descendant_entries(*overlay_, get_path()).empty();
    }

    io::NodePtr content_;
    SharedOverlay overlay_;
    bool is_replaced_;
};

} // namespace

io::NodePtr apply_edit_overlay(const io::NodePtr& node, const EditOverlay& overlay) {
    auto entries = get_descendant_entries(overlay, node->get_path()) | std::ranges::to<EditOverlay>();
    if (const auto found = overlay.find(node->get_path()); found != overlay.end()) {
        entries.insert(*found);
    }
    return entries.empty()
               ? node
               : EditedNode::open_edited_node(node, node->get_path(),
                                              std::make_shared<const EditOverlay>(std::move(entries)));
}

source::Source make_edited_source(const source::Source& source, const EditOverlay& overlay) {
    source::Source edited = source;
    if (!overlay.empty()) {
        edited.unmodified_root = source.unmodified_root ? source.unmodified_root : source.root;
        edited.root = apply_edit_overlay(source.root, overlay);
        edited.skies = source::make_mission_catalog(edited.root, source.archive, source.titles);
    }
    return edited;
}

} // namespace ac3::mod
