#pragma once

#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>
#include <ac3/mission/mission.hpp>

namespace ac3::sky {
class Sky;
}

namespace ac3::source {

/// Identifies one sky of a source: a mission, a Doom map or a standalone file.
struct SkyEntry {
    /// The `-m` argument that selects it: a record number, map name or texture name. Empty if the source is a
    /// single sky.
    std::string key;
    /// Display text: `5 Awakening`, `MAP12 SKY2`, or the file name.
    std::string label;
    /// Node path of the mission container or of the standalone sky file.
    std::string path;

    std::optional<std::size_t> record;
    std::optional<std::string> title;

    /// `map`, `texture` and `uses_sky_flat` are set only for a WAD.
    std::string map;
    std::string texture;
    bool uses_sky_flat = false;
};

struct SkyList {
    std::vector<SkyEntry> skies;
    /// Corrupt nodes, which may contain further skies.
    std::vector<io::Diagnostic> diagnostics;
};

/// The skies of one source. Thread-safe.
class SkyCatalog {
public:
    virtual ~SkyCatalog() = default;

    [[nodiscard]] SkyList list(io::Progress& progress) const { return collect_skies(progress); }
    [[nodiscard]] SkyList list() const;
    /// Resolves `-m name`; `name` may be empty if there is one sky. On failure, throws an Error that lists
    /// the choices. The default implementation matches the keys, titles and labels of list()
    /// case-insensitively.
    [[nodiscard]] virtual SkyEntry find_sky(std::string_view name) const;

    /// Returns nullopt for a sky that is not from Ace Combat 3.
    [[nodiscard]] virtual std::optional<mission::Mission> mission(const SkyEntry& entry) const;
    [[nodiscard]] virtual std::shared_ptr<const sky::Sky> open(const SkyEntry& entry) const = 0;

private:
    [[nodiscard]] virtual SkyList collect_skies(io::Progress& progress) const = 0;
};

} // namespace ac3::source
