#pragma once

#include "doom/maps.hpp"

#include <map>

/// The text lumps in which source ports and Hexen define skies.
namespace ac3::doom {

/// The sky properties of one map definition.
struct SkySettings {
    std::optional<SkyLayer> sky1;
    std::optional<SkyLayer> sky2;
    bool double_sky = false;
};

using MapInfo = std::map<std::string, SkySettings>;

/// Reads MAPINFO (in Hexen or ZDoom syntax), ZMAPINFO and UMAPINFO with GZDoom's precedence, and ignores
/// non-sky properties. Appends to `diagnostics` for a corrupt lump or a failed `include`.
[[nodiscard]] MapInfo read_map_info(const WadSet& wads, std::vector<io::Diagnostic>& diagnostics);

/// Returns those of `lump_names` for which a lump contains one of the upper-case `words` outside comments.
[[nodiscard]] std::vector<std::string>
find_lumps_with_word(const WadSet& wads, std::initializer_list<std::string_view> lump_names,
                     std::initializer_list<std::string_view> words);

} // namespace ac3::doom
