#include "model/document.hpp"

#include "model/filter.hpp"
#include "platform/log.hpp"
#include <ac3/jobs/images.hpp>
#include <ac3/jobs/list.hpp>

#include <ranges>

namespace ac3::view {

Document::Document(TaskRunner& tasks, OpenedSource opened)
    : tasks_(tasks), opened_(std::move(opened)), sky_cache_(tasks, opened_),
      selection_(get_source()->root->get_path()) {
    if (const auto first = std::exchange(opened_.initial_sky, nullptr);
        first && !first->get_files().empty()) {
        selection_ = first->get_files().front().node->get_path();
    }
    add_diagnostics(get_source()->diagnostics);
    if (opened_.initial_entry) {
        skies_ = {*opened_.initial_entry};
    }
    if (opened_.mod_loader) {
        mod_monitor_.emplace(std::exchange(opened_.mod_loader, nullptr));
        apply_mod_state(std::exchange(opened_.mod_state, {}));
    }
    layout_files_.load_files(get_request().layout_paths | std::views::transform(make_absolute_path) |
                             std::ranges::to<std::vector>());
    report_layout_error();
}

void Document::list_skies() {
    const source::SkyList* list = sky_list_.get_or_load(
        tasks_, true, "Listing the missions",
        [source = get_source()](io::Progress& progress) { return source->skies->list(progress); });
    if (list == nullptr || std::exchange(is_sky_list_applied_, true)) {
        return;
    }
    add_diagnostics(list->diagnostics);
    skies_ = list->skies;
    if (opened_.initial_entry) {
        mission_index_ =
            std::ranges::find(skies_, opened_.initial_entry->key, &source::SkyEntry::key) - skies_.begin();
        // SkyCatalog can resolve keys that list() omits, such as any texture of a WAD.
        if (mission_index_ == skies_.size()) {
            skies_.push_back(*opened_.initial_entry);
        }
    }
    select_enclosing_mission();
}

void Document::update() {
    reload_changed_files();
    if (is_sky_list_requested_) {
        list_skies();
    }
    if (get_skies().empty()) {
        return;
    }
    const SkyCache::Slot& slot = load_sky(mission_index_);
    if (slot.task.is_running()) {
        return;
    }
    sky_error_ = slot.error;
    if (!sky_error_.empty()) {
        add_diagnostics({{{"", sky_error_}}});
    }
    if (std::exchange(sky_, slot.sky) != slot.sky && sky_ && sky_->get_mission()) {
        add_diagnostics(sky_->get_mission().value().diagnostics);
    }
}

void Document::start_deferred_loads() {
    // Last of all, list the files, so that the pages that need them open without delay.
    if (is_sky_list_requested_ && !tasks_.is_busy()) {
        static_cast<void>(get_listing());
    }
    if (!get_skies().empty() && load_sky(mission_index_).task.is_running()) {
        return;
    }
    is_sky_list_requested_ = true;
    list_skies();
    // Prefetch the missions that the arrow keys select.
    if (const std::size_t sky_count = get_skies().size(); sky_count > 1) {
        static_cast<void>(load_sky((mission_index_ + 1) % sky_count));
        static_cast<void>(load_sky((mission_index_ + sky_count - 1) % sky_count));
    }
}

void Document::select_mission(std::size_t index) {
    const std::string& old_path = get_skies().at(mission_index_).path;
    const source::SkyEntry& new_entry = get_skies().at(index);
    mission_index_ = index;
    if (new_entry.record && !selection_.empty()) {
        select_node(new_entry.path +
                    (mod::is_in_subtree(selection_, old_path) ? selection_.substr(old_path.size()) : ""));
    }
}

void Document::select_enclosing_mission() {
    const auto entry = std::ranges::find_if(skies_, [&](const source::SkyEntry& sky) {
        return sky.record && mod::is_in_subtree(selection_, sky.path);
    });
    if (entry != skies_.end()) {
        mission_index_ = entry - skies_.begin();
    }
}

std::vector<std::size_t> Document::get_filtered_missions() const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < get_skies().size(); ++i) {
        if (matches_filter(get_skies()[i].label, mission_filter)) {
            indices.push_back(i);
        }
    }
    return indices;
}

void Document::step_mission(bool forward) {
    std::vector<std::size_t> indices = get_filtered_missions();
    if (!forward) {
        std::ranges::reverse(indices);
    }
    const auto next = std::ranges::find_if(
        indices, [&](std::size_t i) { return forward ? i > mission_index_ : i < mission_index_; });
    if (!indices.empty()) {
        select_mission(next != indices.end() ? *next : indices.front());
    }
}

std::string Document::get_no_sky_reason() const {
    if (get_skies().empty()) {
        return "This source contains no sky. Its contents are under Files, Textures and Hex.";
    }
    return sky_error_.empty() ? "Loading…" : sky_error_;
}

const SkyCache::Slot& Document::load_sky(std::size_t index) {
    return sky_cache_.get_or_load(get_skies().at(index), edits);
}

void Document::select_node(std::string path) {
    selection_ = std::move(path);
    pending_hex_range.reset();
    select_enclosing_mission();
    log_event("selected", selection_);
}

io::NodePtr Document::get_selected_node() {
    const mod::EditOverlay containers = jobs::get_ancestor_edits(edits.get_overlay(), selection_);
    const auto buffers = containers | std::views::values | std::views::transform(&SharedBytes::data) |
                         std::ranges::to<std::vector>();
    const io::NodePtr* node =
        node_.get_or_load(tasks_, {selection_, buffers}, "Reading",
                          [root = get_source()->root, containers, path = selection_](io::Progress&) {
                              return jobs::find_base_node(root, containers, path);
                          });
    return node != nullptr ? *node : nullptr;
}

const Listing* Document::get_listing() {
    const Listing* listing = listing_.get_or_load(
        tasks_, true, "Listing the files", [root = get_source()->root](io::Progress& progress) {
            return Listing(jobs::list_nodes(*root, jobs::RecursionMode::descendants, progress));
        });
    if (listing != nullptr && !std::exchange(is_listing_checked_, true)) {
        for (const Listing::Entry& entry : listing->get_entries()) {
            if (entry.info.kind == io::Kind::corrupt) {
                add_diagnostics({{io::make_diagnostic(entry.info)}});
            }
        }
    }
    return listing;
}

const Listing* Document::get_record_listing() {
    if (is_listing_complete() || !get_source()->archive || selection_.empty()) {
        return get_listing();
    }

    const std::string path(get_record_path(selection_));
    const Listing* listing = record_listing_.get_or_load(
        tasks_, path, "Listing the record", [root = get_source()->root, path](io::Progress& progress) {
            const io::NodePtr record = io::find_node(root, path);
            std::vector nodes{record->get_info()};
            if (io::has_children(record->get_kind())) {
                nodes.append_range(jobs::list_nodes(*record, jobs::RecursionMode::descendants, progress));
            }
            return Listing(std::move(nodes));
        });
    return record_listing_.is_running() ? nullptr : listing;
}

void Document::add_diagnostics(std::span<const io::Diagnostic> diagnostics) {
    for (const io::Diagnostic& diagnostic : diagnostics) {
        if (diagnostics_.insert(diagnostic.to_string()).second) {
            log_event("corrupt", diagnostic.to_string());
        }
    }
}

} // namespace ac3::view
