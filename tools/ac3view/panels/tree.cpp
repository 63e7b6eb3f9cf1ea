#include "panels/panel.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "pages.hpp"
#include "panels/image_cards.hpp"
#include "panels/node_menu.hpp"
#include <ac3/jobs/images.hpp>

namespace ac3::view {
namespace {

/// Column widths in unscaled pixels, in the order of get_node_properties().
constexpr std::array<float, 6> property_column_widths{66, 64, 62, 50, 76, 134};

bool is_asset_page(Page page) {
    return page != Page::textures && page != Page::hex;
}

std::string_view get_node_caption(const io::NodeInfo& info) {
    if (!info.label.empty()) {
        return info.label;
    }
    const bool has_generic_kind = info.format != nullptr && info.format->extension.empty();
    return has_generic_kind ? std::string_view(info.format->description) : format::get_kind_name(info);
}

class TreePanel final : public Panel {
public:
    TreePanel(const PanelContext& context, bool is_wide) : Panel(context), is_wide_(is_wide) {}

    void draw() override {
        listing_ = document.get_listing();
        draw_toolbar();
        if (listing_ == nullptr) {
            ui::draw_pending_state(document.get_listing_state());
            return;
        }
        if (expanded_.size() != listing_->get_entries().size()) {
            set_all_expanded(false);
        }
        const std::optional<std::size_t> new_selection_index = sync_with_selection();
        if (std::exchange(rows_dirty_, false)) {
            rebuild_rows();
        }
        const float width = is_wide_ ? ui::get_wide_table_width() : 0;
        // The details pane also shows the last property, so a narrow page omits its column.
        const std::size_t property_count =
            !is_wide_ ? 1 : property_column_widths.size() - (width < ui::scale_px(760) ? 1 : 0);
        const ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX |
                                      (is_wide_ ? ImGuiTableFlags_ScrollX | ImGuiTableFlags_RowBg : 0);
        if (ImGui::BeginTable("tree", static_cast<int>(1 + property_count), flags, {}, width)) {
            set_up_columns();
            const float height = ui::get_table_row_height();
            scroll_target_index_ = new_selection_index ? new_selection_index : scroll_target_index_;
            if (scroll_target_index_ && !ImGui::IsWindowAppearing() && !new_selection_index) {
                const std::size_t row =
                    std::ranges::lower_bound(rows_, *scroll_target_index_) - rows_.begin();
                ui::scroll_into_view(row * height, 3 * height);
                scroll_target_index_.reset();
            }
            ui::draw_visible_rows(rows_.size(), [&](std::size_t row) { draw_row(rows_[row]); }, height);
            ImGui::EndTable();
        }
    }

    void draw_details() override {
        const std::optional<std::size_t> index =
            listing_ != nullptr ? listing_->find_index(document.get_selection()) : std::nullopt;
        if (!index) {
            ui::draw_placeholder("Select a node.");
            return;
        }
        const io::NodeInfo& info = listing_->get_entries()[*index].info;
        ui::draw_heading(info.path);
        if (!info.label.empty()) {
            ui::draw_paragraph(info.label, ui::colour::accent);
        }
        for (const io::Property& property : get_node_properties(info)) {
            if (!property.value.empty()) {
                ui::draw_property(property.name, property.value);
            }
        }
        ui::draw_paragraph(info.error_message, ui::colour::error);
        if (ui::draw_button("Extract…", "Write this node and all below it as files, with PNGs")) {
            extract_node(session, info.path);
        }
        ImGui::SameLine();
        if (ui::draw_button("Copy path")) {
            copy_text(session, info.path);
        }
        ImGui::SameLine();
        if (ui::draw_button("Hex")) {
            session.reveal_bytes(info.path, {});
        }
        if (const Page page = get_default_page(info); is_asset_page(page)) {
            ImGui::SameLine();
            if (ui::draw_button(get_page_descriptor(page).name)) {
                session.reveal_node(info.path, page);
            }
        }
        if (std::exchange(image_parent_index_, index) != index) {
            image_paths_ = listing_->list_image_paths(info.path);
        }
        ImGui::Spacing();
        if (const std::string* path =
                cards_.draw(image_paths_, info.path, image_paths_.size() == 1 ? 200 : 84)) {
            session.reveal_node(*path, Page::textures);
        }
    }

private:
    void set_all_expanded(bool expanded) {
        expanded_.assign(listing_->get_entries().size(), expanded);
        rows_dirty_ = true;
    }

    void rebuild_rows() {
        rows_.clear();
        for (std::size_t i = 0; i < expanded_.size();
             i = expanded_[i] ? i + 1 : listing_->get_entries()[i].subtree_end) {
            rows_.push_back(i);
        }
    }

    /// If another panel changed the selection, expands the node's ancestors and returns its entry index.
    std::optional<std::size_t> sync_with_selection() {
        if (std::exchange(previous_selection_, document.get_selection()) == document.get_selection()) {
            return std::nullopt;
        }
        for (auto path = get_parent_path(previous_selection_); !path.empty(); path = get_parent_path(path)) {
            if (const std::optional<std::size_t> ancestor_index = listing_->find_index(path)) {
                expanded_[*ancestor_index] = rows_dirty_ = true;
            }
        }
        return listing_->find_index(previous_selection_);
    }

    void draw_toolbar() {
        if (session.consume_focus_request(TextBox::node_path)) {
            ImGui::SetKeyboardFocusHere();
        }
        const float buttons_width =
            ui::measure_button_width("Expand all") + ui::measure_button_width("Collapse") + ui::scale_px(10);
        if (ui::draw_text_input("Go to a path, such as 5/14/2", path_input_, is_wide_ ? buttons_width : 0,
                                ImGuiInputTextFlags_EnterReturnsTrue)) {
            go_to_node(session, path_input_);
        }
        if (is_wide_) {
            ImGui::SameLine();
            if (ui::draw_button("Expand all", format_count(expanded_.size(), "node"), listing_ != nullptr)) {
                set_all_expanded(true);
            }
            ImGui::SameLine(0, ui::scale_px(2));
            if (ui::draw_button("Collapse", {}, listing_ != nullptr)) {
                set_all_expanded(false);
            }
        }
    }

    void set_up_columns() const {
        const auto properties = get_node_properties({});
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
        for (int i = 0; i + 1 < ImGui::TableGetColumnCount(); ++i) {
            ImGui::TableSetupColumn(properties.at(i).name.c_str(), ImGuiTableColumnFlags_WidthFixed,
                                    ui::scale_px(property_column_widths.at(i)));
        }
        if (is_wide_) {
            ui::draw_header_row({2, 3, 4});
        }
    }

    void draw_row(std::size_t index) {
        const Listing::Entry& entry = listing_->get_entries()[index];
        const io::NodeInfo& info = entry.info;
        const bool has_children = entry.subtree_end > index + 1;
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        const ImVec2 arrow_position =
            ImGui::GetCursorScreenPos() + ui::scale_px(12 * std::min(entry.depth, 5), 0);
        const float name_left = arrow_position.x + ui::scale_px(17);
        if (ui::draw_selectable_row(index, info.path == document.get_selection())) {
            handle_click(index, has_children, ImGui::GetIO().MousePos.x < name_left);
        }
        ui::set_item_tooltip(info.error_message);
        if (ImGui::BeginPopupContextItem()) {
            draw_node_menu(session, info.path, get_default_page(info));
            ImGui::EndPopup();
        }
        if (has_children) {
            ImGui::RenderArrow(ImGui::GetWindowDrawList(), arrow_position + ui::scale_px(0, 3),
                               ui::colour::dim, expanded_[index] ? ImGuiDir_Down : ImGuiDir_Right, 0.65F);
        }
        ImGui::SetCursorScreenPos({name_left, arrow_position.y});
        ui::draw_text(info.get_name(), get_text_colour(entry));
        // The narrow tree has no Kind column, so there the kind stands in for a missing label.
        if (!info.label.empty() || !is_wide_) {
            ImGui::SameLine();
            ui::draw_text(get_node_caption(info), info.label.empty() ? ui::colour::dim : ui::colour::accent);
        }
        if (!is_wide_) {
            ImGui::TableNextColumn();
            ui::draw_right_aligned_text(format_byte_size(info.size), ui::colour::dim);
            return;
        }
        const auto properties = get_node_properties(info);
        for (int i = 0; i + 1 < ImGui::TableGetColumnCount(); ++i) {
            ImGui::TableNextColumn();
            (i >= 1 && i <= 3 ? ui::draw_right_aligned_text : ui::draw_text)(properties.at(i).value,
                                                                             ui::colour::dim);
        }
    }

    [[nodiscard]] ImU32 get_text_colour(const Listing::Entry& entry) const {
        if (entry.info.kind == io::Kind::corrupt || entry.has_corrupt_descendant) {
            return ui::colour::error;
        }
        if (document.edits.get_overlay().contains(entry.info.path)) {
            return ui::colour::highlight;
        }
        return entry.info.kind == io::Kind::empty ? ui::colour::dim : ui::colour::text;
    }

    void handle_click(std::size_t index, bool has_children, bool on_arrow) {
        const io::NodeInfo& info = listing_->get_entries()[index].info;
        const bool is_double_click = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        if (has_children && (on_arrow || is_double_click)) {
            expanded_[index] = !expanded_[index];
            rows_dirty_ = true;
            return;
        }
        previous_selection_ = info.path;
        // A single click does not switch away from a page that already displays the selection.
        const bool stays_on_page =
            session.page == Page::hex || session.page == Page::files ||
            (has_children && session.page != Page::textures && !is_asset_page(get_default_page(info)));
        if (stays_on_page && !is_double_click) {
            document.select_node(info.path);
        } else {
            session.reveal_node(info.path, get_default_page(info));
        }
    }

    bool is_wide_;
    const Listing* listing_ = nullptr;
    std::vector<bool> expanded_;
    /// Indices of the entries that have no collapsed ancestor.
    std::vector<std::size_t> rows_;
    bool rows_dirty_ = false;
    std::string previous_selection_;
    std::optional<std::size_t> scroll_target_index_;
    std::string path_input_;
    std::optional<std::size_t> image_parent_index_;
    std::vector<std::string> image_paths_;
    ImageCards cards_{session, document};
};

} // namespace

PanelPtr make_narrow_tree(const PanelContext& context) {
    return std::make_unique<TreePanel>(context, false);
}

PanelPtr make_files_page(const PanelContext& context) {
    return std::make_unique<TreePanel>(context, true);
}

} // namespace ac3::view
