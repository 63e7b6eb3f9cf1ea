#include "fuzz/fuzz.hpp"

#include "support/builders.hpp"
#include <ac3/psx/vram.hpp>

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    return {test::make_tim({}), test::make_tim({.depth = 1, .palette = {{960, 0, 256, 1}}}),
            test::make_tim({.depth = 2, .palette = {}}),
            test::make_tim({.depth = 3, .pixels = {0, 0, 6, 3}, .palette = {}}),
            test::make_tim({.pixels = {}, .palette = {{0, 0, 16, 4}}})};
}

void fuzz_input(ByteSpan input) {
    const psx::Tim tim = get_or_throw(psx::parse_tim(input));
    for (const layout::Field& field : psx::get_tim_fields(input)) {
        check_invariant(field.fits_in(input), "fields lie inside the file");
    }
    static psx::Vram vram;
    vram.upload(tim);
    const Bytes written = psx::write_tim(tim);
    const std::size_t last_image_index = std::max<std::size_t>(psx::get_tim_image_count(tim), 1) - 1;
    check_invariant(
        io::to_rgba(psx::decode_tim_image(tim, last_image_index)) ==
            io::to_rgba(psx::decode_tim_image(get_or_throw(psx::parse_tim(written)), last_image_index)),
        "a rewritten TIM decodes to the same image");
}

} // namespace ac3::fuzz
