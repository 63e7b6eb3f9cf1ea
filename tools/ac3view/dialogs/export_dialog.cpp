#include "dialogs/dialogs.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "core/typed_value.hpp"
#include "ui/controls.hpp"
#include <ac3/jobs/export_skies.hpp>

namespace ac3::view {
namespace {

/// Indexed by jobs::SkyFormat.
constexpr std::array<ui::Choice, 5> export_formats{
    {{"Panorama", "An equirectangular PNG, twice as wide as high, with north in the middle."},
     {"Cube map", "The six faces of a cube, for a game engine's skybox."},
     {"glTF", "One .glb file of unlit meshes, for use as the 3D skybox of a scene."},
     {"Sheet", "One PNG of the skies with their titles."},
     {"Doom WAD", "A PWAD that puts the sky into Doom, in the palette of your IWAD."}}};

class ExportDialog {
public:
    explicit ExportDialog(Session& session) : session_(session) {
        request_.view = session.camera_controller.view;
    }

    bool draw() {
        ui::draw_enum_segmented_control(export_formats, request_.format);
        ui::draw_paragraph(export_formats.at(static_cast<std::size_t>(request_.format)).tooltip_text,
                           ui::colour::text);
        ui::draw_paragraph("The export uses your edits and the current altitude, time, layers and style.");
        ImGui::Spacing();
        const bool is_wad = request_.format == jobs::SkyFormat::wad;
        ui::draw_label(is_wad ? "IWAD" : "Width");
        ImGui::SameLine(ui::scale_px(80));
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        if (is_wad) {
            draw_iwad_input();
        } else {
            ui::draw_text_input("In pixels; leave it empty for the default", width_text_);
        }
        if (request_.format == jobs::SkyFormat::cubemap && !request_.export_all) {
            ui::draw_checkbox("One image", is_single_image_,
                              "One PNG for Godot and Unity, instead of a directory of six");
        }
        if (const std::size_t sky_count = session_.document->get_skies().size(); sky_count > 1) {
            ui::draw_checkbox(fmt::format("All {} skies", sky_count).c_str(), request_.export_all);
        }
        ui::draw_text(validation_error_, ui::colour::error);
        const std::optional<std::size_t> button_index = draw_dialog_buttons(session_, {"Cancel", "Export…"});
        return button_index == 0 || (button_index && try_accept(is_wad));
    }

private:
    void draw_iwad_input() {
        ui::draw_text_input("Such as doom2.wad", iwad_text_,
                            ui::measure_button_width("Choose…") + ui::scale_px(8));
        ImGui::SameLine();
        if (ui::draw_button("Choose…")) {
            choose_file(session_, {.kind = FileRequest::Kind::existing_file,
                                   .title = "Choose an IWAD",
                                   .description = "The PWAD is made for its palette and textures.",
                                   .on_accept = [this](const std::filesystem::path& path, bool) {
                                       iwad_text_ = convert_path_to_utf8(path);
                                   }});
        }
    }

    [[nodiscard]] std::string_view get_name_suffix() const {
        // Indexed by jobs::SkyFormat.
        constexpr std::array<std::string_view, 5> suffixes{"-panorama.png", "-cubemap.png", ".glb",
                                                           "-sheet.png", ".wad"};
        if (request_.export_all && request_.format != jobs::SkyFormat::sheet) {
            return "";
        }
        return request_.format == jobs::SkyFormat::cubemap && !is_single_image_
                   ? "-cubemap"
                   : suffixes.at(std::to_underlying(request_.format));
    }

    bool try_accept(bool is_wad) {
        const TypedValue<std::int64_t> width = parse_typed_integer(width_text_, 1, sky::max_image_dimension);
        const bool has_width = !is_wad && !width_text_.empty();
        if (is_wad && iwad_text_.empty()) {
            validation_error_ = "No IWAD is selected. Choose the target IWAD.";
        } else if (has_width && !width) {
            validation_error_ = "Width: " + width.error();
        } else {
            request_.width = has_width ? std::optional<int>(*width) : std::nullopt;
            request_.iwad = is_wad ? convert_utf8_to_path(iwad_text_) : "";
            export_skies(session_, request_, get_name_suffix());
            return true;
        }
        return false;
    }

    Session& session_;
    jobs::SkyExportRequest request_;
    std::string width_text_;
    std::string iwad_text_;
    bool is_single_image_ = true;
    std::string validation_error_;
};

} // namespace

void show_export_dialog(Session& session) {
    session.show_dialog(
        {"Export sky", 520, [dialog = std::make_shared<ExportDialog>(session)] { return dialog->draw(); }});
}

} // namespace ac3::view
