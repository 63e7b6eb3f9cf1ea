#pragma once

#include "disc/writer.hpp"

/// Generates a synthetic disc in the game's formats. It contains no game data.
/// The output depends only on Options, not on the platform or the thread count.
namespace ac3::demo {

inline constexpr std::size_t max_scale = 10;

struct Options {
    std::uint32_t seed = 1;
    /// Archive size as a multiple of the retail size, up to max_scale. 0 selects the small demo.
    std::size_t scale = 0;
};

/// Record indices of the preset missions, which are present at every scale.
namespace record {
inline constexpr std::size_t dawn = 5;
inline constexpr std::size_t noon = 6;
inline constexpr std::size_t sunset = 7;
inline constexpr std::size_t overcast = 8;
inline constexpr std::size_t night = 9;
inline constexpr std::size_t underground = 10;
inline constexpr std::size_t space = 11;
inline constexpr std::size_t electrosphere = 12;
inline constexpr std::size_t sprite_field = 13;
} // namespace record

struct Archive {
    /// ACE.BPH
    SharedBytes index;
    /// ACE.BPB
    SharedBytes body;
    /// TITLES.TXT: a line `record<TAB>title` for each mission.
    std::string titles;
};

/// Throws UsageError if `options.scale` exceeds max_scale.
[[nodiscard]] Archive make_archive(const Options& options, io::Progress& progress);
[[nodiscard]] Archive make_archive(const Options& options = {});

/// Builds the disc file list for `archive`, as input for the disc image writers.
[[nodiscard]] disc::NewDisc make_disc(const Archive& archive);

/// Writes `demo.cue` and `demo.bin` into `output_directory`, and returns the path of the cue sheet.
std::filesystem::path write_disc(const std::filesystem::path& output_directory, const Options& options,
                                 const io::OutputPolicy& policy, io::Progress& progress);

} // namespace ac3::demo
