#pragma once

#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>

#include <array>

namespace ac3::source {

/// Selects image nodes by their header values. An unset member accepts any value.
struct ImageFilter {
    /// Width and height in pixels, inclusive.
    std::optional<std::array<int, 2>> min_size;
    std::optional<std::array<int, 2>> max_size;
    std::optional<int> bits_per_pixel;
    std::optional<std::uint32_t> palette_count;

    /// False for a node that is not an image.
    [[nodiscard]] bool matches(const io::NodeInfo& info) const;
    bool operator==(const ImageFilter&) const = default;
};

/// Nodes that decode to the same pixels with each of their palettes, in tree order. Their VRAM positions and
/// compression may differ.
using ImageGroup = std::vector<io::NodeInfo>;

struct ImageSearchResult {
    /// Ordered by their first nodes.
    std::vector<ImageGroup> groups;
    std::vector<io::Diagnostic> diagnostics;
};

enum class ImageGrouping : std::uint8_t {
    /// Each group has one node, and nothing is decoded.
    none,
    identical,
};

/// Finds the images that `filter` accepts among `roots` and their descendants. The subtrees must not overlap.
[[nodiscard]] ImageSearchResult find_images(std::span<const io::NodePtr> roots, const ImageFilter& filter,
                                            ImageGrouping grouping, io::Progress& progress);

/// Returns the paths of the other images below `root` that are identical to `image`.
[[nodiscard]] std::vector<std::string> find_image_copies(const io::NodePtr& root, const io::Node& image,
                                                         io::Progress& progress);

} // namespace ac3::source
