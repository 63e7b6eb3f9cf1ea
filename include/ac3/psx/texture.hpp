#pragma once

#include <ac3/asset/material.hpp>
#include <ac3/psx/colour.hpp>

namespace ac3::psx {

using Texels = io::Raster<Colour15>;

/// Whether texels with the STP bit are blended, as in a semi-transparent polygon, or drawn like the others.
enum class StpMode { additive, opaque };

/// An additive texel keeps its colour and gets alpha 0.
[[nodiscard]] asset::TexturePtr make_texture(const Texels& texels,
                                             asset::WrapMode wrap_mode = asset::WrapMode::clamp,
                                             StpMode stp_mode = StpMode::additive);
/// The inverse of make_texture(). The console has no partial alpha: a texel is additive, opaque or
/// transparent.
[[nodiscard]] Texels to_texels(const asset::Texture& texture);

} // namespace ac3::psx
