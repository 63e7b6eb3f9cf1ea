#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/tim_command.hpp"

#include "core/text.hpp"

namespace ac3::tool {
namespace {

class TimSetCommand final : public TimCommand {
public:
    TimSetCommand() : TimCommand("The TIM", "The TIM to write", ".tim") {}

private:
    cli::Usage build_command_usage() override {
        return add_position_options(
            {"tim set",
             "Change a TIM's VRAM positions or its palettes",
             "The pixels and all other bytes are preserved. Explicit coordinates and colours override copied "
             "ones.",
             {cli::make_option("--vram-from", "TIM", pixel_position_source_.path,
                               "Copy the VRAM position of the pixels"),
              cli::make_option("--palette-place-from", "TIM", palette_position_source_.path,
                               "Copy the VRAM position of the palettes"),
              cli::make_option("--palette-from", "TIM", palette_source_.path,
                               "Copy the colours of all palettes"),
              cli::make_option("--like", "TIM", reference_.path, "Copy both positions and the colours"),
              cli::make_option("--colours", "LIST", colours_,
                               "Comma-separated palette entries from index 0, each #rrggbb or none"),
              cli::make_option("--palette", "N", palette_index_,
                               "The zero-based index of the palette that --colours sets")},
             {"ac3tool tim set new.tim --vram-x 576 --vram-y 256 -o placed.tim",
              "ac3tool tim set new.tim --like 0002.tim -o placed.tim",
              "ac3tool tim set font.tim --colours none,#202020,#ffd700 -o gold.tim"}});
    }

    void read_auxiliary_inputs() override {
        const bool has_position =
            pixel_position_.x || pixel_position_.y || palette_position_.x || palette_position_.y;
        if (!has_position && !colours_ && !reference_.path && !pixel_position_source_.path &&
            !palette_position_source_.path && !palette_source_.path) {
            throw UsageError(
                "no change was specified; pass an option such as --vram-x 576 or --like OTHER.tim");
        }
        read_auxiliary_tim(reference_);
        read_auxiliary_tim(pixel_position_source_);
        for (AuxiliaryTim* source_tim : {&palette_position_source_, &palette_source_}) {
            read_auxiliary_tim(*source_tim);
            if (source_tim->path && source_tim->tim && !source_tim->tim->palettes) {
                throw FormatError("palette source {} has no CLUT block",
                                  convert_path_to_utf8(*source_tim->path));
            }
        }
    }

    Bytes convert_input(const SharedBytes& input) override {
        const SharedBytes file = decompress_if_ulz(input);
        return check_limits(file,
                            psx::change_tim(file, {.like = reference_.tim,
                                                   .pixel_position_source = pixel_position_source_.tim,
                                                   .palette_position_source = palette_position_source_.tim,
                                                   .palette_source = palette_source_.tim,
                                                   .pixel_position = pixel_position_,
                                                   .palette_position = palette_position_,
                                                   .colours = colours_.transform(psx::parse_palette_colours),
                                                   .palette_index = palette_index_}));
    }

    AuxiliaryTim reference_;
    AuxiliaryTim pixel_position_source_;
    AuxiliaryTim palette_position_source_;
    AuxiliaryTim palette_source_;
    std::optional<std::string> colours_;
    std::size_t palette_index_ = 0;
};

} // namespace

CommandPtr make_tim_set_command() {
    return std::make_unique<TimSetCommand>();
}

} // namespace ac3::tool
