#pragma once

#include <ac3/mod/edits.hpp>

/// Edits of a mission's sky. The nodes passed in should show any earlier edits.
namespace ac3::mod {

/// Returns the edits that give `target` the sky file, cloud file and cloud textures of `donor`. The target
/// keeps its palette animation, which belongs to its terrain. Throws FormatError unless both nodes are
/// missions.
[[nodiscard]] std::vector<EditedFile> copy_sky(const io::Node& donor, const io::Node& target);

} // namespace ac3::mod
