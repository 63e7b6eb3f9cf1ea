#pragma once

#include "disc/cue_sheet.hpp"
#include "disc/probe.hpp"
#include "disc/release.hpp"
#include "disc/volume.hpp"
#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>

namespace ac3::format {
class FormatRegistry;
}

namespace ac3::disc {

class ChdFile;

struct OpenOptions {
    /// Read sectors that fail their EDC check.
    bool ignore_edc = false;
    /// Data with one of these hashes is read whatever its EDC. Both must outlive the disc and its readers.
    std::span<const KnownImage> known_images = get_known_images();
    std::span<const KnownArchive> known_archives = get_known_archives();
};

/// The host files that store a disc.
struct Media {
    /// Format of the opened file, or of the descriptor that was found beside an image.
    Format format = Format::image;
    /// All host files, for io::OutputPolicy::sources. Empty for an in-memory image.
    std::vector<std::filesystem::path> paths;
    /// The file that contains the data track.
    std::filesystem::path image_path;
    /// Whether Track::image presents that file as a BIN instead of reading its bytes as they are.
    bool is_image_view = false;
    /// Null unless `image_path` is a CHD.
    std::shared_ptr<const ChdFile> chd;

    /// Unset for an image without a track list.
    std::optional<CueSheet> sheet;
    /// Resolved path of each FILE in `sheet`; an empty path if the file is missing.
    std::vector<std::filesystem::path> sheet_file_paths;
    std::size_t track_count = 1;

    /// The `.sub`, `.sbi` and `.lsd` files beside the image.
    std::vector<std::filesystem::path> subchannel_paths;
    /// The subchannel data that an image view omits, in the layout of a `.sub` file. May be null.
    io::RandomAccessPtr embedded_subchannel;
};

/// An open disc. Reads are lazy and thread-safe.
struct Disc {
    Media media;
    Track track;
    Volume volume;
    /// The BOOT value of SYSTEM.CNF, such as `SLPS_020.20`, or empty.
    std::string boot_file;
    /// Null unless `boot_file` matches an Ace Combat 3 release.
    const Release* release = nullptr;
    /// User-facing messages, such as the fallback file used for a misnamed BIN.
    std::vector<std::string> warnings;
};

using DiscPtr = std::shared_ptr<const Disc>;

/// Opens a disc image, a descriptor or a playlist. Errors include `path` and, for unsupported formats such as
/// ECM or zip, a conversion hint. A CHD is decompressed on demand, in chunks, into temporary files that are
/// deleted when its last reader is destroyed.
[[nodiscard]] DiscPtr open_disc(const std::filesystem::path& path, const OpenOptions& options = {});
/// Opens a disc image without a cue sheet.
[[nodiscard]] DiscPtr open_disc(io::RandomAccessPtr image, const OpenOptions& options = {});

/// Opens the Form 1 data of `file`, an entry of `disc.volume`. The reader may outlive `disc`.
/// Its size is `file.size`; a read throws FormatError past the end of a truncated image, on a Form 2
/// sector, and as Track::check_edc() does.
[[nodiscard]] io::RandomAccessPtr open_entry(const Disc& disc, const Entry& file);

/// Whether `file` is audio or video, according to its XA attributes or the submode of its first sectors.
[[nodiscard]] bool has_form2_sectors(const Disc& disc, const Entry& file);

/// Returns the root directory node of the disc. No extension is appended to node names.
/// A file with Form 2 sectors is exposed as 2336-byte sectors, the format that other PlayStation tools read.
/// `formats`, unless it is null, assigns each small file the leaf format of its content.
[[nodiscard]] io::NodePtr make_file_tree(DiscPtr disc, const format::FormatRegistry* formats = nullptr);

/// Returns the absolute numbers, ascending, of the sectors of `file` with a wrong EDC, even if that is
/// ignored. Skips unreadable sectors. Begins a new stage of `progress`.
[[nodiscard]] std::vector<std::uint32_t> find_bad_sectors(const Disc& disc, const Entry& file,
                                                          io::Progress& progress);

} // namespace ac3::disc
