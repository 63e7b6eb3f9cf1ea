#pragma once

#include <ac3/io/node.hpp>

/// The names of the files in an extraction or a mod directory. They are relative and `/`-separated.
namespace ac3::mod {

/// The subdirectory for files of the disc's file system, such as the executable.
inline constexpr std::string_view disc_files_directory = "disc";

/// Returns the name of the file with a node's decoded bytes, such as `0005/0000.sky`.
[[nodiscard]] std::string get_extracted_name(const io::NodeInfo& info);
/// Returns the name of an image: `0002.png` for `image_index` 0, `0002.p1.png` for 1, and `0002.t1.png` for
/// the first file that is stored behind the node's own.
[[nodiscard]] std::string get_extracted_image_name(const io::NodeInfo& info, std::size_t image_index,
                                                   std::size_t part_index = 0);
/// Returns `disc/NAME` for the file at `disc_path` in the disc's file system.
[[nodiscard]] std::string get_disc_file_name(std::string_view disc_path);

} // namespace ac3::mod
