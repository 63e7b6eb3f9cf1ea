#include "inspect/asset_page.hpp"

#include "format/decode_cache.hpp"
#include "mission/terrain/mission_content.hpp"
#include "panels/node_menu.hpp"
#include "platform/log.hpp"
#include "ui/controls.hpp"

namespace ac3::view {
namespace {

std::vector<std::string> find_lod_paths(const io::NodePtr& root, const std::string& path) {
    const std::string mission_path(get_parent_path(get_parent_path(path)));
    const mission::MissionContent content = mission::load_mission_content(*io::find_node(root, mission_path));
    // The empty groups before the model's own are aliases of it, so search from the last group.
    for (std::size_t group = UINT8_MAX; group-- > 0;) {
        std::vector<std::string> paths;
        for (std::size_t level = 0; level < mission::lod_level_count; ++level) {
            if (const auto model = content.find_lod_model(group, level)) {
                paths.push_back(model->get_node_path(mission_path));
            }
        }
        if (std::ranges::contains(paths, path)) {
            return paths;
        }
    }
    return {};
}

std::string_view get_asset_label(const io::NodeInfo& info) {
    return info.label.empty() ? info.format->description : info.label;
}

} // namespace

void AssetPage::draw() {
    const Listing* listing = document.get_record_listing();
    if (listing == nullptr) {
        ui::draw_pending_state(document.get_listing_state());
        return;
    }
    update_candidates(*listing);
    const io::NodeInfo* info = find_displayed_node(*listing);
    if (info == nullptr) {
        loaded_.reset();
        if (document.is_listing_complete()) {
            ui::draw_placeholder(fmt::format("There is no {} here.", noun_));
        } else {
            ui::draw_pending_state(document.get_listing_state());
        }
        return;
    }
    load_asset(displayed_path_ = info->path);
    if (!loaded_) {
        ui::draw_heading(displayed_path_);
        ui::draw_pending_state(async_value_);
        return;
    }
    ui::draw_title(loaded_->info.path, get_asset_label(loaded_->info));
    draw_asset(*loaded_);
}

void AssetPage::draw_details() {
    if (loaded_) {
        draw_asset_details(*loaded_);
    }
    if (!candidates_.empty()) {
        draw_node_list();
    }
}

void AssetPage::update_candidates(const Listing& listing) {
    const std::vector<source::SkyEntry>& skies = document.get_skies();
    const std::string mission_path = skies.empty() ? "" : skies[document.get_mission_index()].path;
    const std::vector<Listing::Entry>& entries = listing.get_entries();
    const std::tuple key{document.is_listing_complete() ? std::string() : entries.front().info.path,
                         mission_path, skies.size()};
    if (std::exchange(candidates_key_, key) == key) {
        return;
    }
    candidates_.clear();
    for (std::size_t index = 0; index < entries.size();) {
        const Listing::Entry& entry = entries[index];
        if (entry.depth == 0 && entry.info.path != mission_path &&
            std::ranges::contains(skies, entry.info.path, &source::SkyEntry::path)) {
            index = entry.subtree_end;
            continue;
        }
        if (format::has_asset_kind(entry.info, kind_)) {
            candidates_.push_back(entry.info);
        }
        ++index;
    }
    std::ranges::stable_partition(
        candidates_, [&](const io::NodeInfo& info) { return get_record_path(info.path) == mission_path; });
}

const io::NodeInfo* AssetPage::find_displayed_node(const Listing& listing) const {
    for (std::string_view path = document.get_selection(); !path.empty(); path = get_parent_path(path)) {
        const std::optional<std::size_t> index = listing.find_index(path);
        if (index && format::has_asset_kind(listing.get_entries()[*index].info, kind_)) {
            return &listing.get_entries()[*index].info;
        }
    }
    if (candidates_.empty()) {
        return nullptr;
    }
    // The first model of a mission is usually one flat quad, so the largest is a better default.
    return &*std::ranges::max_element(candidates_, {}, [&](const io::NodeInfo& info) {
        return get_record_path(info.path) == get_record_path(candidates_.front().path) ? info.size : 0;
    });
}

void AssetPage::load_asset(const std::string& path) {
    const std::uint64_t revision = document.edits.get_revision();
    if (std::exchange(cache_revision_, revision) != revision || !cache_) {
        cache_ = std::make_shared<format::DecodeCache>(document.get_edited_source()->root);
    }
    async_value_.get_or_load(
        session.tasks, {path, revision}, "Decoding", [cache = cache_, path](io::Progress&) {
            const io::NodePtr node = io::find_node(cache->get_root(), path);
            LoadedAsset loaded{node->get_info(), format::decode_asset(*node, cache.get())};
            if (std::holds_alternative<asset::Scene>(loaded.asset.content)) {
                loaded.lod_paths = find_lod_paths(cache->get_root(), path);
            }
            return loaded;
        });
    if (std::exchange(loaded_, async_value_.get_value()) != async_value_.get_value() && loaded_) {
        log_event("decoded", loaded_->info.path);
        set_asset(*loaded_);
    }
}

void AssetPage::draw_node_list() {
    ui::draw_heading(format_count(candidates_.size(), noun_));
    if (!ImGui::BeginTable("nodes", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX)) {
        return;
    }
    const float height = ui::get_table_row_height();
    const auto current = std::ranges::find(candidates_, displayed_path_, &io::NodeInfo::path);
    if (current != candidates_.end() && !ImGui::IsWindowAppearing() &&
        std::exchange(scrolled_path_, displayed_path_) != displayed_path_) {
        ui::scroll_into_view(static_cast<float>(current - candidates_.begin()) * height, height);
    }
    const auto draw_row = [&](std::size_t index) {
        const io::NodeInfo& info = candidates_[index];
        ImGui::TableNextColumn();
        if (ui::draw_selectable_row(index, info.path == displayed_path_)) {
            document.select_node(info.path);
        }
        if (ImGui::BeginPopupContextItem()) {
            draw_node_menu(session, info.path, session.page);
            ImGui::EndPopup();
        }
        ui::draw_text(info.path);
        ImGui::TableNextColumn();
        ui::draw_text(get_asset_label(info), ui::colour::dim);
    };
    ui::draw_visible_rows(candidates_.size(), draw_row, height);
    ImGui::EndTable();
}

} // namespace ac3::view
