#include "panels/panel.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "inspect/image_filter_bar.hpp"
#include "panels/image_cards.hpp"
#include "panels/image_view.hpp"
#include "platform/log.hpp"

#include <ranges>

namespace ac3::view {
namespace {

/// The groups of identical images of the whole source.
struct ImageCopies {
    std::vector<std::vector<std::string>> groups;
    std::unordered_map<std::string, std::size_t> group_index_by_path;
    std::vector<io::Diagnostic> diagnostics;

    ImageCopies(const io::NodePtr& root, io::Progress& progress) {
        source::ImageSearchResult result =
            source::find_images({&root, 1}, {}, source::ImageGrouping::identical, progress);
        diagnostics = std::move(result.diagnostics);
        for (const source::ImageGroup& group : result.groups) {
            for (const io::NodeInfo& info : group) {
                group_index_by_path.emplace(info.path, groups.size());
            }
            groups.push_back(group | std::views::transform(&io::NodeInfo::path) |
                             std::ranges::to<std::vector>());
        }
    }

    /// Includes `path`. Empty for an image that does not decode.
    [[nodiscard]] std::span<const std::string> find_group(const std::string& path) const {
        const auto found = group_index_by_path.find(path);
        return found != group_index_by_path.end() ? groups[found->second] : std::span<const std::string>();
    }
};

class TexturesPage final : public Panel {
public:
    explicit TexturesPage(const PanelContext& context) : Panel(context) {
        cards_.draw_extra_menu_items = [this](const std::string& path) {
            if (ImGui::MenuItem("Use its palette for other images")) {
                image_view_.set_palette_source(path);
            }
        };
        cards_.draw_card_overlay = [this](const std::string& path, const ImRect& card_rect) {
            draw_card_overlay(path, card_rect);
        };
    }

    void draw() override {
        const Listing* listing = document.get_record_listing();
        if (listing == nullptr) {
            ui::draw_pending_state(document.get_listing_state());
            return;
        }
        paths_dirty_ |= std::exchange(is_listing_complete_, document.is_listing_complete()) !=
                        document.is_listing_complete();
        sync_with_selection(*listing);
        load_copies();
        if (std::exchange(paths_dirty_, false)) {
            list_paths(*listing);
        }
        draw_toolbar();
        paths_dirty_ |= filter_bar_.draw();
        draw_selection_bar();
        if (filter_bar_.has_path_pattern() && !is_listing_complete_) {
            ui::draw_pending_state(document.get_listing_state());
            return;
        }
        if (groups_copies_ && !copies_) {
            ui::draw_pending_state(async_copies_);
            return;
        }
        if (paths_.empty()) {
            ui::draw_placeholder("There are no such images in this directory.");
            return;
        }
        if (!is_image_selected_ || paths_ != std::vector{document.get_selection()}) {
            const float height = is_image_selected_ ? ImFloor(ImGui::GetContentRegionAvail().y * 0.42F) : 0;
            const ui::ScopedChildWindow region("sheet", {0, height});
            if (const std::string* path = cards_.draw(paths_, get_listed_directory(), card_width_)) {
                handle_click(*path);
            }
        }
        if (is_image_selected_) {
            ImGui::Separator();
            image_view_.draw();
        }
    }

    void draw_details() override {
        if (is_image_selected_) {
            draw_copy_list();
            image_view_.draw_details();
        } else {
            ui::draw_placeholder(
                "Click an image to enlarge it, see its palettes and read its texels. Choose another "
                "directory under Files.");
        }
    }

private:
    /// Lists the images of the selected directory, or of the selected file's parent.
    void sync_with_selection(const Listing& listing) {
        const std::string& selection = document.get_selection();
        const std::optional<std::size_t> index = listing.find_index(selection);
        const io::Kind kind = index ? listing.get_entries()[*index].info.kind : io::Kind::directory;
        is_image_selected_ =
            index && format::has_asset_kind(listing.get_entries()[*index].info, format::AssetKind::image);
        if (selection == clicked_path_ && directory_) {
            return;
        }
        clicked_path_.reset();
        const std::string directory(io::has_children(kind) ? selection : get_parent_path(selection));
        paths_dirty_ |= std::exchange(directory_, directory) != directory;
    }

    [[nodiscard]] std::string get_listed_directory() const {
        return filter_bar_.has_path_pattern() ? "" : directory_.value_or("");
    }

    void load_copies() {
        if (groups_copies_) {
            async_copies_.get_or_load(session.tasks, document.edits.get_revision(), "Comparing the images",
                                      [source = document.get_edited_source()](io::Progress& progress) {
                                          return ImageCopies(source->root, progress);
                                      });
        }
        const std::shared_ptr<ImageCopies> copies = groups_copies_ ? async_copies_.get_value() : nullptr;
        if (std::exchange(copies_, copies) != copies) {
            paths_dirty_ = true;
            document.add_diagnostics(copies ? copies->diagnostics : std::span<const io::Diagnostic>());
        }
    }

    void list_paths(const Listing& listing) {
        std::set<const std::string*> listed_groups;
        paths_ = listing.list_image_paths(get_listed_directory(), [&](const io::NodeInfo& info) {
            const auto group = copies_ ? copies_->find_group(info.path) : std::span<const std::string>();
            return filter_bar_.matches(info) && (group.empty() || listed_groups.insert(group.data()).second);
        });
        log_event("listed", format_count(paths_.size(), "image"));
    }

    void handle_click(const std::string& path) {
        const ImGuiIO& input = ImGui::GetIO();
        const auto anchor = std::ranges::find(paths_, anchor_path_);
        if (input.KeyShift && anchor != paths_.end()) {
            const auto [first, last] = std::minmax({anchor, std::ranges::find(paths_, path)});
            selected_paths_.insert(first, last + 1);
        } else if (input.KeyCtrl || input.KeyShift) {
            if (selected_paths_.erase(path) == 0) {
                selected_paths_.insert(path);
            }
        } else {
            document.select_node(path);
            clicked_path_ = path;
        }
        anchor_path_ = path;
    }

    void draw_card_overlay(const std::string& path, const ImRect& card_rect) const {
        if (selected_paths_.contains(path)) {
            ImGui::GetWindowDrawList()->AddRect(card_rect.Min, card_rect.Max, ui::colour::highlight,
                                                ui::scale_px(4), 0, ui::scale_px(2));
            ui::draw_badge(card_rect.Min + ui::scale_px(3, 3), "✓");
        }
        if (const std::size_t count = copies_ ? copies_->find_group(path).size() : 0; count > 1) {
            ui::draw_badge(card_rect.Max - ui::scale_px(3, 3), fmt::format("×{}", count), {1, 1});
        }
    }

    void draw_copy_list() {
        const auto group =
            copies_ ? copies_->find_group(document.get_selection()) : std::span<const std::string>();
        if (group.size() < 2) {
            return;
        }
        ui::draw_heading(format_count(group.size(), "identical image"));
        const ui::ScopedChildWindow region("copies", {0, static_cast<float>(std::min(group.size(), 5UZ)) *
                                                             ImGui::GetTextLineHeightWithSpacing()});
        ui::draw_visible_rows(group.size(), [&](std::size_t index) {
            if (ui::draw_selectable_row(index, group[index] == document.get_selection())) {
                clicked_path_ = group[index];
                document.select_node(group[index]);
            }
            ui::draw_text(group[index]);
        });
    }

    void draw_selection_bar() {
        ui::draw_checkbox("Group identical", groups_copies_,
                          "Show one of each set of identical images, with their count in the whole source");
        const std::string text = selected_paths_.empty()
                                     ? "Extract these…###extract"
                                     : fmt::format("Extract {} selected…###extract", selected_paths_.size());
        const float width =
            ui::measure_button_width(text.substr(0, text.find('#'))) +
            (selected_paths_.empty() ? 0 : ui::measure_button_width("Deselect") + ui::scale_px(8));
        ui::continue_line(width);
        ui::align_right(width);
        if (!selected_paths_.empty()) {
            if (ui::draw_button("Deselect")) {
                selected_paths_.clear();
            }
            ImGui::SameLine();
        }
        if (ui::draw_button(text.c_str(),
                            "Ctrl-click and Shift-click select images. Without a selection, all listed "
                            "images are extracted.",
                            !paths_.empty() || !selected_paths_.empty())) {
            extract_nodes(session,
                          selected_paths_.empty() ? paths_ : std::vector(std::from_range, selected_paths_));
        }
    }

    void draw_toolbar() {
        const std::string directory = get_listed_directory();
        if (ui::draw_button("↑", "Parent directory", !directory.empty())) {
            document.select_node(std::string(get_parent_path(directory)));
        }
        ImGui::SameLine();
        ui::draw_title(directory.empty() ? "Everything" : directory, format_count(paths_.size(), "image"));
        const float slider_width = ui::scale_px(100);
        const float width = slider_width + ui::scale_px(8) + ui::measure_button_width("Save sheet…");
        ui::continue_line(width);
        ui::align_right(width);
        ImGui::SetNextItemWidth(slider_width);
        ImGui::SliderFloat("##size", &card_width_, 64, 280, "Size",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
        ImGui::SameLine();
        if (ui::draw_button("Save sheet…", "These images at their own sizes, labelled, as a PNG",
                            !paths_.empty())) {
            save_contact_sheet(session, paths_);
        }
    }

    std::optional<std::string> directory_;
    std::vector<std::string> paths_;
    bool paths_dirty_ = true;
    bool is_listing_complete_ = false;
    ImageFilterBar filter_bar_;
    bool groups_copies_ = false;
    /// Keyed by the edit revision.
    AsyncValue<std::uint64_t, ImageCopies> async_copies_;
    /// Null unless `groups_copies_` is set.
    std::shared_ptr<ImageCopies> copies_;
    /// The images to extract, which may lie in other directories.
    std::set<std::string> selected_paths_;
    /// The start of a Shift-click range.
    std::string anchor_path_;
    /// The image last clicked on the sheet. While it is selected, directory_ does not change.
    std::optional<std::string> clicked_path_;
    bool is_image_selected_ = false;
    float card_width_ = 96;
    ImageCards cards_{session, document};
    ImageView image_view_{session, document};
};

} // namespace

PanelPtr make_textures_page(const PanelContext& context) {
    return std::make_unique<TexturesPage>(context);
}

} // namespace ac3::view
