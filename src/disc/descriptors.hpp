#pragma once

#include "disc/stored_tracks.hpp"

/// Parsers for the track lists of other programs; docs/discs.md describes what is read. Corrupt input throws
/// FormatError.
namespace ac3::disc {

[[nodiscard]] bool is_clone_cd_descriptor(ByteSpan prefix);
/// The sheet has one file, whose name is left empty.
[[nodiscard]] CueSheet parse_clone_cd_descriptor(ByteSpan bytes);

struct AlcoholDescriptor {
    /// A leading `*` stands for the stem of the descriptor's own name.
    std::string file_name;
    std::vector<StoredTrack> tracks;
};

[[nodiscard]] AlcoholDescriptor parse_alcohol_descriptor(ByteSpan bytes);

/// Returns the offset of the chunk list of a Nero image, or nullopt if `file` is not one.
[[nodiscard]] std::optional<std::uint64_t> find_nero_chunks(const io::RandomAccess& file);
[[nodiscard]] std::vector<StoredTrack> read_nero_tracks(const io::RandomAccess& file);

/// Returns the file names in an M3U playlist, or none unless the first has a disc image's extension.
[[nodiscard]] std::vector<std::string> parse_playlist(ByteSpan bytes);

} // namespace ac3::disc
