#pragma once

#include "disc/disc.hpp"
#include "disc/writer.hpp"
#include "support/files.hpp"

namespace ac3::test {

/// Contains SYSTEM.CNF, A.BIN, DATA/B.BIN, MOVIE.STR (Form 2; Mode 2 layouts only) and C.BIN, in that order.
[[nodiscard]] disc::NewDisc make_small_disc(disc::SectorLayout layout = {});
[[nodiscard]] Bytes get_file_content(const disc::NewDisc& disc, std::string_view path);

[[nodiscard]] disc::DiscPtr open_image(Bytes image, const disc::OpenOptions& options = {});
[[nodiscard]] Bytes read_disc_file(const disc::DiscPtr& disc, std::string_view path);
[[nodiscard]] Bytes read_track_bytes(const disc::Disc& disc);

struct TreeContent {
    std::map<std::string, Bytes> files;
    std::map<std::string, std::string> diagnostics;

    bool operator==(const TreeContent&) const = default;
};
[[nodiscard]] TreeContent read_tree(const disc::DiscPtr& disc);

/// Returns a pointer into `image` for the user data `position`, which counts 2048 bytes per sector.
[[nodiscard]] std::uint8_t* get_user_data_pointer(Bytes& image, std::uint64_t position,
                                                  disc::SectorLayout layout = {});

/// Returns the unquoted value of `key=` in `details`, the `detail` column of expected.tsv.
[[nodiscard]] std::string get_detail_value(const std::string& details, const std::string& key);

} // namespace ac3::test
