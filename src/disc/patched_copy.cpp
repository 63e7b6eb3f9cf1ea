#include "disc/patched_copy.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "disc/chd.hpp"
#include "disc/media.hpp"
#include "disc/patched_image.hpp"

#include <fmt/format.h>

#include <ranges>

namespace ac3::disc {
namespace {

namespace fs = std::filesystem;

struct CopyPaths {
    /// Parallel to the files of the cue sheet; one image if there is no sheet.
    std::vector<fs::path> track_files;
    /// Empty unless the subchannel is separated from the sectors.
    fs::path embedded_subchannel;
    /// Parallel to Media::subchannel_paths.
    std::vector<fs::path> subchannel_files;
    /// Empty if only an image is written.
    fs::path cue_sheet;
};

std::string get_lowercase_extension(const fs::path& path) {
    return to_lower(convert_path_to_utf8(path.extension()));
}

CueSheet get_cue_sheet(const Disc& disc) {
    StoredTrack track{.mode = disc.track.layout.mode, .sector_size = disc.track.layout.size};
    return disc.media.sheet.value_or(make_cue_sheet({&track, 1}));
}

void require_complete_track_list(const Media& media) {
    if (media.sheet && !media.sheet->track_error.empty()) {
        throw FormatError("cannot copy the disc's tracks: {}; correct the {}", media.sheet->track_error,
                          get_format_name(media.format));
    }
}

/// `NAME.bin` for the data track's file, and `NAME (Track 2).bin` and so on for the others.
std::vector<fs::path> get_track_file_paths(const Disc& disc, const fs::path& cue_path) {
    const CueSheet sheet = get_cue_sheet(disc);
    // A file that only continues a track is named after that track.
    std::vector<std::size_t> track_numbers(sheet.files.size());
    for (std::size_t number = sheet.tracks.size(); number > 0; --number) {
        for (const CueIndex& index : sheet.tracks[number - 1].indexes) {
            track_numbers[index.file_index] = number;
        }
    }
    UniqueNameAllocator suffixes;
    std::vector<fs::path> paths;
    for (std::size_t i = 0; i < sheet.files.size(); ++i) {
        fs::path& path = paths.emplace_back(cue_path.parent_path() / cue_path.stem());
        if (i == sheet.get_data_file_index()) {
            path += ".bin";
        } else if (disc.media.sheet_file_paths[i].empty()) {
            throw Error("the cue sheet references '{}', which is missing, so its track cannot be copied; put "
                        "the file in the cue sheet's directory",
                        escape_for_message(sheet.files[i].name));
        } else {
            path += suffixes.allocate_name(fmt::format(" (Track {})", track_numbers[i]));
            path += disc.media.sheet_file_paths[i].extension();
        }
    }
    return paths;
}

fs::path get_cue_sheet_path(const Media& media, const fs::path& output_path) {
    const std::string extension = get_lowercase_extension(output_path);
    if (extension != ".cue" && extension != ".bin") {
        throw UsageError("invalid output name {} for a copy of this {}; name it NAME.cue{}",
                         convert_path_to_utf8(output_path), get_format_name(media.format),
                         media.format == Format::image ? ", NAME.bin or NAME.iso"
                                                       : ", and NAME.bin is written to the same directory");
    }
    // Cue sheets have no escape syntax, so these characters would terminate the FILE name.
    if (convert_path_to_utf8(output_path.filename()).find_first_of("\"\r\n") != std::string::npos) {
        throw UsageError("a cue sheet cannot reference a file name that contains a quote or a line break; "
                         "choose another output name");
    }
    return extension == ".cue" ? output_path : fs::path(output_path).replace_extension(".cue");
}

CopyPaths get_copy_paths(const Disc& disc, const fs::path& output_path) {
    const Media& media = disc.media;
    require_complete_track_list(media);
    const std::string extension = get_lowercase_extension(output_path);
    const bool is_image_name = extension == ".bin" || extension == ".iso" || extension == ".img" ||
                               extension == get_lowercase_extension(media.image_path);
    CopyPaths paths{{output_path}};
    if (media.format != Format::image || extension == ".cue" || !is_image_name) {
        paths.cue_sheet = get_cue_sheet_path(media, output_path);
        paths.track_files = get_track_file_paths(disc, paths.cue_sheet);
    }
    for (const fs::path& path : media.subchannel_paths) {
        paths.subchannel_files.push_back(
            fs::path(output_path).replace_extension(get_lowercase_extension(path)));
    }
    if (media.embedded_subchannel || (disc.track.layout.size == frame_size && !paths.cue_sheet.empty())) {
        paths.embedded_subchannel = fs::path(output_path).replace_extension(".sub");
        if (std::ranges::contains(paths.subchannel_files, paths.embedded_subchannel)) {
            paths.embedded_subchannel.replace_extension(".embedded.sub");
        }
    }
    return paths;
}

/// Returns `disc` as a BIN of 2352-byte sectors and a separate subchannel: no cue sheet mode has 2448 bytes.
Disc separate_subchannel(Disc disc) {
    CueSheet sheet = get_cue_sheet(disc);
    const std::size_t file_index = sheet.get_data_file_index();
    const auto tracks_in_file = sheet.tracks | std::views::filter([&](const CueTrack& track) {
                                    return track.get_start_index().file_index == file_index;
                                });
    for (CueTrack& track : auto(tracks_in_file)) {
        // AUDIO does not state the sector size.
        if (!track.is_data() && disc.track.image->size() % frame_size == 0) {
            track.sector_size = frame_size;
        }
    }
    const TrackViews views =
        open_track_views(disc.track.image, get_stored_tracks(sheet, file_index, disc.track.image->size()));
    for (CueTrack& track : auto(tracks_in_file)) {
        track.mode = track.mode.ends_with("/2448") ? track.mode.substr(0, 6) + "2352" : track.mode;
    }
    const std::uint64_t sector_count = disc.track.get_sector_count();
    disc.track.image = views.image;
    disc.track.layout.size = raw_sector_size;
    disc.track.offset =
        sheet.tracks[sheet.find_data_track().value_or(0)].get_start_index().sector * raw_sector_size;
    disc.track.size = sector_count * raw_sector_size;
    disc.media.sheet = std::move(sheet);
    disc.media.is_image_view = true;
    disc.media.embedded_subchannel = views.subchannel;
    return disc;
}

/// `paths[i]` replaces FILE `i`. Tracks after the data track in the same file shift by `added_sector_count`.
std::string make_patched_cue_sheet(CueSheet sheet, std::span<const fs::path> paths,
                                   std::uint64_t added_sector_count) {
    for (std::size_t i = 0; i < sheet.files.size(); ++i) {
        sheet.files[i].name = convert_path_to_utf8(paths[i].filename());
    }
    const std::size_t file_index = sheet.get_data_file_index();
    sheet.files[file_index].type = sheet.files[file_index].type == "MOTOROLA" ? "MOTOROLA" : "BINARY";
    for (CueTrack& track : std::span(sheet.tracks).subspan(sheet.find_data_track().value_or(0) + 1)) {
        for (CueIndex& index : track.indexes) {
            index.sector +=
                index.file_index == file_index ? static_cast<std::uint32_t>(added_sector_count) : 0;
        }
    }
    return sheet.serialise();
}

PatchPlan plan_patched_copy(const Disc& disc, std::span<const Replacement> replacements,
                            io::Progress& progress) {
    require_complete_track_list(disc.media);
    PatchPlan plan = plan_patch(disc, replacements);
    if (disc.media.chd) {
        if (const std::vector<std::string> errors = disc.media.chd->find_corrupt_hunks(progress);
            !errors.empty()) {
            throw FormatError("cannot copy the disc: {}", errors.front());
        }
    }
    return plan;
}

PatchSummary make_patch_summary(const Disc& disc, const PatchPlan& plan,
                                std::span<const std::uint64_t> corrected_sectors) {
    constexpr std::size_t max_listed_sectors = 10;
    PatchSummary summary{plan.get_added_sector_count()};
    if (!corrected_sectors.empty()) {
        summary.warnings.push_back(fmt::format(
            "the copy has a new EDC and ECC in {} that failed the EDC check in the source: {}{}",
            format_count(corrected_sectors.size(), "sector"),
            fmt::join(corrected_sectors.first(std::min(corrected_sectors.size(), max_listed_sectors)), ", "),
            corrected_sectors.size() > max_listed_sectors ? " and more" : ""));
    }
    const bool has_subchannel = disc.media.embedded_subchannel || !disc.media.subchannel_paths.empty() ||
                                disc.track.layout.size == frame_size;
    if (has_subchannel && summary.added_sector_count != 0) {
        summary.warnings.emplace_back(
            "the disc grows, but its subchannel data keeps the original time codes");
    }
    return summary;
}

/// A `.sub` file has subchannel_size bytes for each sector, so it grows with the disc.
void write_subchannel_file(const io::RandomAccess& content, const fs::path& target, const PatchPlan& plan,
                           io::OutputFiles& outputs, const io::Progress& progress) {
    io::FileWriter out = outputs.create_file(target);
    content.stream_range(0, content.size(), [&](ByteSpan chunk) {
        progress.throw_if_cancelled();
        out.write(chunk);
    });
    if (target.extension() == ".sub" && content.size() != 0) {
        out.write(Bytes(plan.get_added_sector_count() * subchannel_size));
    }
    out.close();
}

PatchSummary write_patched_files(const Disc& disc, std::span<const Replacement> replacements,
                                 const CopyPaths& paths, io::OutputFiles& outputs, io::Progress& progress) {
    const Media& media = disc.media;
    const PatchPlan plan = plan_patched_copy(disc, replacements, progress);
    const CueSheet sheet = get_cue_sheet(disc);
    const std::size_t image_index = sheet.get_data_file_index();
    PatchSummary summary = make_patch_summary(
        disc, plan, write_patched_image(disc, plan, paths.track_files[image_index], outputs, progress));
    for (std::size_t i = 0; i < sheet.files.size(); ++i) {
        progress.throw_if_cancelled();
        if (i != image_index) {
            const io::RandomAccessPtr file = io::open_file(media.sheet_file_paths[i]);
            outputs.copy_file(media.sheet_file_paths[i], paths.track_files[i]).close();
            require_unchanged(*file);
        }
    }
    if (media.embedded_subchannel) {
        write_subchannel_file(*media.embedded_subchannel, paths.embedded_subchannel, plan, outputs, progress);
        summary.warnings.push_back(fmt::format("a BIN cannot hold subchannel data, so that is written to {}",
                                               convert_path_to_utf8(paths.embedded_subchannel.filename())));
    }
    for (std::size_t i = 0; i < media.subchannel_paths.size(); ++i) {
        write_subchannel_file(*io::open_file(media.subchannel_paths[i]), paths.subchannel_files[i], plan,
                              outputs, progress);
    }
    if (!paths.cue_sheet.empty()) {
        outputs.write_file(paths.cue_sheet, as_bytes(make_patched_cue_sheet(sheet, paths.track_files,
                                                                            summary.added_sector_count)));
    }
    return summary;
}

} // namespace

std::vector<fs::path> get_patched_copy_paths(const Disc& disc, const fs::path& output_path) {
    const CopyPaths copy_paths = get_copy_paths(disc, output_path);
    std::vector<fs::path> paths = copy_paths.track_files;
    paths.append_range(copy_paths.subchannel_files);
    paths.insert(paths.end(), {copy_paths.embedded_subchannel, copy_paths.cue_sheet});
    std::erase(paths, fs::path());
    return paths;
}

PatchSummary check_patched_copy(const Disc& disc, std::span<const Replacement> replacements,
                                io::Progress& progress) {
    const PatchPlan plan = plan_patched_copy(disc, replacements, progress);
    return make_patch_summary(disc, plan, rewrite_sectors(disc, plan, nullptr, progress));
}

PatchSummary write_patched_copy(const Disc& disc, std::span<const Replacement> replacements,
                                const fs::path& output_path, io::OutputPolicy policy,
                                io::Progress& progress) {
    policy.sources.append_range(disc.media.paths);
    for (const fs::path& path : get_patched_copy_paths(disc, output_path)) {
        policy.check_target(path);
    }
    const CopyPaths paths = get_copy_paths(disc, output_path);
    const bool needs_separation = disc.track.layout.size == frame_size && !paths.cue_sheet.empty();
    io::OutputFiles outputs(std::move(policy));
    PatchSummary summary = write_patched_files(needs_separation ? separate_subchannel(disc) : disc,
                                               replacements, paths, outputs, progress);
    outputs.flush();
    progress.throw_if_cancelled();
    outputs.commit();
    return summary;
}

} // namespace ac3::disc
