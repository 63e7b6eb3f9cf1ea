#pragma once

#include "io/images/banded_image.hpp"
#include <ac3/sky/sky.hpp>

/// Omnidirectional exports. `view` supplies the position, time, layers and style (Style::console is treated
/// as smooth); its orientation, size and foreground are ignored. `progress` is only polled for cancellation.
namespace ac3::sky {

/// One row for each of `elevations`, in degrees; adjacent rows must be at most about a column's angle apart.
/// Column x has heading `360 (x + 0.5) / width - 180`, so north is at the centre and east to its right.
[[nodiscard]] io::BandedImage make_panorama(const Sky& sky, const View& view, int width,
                                            std::vector<double> elevations);
[[nodiscard]] io::Image render_panorama(const Sky& sky, const View& view, int width,
                                        std::span<const double> elevations, const io::Progress& progress);
/// A `width` × `width / 2` panorama with rows evenly spaced from zenith to nadir.
[[nodiscard]] io::BandedImage make_equirect(const Sky& sky, const View& view, int width);
[[nodiscard]] io::Image render_equirect(const Sky& sky, const View& view, int width,
                                        const io::Progress& progress);
/// The XMP packet, in Google's GPano schema, that identifies an image of `size` as make_equirect() of `sky`.
[[nodiscard]] std::string make_equirect_xmp(const Sky& sky, Size size);

/// In OpenGL's cube map face order, with +X east, +Y up and +Z north.
inline constexpr std::array<std::string_view, 6> cube_face_names{"posx", "negx", "posy",
                                                                 "negy", "posz", "negz"};
/// `face_count` faces from top to bottom, starting with `first_face`.
[[nodiscard]] io::BandedImage make_cube_face_column(const Sky& sky, const View& view, int face_size,
                                                    std::size_t first_face, std::size_t face_count);
[[nodiscard]] io::Image render_cube_face(const Sky& sky, const View& view, std::size_t face, int face_size);

/// A `.glb` file of unlit meshes around the origin, with +X east, +Y up and -Z north. Its textures have the
/// angular resolution of a panorama `width` pixels wide.
[[nodiscard]] Bytes export_gltf(const Sky& sky, const View& view, int width, const io::Progress& progress);

} // namespace ac3::sky
