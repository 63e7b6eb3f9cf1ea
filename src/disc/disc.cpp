#include "disc/disc.hpp"

#include "core/text.hpp"
#include "disc/media.hpp"
#include "disc/published_content.hpp"

namespace ac3::disc {
namespace {

/// Parses a line such as `BOOT = cdrom:\SCES_020.66;1`.
std::string read_boot_file(const Disc& disc, const Entry& system_cnf_entry) {
    const SharedBytes text = open_entry(disc, system_cnf_entry)->read_prefix(block_size);
    for (const std::string_view line : split_text(as_text(text), "\r\n")) {
        const std::vector<std::string_view> tokens = split_text(line, " \t=");
        if (tokens.size() >= 2 && to_upper(tokens[0]).starts_with("BOOT")) {
            const std::string_view name = tokens[1].substr(tokens[1].find_last_of(":\\/") + 1);
            return escape_file_name(name.substr(0, name.find(';')));
        }
    }
    return {};
}

void warn_about_truncated_files(Disc& disc) {
    const auto truncated_count = std::ranges::count_if(disc.volume.entries, [&](const Entry& entry) {
        return entry.kind != EntryKind::audio_track && entry.size != 0 &&
               entry.sector + entry.get_sector_count() > disc.track.get_sector_count();
    });
    if (truncated_count != 0) {
        disc.warnings.push_back(fmt::format("the image ends after {} sectors, which truncates {}",
                                            disc.track.get_sector_count(),
                                            format_count(truncated_count, "file")));
    }
}

/// Whether the data of `entry` continues past the end of `track`, which then comes from a wrong INDEX time.
bool is_data_after_track(const Entry& entry, const Track& track, const Track& unbounded_track) {
    const std::uint64_t end = entry.sector + entry.get_sector_count();
    if (entry.kind == EntryKind::audio_track || entry.size == 0 || end <= track.get_sector_count() ||
        end > unbounded_track.get_sector_count()) {
        return false;
    }
    // A file may also be a name for an audio track, whose sectors have no sync pattern.
    Bytes last_sector(track.layout.size);
    unbounded_track.read_sectors(end - 1, last_sector);
    return !track.layout.has_address() || has_sync(last_sector);
}

/// Reads the file system without relying on the start of the next track, and then validates that start.
void read_volume_and_check_tracks(Disc& disc) {
    Track unbounded_track = disc.track;
    unbounded_track.size = disc.track.image->size() - disc.track.offset;
    disc.volume = read_volume(unbounded_track);
    if (!disc.media.sheet) {
        return;
    }
    CueSheet& sheet = *disc.media.sheet;
    const std::size_t next_index = sheet.find_data_track().value_or(0) + 1;
    if (next_index < sheet.tracks.size() && !sheet.tracks[next_index].is_data() &&
        std::ranges::any_of(
            disc.volume.entries,
            [&](const Entry& entry) { return is_data_after_track(entry, disc.track, unbounded_track); })) {
        sheet.track_error =
            fmt::format("track {} starts inside the data track", sheet.tracks[next_index].number);
        disc.track = unbounded_track;
    }
    if (!sheet.track_error.empty()) {
        disc.warnings.push_back(fmt::format("{}; only patching needs that track", sheet.track_error));
    }
}

DiscPtr load_volume(Disc disc, const OpenOptions& options) {
    const auto published_content = std::make_shared<PublishedContent>(disc.track, options);
    disc.track.ignore_edc = options.ignore_edc;
    disc.track.published_content = published_content;
    read_volume_and_check_tracks(disc);
    published_content->add_archive(disc.volume);
    warn_about_truncated_files(disc);
    if (const Entry* system_cnf_entry = disc.volume.find_entry("SYSTEM.CNF")) {
        try {
            disc.boot_file = read_boot_file(disc, *system_cnf_entry);
        } catch (const FormatError& error) {
            disc.warnings.push_back(fmt::format("cannot read SYSTEM.CNF: {}", error.what()));
        }
    }
    disc.release = find_release(disc.boot_file);
    return std::make_shared<const Disc>(std::move(disc));
}

} // namespace

DiscPtr open_disc(const std::filesystem::path& path, const OpenOptions& options) {
    return add_error_context(convert_path_to_utf8(path),
                             [&] { return load_volume(open_media(path), options); });
}

DiscPtr open_disc(io::RandomAccessPtr image, const OpenOptions& options) {
    // A separate statement: GCC 16 destroys `media` twice if a later initialiser of the same aggregate
    // throws.
    const Track track = open_track(std::move(image), 0);
    return load_volume({.track = track}, options);
}

} // namespace ac3::disc
