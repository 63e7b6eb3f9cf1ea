#include "render/feedback.hpp"

#include "render/pixel_operations.hpp"

#include <ac3/psx/colour.hpp>

#include <algorithm>

namespace ac3::render {
namespace {

/// 16-bit lanes double the pixels per vector instruction.
using FeedbackLane = std::int16_t;

/// Replaces each colour channel with `combine(channel, previous_channel, level)`.
template <class Function>
void combine_frames(io::Image& frame, const io::Image* previous_frame, int level, Function combine) {
    if (level == 0) {
        return;
    }
    const io::Image black_frame =
        previous_frame == nullptr ? io::Image(frame.width, frame.height) : io::Image();
    const io::Image& previous = previous_frame == nullptr ? black_frame : *previous_frame;
    std::uint8_t* __restrict target = get_pixel_bytes(frame.pixels.data());
    const auto* __restrict source = reinterpret_cast<const std::uint8_t*>(previous.pixels.data());
    const std::size_t byte_count = frame.pixels.size() * sizeof(io::Rgba);
    for (std::size_t i = 0; i < byte_count; ++i) {
        target[i] = combine(target[i], source[i], static_cast<FeedbackLane>(level));
    }
    const PixelWord alpha_bits = load_pixel({0, 0, 0, 255});
    for (io::Rgba& pixel : frame.pixels) {
        store_pixel(pixel, load_pixel(pixel) | alpha_bits);
    }
}

FeedbackLane subtract_and_add(int value, int subtrahend, int addend, FeedbackLane maximum) {
    const FeedbackLane difference = std::max<FeedbackLane>(static_cast<FeedbackLane>(value - subtrahend), 0);
    return std::min(static_cast<FeedbackLane>(difference + addend), maximum);
}

} // namespace

void apply_smooth_feedback(io::Image& frame, const io::Image* previous_frame, int level) {
    combine_frames(frame, previous_frame, level,
                   [](FeedbackLane channel, FeedbackLane previous, FeedbackLane weight) {
                       return static_cast<std::uint8_t>(subtract_and_add(
                           channel, weight, static_cast<FeedbackLane>(previous * weight + 64) >> 7, 255));
                   });
}

void apply_console_feedback(io::Image& frame, const io::Image* previous_frame, int level) {
    combine_frames(
        frame, previous_frame, level, [](FeedbackLane channel, FeedbackLane previous, FeedbackLane weight) {
            return psx::expand_channel(subtract_and_add(
                channel >> 3, weight >> 3, static_cast<FeedbackLane>((previous >> 3) * weight) >> 7, 31));
        });
}

} // namespace ac3::render
