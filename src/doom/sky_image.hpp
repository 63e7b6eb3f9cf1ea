#pragma once

#include "doom/game.hpp"

/// Resolves a sky's name to an image, as GZDoom does.
namespace ac3::doom {

/// Returns the node path of the texture or lump that `name` selects, or nullopt if there is none.
[[nodiscard]] std::optional<std::string> find_sky_image_path(const Game& game, const std::string& name);

/// Returns the image in wall-texture orientation (not mirrored), cropped to a width that is a power of two.
/// If `is_masked`, palette index 0 is transparent. Appends to `warnings` each known reason for an engine to
/// draw another image. Throws FormatError if the image is missing or corrupt.
[[nodiscard]] io::Image load_sky_image(const Game& game, const std::string& name, bool is_masked,
                                       std::vector<std::string>& warnings);

} // namespace ac3::doom
