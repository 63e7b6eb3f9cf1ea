#include "psx/tim_colours.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <bit>
#include <ranges>
#include <unordered_map>

namespace ac3::psx {
namespace {

/// A colour that is not in the palette, and the pixels that have it.
struct NewColour {
    io::Rgba colour;
    std::vector<std::size_t> pixel_indices;
};

/// The condition for merging two palette entries to free one of them.
enum class MergeMode { never, same_word, same_colour };

class PaletteMatcher {
public:
    PaletteMatcher(const Tim& tim, std::size_t palette)
        : original_(decode_indexed_image(tim, palette)),
          palette_words_(tim.get_palette_count() == 0 ? std::vector<Colour15>{}
                                                      : get_stored_palette(tim, palette)),
          use_counts_(original_.palette.size()) {
        StpCounter stp_counter;
        for (const std::uint8_t index : original_.indices.pixels) {
            ++use_counts_[index];
            stp_counter.add_texel(get_word(index));
        }
        default_stp_ = stp_counter.get_majority(false);
    }

    [[nodiscard]] std::vector<io::Rgba> get_available_colours() const {
        return {original_.palette.begin(), palette_words_.empty()
                                               ? original_.palette.end()
                                               : original_.palette.begin() + palette_words_.size()};
    }

    /// Returns `colour` unchanged for a TIM without a palette, whose grey ramp has more than 5 bits of
    /// precision.
    [[nodiscard]] io::Rgba round_colour(io::Rgba colour) const {
        return palette_words_.empty() ? colour : round_to_texel_colour(colour);
    }

    /// Reuses the indices of `edited` if either they or the palette entries in use are unchanged; otherwise
    /// nullopt.
    [[nodiscard]] std::optional<PalettedTexels> try_reuse_indices(const io::IndexedImage& edited) const {
        // A program that compacts the palette may leave anything in the unused entries.
        const bool has_whole_palette = edited.palette.size() >= get_available_colours().size();
        PalettedTexels result{edited.indices, palette_words_};
        bool has_same_used_entries = has_whole_palette;
        for (std::size_t i = 0; i < std::min(edited.palette.size(), original_.palette.size()); ++i) {
            const io::Rgba colour = round_colour(edited.palette[i]);
            if (colour == original_.palette[i]) {
                continue;
            }
            const bool is_used = std::ranges::contains(edited.indices.pixels, i);
            if (i >= palette_words_.size() && is_used) {
                return std::nullopt;
            }
            has_same_used_entries = has_same_used_entries && use_counts_[i] == 0;
            // Many programs store an unused transparent entry as black.
            const bool is_padding =
                !is_used && (!has_whole_palette || (original_.palette[i].a == 0 && colour == io::Rgba{}));
            if (i < palette_words_.size() && !is_padding) {
                recolour_entry(result, i, colour);
            }
        }
        const bool can_reuse = std::ranges::max(edited.indices.pixels) < original_.palette.size() &&
                               (has_same_used_entries || edited.indices == original_.indices);
        return can_reuse ? std::optional(std::move(result)) : std::nullopt;
    }

    /// Changes only the palette, if the pixels of each index still have one colour; otherwise nullopt.
    [[nodiscard]] std::optional<PalettedTexels> try_recolour(const io::Image& target_image) const {
        if (target_image.width != original_.indices.width ||
            target_image.height != original_.indices.height) {
            return std::nullopt;
        }
        PalettedTexels result{original_.indices, palette_words_};
        std::vector<std::optional<io::Rgba>> colours(palette_words_.size());
        for (const auto& [index, pixel] : std::views::zip(original_.indices.pixels, target_image.pixels)) {
            const io::Rgba colour = round_colour(pixel);
            if (index >= colours.size() || std::exchange(colours[index], colour).value_or(colour) != colour) {
                return std::nullopt;
            }
            if (colour != original_.palette[index]) {
                recolour_entry(result, index, colour);
            }
        }
        return result;
    }

    /// Returns nullopt if `target_image` has more new colours than free entries; see
    /// format_overflow_message().
    [[nodiscard]] std::optional<PalettedTexels> match_image(const io::Image& target_image,
                                                            MergeMode merge_mode) {
        match_known_colours(target_image);
        if (new_colours_.size() > find_free_entries().size() && merge_mode != MergeMode::never) {
            merge_duplicates(merge_mode);
        }
        std::vector<std::uint8_t> free_indices = find_free_entries();
        if (new_colours_.size() > free_indices.size()) {
            return std::nullopt;
        }
        PalettedTexels result{{target_image.width, target_image.height}, palette_words_};
        for (const auto& [colour, entry] : assign_entries(std::move(free_indices))) {
            StpCounter stp_counter;
            for (const std::size_t pixel : colour->pixel_indices) {
                stp_counter.add_texel(get_word(get_original_index(pixel)));
                indices_.pixels[pixel] = entry;
            }
            result.palette[entry] = to_texel(colour->colour, stp_counter.get_majority(default_stp_));
        }
        std::ranges::transform(indices_.pixels, result.indices.pixels.begin(),
                               [](int index) { return static_cast<std::uint8_t>(index); });
        return result;
    }

    [[nodiscard]] std::string format_overflow_message() const {
        const auto& [colour, pixel_indices] = new_colours_.front();
        return fmt::format(
            "the image has {} (the first is {} at {}, {}) but the free palette entry count is {}",
            format_count(new_colours_.size(), "new colour"), io::format_colour(colour),
            pixel_indices.front() % indices_.width, pixel_indices.front() / indices_.width,
            find_free_entries().size());
    }

private:
    static constexpr int no_index = -1;

    static io::IndexedImage decode_indexed_image(const Tim& tim, std::size_t palette) {
        return std::get<io::IndexedImage>(decode_tim_image(tim, palette));
    }

    [[nodiscard]] Colour15 get_word(int index) const {
        return index != no_index && std::cmp_less(index, palette_words_.size()) ? palette_words_[index]
                                                                                : Colour15{};
    }

    void recolour_entry(PalettedTexels& texels, std::size_t index, io::Rgba colour) const {
        texels.palette[index] = to_texel(colour, get_inherited_stp(palette_words_[index], default_stp_));
    }

    /// A resized image is aligned with the original at the top left.
    [[nodiscard]] int get_original_index(std::size_t pixel) const {
        if (indices_.width == original_.indices.width) {
            return pixel < original_.indices.pixels.size() ? original_.indices.pixels[pixel] : no_index;
        }
        const auto x = static_cast<int>(pixel % indices_.width);
        const auto y = static_cast<int>(pixel / indices_.width);
        return x < original_.indices.width && y < original_.indices.height ? original_.indices.at(x, y)
                                                                           : no_index;
    }

    /// Among the entries equal to `colour`, prefers a matching `stp` bit, then the highest use count.
    [[nodiscard]] int find_entry(io::Rgba colour, bool stp) const {
        const auto get_rank = [&](int index) {
            return std::pair(get_word(index).has_stp() == stp, use_counts_[index]);
        };
        const std::size_t count = palette_words_.empty() ? original_.palette.size() : palette_words_.size();
        int best = no_index;
        for (int i = 0; std::cmp_less(i, count); ++i) {
            if (original_.palette[i] == colour && (best == no_index || get_rank(i) > get_rank(best))) {
                best = i;
            }
        }
        return best;
    }

    void match_known_colours(const io::Image& target_image) {
        indices_ = {target_image.width, target_image.height};
        new_colours_.clear();
        std::unordered_map<std::uint32_t, std::size_t> new_colour_indices;
        for (std::size_t pixel = 0; pixel < target_image.pixels.size(); ++pixel) {
            const io::Rgba colour = round_colour(target_image.pixels[pixel]);
            const int original_entry = get_original_index(pixel);
            const int index =
                original_entry != no_index && original_.palette[original_entry] == colour
                    ? original_entry
                    : find_entry(colour, get_inherited_stp(get_word(original_entry), default_stp_));
            indices_.pixels[pixel] = index;
            if (index == no_index) {
                const auto [iterator, inserted] =
                    new_colour_indices.try_emplace(std::bit_cast<std::uint32_t>(colour), new_colours_.size());
                if (inserted) {
                    new_colours_.push_back({colour});
                }
                new_colours_[iterator->second].pixel_indices.push_back(pixel);
            }
        }
    }

    /// Duplicate entries come first: they are padding, whereas another TIM may reference the other entries.
    [[nodiscard]] std::vector<std::uint8_t> find_free_entries() const {
        std::vector<bool> used(original_.palette.size());
        for (const int index : indices_.pixels) {
            if (index != no_index) {
                used[index] = true;
            }
        }
        std::vector<std::uint8_t> free_indices;
        for (std::size_t i = 0; i < palette_words_.size(); ++i) {
            if (!used[i]) {
                free_indices.push_back(static_cast<std::uint8_t>(i));
            }
        }
        std::ranges::stable_partition(
            free_indices, [&](std::uint8_t i) { return find_first_duplicate(i, MergeMode::same_word) != i; });
        return free_indices;
    }

    [[nodiscard]] int find_first_duplicate(int index, MergeMode merge_mode) const {
        int candidate = 0;
        while (merge_mode == MergeMode::same_word
                   ? get_word(candidate) != get_word(index)
                   : original_.palette[candidate] != original_.palette[index]) {
            ++candidate;
        }
        return candidate;
    }

    void merge_duplicates(MergeMode merge_mode) {
        for (int& index : indices_.pixels) {
            index = index == no_index ? no_index : find_first_duplicate(index, merge_mode);
        }
    }

    /// A colour that replaces all uses of an entry is assigned that entry, so those pixels keep their
    /// indices.
    [[nodiscard]] std::vector<std::pair<const NewColour*, std::uint8_t>>
    assign_entries(std::vector<std::uint8_t> free_indices) const {
        std::vector<std::pair<const NewColour*, std::uint8_t>> assignments;
        std::vector<const NewColour*> unassigned;
        for (const NewColour& colour : new_colours_) {
            std::vector<std::size_t> replaced_counts(original_.palette.size());
            for (const std::size_t pixel : colour.pixel_indices) {
                if (const int original_entry = get_original_index(pixel); original_entry != no_index) {
                    ++replaced_counts[original_entry];
                }
            }
            const auto best = std::ranges::max_element(free_indices, {},
                                                       [&](std::uint8_t i) { return replaced_counts[i]; });
            if (replaced_counts[*best] > 0) {
                assignments.emplace_back(&colour, *best);
                free_indices.erase(best);
            } else {
                unassigned.push_back(&colour);
            }
        }
        for (std::size_t i = 0; i < unassigned.size(); ++i) {
            assignments.emplace_back(unassigned[i], free_indices[i]);
        }
        return assignments;
    }

    io::IndexedImage original_;
    std::vector<Colour15> palette_words_;
    std::vector<std::size_t> use_counts_;
    bool default_stp_ = false;
    io::Raster<int> indices_;
    std::vector<NewColour> new_colours_;
};

std::string format_overflow_hint(std::size_t palette_count) {
    if (palette_count == 1) {
        return "use fewer colours, or option 'quantise' to approximate them";
    }
    return fmt::format(
        "a TIM with {} is never re-indexed, so use only its existing {}, or use option 'quantise' to "
        "select the nearest",
        palette_count == 0 ? "no palette" : format_count(palette_count, "palette"),
        palette_count == 0 ? "greys" : "colours");
}

} // namespace

std::vector<Colour15> get_stored_palette(const Tim& tim, std::size_t palette) {
    std::vector<Colour15> words = tim.get_palette(palette);
    words.resize(std::min(words.size(), tim.palettes.value_or(TimBlock{}).data.size() / 2));
    return words;
}

PalettedTexels match_colours(const Tim& tim, const io::AnyImage& edited, const TimEditOptions& options) {
    PaletteMatcher matcher(tim, options.palette);
    const auto* indexed = std::get_if<io::IndexedImage>(&edited);
    std::optional<PalettedTexels> result =
        indexed != nullptr ? matcher.try_reuse_indices(*indexed) : std::nullopt;
    if (result) {
        return *std::move(result);
    }
    const io::Image target_image = io::to_rgba(edited);
    const bool may_reindex = tim.get_palette_count() == 1;
    // A new index would also change the pixel in the other palettes.
    result = tim.get_palette_count() > 1 ? matcher.try_recolour(target_image) : std::nullopt;
    if (!result) {
        result = matcher.match_image(target_image, may_reindex ? MergeMode::same_word : MergeMode::never);
    }
    if (!result && options.quantise) {
        const io::Image approximation = approximate_painted_pixels(tim, options.palette, target_image);
        result = matcher.match_image(approximation, may_reindex ? MergeMode::same_word : MergeMode::never);
        // Edited pixels can need both STP variants of a colour, which exceeds the free entry count.
        if (!result && may_reindex) {
            result = matcher.match_image(approximation, MergeMode::same_colour);
        }
    }
    if (!result) {
        throw FormatError("{}; {}", matcher.format_overflow_message(),
                          format_overflow_hint(tim.get_palette_count()));
    }
    return *std::move(result);
}

} // namespace ac3::psx
