#include "inspect/name_field_dialog.hpp"

#include "core/text.hpp"
#include "dialogs/dialogs.hpp"
#include "source/layout_registry.hpp"
#include "ui/controls.hpp"
#include <ac3/io/input_file.hpp>

#include <ranges>

namespace ac3::view {
namespace {

constexpr std::array suggested_type_names{"u8",     "s8",     "u16",     "s16",       "u32",
                                          "s32",    "char",   "fixed12", "angle4096", "angle16384",
                                          "PSXRGB", "rgb555", "SVECTOR"};

/// A missing file is an empty header.
layout::Header read_header(const std::filesystem::path& path) {
    std::error_code error;
    const SharedBytes bytes =
        std::filesystem::exists(path, error) ? io::read_file(path, layout::max_header_size) : SharedBytes();
    return layout::parse_header(as_text(bytes), convert_path_to_utf8(path));
}

/// Prefers the last file that binds a struct to the node, because a binding in a later file would hide it.
std::filesystem::path suggest_layout_file(const Session& session, std::string_view node_path) {
    const std::vector<std::filesystem::path>& paths = session.document->get_layout_files();
    for (const std::filesystem::path& path : std::views::reverse(paths)) {
        try {
            if (source::load_layout_files({&path, 1}).find_user_format(node_path) != nullptr) {
                return path;
            }
        } catch (const Error&) {
            // Saving reports the error, which the user has to correct first.
            return path;
        }
    }
    std::error_code error;
    return paths.empty() ? std::filesystem::absolute(session.last_directory / "layouts.h", error)
                         : paths.back();
}

class NameFieldDialog {
public:
    NameFieldDialog(Session& session, io::NodePtr node, ByteRange range)
        : session_(session), node_(std::move(node)), range_(range),
          field_{.offset = range.offset,
                 .type_name = range.size == 2   ? "u16"
                              : range.size == 4 ? "u32"
                                                : "u8"},
          path_text_(convert_path_to_utf8(suggest_layout_file(session, node_->get_path()))) {}

    /// Returns true to close the dialog.
    bool operator()() {
        ui::draw_paragraph(
            fmt::format("{} at 0x{:X} of {}. The field applies to the same node of every record. "
                        "If the type is smaller than the selection, it becomes an array.",
                        format_count(range_.size, "byte"), range_.offset, node_->get_path()));
        draw_input_label("Name");
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        ui::draw_text_input("A C identifier, such as windSpeed", field_.name);
        draw_input_label("Type");
        ui::draw_suggesting_input("A built-in type, or one from the header", field_.type_name,
                                  suggested_type_names);
        draw_input_label("Comment");
        ui::draw_text_input("Optional", field_.comment);
        draw_input_label("Header");
        ui::draw_text_input("A C header, which is created if it does not exist", path_text_);
        if (!error_message_.empty()) {
            ui::draw_paragraph(error_message_, ui::colour::error);
        }
        const std::optional<std::size_t> button_index = draw_dialog_buttons(session_, {"Cancel", "Save"});
        return button_index == 0 || (button_index == 1 && save_field());
    }

private:
    static void draw_input_label(std::string_view text) {
        ui::draw_label(text);
        ImGui::SameLine(ui::scale_px(96));
    }

    /// Returns false, with `error_message_` set, if nothing was saved.
    bool save_field() {
        try {
            if (trim_whitespace(path_text_).empty()) {
                throw UsageError("the header's path is empty");
            }
            std::error_code error;
            const std::filesystem::path path = std::filesystem::absolute(
                session_.last_directory / convert_utf8_to_path(trim_whitespace(path_text_)), error);
            session_.document->get_source()->output_policy(true).check_target(path);
            layout::NewField field = field_;
            field.name = trim_whitespace(field.name);
            field.type_name = trim_whitespace(field.type_name);
            const std::size_t element_size =
                read_header(path).make_field(0, field.name, field.type_name).size();
            if (element_size > 0 && range_.size > element_size) {
                if (range_.size % element_size != 0) {
                    throw UsageError("the selection's {} bytes are not a multiple of the {} bytes of {}",
                                     range_.size, element_size, field.type_name);
                }
                field.count = range_.size / element_size;
            }
            source::add_field_to_layout_file(path, *node_, field);
            session_.document->load_layout_file(path);
            session_.set_status(fmt::format("Saved {} in {}", field.name, convert_path_to_utf8(path)));
            return true;
        } catch (const Error& error) {
            session_.set_status(error_message_ = error.what());
            return false;
        }
    }

    Session& session_;
    io::NodePtr node_;
    ByteRange range_;
    layout::NewField field_;
    std::string path_text_;
    std::string error_message_;
};

} // namespace

void show_name_field_dialog(Session& session, const io::NodePtr& node, ByteRange range) {
    session.show_dialog({"Name the selected bytes", 540, NameFieldDialog(session, node, range)});
}

} // namespace ac3::view
