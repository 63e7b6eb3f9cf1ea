#include "source/image_search.hpp"

#include <ac3/core/error.hpp>
#include <ac3/format/format.hpp>
#include <ac3/io/walk.hpp>

#include <xxhash.h>

#include <algorithm>
#include <map>

namespace ac3::source {
namespace {

struct FoundImage {
    io::NodeInfo info;
    std::uint64_t hash = 0;
};

std::uint64_t hash_decoded_images(const io::Node& node) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < node.get_info().image.image_count; ++i) {
        const io::Image image = io::to_rgba(format::decode_image(node, i));
        hash = XXH3_64bits_withSeed(image.pixels.data(), std::span(image.pixels).size_bytes(),
                                    hash + image.width);
    }
    return hash;
}

std::vector<FoundImage> collect_images(const io::Node& root, const ImageFilter& filter,
                                       ImageGrouping grouping, io::Progress& progress) {
    return io::walk<FoundImage>(
        root, "Finding images", progress, [&](const io::Node& node, std::vector<FoundImage>& found) {
            if (node.get_kind() == io::Kind::corrupt) {
                found.push_back({node.get_info()});
            } else if (filter.matches(node.get_info())) {
                FoundImage& image = found.emplace_back(node.get_info());
                try {
                    image.hash = grouping == ImageGrouping::identical ? hash_decoded_images(node) : 0;
                } catch (const FormatError& error) {
                    image.info.error_message = error.what();
                }
            }
            return io::WalkAction::visit_children;
        });
}

} // namespace

bool ImageFilter::matches(const io::NodeInfo& info) const {
    const io::ImageInfo& image = info.image;
    return format::has_asset_kind(info, format::AssetKind::image) &&
           (!min_size || (image.width >= min_size->front() && image.height >= min_size->back())) &&
           (!max_size || (image.width <= max_size->front() && image.height <= max_size->back())) &&
           bits_per_pixel.value_or(image.bits_per_pixel) == image.bits_per_pixel &&
           palette_count.value_or(image.palette_count) == image.palette_count;
}

ImageSearchResult find_images(std::span<const io::NodePtr> roots, const ImageFilter& filter,
                              ImageGrouping grouping, io::Progress& progress) {
    ImageSearchResult result;
    std::map<std::uint64_t, std::size_t> group_index_by_hash;

    for (const io::NodePtr& root : roots) {
        for (FoundImage& image : collect_images(*root, filter, grouping, progress)) {

            if (!image.info.error_message.empty()) {
                result.diagnostics.push_back(io::make_diagnostic(image.info));
                continue;
            }
            const std::size_t index =
                grouping == ImageGrouping::none
                    ? result.groups.size()
                    : group_index_by_hash.try_emplace(image.hash, result.groups.size()).first->second;
            (index == result.groups.size() ? result.groups.emplace_back() : result.groups[index])
                .push_back(std::move(image.info));
        }
    }
    return result;
}

std::vector<std::string> find_image_copies(const io::NodePtr& root, const io::Node& image,
                                           io::Progress& progress) {
    const std::array size{image.get_info().image.width, image.get_info().image.height};
    const std::uint64_t hash = hash_decoded_images(image);
    std::vector<std::string> paths;
    for (FoundImage& found : collect_images(*root, {size, size}, ImageGrouping::identical, progress)) {
        if (found.hash == hash && found.info.error_message.empty() && found.info.path != image.get_path()) {
            paths.push_back(std::move(found.info.path));
        }
    }
    return paths;
}

} // namespace ac3::source
