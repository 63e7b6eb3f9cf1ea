#pragma once

#include <ac3/io/node.hpp>
#include <ac3/mission/cloud_file.hpp>
#include <ac3/mission/slots.hpp>
#include <ac3/psx/vram.hpp>
#include <ac3/render/camera.hpp>

namespace ac3::mission {

/// A mission's sky and cloud files as raw bytes, on which edits and comparisons operate.
struct SkyFiles {
    Bytes sky;
    /// Empty if the mission has none.
    Bytes clouds;

    bool operator==(const SkyFiles&) const = default;
};

/// A TIM that the game uploads for a mission.
struct Texture {
    std::string path;
    SharedBytes tim;
};

/// The input data for rendering a mission's sky.
struct Mission {
    SkyFiles files;
    /// In upload order: shared record 0, then slots 15 down to 11.
    std::vector<Texture> textures;
    /// Filled from `textures`. Never null; all zero for a standalone sky file.
    std::shared_ptr<const psx::Vram> vram;
    // The game selects these three by mission number, so they are set only for a retail archive.
    /// The terrain has a second, lower layer.
    bool has_sunken_ground = false;
    /// The sky's gradient continues below the horizon, to a lower ground line.
    bool has_sunken_horizon = false;
    bool hides_terrain = false;
    render::VideoStandard video_standard = render::VideoStandard::ntsc;
    /// The altitude of the sea or base ground in the script's first variant, or 0 if it does not parse.
    double ground_altitude = 0;
    /// One entry for each corrupt cloud file or texture node.
    std::vector<io::Diagnostic> diagnostics;
};

/// `mission` is a mission container or a standalone sky file. Throws FormatError if the sky file is corrupt
/// or truncated.
[[nodiscard]] Bytes read_sky_file(const io::Node& mission);

/// `mission` is a mission container or a standalone sky file. `shared_record` is record 0, or null.
/// Throws FormatError if the sky file is corrupt or truncated.
[[nodiscard]] Mission load_mission(const io::Node& mission, const io::Node* shared_record);
/// Uploads `textures` in order. Throws FormatError if one is not a TIM.
[[nodiscard]] std::shared_ptr<const psx::Vram> build_vram(std::span<const Texture> textures);

} // namespace ac3::mission
