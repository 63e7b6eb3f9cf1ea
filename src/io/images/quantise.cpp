// Debian's only quantisation library, libimagequant 2, is GPL-licensed and initialises OpenMP in every
// process.
#include "io/images/quantise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <unordered_map>

namespace ac3::io {
namespace {

constexpr std::array channels{&Rgba::r, &Rgba::g, &Rgba::b};

int compute_colour_distance(Rgba a, Rgba b) {
    const auto compute_square = [](std::int16_t difference) { return difference * difference; };
    // Perceptual weights: green is the largest of the colour channels.
    return 3 * compute_square(a.r - b.r) + 4 * compute_square(a.g - b.g) + 2 * compute_square(a.b - b.b) +
           16 * compute_square(a.a - b.a);
}

struct Sample {
    Rgba colour;
    std::int64_t pixel_count = 0;
};

std::vector<Sample> collect_visible_colours(const Image& image) {
    std::vector<Sample> samples;
    std::unordered_map<std::uint32_t, std::size_t> sample_index_by_colour;
    for (const Rgba pixel : image.pixels) {
        if (pixel.a != 0) {
            const auto [entry, inserted] =
                sample_index_by_colour.try_emplace(std::bit_cast<std::uint32_t>(pixel), samples.size());
            if (inserted) {
                samples.push_back({pixel});
            }
            ++samples[entry->second].pixel_count;
        }
    }
    return samples;
}

/// Colours that map to one palette entry.
struct Cluster {
    std::vector<Sample> samples;
    Rgba mean;
    std::uint8_t Rgba::* split_channel = &Rgba::r;
    /// The sum of squared errors along `split_channel`, the channel where it is largest.
    std::int64_t squared_error = 0;

    explicit Cluster(std::vector<Sample> members) : samples(std::move(members)) {
        for (const auto channel : channels) {
            std::int64_t pixel_count = 0;
            std::int64_t sum = 0;
            for (const Sample& sample : samples) {
                pixel_count += sample.pixel_count;
                sum += sample.pixel_count * sample.colour.*channel;
            }
            mean.*channel =
                static_cast<std::uint8_t>((sum + pixel_count / 2) / std::max<std::int64_t>(pixel_count, 1));
            std::int64_t error = 0;
            for (const Sample& sample : samples) {
                const int difference = sample.colour.*channel - mean.*channel;
                error += sample.pixel_count * difference * difference;
            }
            if (error > squared_error) {
                squared_error = error;
                split_channel = channel;
            }
        }
    }

    /// Requires `squared_error` > 0. Keeps the samples up to the mean of `split_channel` and returns the
    /// rest.
    Cluster split() {
        const auto get_channel_value = [this](const Sample& sample) { return sample.colour.*split_channel; };
        const int limit = std::min<int>(
            mean.*split_channel, get_channel_value(std::ranges::max(samples, {}, get_channel_value)) - 1);
        std::vector<Sample> lower;
        std::vector<Sample> upper;
        for (const Sample& sample : samples) {
            (get_channel_value(sample) <= limit ? lower : upper).push_back(sample);
        }
        *this = Cluster(std::move(lower));
        return Cluster(std::move(upper));
    }
};

/// One round of k-means: each entry moves to the mean of the colours that are nearest to it.
void refine_palette(std::vector<Rgba>& palette, std::span<const Sample> samples) {
    std::vector<std::vector<Sample>> groups(palette.size());
    for (const Sample& sample : samples) {
        groups[find_nearest_colour(palette, sample.colour)].push_back(sample);
    }
    for (std::size_t i = 0; i < palette.size(); ++i) {
        if (!groups[i].empty()) {
            palette[i] = Cluster(std::move(groups[i])).mean;
        }
    }
}

} // namespace

std::size_t find_nearest_colour(std::span<const Rgba> palette, Rgba colour) {
    // Packing the index into the low 8 bits turns the search into a min reduction, which compilers vectorise.
    int best = std::numeric_limits<int>::max();
    for (int i = 0; i < static_cast<int>(palette.size()); ++i) {
        best = std::min(best, compute_colour_distance(palette[i], colour) << 8 | i);
    }
    return best & 0xFF;
}

IndexedImage map_to_palette(const Image& image, std::vector<Rgba> palette) {
    IndexedImage mapped{{image.width, image.height}, std::move(palette)};
    std::unordered_map<std::uint32_t, std::uint8_t> index_by_colour;
    std::ranges::transform(image.pixels, mapped.indices.pixels.begin(), [&](Rgba pixel) {
        const auto [entry, inserted] = index_by_colour.try_emplace(std::bit_cast<std::uint32_t>(pixel));
        if (inserted) {
            entry->second = static_cast<std::uint8_t>(find_nearest_colour(mapped.palette, pixel));
        }
        return entry->second;
    });
    return mapped;
}

IndexedImage dither_to_palette(const Image& image, std::vector<Rgba> palette) {
    // The Floyd-Steinberg weights sum to 16. A larger divisor attenuates the error, which prevents speckle
    // noise for colours outside the palette's gamut.
    constexpr int divisor = 19;
    IndexedImage mapped{{image.width, image.height}, std::move(palette)};
    // The error propagates from the end of a row to the start of the next, so that a horizontally wrapping
    // image has no seam.
    const std::size_t width = image.width;
    std::vector<std::array<int, channels.size()>> diffused_error(image.pixels.size() + width + 1);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        Rgba target_colour = image.pixels[i];
        for (std::size_t c = 0; c < channels.size(); ++c) {
            std::uint8_t& value = target_colour.*channels[c];
            value = static_cast<std::uint8_t>(std::clamp(value + diffused_error[i][c] / divisor, 0, 255));
        }
        const std::size_t index = find_nearest_colour(mapped.palette, target_colour);
        mapped.indices.pixels[i] = static_cast<std::uint8_t>(index);
        for (std::size_t c = 0; c < channels.size(); ++c) {
            const int error = target_colour.*channels[c] - mapped.palette[index].*channels[c];
            diffused_error[i + 1][c] += 7 * error;
            diffused_error[i + width - 1][c] += 3 * error;
            diffused_error[i + width][c] += 5 * error;
            diffused_error[i + width + 1][c] += error;
        }
    }
    return mapped;
}

std::vector<Rgba> choose_palette(const Image& image, std::size_t max_colour_count) {
    const bool has_transparency = std::ranges::any_of(image.pixels, [](Rgba pixel) { return pixel.a == 0; });
    const std::vector<Sample> samples = collect_visible_colours(image);
    const std::size_t visible_count = samples.empty() ? 0 : max_colour_count - (has_transparency ? 1 : 0);
    std::vector<Rgba> palette;
    if (visible_count > 0) {
        std::vector clusters{Cluster(samples)};
        while (clusters.size() < visible_count) {
            Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::squared_error);
            if (worst.squared_error == 0) {
                break;
            }
            clusters.push_back(worst.split());
        }
        for (const Cluster& cluster : clusters) {
            palette.push_back(cluster.mean);
        }
        for (int iteration = 0; iteration < 4; ++iteration) {
            refine_palette(palette, samples);
        }
    }
    if (has_transparency) {
        palette.insert(palette.begin(), {0, 0, 0, 0});
    }
    return palette;
}

} // namespace ac3::io
