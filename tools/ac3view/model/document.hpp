#pragma once

#include "model/layout_files.hpp"
#include "model/listing.hpp"
#include "model/sky_cache.hpp"

#include <set>

namespace ac3::view {

struct ImageTarget {
    std::string path;
    std::size_t palette_index = 0;
};

/// An open source with its mods, layout files, current mission, node selection and edits.
class Document {
public:
    Document(TaskRunner& tasks, OpenedSource opened);

    [[nodiscard]] const OpenRequest& get_request() const { return opened_.request; }
    /// Without mods and edits.
    [[nodiscard]] const std::shared_ptr<const source::Source>& get_source() const { return opened_.source; }
    /// The source with the mods and the unsaved edits applied. It changes with edits.get_revision().
    [[nodiscard]] std::shared_ptr<const source::Source> get_edited_source() const;
    /// Contains only the initial sky until is_sky_list_loaded(); listing starts after that sky has loaded.
    [[nodiscard]] const std::vector<source::SkyEntry>& get_skies() const { return skies_; }
    [[nodiscard]] bool is_sky_list_loaded() const { return sky_list_.get_value() != nullptr; }
    [[nodiscard]] AsyncState& get_sky_list_state() { return sky_list_; }

    /// Applies load results and edits. Called at the start of each layout pass.
    void update();
    /// Starts the loads that would only have delayed the frame that has just been presented.
    void start_deferred_loads();

    [[nodiscard]] std::size_t get_mission_index() const { return mission_index_; }
    /// A selection inside the previous mission moves to the same relative path in mission `index`. Any other
    /// selection but the root moves to the mission itself.
    void select_mission(std::size_t index);
    /// Indices of the missions whose labels contain `mission_filter`.
    [[nodiscard]] std::vector<std::size_t> get_filtered_missions() const;
    /// Selects the next or previous filtered mission, with wrap-around.
    void step_mission(bool forward);
    /// The selected mission's sky, or the previously displayed sky while it loads. May be null.
    [[nodiscard]] const jobs::LiveSky* get_sky() const { return sky_.get(); }
    /// The message to display when get_sky() is null.
    [[nodiscard]] std::string get_no_sky_reason() const;
    /// The cache slot of mission `index`, with the edits applied. Starts the load on a cache miss.
    [[nodiscard]] const SkyCache::Slot& load_sky(std::size_t index);

    [[nodiscard]] const std::string& get_selection() const { return selection_; }
    /// Also selects the mission that contains `path`, if any.
    void select_node(std::string path);
    /// The node without its own edits. Null until the first load completes, and after an error (see
    /// get_node_state()).
    [[nodiscard]] io::NodePtr get_selected_node();
    [[nodiscard]] AsyncState& get_node_state() { return node_; }

    /// Starts the load unless start_deferred_loads() has. Null until it completes.
    [[nodiscard]] const Listing* get_listing();
    /// get_listing() if that is complete. Until then, only the record of the selection, which loads sooner.
    /// May be null.
    [[nodiscard]] const Listing* get_record_listing();
    [[nodiscard]] bool is_listing_complete() const { return listing_.get_value() != nullptr; }
    [[nodiscard]] AsyncState& get_listing_state() { return listing_; }

    /// The corruption errors found so far, without duplicates.
    [[nodiscard]] const std::set<std::string>& get_diagnostics() const { return diagnostics_; }
    void add_diagnostics(std::span<const io::Diagnostic> diagnostics);

    /// In order of precedence, lowest first. Edits are saved to the last.
    [[nodiscard]] std::vector<std::filesystem::path> get_mod_paths() const;
    /// These two read the mods again in the background.
    void set_mod_paths(std::vector<std::filesystem::path> mod_paths);
    void set_edit_options(mod::EditOptions options);
    /// Null if there are no mods.
    [[nodiscard]] std::shared_ptr<ModLoader> get_mod_loader() const;
    /// Ignores a state that is older than the one shown, or that is not from get_mod_loader().
    void apply_mod_state(ModState state);

    /// Never null. A reload replaces the registry and increases get_layout_revision().
    [[nodiscard]] std::shared_ptr<const source::LayoutRegistry> get_layouts() const {
        return layout_files_.get_registry();
    }
    [[nodiscard]] std::uint64_t get_layout_revision() const { return layout_files_.get_revision(); }
    [[nodiscard]] const std::vector<std::filesystem::path>& get_layout_files() const {
        return layout_files_.get_paths();
    }
    /// Adds `path` if it is new, and reloads all layout files. An error goes to get_file_errors().
    void load_layout_file(const std::filesystem::path& path);
    void set_layout_files(std::vector<std::filesystem::path> paths);
    /// Returns true once after the user has chosen layout files in the window.
    [[nodiscard]] bool consume_layout_choice() { return std::exchange(has_layout_choice_, false); }

    /// One message for each mod file or layout file that cannot be loaded at present.
    [[nodiscard]] std::vector<std::string> get_file_errors() const;
    /// Returns a status message about a reload, once.
    [[nodiscard]] std::optional<std::string> consume_status() {
        return std::exchange(pending_status_, std::nullopt);
    }

    std::string mission_filter;
    mod::EditHistory edits;
    /// The enlarged image, and the thumbnail under the pointer. The panels set them in each frame.
    std::optional<ImageTarget> displayed_image;
    std::optional<ImageTarget> hovered_image;
    /// A range in the selected node that the hex page selects on its next draw, then resets.
    std::optional<ByteRange> pending_hex_range;

private:
    void list_skies();
    void restart_mod_monitor();
    void reload_changed_files();
    void report_layout_error();
    void select_enclosing_mission();

    TaskRunner& tasks_;
    OpenedSource opened_;
    SkyCache sky_cache_;
    AsyncValue<bool, source::SkyList> sky_list_;
    bool is_sky_list_requested_ = false;
    bool is_sky_list_applied_ = false;
    std::vector<source::SkyEntry> skies_;
    std::size_t mission_index_ = 0;
    std::shared_ptr<jobs::LiveSky> sky_;
    std::string sky_error_;
    std::string selection_;
    /// Keyed by the path and the buffers of the containers that edits replace.
    AsyncValue<std::pair<std::string, std::vector<const std::uint8_t*>>, io::NodePtr> node_;
    AsyncValue<bool, Listing> listing_;
    bool is_listing_checked_ = false;
    /// Keyed by the path of the record.
    AsyncValue<std::string, Listing> record_listing_;

    std::set<std::string> diagnostics_;
    mutable std::shared_ptr<const source::Source> edited_source_;
    mutable std::uint64_t edited_source_revision_ = 0;
    std::optional<ModMonitor> mod_monitor_;
    /// Its overlay is in `edits`.
    ModState mod_state_;
    LayoutFiles layout_files_;
    bool has_layout_choice_ = false;
    std::optional<std::string> pending_status_;
};

} // namespace ac3::view
