#include "support/random.hpp"
#include "support/samples.hpp"

#include "core/text.hpp"
#include "psx/gpu.hpp"
#include "psx/texture_page.hpp"
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::psx;

namespace {

using Tokens = std::vector<std::string_view>;

int parse_number(std::string_view text, int base = 10) {
    return std::stoi(std::string(text), nullptr, base);
}

Rgb parse_colour(const Tokens& tokens, std::size_t first) {
    const auto parse_channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(parse_number(tokens.at(first + i)));
    };
    return {parse_channel(0), parse_channel(1), parse_channel(2)};
}

GpuVertex parse_vertex(std::string_view text) {
    const Tokens parts = split_text(text, ",");
    return {parse_number(parts[0]), parse_number(parts[1]), parse_colour(parts, 2), parse_number(parts[5]),
            parse_number(parts[6])};
}

/// Executes GPU commands transcribed from a ps1-tests program, one per line.
class CommandInterpreter {
public:
    void execute_command(const Tokens& tokens) {
        const std::string_view command = tokens[0];
        const auto get_argument = [&](std::size_t i) { return parse_number(tokens.at(i)); };
        if (command == "poly" || command == "rect") {
            draw_primitive(tokens);
        } else if (command == "fill") {
            gpu_.fill_rectangle(get_argument(1), get_argument(2), get_argument(3), get_argument(4),
                                parse_colour(tokens, 5));
        } else if (command == "put") {
            for (std::size_t i = 3; i < tokens.size(); ++i) {
                vram.at(get_argument(1) + static_cast<int>(i) - 3, get_argument(2)).word =
                    parse_number(tokens[i], 16);
            }
        } else if (command == "ramp") {
            const auto [x, y, width, count] =
                std::array{get_argument(1), get_argument(2), get_argument(3), get_argument(4)};
            for (int i = 0; i < count; ++i) {
                vram.at(x + i % width, y + i / width).word = i;
            }
        } else if (command == "dither") {
            gpu_.set_dither(get_argument(1) != 0);
        } else if (command == "blend") {
            transparency_ = static_cast<Transparency>(get_argument(1));
        } else if (command == "area") {
            gpu_.set_drawing_area({get_argument(1), get_argument(2), get_argument(3), get_argument(4)});
        } else if (command == "page") {
            page_ = {get_argument(1), get_argument(2), static_cast<Depth>(get_argument(3) / 8)};
        } else {
            REQUIRE(command == "clut");
            palette_ = read_palette(vram, get_argument(1), get_argument(2));
        }
    }

    Vram vram;

private:
    void draw_primitive(const Tokens& tokens) {
        const auto has_flag = [&](char flag) { return tokens[1].contains(flag); };
        const Texels texture = has_flag('t') ? read_texels(vram, page_, palette_) : Texels();
        const DrawState state{has_flag('t') ? &texture : nullptr, has_flag('g'),
                              has_flag('s') ? transparency_ : Transparency::none};
        if (tokens[0] == "rect") {
            gpu_.draw_rectangle(state, parse_vertex(tokens[2]), parse_number(tokens[3]),
                                parse_number(tokens[4]), {has_flag('x'), has_flag('y')});
        } else if (tokens.size() == 5) {
            gpu_.draw_triangle(state, parse_vertex(tokens[2]), parse_vertex(tokens[3]),
                               parse_vertex(tokens[4]));
        } else {
            gpu_.draw_quad(state, parse_vertex(tokens[2]), parse_vertex(tokens[3]), parse_vertex(tokens[4]),
                           parse_vertex(tokens[5]));
        }
    }

    Gpu gpu_{vram};
    Transparency transparency_ = Transparency::average;
    TexturePage page_;
    PaletteCache palette_{};
};

int count_drawn_pixels(const Vram& vram) {
    return static_cast<int>(std::count_if(&vram.at(0, 0), &vram.at(0, 0) + Vram::width * Vram::height,
                                          [](Colour15 pixel) { return !pixel.is_transparent(); }));
}

/// Returns the pixel that results from drawing `texel` over `background`.
Colour15 draw_single_texel(Colour15 texel, Rgb tint, Transparency transparency, Colour15 background = {}) {
    Vram vram;
    vram.at(0, 0) = background;
    const Texels texture(1, 1, texel);
    Gpu(vram).draw_rectangle({.texture = &texture, .transparency = transparency}, {0, 0, tint}, 1, 1);
    return vram.at(0, 0);
}

constexpr Rgb neutral{128, 128, 128};
constexpr Rgb white{255, 255, 255};

} // namespace

TEST_CASE("GPU output matches hardware VRAM captures exactly") {
    SKIP_WITHOUT_SAMPLES();
    const std::string name = GENERATE("clipping", "clut-cache", "quad", "texture-flip", "transparency",
                                      "triangle", "uv-interpolation");
    CommandInterpreter interpreter;
    const std::string scene = test::read_text(test::get_sample_path("gpu") / name / "scene.tsv");
    for (const std::string_view line : split_text(scene, "\r\n")) {
        interpreter.execute_command(split_text(line, "\t"));
    }

    const io::Image reference =
        io::to_rgba(io::decode_png(test::read_bytes(test::get_sample_path("gpu") / name / "vram.png")));
    REQUIRE(reference.pixels.size() == std::size_t{Vram::width} * Vram::height);
    const Colour15* actual = &interpreter.vram.at(0, 0);
    int mismatch_count = 0;
    for (const io::Rgba pixel : reference.pixels) {
        const Colour15 expected = Colour15::make_from_channels(pixel.r >> 3, pixel.g >> 3, pixel.b >> 3);
        mismatch_count += (actual++->word & ~Colour15::stp_bit) != expected.word ? 1 : 0;
    }
    CAPTURE(name);
    CHECK(mismatch_count == 0);
}

TEST_CASE("Texture modulation matches the hardware") {
    const auto make_colour = [](int r, int g, int b) { return Colour15::make_from_channels(r, g, b); };
    CHECK(draw_single_texel(make_colour(23, 12, 13), {212, 68, 188}, Transparency::none) ==
          make_colour(31, 6, 19));
    CHECK(draw_single_texel(make_colour(28, 17, 14), {76, 220, 164}, Transparency::none) ==
          make_colour(16, 29, 17));
    CHECK(draw_single_texel(make_colour(27, 15, 14), {132, 180, 140}, Transparency::none) ==
          make_colour(27, 21, 15));
}

TEST_CASE("Only texels with the STP bit are blended, and texel 0x0000 is skipped") {
    const Colour15 background = Colour15::make_from_channels(20, 5, 31);
    const auto make_stp_colour = [](int r, int g, int b) {
        return Colour15::make_from_channels(r, g, b, true);
    };
    CHECK(draw_single_texel(make_stp_colour(15, 8, 0), neutral, Transparency::average, background) ==
          make_stp_colour(17, 6, 15));
    CHECK(draw_single_texel(make_stp_colour(15, 8, 0), neutral, Transparency::add, background) ==
          make_stp_colour(31, 13, 31));
    CHECK(draw_single_texel(make_stp_colour(15, 8, 0), neutral, Transparency::subtract, background) ==
          make_stp_colour(5, 0, 31));
    CHECK(draw_single_texel(make_stp_colour(15, 8, 0), neutral, Transparency::add_quarter, background) ==
          make_stp_colour(23, 7, 31));
    CHECK(draw_single_texel({0x0123}, neutral, Transparency::add, background) == Colour15{0x0123});
    CHECK(draw_single_texel({0x0000}, neutral, Transparency::none, background) == background);
    CHECK(draw_single_texel({0x8000}, neutral, Transparency::none, background) == Colour15{0x8000});
}

TEST_CASE("Dither applies to Gouraud polygons but not to flat ones") {
    Vram vram;
    Gpu gpu(vram);
    gpu.set_dither(true);
    const bool gouraud = GENERATE(false, true);
    const Rgb colour{64, 64, 64};
    gpu.draw_quad({.gouraud = gouraud}, {0, 0, colour}, {4, 0, colour}, {0, 4, colour}, {4, 4, colour});
    CHECK(vram.at(0, 0).get_red() == (gouraud ? 7 : 8));
    CHECK(vram.at(1, 0).get_red() == 8);
    CHECK(vram.at(1, 1).get_red() == (gouraud ? 7 : 8));
}

TEST_CASE("A triangle that exceeds the GPU's size limit is culled") {
    const auto count_triangle_pixels = [](int width, int height) {
        Vram vram;
        Gpu(vram).draw_triangle({}, {0, 0, white}, {width, 0}, {0, height});
        return count_drawn_pixels(vram);
    };
    CHECK(count_triangle_pixels(1023, 1) == 1023);
    CHECK(count_triangle_pixels(1024, 1) == 0);
    CHECK(count_triangle_pixels(1, 511) == 511);
    CHECK(count_triangle_pixels(1, 512) == 0);
}

TEST_CASE("A triangle fan around any point covers each pixel of a square exactly once") {
    test::Random random(1);
    for (int iteration = 0; iteration < 10; ++iteration) {
        Vram vram;
        Gpu gpu(vram);
        const GpuVertex centre{static_cast<int>(random.generate_below(41)),
                               static_cast<int>(random.generate_below(41)),
                               {8, 0, 0}};
        const std::array<GpuVertex, 5> vertices{{{0, 0}, {40, 0}, {40, 40}, {0, 40}, {0, 0}}};
        for (std::size_t i = 1; i < vertices.size(); ++i) {
            gpu.draw_triangle({.transparency = Transparency::add}, centre, vertices[i - 1], vertices[i]);
        }
        int covered_once_count = 0;
        for (int i = 0; i < 40 * 40; ++i) {
            covered_once_count += vram.at(i % 40, i / 40).word == 1 ? 1 : 0;
        }
        CHECK(covered_once_count == 40 * 40);
        CHECK(count_drawn_pixels(vram) == covered_once_count);
    }
}
