#include "disc/media.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "disc/chd.hpp"
#include "disc/cue_files.hpp"
#include "disc/descriptors.hpp"

#include <fmt/format.h>

namespace ac3::disc {
namespace {

namespace fs = std::filesystem;

/// Descriptors can have megabytes of copy-protection measurements after the track list.
constexpr std::size_t max_alcohol_descriptor_size = 16 << 20;

void reject_unsupported_format(Format format) {
    if (!get_conversion_hint(format).empty()) {
        throw FormatError("cannot open this {} directly; {}", get_format_name(format),
                          get_conversion_hint(format));
    }
}

/// Sums per-track sizes, because tracks that precede `target` in its file can have other sector sizes.
std::uint64_t compute_byte_offset(const CueSheet& sheet, const CueIndex& target) {
    std::uint64_t offset = 0;
    std::uint32_t sector = 0;
    std::size_t sector_size = 0;
    for (const CueTrack& track : sheet.tracks) {
        for (const CueIndex& index : track.indexes) {
            if (index.file_index == target.file_index && index.sector <= target.sector) {
                offset += std::uint64_t{index.sector - sector} *
                          (sector_size == 0 ? track.sector_size : sector_size);
                sector = index.sector;
                sector_size = track.sector_size;
            }
        }
    }
    return offset;
}

std::size_t require_data_track(const CueSheet& sheet) {
    const std::optional<std::size_t> track_index = sheet.find_data_track();
    if (!track_index) {
        throw FormatError("the track list has only audio tracks; a game disc has a data track");
    }
    return *track_index;
}

/// Opens the first data track of `sheet` in `image`, and stores the sheet with the detected sector layout.
void open_data_track(Disc& disc, CueSheet sheet, const io::RandomAccessPtr& image) {
    const std::size_t track_index = require_data_track(sheet);
    CueTrack& cue_track = sheet.tracks[track_index];
    const CueIndex& start = cue_track.get_start_index();
    Track& track = disc.track = open_track(image, compute_byte_offset(sheet, start));
    if (track_index + 1 < sheet.tracks.size()) {
        if (const CueIndex& next = sheet.tracks[track_index + 1].indexes.front();
            next.file_index == start.file_index) {
            track.size = std::min(track.size, std::uint64_t{next.sector - start.sector} * track.layout.size);
        }
    }
    if (cue_track.mode != track.layout.get_name() && disc.media.format == Format::cue_sheet) {
        disc.warnings.push_back(fmt::format("the cue sheet declares {}, but the image is {}", cue_track.mode,
                                            track.layout.get_name()));
    }
    cue_track.mode = track.layout.get_name();
    cue_track.sector_size = track.layout.size;
    disc.media.track_count = sheet.tracks.size();
    disc.media.sheet = std::move(sheet);
}

/// Opens the tracks that `file`, the content of `disc.media.image_path`, stores.
Disc open_stored_tracks(Disc disc, const io::RandomAccessPtr& file, std::span<const StoredTrack> tracks) {
    const TrackViews views = open_track_views(file, tracks);
    disc.media.sheet_file_paths = {disc.media.image_path};
    disc.media.is_image_view = true;
    disc.media.embedded_subchannel = views.subchannel;
    open_data_track(disc, make_cue_sheet(tracks), views.image);
    return disc;
}

/// Resolves the name of the data track's file, stores it in `disc.media`, and opens it.
io::RandomAccessPtr open_image_file(Disc& disc, const std::string& name, bool is_only_file) {
    Media& media = disc.media;
    const fs::path descriptor_path = media.paths.front();
    media.image_path = find_referenced_file(descriptor_path, media.format, name, is_only_file, disc.warnings);
    if (media.image_path.empty()) {
        media.image_path = find_sibling_file(descriptor_path, ".bin.ecm");
    }
    if (media.image_path.empty()) {
        throw FormatError(
            "referenced file '{}' not found; put it in the same directory, or open the image directly",
            escape_for_message(name));
    }
    media.paths.push_back(media.image_path);
    io::RandomAccessPtr image = io::open_file(media.image_path);
    add_error_context(convert_path_to_utf8(media.image_path.filename()),
                      [&] { reject_unsupported_format(detect_format(*image)); });
    return image;
}

/// Returns an empty path, and adds a warning, if the file is missing or ambiguous.
fs::path find_other_track_file(Disc& disc, const std::string& name) {
    try {
        fs::path path =
            find_referenced_file(disc.media.paths.front(), disc.media.format, name, false, disc.warnings);
        if (path.empty()) {
            throw FormatError("the cue sheet references '{}', which is missing", escape_for_message(name));
        }
        disc.media.paths.push_back(path);
        return path;
    } catch (const FormatError& error) {
        disc.warnings.push_back(fmt::format("{}; only patching needs it", error.what()));
        return {};
    }
}

Disc open_sheet(Disc disc, const CueSheet& sheet) {
    static_cast<void>(require_data_track(sheet));
    const std::size_t data_file_index = sheet.get_data_file_index();
    const io::RandomAccessPtr image =
        open_image_file(disc, sheet.files[data_file_index].name, sheet.files.size() == 1);
    for (std::size_t i = 0; i < sheet.files.size(); ++i) {
        disc.media.sheet_file_paths.push_back(
            i == data_file_index ? disc.media.image_path : find_other_track_file(disc, sheet.files[i].name));
    }
    add_error_context(convert_path_to_utf8(disc.media.image_path.filename()),
                      [&] { open_data_track(disc, sheet, image); });
    return disc;
}

/// `format` is that of a cue sheet, a CloneCD descriptor or an Alcohol descriptor.
Disc open_descriptor(const fs::path& path, Format format) {
    Disc disc{{.format = format, .paths = {path}}};
    const std::string stem = convert_path_to_utf8(path.stem());
    if (format == Format::alcohol) {
        const auto [name, tracks] =
            parse_alcohol_descriptor(io::read_file(path, max_alcohol_descriptor_size));
        const io::RandomAccessPtr file =
            open_image_file(disc, name.starts_with('*') ? stem + name.substr(1) : name, true);
        return open_stored_tracks(std::move(disc), file, tracks);
    }
    const SharedBytes text = io::read_file(path, max_cue_sheet_size);
    if (format != Format::clone_cd) {
        return open_sheet(std::move(disc), parse_cue_sheet(text));
    }
    CueSheet sheet = parse_clone_cd_descriptor(text);
    sheet.files.front().name = stem + ".img";
    return open_sheet(std::move(disc), sheet);
}

/// Prefers a sibling descriptor with several tracks, because a patched copy must preserve the audio tracks.
Disc open_image(const fs::path& path, io::RandomAccessPtr image) {
    Disc image_disc{{.paths = {path}, .image_path = path}};
    for (const auto& [extension, format] :
         {std::pair{".cue", Format::cue_sheet}, std::pair{".ccd", Format::clone_cd},
          std::pair{".mds", Format::alcohol}}) {
        const fs::path descriptor_path = find_sibling_file(path, extension);
        if (descriptor_path.empty()) {
            continue;
        }
        image_disc.media.paths.push_back(descriptor_path);
        try {
            Disc disc = open_descriptor(descriptor_path, format);
            if (std::error_code error_code; !fs::equivalent(disc.media.image_path, path, error_code)) {
                continue;
            }
            if (disc.media.sheet && !disc.media.sheet->track_error.empty()) {
                throw FormatError("{}", disc.media.sheet->track_error);
            }
            if (disc.media.track_count > 1) {
                return disc;
            }
        } catch (const Error& error) {
            image_disc.warnings.push_back(fmt::format(
                "{} is ignored: {}", convert_path_to_utf8(descriptor_path.filename()), error.what()));
        }
    }
    image_disc.track = open_track(std::move(image), 0);
    return image_disc;
}

Disc open_single_disc(const fs::path& path) {
    io::RandomAccessPtr file = io::open_file(path);
    const Format format = detect_format(*file);
    reject_unsupported_format(format);
    Disc disc{{.format = format, .paths = {path}, .image_path = path}};
    switch (format) {
    case Format::chd: {
        const auto chd = std::make_shared<const ChdFile>(path);
        disc.media.paths = chd->get_paths();
        disc.media.chd = chd;
        return open_stored_tracks(std::move(disc), chd, read_chd_tracks(*file));
    }
    case Format::nero: return open_stored_tracks(std::move(disc), file, read_nero_tracks(*file));
    case Format::cue_sheet:
    case Format::clone_cd:
    case Format::alcohol: return open_descriptor(path, format);
    default: return open_image(path, std::move(file));
    }
}

/// Adds the subchannel files that have the same stem as the opened file or the image.
Disc add_subchannel_files(Disc disc) {
    Media& media = disc.media;
    for (const std::string_view extension : {".sub", ".sbi", ".lsd"}) {
        fs::path path = find_sibling_file(media.paths.front(), extension);
        if (path.empty()) {
            path = find_sibling_file(media.image_path, extension);
        }
        if (!path.empty()) {
            media.paths.push_back(path);
            media.subchannel_paths.push_back(path);
        }
    }
    return disc;
}

Disc open_playlist(const fs::path& path) {
    std::vector<std::string> names = parse_playlist(io::read_file(path, max_cue_sheet_size));
    std::vector<std::string> warnings;
    const fs::path disc_path =
        names.empty() ? fs::path()
                      : find_referenced_file(path, Format::playlist, names.front(), false, warnings);
    if (disc_path.empty()) {
        throw FormatError(
            "the playlist's first disc '{}' was not found; correct its line, or open a disc directly",
            names.empty() ? "" : escape_for_message(names.front()));
    }
    Disc disc = add_error_context(convert_path_to_utf8(disc_path.filename()),
                                  [&] { return add_subchannel_files(open_single_disc(disc_path)); });
    if (names.size() > 1) {
        std::ranges::transform(names, names.begin(), escape_for_message);
        warnings.push_back(fmt::format("opened the playlist's first disc, {}; open the others directly: {}",
                                       names.front(), fmt::join(std::span(names).subspan(1), ", ")));
    }
    disc.warnings.insert_range(disc.warnings.begin(), warnings);
    disc.media.format = Format::playlist;
    disc.media.paths.push_back(path);
    return disc;
}

} // namespace

Track open_track(io::RandomAccessPtr image, std::uint64_t offset) {
    const std::optional<SectorLayout> layout = find_layout(*image, offset);
    if (!layout && image->size() < offset + (primary_descriptor_sector + 1) * raw_sector_size) {
        throw FormatError("the image ends before sector 16, which holds the ISO 9660 volume descriptor; it "
                          "is truncated, or is not a data track");
    }
    if (!layout) {
        throw FormatError(
            "sector 16 has no ISO 9660 volume descriptor; expected the first data track of a CD");
    }
    const std::uint64_t size = image->size() - offset;
    return {std::move(image), offset, size, *layout};
}

Disc open_media(const fs::path& path) {
    return detect_format(*io::open_file(path)) == Format::playlist
               ? open_playlist(path)
               : add_subchannel_files(open_single_disc(path));
}

} // namespace ac3::disc
