#include "panels/panel.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "inspect/byte_image.hpp"
#include "inspect/byte_inspector.hpp"
#include "inspect/clipboard_bytes.hpp"
#include "inspect/name_field_dialog.hpp"
#include "inspect/record_table.hpp"
#include "inspect/width_input.hpp"
#include "platform/log.hpp"
#include "source/layout_registry.hpp"
#include "world/mission_widgets.hpp"
#include <ac3/jobs/byte_interpretation.hpp>

#include <fmt/format.h>

namespace ac3::view {
namespace {

enum class HexMode : std::uint8_t { bytes, table, image };
enum class HexTab : std::uint8_t { inspector, fields };

constexpr std::array<ui::Choice, 3> hex_modes{{{"Bytes", "Hexadecimal and text"},
                                               {"Table", "An array of records, one in each row"},
                                               {"Image", "The bytes as pixels"}}};
constexpr std::array<ui::Choice, 2> hex_tabs{
    {{"Inspector", "The selected bytes as each type"}, {"Fields", "Edit this node's fields"}}};
constexpr int max_row_width = 1024;

struct HexContent {
    io::NodePtr node;
    bool stored = false;
    /// Without edits. Its fields apply only to stored bytes.
    jobs::AnnotatedBytes original;
    /// With the edits up to `revision`.
    SharedBytes bytes;
    std::uint64_t revision = 0;
};

struct HexLayout {
    std::string path;
    std::vector<layout::Field> flat_fields;
    std::vector<layout::Field> record_arrays;
};

class HexPage final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const io::NodePtr node = document.get_selected_node();
        content_ = node ? load_content(node) : nullptr;
        if (content_ == nullptr) {
            ui::draw_heading(document.get_selection());
            draw_empty_state(node);
            return;
        }
        draw_title_bar();
        if (content_->bytes.empty()) {
            ui::draw_placeholder("This node is empty.");
            return;
        }
        load_layout();
        if (document.pending_hex_range && content_->node->get_path() == document.get_selection() &&
            !content_->stored) {
            grid_.select_range(document.pending_hex_range->offset, document.pending_hex_range->size);
            document.pending_hex_range.reset();
            mode_ = HexMode::bytes;
        }
        draw_toolbar();
        if (!content_->stored && !layout_.get_error().empty()) {
            ui::draw_paragraph("The layout does not fit this node: " + layout_.get_error(),
                               ui::colour::error);
        }
        draw_content();
        const std::string_view read_only_reason = get_read_only_reason();
        ui::draw_text(fmt::format("0x{:X}, {}  ·  {}", grid_.get_selection_start(),
                                  format_count(grid_.get_selection_size(), "byte"),
                                  mode_ != HexMode::bytes ? "A click selects the bytes."
                                  : read_only_reason.empty()
                                      ? "Type two digits to change a byte, or paste with Ctrl+V."
                                      : read_only_reason),
                      ui::colour::dim);
    }

    void draw_details() override {
        draw_sky_preview(session, renderer, canvas_);
        if (content_ == nullptr) {
            return;
        }
        ui::draw_enum_tabs(hex_tabs, tab_);
        if (tab_ == HexTab::fields) {
            field_editor_->draw();
        } else {
            inspector_.draw(content_->bytes, flat_fields_, grid_);
        }
    }

private:
    HexContent* load_content(const io::NodePtr& node) {
        show_stored_ = show_stored_ && !document.pending_hex_range;
        const bool stored = show_stored_ && !node->get_info().compression_layers.empty();
        HexContent* content =
            async_value_.get_or_load(session.tasks, {node, stored}, "Reading", [node, stored](io::Progress&) {
                const auto original =
                    stored ? jobs::get_annotated_bytes(*node, true) : jobs::AnnotatedBytes{node->get_bytes()};
                return HexContent{node, stored, original, original.bytes};
            });
        if (content != nullptr && !content->stored && !io::has_children(content->node->get_kind())) {
            const std::uint64_t revision = document.edits.get_revision(content->node->get_path());
            if (std::exchange(content->revision, revision) != revision) {
                content->bytes = document.edits.get_bytes(*content->node);
            }
        }
        flat_fields_ = record_arrays_ = {};
        return content;
    }

    /// Sets `flat_fields_` and `record_arrays_`. After an edit they keep the old layout until the new one is
    /// ready.
    void load_layout() {
        if (content_->stored) {
            flat_fields_ = content_->original.fields;
            return;
        }
        const HexLayout* loaded = layout_.get_or_load(
            session.tasks, {content_->node, content_->revision, document.get_layout_revision()},
            "Reading the layout",
            [layouts = document.get_layouts(), node = content_->node,
             bytes = content_->bytes](io::Progress&) {
                const layout::Layout layout = layouts->get_layout(node->get_info(), bytes);
                HexLayout result{node->get_path(), layout.get_flat_fields()};
                result.record_arrays = find_record_arrays(layout);
                return result;
            });
        if (loaded != nullptr && loaded->path == content_->node->get_path()) {
            flat_fields_ = loaded->flat_fields;
            record_arrays_ = loaded->record_arrays;
        }
    }

    void draw_empty_state(const io::NodePtr& node) {
        if (node && io::has_children(node->get_kind()) && !async_value_.get_error().empty()) {
            ui::draw_placeholder("A directory has no bytes of its own. Choose a node under Files.");
        } else {
            ui::draw_pending_state(node ? static_cast<AsyncState&>(async_value_) : document.get_node_state());
        }
    }

    void draw_title_bar() {
        const io::NodeInfo& info = content_->node->get_info();
        ui::draw_title(info.path,
                       fmt::format("{}, {}", info.label.empty() ? format::get_kind_name(info) : info.label,
                                   format_byte_size(content_->bytes.size())));
        const float width =
            ui::scale_px(150) +
            (info.compression_layers.empty() ? 0 : ui::measure_button_width("Stored") + ui::scale_px(8));
        ui::continue_line(width);
        ui::align_right(width);
        if (!info.compression_layers.empty()) {
            ui::draw_toggle("Stored", show_stored_, "The bytes as they are stored, with their ULZ header");
            ImGui::SameLine();
        }
        if (session.consume_focus_request(TextBox::offset)) {
            ImGui::SetKeyboardFocusHere();
        }
        if (ui::draw_text_input("Go to offset", offset_input_, 0, ImGuiInputTextFlags_EnterReturnsTrue)) {
            go_to_offset();
        }
        ui::set_item_tooltip("Such as 0x3C, or 60 in decimal (Ctrl+G)");
    }

    void go_to_offset() {
        if (const auto offset = parse_typed_integer(offset_input_, 0, std::ssize(content_->bytes) - 1)) {
            grid_.select_range(*offset, 1);
            grid_.take_keyboard_focus();
        } else {
            session.set_status("Invalid offset: " + offset.error());
        }
    }

    void draw_toolbar() {
        ui::draw_enum_segmented_control(hex_modes, mode_);
        ImGui::SameLine();
        if (mode_ == HexMode::table) {
            table_.draw_controls(record_arrays_);
        } else if (mode_ == HexMode::image) {
            image_.draw_controls();
        } else {
            draw_byte_controls();
        }
    }

    void draw_byte_controls() {
        draw_width_input("Row", row_width_, 0, max_row_width,
                         "Bytes in each row. A record's size aligns its fields.");
        ui::continue_line(ui::measure_button_width("Shift-JIS"));
        ui::draw_toggle(
            "Shift-JIS", is_shift_jis_,
            "Show, copy and paste Japanese text. Without a Japanese font on the system, it shows as ?.");
        const float width =
            ui::measure_button_width("Name…") + ui::measure_button_width("Compare") + ui::scale_px(8);
        ui::continue_line(width);
        ui::align_right(width);
        if (ui::draw_button("Name…", "Give the selected bytes a name, a type and a comment (Ctrl+N)",
                            !content_->stored) ||
            (!content_->stored && session.is_chord_pressed({SDLK_n, true}))) {
            show_name_field_dialog(session,
                                   mod::apply_edit_overlay(content_->node, document.edits.get_overlay()),
                                   {grid_.get_selection_start(), grid_.get_selection_size()});
        }
        ImGui::SameLine();
        const std::string& path = content_->node->get_path();
        if (ui::draw_button("Compare", "Compare this node across the missions", path.contains('/'))) {
            const std::size_t slash = path.find('/');
            const bool is_in_mission =
                std::ranges::contains(document.get_skies(), path.substr(0, slash), &source::SkyEntry::path);
            session.pending_comparison_path =
                is_in_mission ? path.substr(slash + 1) : "*" + path.substr(slash);
            session.page = Page::across_missions;
        }
    }

    void draw_content() {
        const ui::ScopedChildWindow region("content", {0, -ImGui::GetTextLineHeightWithSpacing()},
                                           ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        if (mode_ == HexMode::bytes) {
            draw_grid();
        } else if (const std::optional<ByteRange> range =
                       mode_ == HexMode::table
                           ? table_.draw(record_arrays_, content_->bytes, grid_.get_selection_start())
                           : image_.draw(content_->bytes, grid_.get_selection_start())) {
            grid_.select_range(range->offset, range->size);
            log_event("range", fmt::format("0x{:X}, {}", range->offset, format_count(range->size, "byte")));
        }
    }

    void draw_grid() {
        const ByteSpan bytes = content_->bytes;
        if (const auto typed = grid_.draw({bytes, content_->original.bytes, flat_fields_,
                                           static_cast<std::size_t>(row_width_), is_shift_jis_},
                                          session.pressed_chord)) {
            write_bytes(typed->offset, {&typed->value, 1});
        }
        if (session.is_chord_pressed({SDLK_c, true})) {
            const ByteSpan selection = bytes.subspan(grid_.get_selection_start(), grid_.get_selection_size());
            copy_text(session, format_clipboard_bytes(selection, is_shift_jis_));
        }
        if (session.is_chord_pressed({SDLK_v, true})) {
            paste_clipboard();
        }
    }

    void paste_clipboard() {
        const char* clipboard = ImGui::GetClipboardText();
        const std::optional<Bytes> pasted =
            parse_clipboard_bytes(clipboard != nullptr ? clipboard : "", is_shift_jis_);
        const std::size_t offset = grid_.get_selection_start();
        if (!pasted) {
            session.set_status(fmt::format("Nothing was pasted: expected {} in the clipboard",
                                           is_shift_jis_ ? "text that Shift-JIS can encode"
                                                         : "hexadecimal bytes such as 1A 2B"));
        } else if (pasted->size() > content_->bytes.size() - offset) {
            session.set_status(fmt::format("Nothing was pasted: {} at 0x{:X} would pass the end of the node",
                                           format_count(pasted->size(), "byte"), offset));
        } else if (write_bytes(offset, *pasted)) {
            grid_.select_range(offset, pasted->size());
            session.set_status(
                fmt::format("Pasted {} at 0x{:X}", format_count(pasted->size(), "byte"), offset));
        }
    }

    /// Returns false, with the cause in the status bar, if the node is read-only.
    bool write_bytes(std::size_t offset, ByteSpan replacement) {
        if (const std::string_view reason = get_read_only_reason(); !reason.empty()) {
            session.set_status(std::string(reason));
            return false;
        }
        Bytes bytes(std::from_range, content_->bytes);
        std::ranges::copy(replacement, bytes.data() + offset);
        document.edits.set_bytes(*content_->node, bytes);
        return true;
    }

    [[nodiscard]] std::string_view get_read_only_reason() const {
        return content_->stored ? "Compressed bytes are read-only; edit the decompressed bytes."
                                : mod::get_read_only_reason(*document.get_source(), *content_->node);
    }

    AsyncValue<std::pair<io::NodePtr, bool>, HexContent> async_value_;
    /// Keyed by the node, its edit revision and the layout revision.
    AsyncValue<std::tuple<io::NodePtr, std::uint64_t, std::uint64_t>, HexLayout> layout_;
    /// These three are set by draw(), and valid for draw_details() in the same frame.
    HexContent* content_ = nullptr;
    std::span<const layout::Field> flat_fields_;
    std::span<const layout::Field> record_arrays_;

    HexMode mode_ = HexMode::bytes;
    HexTab tab_ = HexTab::inspector;
    ui::HexGrid grid_;
    RecordTable table_;
    ByteImageView image_;
    ByteInspector inspector_;
    PanelPtr field_editor_ = make_node_field_editor(*this);
    gl::SkyCanvas canvas_;
    bool show_stored_ = false;
    bool is_shift_jis_ = false;
    /// 0 for automatic.
    int row_width_ = 0;
    std::string offset_input_;
};

} // namespace

PanelPtr make_hex_page(const PanelContext& context) {
    return std::make_unique<HexPage>(context);
}

} // namespace ac3::view
