#pragma once

#include <ac3/asset/asset.hpp>
#include <ac3/core/bytes.hpp>

namespace ac3::asset {

/// A loop is stored as a `smpl` chunk.
[[nodiscard]] Bytes write_wav(const AudioClip& clip);

} // namespace ac3::asset
