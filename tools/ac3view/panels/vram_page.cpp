#include "panels/panel.hpp"

#include "core/text.hpp"
#include "platform/log.hpp"
#include "ui/images.hpp"
#include <ac3/io/walk.hpp>
#include <ac3/jobs/vram_map.hpp>

namespace ac3::view {
namespace {

enum class VramViewMode { images, words };
constexpr std::array<ui::Choice, 2> vram_view_modes{
    {{"Images", "Each TIM in its own first palette"},
     {"Words", "Every word as a 15-bit colour, as an emulator shows it"}}};

std::string format_vram_area(const jobs::VramArea& area) {
    return fmt::format("{}×{} at {}, {}", area.rect.width, area.rect.height, area.rect.x, area.rect.y);
}

/// Uploads the TIMs under `node` in tree order.
jobs::VramMap build_subtree_map(const io::Node& node, io::Progress& progress) {
    mission::Mission uploads;
    uploads.textures = io::walk<mission::Texture>(
        node, "Finding TIMs", progress, [](const io::Node& item, std::vector<mission::Texture>& textures) {
            if (item.get_info().image.upload_rect && psx::parse_tim(item.get_bytes())) {
                textures.push_back({item.get_path(), item.get_bytes()});
            }
            return io::WalkAction::visit_children;
        });
    uploads.vram = mission::build_vram(uploads.textures);
    return jobs::build_vram_map(uploads);
}

class VramPage final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const jobs::LiveSky* live_sky = document.get_sky();
        const mission::Mission* mission =
            live_sky != nullptr && live_sky->get_mission() ? &live_sky->get_mission().value() : nullptr;
        const bool shows_mission =
            mission != nullptr && is_selection_related(live_sky->get_entry(), *mission);
        if (shows_mission) {
            async_value_.get_or_load(
                session.tasks, {mission->vram}, "Mapping VRAM",
                [loaded = *mission](io::Progress&) { return jobs::build_vram_map(loaded); });
        } else {
            load_directory_map();
        }
        update_textures();
        if (!map_) {
            ui::draw_pending_state(async_value_);
            return;
        }
        if (map_->areas.empty()) {
            ui::draw_placeholder(
                shows_mission ? "This sky loads nothing into the console's VRAM."
                              : "The selection has no TIM images. Select a mission or a TIM under Files.");
            return;
        }
        const std::string title = shows_mission        ? live_sky->get_entry().label
                                  : directory_.empty() ? "This source"
                                                       : directory_;
        if (std::exchange(title_, title) != title) {
            log_event("vram", title);
        }
        ui::draw_title(title, "1024 × 512 words");
        const float width = ui::scale_px(290);
        ui::continue_line(width);
        ui::align_right(width);
        ui::draw_enum_segmented_control(vram_view_modes, view_mode_);
        ImGui::SameLine();
        zoom_.draw_buttons();
        draw_map();
    }

    void draw_details() override {
        if (!map_ || map_->areas.empty()) {
            return;
        }
        ui::draw_heading(format_count(map_->areas.size(), "area"));
        ui::draw_paragraph(
            "In upload order; later areas overwrite earlier ones. Double-click one to open its TIM.");
        hovered_path_.reset();
        const ui::ScopedFont font(ui::Font::caption);
        if (ImGui::BeginTable("areas", 2,
                              ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX |
                                  ImGuiTableFlags_SizingStretchSame)) {
            ui::draw_visible_rows(map_->areas.size(), [&](std::size_t i) { draw_row(i); });
            ImGui::EndTable();
        }
    }

private:
    struct MapKey {
        /// Null for the map of a directory.
        std::shared_ptr<const psx::Vram> mission_vram;
        std::string directory;
        std::uint64_t revision = 0;

        bool operator==(const MapKey&) const = default;
    };

    /// A image of the shared record is related to every mission that uploads it.
    [[nodiscard]] bool is_selection_related(const source::SkyEntry& entry,
                                            const mission::Mission& mission) const {
        const std::string& selection = document.get_selection();
        // While another mission loads, the displayed one is the previous one.
        const auto is_in_mission = [&](const source::SkyEntry& sky) {
            return mod::is_in_subtree(selection, sky.path);
        };
        return selection.empty() || is_in_mission(entry) ||
               std::ranges::any_of(document.get_skies(), is_in_mission) ||
               std::ranges::contains(mission.textures, selection, &mission::Texture::path);
    }

    void load_directory_map() {
        const io::NodePtr node = document.get_selected_node();
        if (node && node->get_path() == document.get_selection()) {
            directory_ = io::has_children(node->get_kind()) ? node->get_path()
                                                            : std::string(get_parent_path(node->get_path()));
        }
        // The root of an archive has the TIMs of every mission, so only the selected node is shown there.
        const bool is_whole_archive = directory_.empty() && document.get_source()->archive;
        const std::string path = is_whole_archive ? document.get_selection() : directory_;
        directory_ = path;
        async_value_.get_or_load(
            session.tasks, {nullptr, path, document.edits.get_revision(path)}, "Mapping VRAM",
            [root = document.get_edited_source()->root, path,
             is_empty = is_whole_archive && path.empty()](io::Progress& progress) {
                return is_empty ? jobs::VramMap() : build_subtree_map(*io::find_node(root, path), progress);
            });
    }

    void update_textures() {
        if (std::exchange(map_, async_value_.get_value()) != async_value_.get_value() && map_ &&
            !map_->areas.empty()) {
            textures_ = {gl::Texture(map_->decoded_image, gl::Filter::nearest),
                         gl::Texture(map_->raw_image, gl::Filter::nearest)};
        }
    }

    void select_area(const jobs::VramArea& area) {
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            session.reveal_node(area.path, Page::textures);
        } else {
            document.select_node(area.path);
        }
    }

    void draw_map() {
        const std::optional<ui::Texel> texel = zoom_.draw(textures_.at(static_cast<std::size_t>(view_mode_)));
        const int area_index = texel ? map_->area_indices.at(texel->x, texel->y) : -1;
        const jobs::VramArea* hovered_area = area_index < 0 ? nullptr : &map_->areas[area_index];
        if (hovered_area != nullptr && ImGui::IsItemClicked()) {
            select_area(*hovered_area);
        }
        for (const bool highlight_pass : {false, true}) {
            for (const jobs::VramArea& area : map_->areas) {
                const bool is_highlighted = &area == hovered_area || area.path == hovered_path_ ||
                                            area.path == document.get_selection();
                const io::Rect& rect = area.rect;
                const ImU32 outline_colour = area.is_palette ? ui::colour::highlight : ui::colour::accent;
                if (is_highlighted == highlight_pass) {
                    zoom_.draw_outline(ImRect(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height),
                                       ui::colour::replace_alpha(outline_colour, is_highlighted ? 255 : 80),
                                       is_highlighted ? 2 : 1);
                }
            }
        }
        if (texel) {
            ui::show_tooltip(fmt::format(
                "Word {}, {}\n{}", texel->x, texel->y,
                hovered_area == nullptr
                    ? "No TIM is uploaded here"
                    : fmt::format("{} of {}\n{}", hovered_area->is_palette ? "Palettes" : "Pixels",
                                  hovered_area->path, format_vram_area(*hovered_area))));
        }
    }

    void draw_row(std::size_t index) {
        const jobs::VramArea& area = map_->areas[index];
        ImGui::TableNextColumn();
        if (ui::draw_selectable_row(index, area.path == document.get_selection())) {
            select_area(area);
        }
        hovered_path_ = ImGui::IsItemHovered() ? area.path : hovered_path_;
        ui::draw_text(area.is_palette ? "    its palettes" : area.path,
                      area.is_palette ? ui::colour::highlight : ui::colour::text);
        ImGui::TableNextColumn();
        ui::draw_right_aligned_text(format_vram_area(area), ui::colour::dim);
    }

    std::string directory_;
    std::string title_;
    AsyncValue<MapKey, jobs::VramMap> async_value_;
    std::shared_ptr<jobs::VramMap> map_;
    /// Indexed by VramViewMode.
    std::array<gl::Texture, 2> textures_;
    VramViewMode view_mode_ = VramViewMode::images;
    ui::ZoomView zoom_;
    /// The path of the TIM whose row is hovered in the details pane.
    std::optional<std::string> hovered_path_;
};

} // namespace

PanelPtr make_vram_page(const PanelContext& context) {
    return std::make_unique<VramPage>(context);
}

} // namespace ac3::view
