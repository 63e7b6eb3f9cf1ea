#pragma once

#include "support/files.hpp"

#include <ac3/archive/archive.hpp>
#include <ac3/io/node.hpp>
#include <ac3/mission/cloud_file.hpp>

/// Small inputs in the game's formats.
namespace ac3::test {

struct TimParameters {
    /// 0 to 3, as in the flags word.
    std::uint32_t depth = 0;
    io::Rect pixels{640, 0, 2, 4};
    std::optional<io::Rect> palette = io::Rect{0, 480, 16, 1};
    /// Added to the pixel block's length word.
    int length_delta = 0;
};

/// Serialises a TIM independently of the library. Palette word i is i, and pixel byte i is i × 7 + 0x10.
[[nodiscard]] Bytes make_tim(const TimParameters& parameters);

[[nodiscard]] Bytes make_text_bytes(std::string_view characters);
[[nodiscard]] Bytes compress_ulz(const Bytes& bytes, int version = 2);
[[nodiscard]] Bytes make_container(const std::vector<Bytes>& items);

/// Returns a sky file for which `verify` reports no warnings.
[[nodiscard]] mission::SkyboxFile make_valid_sky();
/// Returns a 17-slot mission container. `slots` maps a slot index to decompressed bytes that override the
/// default.
[[nodiscard]] Bytes make_mission(const std::map<std::size_t, Bytes>& slots = {});

[[nodiscard]] archive::ArchiveFiles make_archive(const std::vector<Bytes>& records,
                                                 const archive::Index& header = {});
/// Writes ACE.BPH and ACE.BPB into `temporary_directory / directory`, and returns that path.
fs::path write_archive(const TemporaryDirectory& temporary_directory, const fs::path& directory,
                       const archive::ArchiveFiles& files);

} // namespace ac3::test
