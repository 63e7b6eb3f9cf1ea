#include "disc/descriptors.hpp"

#include "core/text.hpp"
#include "disc/cue_files.hpp"

#include <algorithm>
#include <array>

namespace ac3::disc {

std::vector<std::string> parse_playlist(ByteSpan bytes) {
    constexpr std::array<std::string_view, 11> extensions{".cue", ".chd", ".ccd", ".mds", ".nrg", ".bin",
                                                          ".iso", ".img", ".mdf", ".pbp", ".ecm"};
    const std::string text = decode_descriptor_text(bytes);
    std::vector<std::string> names;
    for (const std::string_view line : split_text(text, "\r\n")) {
        // RetroArch writes a label after `|`.
        const std::string_view name = strip_quotes(trim_whitespace(line.substr(0, line.find('|'))));
        if (!name.empty() && !name.starts_with('#')) {
            names.emplace_back(name);
        }
    }
    const bool is_playlist = !names.empty() && !text.contains('\0') &&
                             std::ranges::any_of(extensions, [&](std::string_view extension) {
                                 return to_lower(names.front()).ends_with(extension);
                             });
    return is_playlist ? names : std::vector<std::string>();
}

} // namespace ac3::disc
