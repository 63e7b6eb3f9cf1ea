// Input layout: u8 option flags, u16 TIM size, the TIM, and the edit. The edit is a PNG or a second TIM,
// whose image is used instead because PNG checksums reject most mutations.
#include "fuzz/fuzz.hpp"
#include "support/random.hpp"

#include "core/reader.hpp"
#include "psx/tim_edit.hpp"
#include <ac3/io/png.hpp>

namespace ac3::fuzz {
namespace {

constexpr std::uint8_t quantise_bit = 1;
constexpr std::uint8_t resize_bit = 2;
constexpr int palette_shift = 6;

Bytes make_random_tim(psx::Depth depth, int palette_count, test::Random& random) {
    const Bytes pixels = random.generate_bytes(2 * 3 * 4);
    const Bytes colours = random.generate_compressible_bytes(2 * 16 * palette_count);
    psx::Tim tim{.depth = depth, .pixels = {{0, 0, 3, 4}, pixels}};
    if (palette_count > 0) {
        tim.palettes = {{0, 0, 16, palette_count}, colours};
    }
    return psx::write_tim(tim);
}

} // namespace

std::vector<Bytes> make_seeds() {
    test::Random random(1);
    std::vector<Bytes> inputs;
    for (const auto& [depth, palette_count] : {std::pair{0, 0}, {0, 1}, {0, 4}, {1, 1}, {2, 0}, {3, 0}}) {
        const Bytes tim = make_random_tim(static_cast<psx::Depth>(depth), palette_count, random);
        const Bytes other = make_random_tim(static_cast<psx::Depth>(depth), palette_count, random);
        for (const Bytes& edit :
             {other, io::encode_png(psx::decode_tim_image(get_or_throw(psx::parse_tim(other))))}) {
            Bytes& input = inputs.emplace_back(1, quantise_bit | resize_bit);
            append_le(input, static_cast<std::uint16_t>(tim.size()));
            append_bytes(input, tim);
            append_bytes(input, edit);
        }
    }
    return inputs;
}

void fuzz_input(ByteSpan input) {
    const Reader reader(input);
    const auto flags = reader.read<std::uint8_t>(0, "the options");
    const ByteSpan file = reader.get_slice(3, reader.read<std::uint16_t>(1, "the length"), "the TIM");
    const ByteSpan edit = input.subspan(3 + file.size());
    const psx::TimEditOptions options{.palette = static_cast<std::size_t>(flags >> palette_shift),
                                      .quantise = (flags & quantise_bit) != 0,
                                      .resize = (flags & resize_bit) != 0};
    const psx::Tim tim = get_or_throw(psx::parse_tim(file));
    const io::AnyImage original_image = psx::decode_tim_image(tim, options.palette);
    check_invariant(are_bytes_equal(psx::apply_image(file, original_image, options), file) &&
                        are_bytes_equal(psx::apply_image(file, io::to_rgba(original_image), options), file),
                    "applying a TIM's own image is a no-op");

    const io::AnyImage edit_image =
        io::is_png(edit) ? io::decode_png(edit) : psx::decode_tim_image(get_or_throw(psx::parse_tim(edit)));
    const Bytes edited = psx::apply_image(file, edit_image, options);
    check_invariant(get_or_throw(psx::parse_tim(edited)).depth == tim.depth, "an edit keeps the depth");
    check_invariant(options.resize || edited.size() == file.size(), "an edit keeps the size");
    check_invariant(options.quantise || psx::apply_image(edited, edit_image, options) == edited,
                    "an edit is idempotent");
    check_invariant(psx::parse_tim(psx::make_tim(edit_image, {.quantise = true})).has_value(),
                    "a new TIM is valid");
}

} // namespace ac3::fuzz
