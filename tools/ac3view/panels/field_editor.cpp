#include "panels/field_table.hpp"

#include "ui/controls.hpp"

namespace ac3::view {
namespace {

/// A filter box above the field tables of one or more nodes.
class FieldEditor : public Panel {
public:
    using Panel::Panel;

protected:
    void draw_files(std::span<const jobs::LiveSky::File> files) {
        if (session.consume_focus_request(TextBox::field_filter)) {
            ImGui::SetKeyboardFocusHere();
        }
        ui::draw_text_input("Filter fields", filter_);
        // NavFlattened lets Tab move the focus from the filter to the first value.
        const ui::ScopedChildWindow region("fields", {}, ImGuiWindowFlags_NavFlattened);
        layouts_.resize(files.size());
        for (std::size_t i = 0; i < files.size(); ++i) {
            update_layout(files[i].node, layouts_[i]);
            ImGui::PushID(static_cast<int>(i));
            draw_file(files[i], layouts_[i]);
            ImGui::PopID();
        }
    }

private:
    struct CachedLayout {
        /// The node, its edit revision and the layout revision.
        std::tuple<io::NodePtr, std::uint64_t, std::uint64_t> key;
        layout::Layout layout;
        std::string error_message;
    };

    void update_layout(const io::NodePtr& node, CachedLayout& cached) const {
        const std::tuple key(node, document.edits.get_revision(node->get_path()),
                             document.get_layout_revision());
        if (cached.key == key) {
            return;
        }
        // After an edit that breaks the layout, keep the old fields so that the user can correct the value.
        if (std::get<io::NodePtr>(std::exchange(cached.key, key)) != node) {
            cached.layout = {};
        }
        try {
            const io::NodePtr edited_node = mod::apply_edit_overlay(node, document.edits.get_overlay());
            cached.layout =
                document.get_layouts()->get_layout(edited_node->get_info(), edited_node->get_bytes());
            cached.error_message.clear();
        } catch (const Error& error) {
            cached.error_message = error.what();
        }
    }

    void draw_file(const jobs::LiveSky::File& file, const CachedLayout& cached) {
        if (!cached.error_message.empty()) {
            ui::draw_paragraph(cached.error_message, ui::colour::error);
        } else if (cached.layout.empty()) {
            ui::draw_placeholder(
                "No layout describes this node. Name its bytes in Hex, or choose File, Add a layout file.");
        }
        if (std::ranges::any_of(cached.layout.get_fields(), [&](const layout::Field& field) {
                return matches_field_filter(field, filter_);
            })) {
            ui::draw_heading(file.title.empty()
                                 ? cached.layout.get_name().empty() ? "Fields" : cached.layout.get_name()
                                 : std::string(file.title));
            ImGui::SameLine();
            ui::draw_text(file.node->get_path(), ui::colour::dim);
            table_.draw(*file.node, cached.layout, filter_);
        }
    }

    std::string filter_;
    std::vector<CachedLayout> layouts_;
    FieldTable table_{session, document};
};

class SkyFieldEditor final : public FieldEditor {
public:
    using FieldEditor::FieldEditor;

    void draw() override {
        if (const auto files = document.get_sky()->get_files(); files.empty()) {
            ui::draw_placeholder("Only Ace Combat 3's skies have fields.");
        } else {
            draw_files(files);
        }
    }
};

class NodeFieldEditor final : public FieldEditor {
public:
    using FieldEditor::FieldEditor;

    void draw() override {
        const io::NodePtr node = document.get_selected_node();
        if (!node) {
            ui::draw_pending_state(document.get_node_state());
        } else if (node->get_kind() == io::Kind::corrupt) {
            ui::draw_placeholder(node->get_info().error_message, ui::colour::error);
        } else if (const std::string_view reason = mod::get_read_only_reason(*document.get_source(), *node);
                   !reason.empty()) {
            ui::draw_placeholder(reason);
        } else {
            draw_files(std::array{jobs::LiveSky::File{.node = node}});
        }
    }
};

} // namespace

PanelPtr make_sky_field_editor(const PanelContext& context) {
    return std::make_unique<SkyFieldEditor>(context);
}

PanelPtr make_node_field_editor(const PanelContext& context) {
    return std::make_unique<NodeFieldEditor>(context);
}

} // namespace ac3::view
