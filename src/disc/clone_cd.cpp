#include "disc/descriptors.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "disc/cue_files.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <map>

namespace ac3::disc {
namespace {

/// Section names and keys are in upper case, without blanks: `[TRACK1]`, `INDEX1`.
using IniSection = std::map<std::string, std::string>;
using IniFile = std::map<std::string, IniSection>;

std::string normalise_ini_name(std::string_view text) {
    std::string name = to_upper(text);
    std::erase_if(name, [](char c) { return c == ' ' || c == '\t'; });
    return name;
}

IniFile parse_ini_file(ByteSpan bytes) {
    const std::string text = decode_descriptor_text(bytes);
    IniFile sections;
    std::string section_name;
    for (const std::string_view line : split_text(text, "\r\n")) {
        const std::size_t separator = line.find('=');
        const std::string name = normalise_ini_name(line.substr(0, separator));
        if (name.starts_with('[')) {
            section_name = name;
            sections.try_emplace(section_name);
        } else if (separator != std::string_view::npos) {
            sections[section_name][name] = trim_whitespace(line.substr(separator + 1));
        }
    }
    return sections;
}

std::optional<std::int64_t> find_ini_integer(const IniSection& section, const std::string& key) {
    const auto entry = section.find(key);
    if (entry == section.end()) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> value = parse_integer(to_lower(entry->second));
    if (!value || *value > max_sectors) {
        throw FormatError("{} is '{}', expected an integer up to {}", key, escape_for_message(entry->second),
                          max_sectors);
    }
    return value;
}

/// `details` is the track's `[TRACK n]` section, which version 2 of the format lacks, and `toc_entry` its
/// `[Entry n]` section. The track must not start before `minimum_sector`.
CueTrack parse_clone_cd_track(int number, const IniSection& details, const IniSection& toc_entry,
                              std::uint32_t minimum_sector) {
    constexpr std::int64_t data_track_flag = 4;
    if (find_ini_integer(toc_entry, "SESSION").value_or(1) != 1) {
        throw FormatError("only the first session is supported");
    }
    const bool has_data_flag = (find_ini_integer(toc_entry, "CONTROL").value_or(0) & data_track_flag) != 0;
    const std::int64_t mode = find_ini_integer(details, "MODE").value_or(has_data_flag ? 2 : 0);
    CueTrack track{number, mode == 0 ? "AUDIO" : SectorLayout{raw_sector_size, mode == 1 ? 1 : 2}.get_name(),
                   raw_sector_size};
    for (int index = 0; index < static_cast<int>(max_cue_entries); ++index) {
        std::optional<std::int64_t> sector = find_ini_integer(details, fmt::format("INDEX{}", index));
        if (index == 1 && !sector) {
            sector = find_ini_integer(toc_entry, "PLBA");
        }
        // The pregap of the first track has a negative address and is not in the image.
        if (index != 1 && sector.value_or(-1) < 0) {
            continue;
        }
        if (sector.value_or(-1) < minimum_sector) {
            throw FormatError("INDEX {} is missing, or earlier than the previous index", index);
        }
        minimum_sector = static_cast<std::uint32_t>(sector.value_or(0));
        track.indexes.push_back({index, minimum_sector});
    }
    for (const std::string key : {"FLAGS", "ISRC"}) {
        if (details.contains(key)) {
            track.leading_lines.push_back(fmt::format("{} {}", key, details.at(key)));
        }
    }
    return track;
}

} // namespace

bool is_clone_cd_descriptor(ByteSpan prefix) {
    return parse_ini_file(prefix).contains("[CLONECD]");
}

CueSheet parse_clone_cd_descriptor(ByteSpan bytes) {
    IniFile sections = parse_ini_file(bytes);
    const IniSection& disc_section = sections["[DISC]"];
    if (find_ini_integer(disc_section, "DATATRACKSSCRAMBLED").value_or(0) != 0) {
        throw FormatError("scrambled data tracks are not supported; dump the disc again without scrambling");
    }
    CueSheet sheet{.files = {{}}};
    if (disc_section.contains("CATALOG")) {
        sheet.header_lines.push_back("CATALOG " + disc_section.at("CATALOG"));
    }
    std::map<std::int64_t, IniSection> toc_entry_by_track;
    for (const auto& [name, section] : sections) {
        if (name.starts_with("[ENTRY") && section.contains("POINT")) {
            toc_entry_by_track[parse_integer(to_lower(section.at("POINT"))).value_or(0)] = section;
        }
    }
    for (int number = 1; number < static_cast<int>(max_cue_entries); ++number) {
        const std::string name = fmt::format("[TRACK{}]", number);
        if (!sections.contains(name) && !toc_entry_by_track.contains(number)) {
            continue;
        }
        try {
            sheet.tracks.push_back(
                parse_clone_cd_track(number, sections[name], toc_entry_by_track[number],
                                     sheet.tracks.empty() ? 0 : sheet.tracks.back().indexes.back().sector));
        } catch (const FormatError& error) {
            sheet.track_error = fmt::format("track {}: {}", number, error.what());
            break;
        }
    }
    if (!sheet.find_data_track() && !sheet.track_error.empty()) {
        throw FormatError("{}", sheet.track_error);
    }
    return sheet;
}

} // namespace ac3::disc
