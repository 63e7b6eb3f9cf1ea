#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/edit_options.hpp"
#include "ac3tool/modify/tim_command.hpp"

#include "mod/node_images.hpp"
#include <ac3/io/png.hpp>

namespace ac3::tool {
namespace {

/// Indexed by psx::Depth.
const std::vector<std::string> depth_names{"4", "8", "16", "24"};

class TimFromPngCommand final : public TimCommand {
public:
    TimFromPngCommand() : TimCommand("The PNG", "The TIM to write", ".tim") {}

private:
    cli::Usage build_command_usage() override {
        return add_position_options(
            {"tim from-png",
             "Convert a PNG to a TIM",
             "A new TIM is at VRAM position 0, 0 and has the minimum depth for the image's colours. With "
             "--like the image is applied to that TIM as in `patch`, preserving its depth, positions and "
             "other palettes.",
             {cli::make_option("--bpp", "BITS", depth_, "Bits per pixel").set_choices(depth_names),
              cli::make_flag("--blended", semi_transparent_,
                             "Set the STP bit in every colour, as clouds need"),
              cli::make_flag("--quantise", edit_options_.quantise, "Approximate colours that do not fit"),
              cli::make_option("--like", "TIM", reference_.path, "The TIM that the image was exported from"),
              cli::make_option("--palette", "N", edit_options_.palette,
                               "With --like, the palette index that the image uses"),
              make_opaque_option(edit_options_.opaque),
              cli::make_flag("--resize", edit_options_.resize,
                             "With --like, accept an image of a different size")},
             {"ac3tool tim from-png 0002.png --like 0002.tim -o edited.tim",
              "ac3tool tim from-png moon.png --bpp 4 --quantise --blended --vram-x 608 --vram-y 288 "
              "--palette-x 352 --palette-y 316 -o moon.tim"}});
    }

    void read_auxiliary_inputs() override {
        if (reference_.path && (depth_ || semi_transparent_)) {
            throw UsageError("--like keeps that TIM's depth and STP bits; omit --bpp and --blended");
        }
        if (!reference_.path && (edit_options_.palette != 0 || edit_options_.resize)) {
            throw UsageError("--palette and --resize need --like");
        }
        read_auxiliary_tim(reference_);
    }

    Bytes convert_input(const SharedBytes& input) override {
        const io::AnyImage image = io::decode_png(input);
        Bytes tim;
        if (mod::convert_exactly_if_possible(edit_options_.quantise,
                                             [&](bool quantise) { tim = convert_image(image, quantise); })) {
            add_warning("the colours were approximated");
        }
        return check_limits(reference_.file, std::move(tim));
    }

    [[nodiscard]] Bytes convert_image(const io::AnyImage& image, bool quantise) const {
        if (reference_.path) {
            psx::TimEditOptions options = edit_options_;
            options.quantise = quantise;
            return psx::move_tim(psx::apply_image(reference_.file, image, options), pixel_position_,
                                 palette_position_);
        }
        std::optional<psx::Depth> depth;
        if (depth_) {
            depth = static_cast<psx::Depth>(std::ranges::find(depth_names, *depth_) - depth_names.begin());
        }
        return psx::make_tim(image, {depth, pixel_position_, palette_position_, semi_transparent_, quantise});
    }

    std::optional<std::string> depth_;
    bool semi_transparent_ = false;
    AuxiliaryTim reference_;
    psx::TimEditOptions edit_options_;
};

} // namespace

CommandPtr make_tim_from_png_command() {
    return std::make_unique<TimFromPngCommand>();
}

} // namespace ac3::tool
