#pragma once

#include <ac3/io/image.hpp>

/// Both functions subtract `level` from each channel of `frame`, and then add `previous_frame` multiplied by
/// `level / 128`. `level` is from 0 to 127. `previous_frame` has the size of `frame`, or is null for black.
namespace ac3::render {

void apply_smooth_feedback(io::Image& frame, const io::Image* previous_frame, int level);
/// Uses the console GPU's 5-bit arithmetic, without dithering.
void apply_console_feedback(io::Image& frame, const io::Image* previous_frame, int level);

} // namespace ac3::render
