#include "ac3tool/modify/tim_command.hpp"

#include "ac3tool/modify/edit_options.hpp"
#include "core/text.hpp"
#include "mod/vram_limits.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/psx/vram.hpp>

namespace ac3::tool {

SharedBytes TimCommand::decompress_if_ulz(const SharedBytes& file) {
    return archive::is_ulz(file) ? archive::decompress_ulz(file) : file;
}

void TimCommand::read_auxiliary_tim(AuxiliaryTim& auxiliary) {
    if (auxiliary.path) {
        const SharedBytes stored = read_input(*auxiliary.path);
        add_error_context(convert_path_to_utf8(*auxiliary.path), [&] {
            auxiliary.file = decompress_if_ulz(stored);
            auxiliary.tim = get_or_throw(psx::parse_tim(auxiliary.file));
        });
    }
}

cli::Usage TimCommand::add_position_options(cli::Usage usage) {
    constexpr int maximum_x = psx::Vram::width - 1;
    constexpr int maximum_y = psx::Vram::height - 1;
    usage.options.insert(usage.options.begin(),
                         {cli::make_range_option("--vram-x", 0, maximum_x, pixel_position_.x,
                                                 "Left edge of the pixels in VRAM, in halfwords"),
                          cli::make_range_option("--vram-y", 0, maximum_y, pixel_position_.y,
                                                 "Top edge of the pixels in VRAM"),
                          cli::make_range_option("--palette-x", 0, maximum_x, palette_position_.x,
                                                 "Left edge of the palettes in VRAM"),
                          cli::make_range_option("--palette-y", 0, maximum_y, palette_position_.y,
                                                 "Top edge of the palettes in VRAM")});
    usage.options.push_back(make_ignore_limits_option(ignore_limits_));
    return usage;
}

Bytes TimCommand::check_limits(ByteSpan original, Bytes changed) const {
    if (!ignore_limits_) {
        mod::check_vram_bounds(original, changed);
    }
    return changed;
}

} // namespace ac3::tool
