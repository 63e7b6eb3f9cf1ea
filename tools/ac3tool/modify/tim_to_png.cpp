#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/tim_command.hpp"

#include <ac3/io/png.hpp>
#include <ac3/psx/tim.hpp>

namespace ac3::tool {
namespace {

class TimToPngCommand final : public TimCommand {
public:
    TimToPngCommand() : TimCommand("The TIM", "The PNG to write", ".png") {}

private:
    cli::Usage build_command_usage() override {
        return {"tim to-png",
                "Convert one TIM to a PNG",
                "A paletted TIM becomes an indexed PNG with the same indices and transparency.",
                {cli::make_option("--palette", "N", palette_index_, "The zero-based palette index"),
                 cli::make_option("--palette-from", "TIM", palette_source_.path,
                                  "Read the palettes from another TIM")},
                {"ac3tool tim to-png 0002.tim -o 0002.png",
                 "ac3tool tim to-png pixels.tim --palette-from palettes.tim --palette 3 -o out.png"}};
    }

    void read_auxiliary_inputs() override { read_auxiliary_tim(palette_source_); }

    Bytes convert_input(const SharedBytes& input) override {
        const SharedBytes file = decompress_if_ulz(input);
        psx::Tim tim = get_or_throw(psx::parse_tim(file));
        if (palette_source_.tim) {
            tim.palettes = palette_source_.tim->palettes;
            if (tim.get_palette_count() == 0) {
                throw FormatError(
                    "--palette-from requires a 4 or 8 bpp FILE and a palette source with a CLUT block");
            }
        }
        return io::encode_png(psx::decode_tim_image(tim, palette_index_));
    }

    std::uint16_t palette_index_ = 0;
    AuxiliaryTim palette_source_;
};

} // namespace

CommandPtr make_tim_to_png_command() {
    return std::make_unique<TimToPngCommand>();
}

} // namespace ac3::tool
