#pragma once

#include <ac3/mod/edits.hpp>
#include <ac3/sky/sky.hpp>

namespace ac3::jobs {

/// A sky that is rebuilt when its files or textures are edited.
class LiveSky {
public:
    /// The sky file or the cloud file.
    struct File {
        std::string_view title;
        /// From find_base_node().
        io::NodePtr node;
        std::vector<layout::Field> fields;
    };

    /// Loads all required data; `source` is not accessed after construction. `source` has no edits.
    LiveSky(const source::Source& source, source::SkyEntry entry, const mod::EditOverlay& overlay = {});

    /// False if `overlay` needs a new LiveSky, for example because it replaces a container.
    [[nodiscard]] bool can_apply_edits(const mod::EditOverlay& overlay) const;
    /// Requires can_apply_edits(). Takes microseconds, unless a texture has changed.
    void apply_edits(const mod::EditOverlay& overlay);

    [[nodiscard]] const source::SkyEntry& get_entry() const { return entry_; }
    /// The pointer changes whenever an edit affects the sky.
    [[nodiscard]] const sky::SkyPtr& get_sky() const { return sky_; }
    /// Includes the edits. nullopt for a sky that is not from Ace Combat 3.
    [[nodiscard]] const std::optional<mission::Mission>& get_mission() const { return edited_mission_; }
    [[nodiscard]] std::span<const File> get_files() const { return files_; }
    /// The paths of the mission's own cloud and sun textures.
    [[nodiscard]] std::vector<std::string> get_texture_paths() const;

    /// Writes `direction` to the sky file, rounded to FileAngle units. Requires get_mission() to have a
    /// value.
    void set_sun_direction(mod::EditHistory& edits, render::Direction direction) const;

private:
    [[nodiscard]] bool can_apply_change(const std::string& path, const mod::EditOverlay& overlay) const;
    bool update_textures(const mod::EditOverlay& overlay);

    source::SkyEntry entry_;
    mod::EditOverlay loaded_overlay_;
    std::vector<File> files_;
    std::vector<mission::Texture> original_textures_;
    std::optional<mission::Mission> edited_mission_;
    sky::SkyPtr sky_;
};

/// Returns the entries of `overlay` that replace a container of the node at `path`.
[[nodiscard]] mod::EditOverlay get_ancestor_edits(const mod::EditOverlay& overlay, std::string_view path);
/// Returns the node at `path` without its own edits, but inside any containers that `overlay` replaces. It is
/// the node to pass to mod::EditHistory::set_bytes(). Throws like io::find_node().
[[nodiscard]] io::NodePtr find_base_node(const io::NodePtr& root, const mod::EditOverlay& overlay,
                                         const std::string& path);

/// Returns an archive's first mission without reading later records. Returns nullopt if `source` has no
/// archive, or no mission in its first 16 records.
[[nodiscard]] std::optional<source::SkyEntry> find_first_mission(const source::Source& source);

} // namespace ac3::jobs
