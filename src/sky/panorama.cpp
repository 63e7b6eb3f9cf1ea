#include "sky/export.hpp"

#include "sky/cube_map.hpp"
#include "sky/filter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

// A band of a panorama is a ring of tiles. Each tile is resampled from a small perspective image that faces
// it, so no large image exists, and all tiles of a band share their sample positions.
namespace ac3::sky {
namespace {

/// A tile spans at most about this fraction of a revolution in both directions.
constexpr int tiles_per_revolution = 32;
/// Keeps a tile in the L2 cache, and a band of the widest panorama at 2 MiB.
constexpr int max_band_height = 32;

/// The directions whose unit vectors lie within the distance `radius` of the unit vector `centre`.
struct SphericalCap {
    Vec3 centre;
    double radius;

    [[nodiscard]] bool intersects_cap(const SphericalCap& other) const {
        const Vec3 offset = centre - other.centre;
        return glm::dot(offset, offset) <= (radius + other.radius) * (radius + other.radius);
    }
};

SphericalCap compute_bounding_cap(const render::Quad& quad) {
    std::array<Vec3, 4> directions{};
    std::ranges::transform(quad, directions.begin(),
                           [](const asset::Vertex& vertex) { return glm::normalize(vertex.position); });
    SphericalCap cap{glm::normalize(std::ranges::fold_left(directions, Vec3(0), std::plus())), 0};
    for (const Vec3& direction : directions) {
        // A cap larger than a hemisphere is not convex. The comparison is also false for a NaN.
        const bool is_convex = glm::dot(direction, cap.centre) > 0;
        if (!is_convex) {
            return {{0, 0, 1}, 2};
        }
        cap.radius = std::max(cap.radius, glm::distance(direction, cap.centre));
    }
    return cap;
}

struct BoundedQuad {
    const render::QuadBatch* batch;
    const render::Quad* quad;
    SphericalCap bounds;
    /// `bounds` rotated around the vertical axis to heading 0.
    SphericalCap meridian_bounds;
};

/// The perspective image from which a tile at heading 0 is resampled.
struct TileSource {
    render::Camera camera;
    Size size;
    /// One for each pixel of the tile, in row-major order.
    std::vector<BilinearTap> taps;
};

class PanoramaRenderer {
public:
    PanoramaRenderer(const Sky& sky, const View& face_view, int width, std::vector<double> elevations)
        : geometry_(sky.build_geometry(face_view)), elevations_(std::move(elevations)),
          focal_length_(get_focal_length(face_view)), width_(width),
          tile_width_(divide_round_up(width, tiles_per_revolution)),
          band_height_(std::min(tile_width_, max_band_height)) {
        for (const render::QuadBatch& batch : geometry_.batches) {
            for (const render::Quad& quad : batch.quads) {
                const SphericalCap bounds = compute_bounding_cap(quad);
                const Vec3& centre = bounds.centre;
                quads_.push_back(
                    {&batch, &quad, bounds, {{0, centre.y, std::hypot(centre.x, centre.z)}, bounds.radius}});
            }
        }
    }

    PanoramaRenderer(const PanoramaRenderer&) = delete;

    [[nodiscard]] std::size_t get_band_count() const {
        return divide_round_up(elevations_.size(), band_height_);
    }

    [[nodiscard]] io::Image draw_band(std::size_t band_index) const {
        std::span elevations = std::span(elevations_).subspan(band_index * band_height_);
        elevations = elevations.first(std::min<std::size_t>(band_height_, elevations.size()));
        TileSource source = make_tile_source(elevations);
        // A cap of radius `r / focal_length_` contains all pixels within `r` of the image's centre.
        const SphericalCap column_bounds{render::to_unit_vector({0, source.camera.pitch}),
                                         source.size.height / (2 * focal_length_)};
        std::vector<BoundedQuad> band_quads;
        std::ranges::copy_if(quads_, std::back_inserter(band_quads), [&](const BoundedQuad& quad) {
            return column_bounds.intersects_cap(quad.meridian_bounds);
        });

        io::Image band(width_, static_cast<int>(elevations.size()));
        for (int left = 0; left < width_; left += tile_width_) {
            source.camera.heading = 360 * (left + tile_width_ / 2.0) / width_ - 180;
            const io::Image image = draw_quads(band_quads, {source.camera, source.size});
            for (int y = 0; y < band.height; ++y) {
                sample_bilinear_taps(image,
                                     std::span(source.taps)
                                         .subspan(static_cast<std::size_t>(y) * tile_width_,
                                                  std::min(tile_width_, width_ - left)),
                                     &band.at(left, y));
            }
        }
        return band;
    }

private:
    [[nodiscard]] TileSource make_tile_source(std::span<const double> elevations) const {
        TileSource source{{.pitch = (elevations.front() + elevations.back()) / 2}};
        const render::Basis basis = render::make_basis({0, source.camera.pitch});
        std::vector<Vec3> column_directions(tile_width_);
        for (int x = 0; x < tile_width_; ++x) {
            column_directions[x] = render::to_unit_vector({360 * (x + 0.5 - tile_width_ / 2.0) / width_, 0});
        }
        std::vector<Vec2> points;
        points.reserve(elevations.size() * tile_width_);
        Vec2 extent(0);
        for (const double elevation : elevations) {
            const Vec3 row_direction = render::to_unit_vector({0, elevation});
            for (const Vec3& column_direction : column_directions) {
                const Vec3 direction = column_direction * row_direction.z + Vec3(0, row_direction.y, 0);
                points.push_back(Vec2(glm::dot(direction, basis.right), glm::dot(direction, basis.down)) *
                                 (focal_length_ / glm::dot(direction, basis.forward)));
                extent = glm::max(extent, glm::abs(points.back()));
            }
        }
        // The border holds the neighbours for filtering.
        const glm::ivec2 half_size = glm::ceil(extent) + 1.0;
        source.size = {2 * half_size.x, 2 * half_size.y};
        source.camera.fov = glm::degrees(2 * std::atan(half_size.x / focal_length_));
        source.taps.reserve(points.size());
        for (const Vec2& point : points) {
            source.taps.push_back(make_bilinear_tap(source.size, point + Vec2(half_size)));
        }
        return source;
    }

    [[nodiscard]] static io::Image draw_quads(std::span<const BoundedQuad> quads,
                                              const render::Projection& projection) {
        const SphericalCap bounds{projection.basis.forward,
                                  glm::length(projection.half_size) / projection.focal_length};
        render::QuadList visible;
        const render::QuadBatch* last_batch = nullptr;
        for (const BoundedQuad& quad : quads) {
            if (!bounds.intersects_cap(quad.bounds)) {
                continue;
            }
            if (std::exchange(last_batch, quad.batch) != quad.batch) {
                visible.batches.push_back({quad.batch->name, quad.batch->material});
            }
            visible.batches.back().quads.push_back(*quad.quad);
        }
        return render::draw_smooth(project_geometry(visible, projection));
    }

    render::QuadList geometry_;
    /// In draw order. They point into `geometry_`.
    std::vector<BoundedQuad> quads_;
    std::vector<double> elevations_;
    double focal_length_;
    int width_;
    int tile_width_;
    int band_height_;
};

} // namespace

io::BandedImage make_panorama(const Sky& sky, const View& view, int width, std::vector<double> elevations) {
    const Size size{width, static_cast<int>(elevations.size())};
    const auto renderer = std::make_shared<const PanoramaRenderer>(
        sky, make_padded_face_view(sky, view, width), width, std::move(elevations));
    return {size, renderer->get_band_count(),
            [renderer](std::size_t index) { return renderer->draw_band(index); }};
}

io::Image render_panorama(const Sky& sky, const View& view, int width, std::span<const double> elevations,
                          const io::Progress& progress) {
    return io::draw_all_bands(make_panorama(sky, view, width, {std::from_range, elevations}), progress);
}

io::BandedImage make_equirect(const Sky& sky, const View& view, int width) {
    std::vector<double> elevations(std::max(width / 2, 1));
    for (std::size_t y = 0; y < elevations.size(); ++y) {
        elevations[y] = 90 - 180 * (static_cast<double>(y) + 0.5) / static_cast<double>(elevations.size());
    }
    return make_panorama(sky, view, width, std::move(elevations));
}

io::Image render_equirect(const Sky& sky, const View& view, int width, const io::Progress& progress) {
    return io::draw_all_bands(make_equirect(sky, view, width), progress);
}

std::string make_equirect_xmp(const Sky& sky, Size size) {
    const long sun_heading = (std::lround(default_view(sky).camera.heading) % 360 + 360) % 360;
    return fmt::format(R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:GPano="http://ns.google.com/photos/1.0/panorama/"
 GPano:ProjectionType="equirectangular" GPano:UsePanoramaViewer="True"
 GPano:FullPanoWidthPixels="{0}" GPano:FullPanoHeightPixels="{1}"
 GPano:CroppedAreaImageWidthPixels="{0}" GPano:CroppedAreaImageHeightPixels="{1}"
 GPano:CroppedAreaLeftPixels="0" GPano:CroppedAreaTopPixels="0"
 GPano:PoseHeadingDegrees="0" GPano:InitialViewHeadingDegrees="{2}"/>
</rdf:RDF>
</x:xmpmeta>)",
                       size.width, size.height, sun_heading);
}

} // namespace ac3::sky
