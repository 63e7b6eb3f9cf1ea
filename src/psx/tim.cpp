#include <ac3/psx/tim.hpp>

#include "layout/field_table.hpp"
#include <ac3/core/error.hpp>

namespace ac3::psx {
namespace {

constexpr std::uint32_t tim_magic = 0x10;
constexpr std::uint32_t depth_mask = 7;
constexpr std::uint32_t palette_flag = 8;

struct Header {
    std::uint32_t magic;
    std::uint32_t flags;
};

struct BlockHeader {
    std::uint32_t length;
    std::uint16_t x, y, width, height;
};

const layout::FieldTable<Header>& get_header_table() {
    static const auto table =
        layout::FieldTable<Header>()
            .add_field(&Header::magic, {0, "magic", "always 0x10"})
            .add_field(&Header::flags,
                       {4, "flags", "bits 0-2: 4, 8, 16 or 24 bits per pixel; bit 3: has palettes"});
    return table;
}

const layout::FieldTable<BlockHeader>& get_block_table() {
    static const auto table =
        layout::FieldTable<BlockHeader>()
            .add_field(&BlockHeader::length,
                       {0, "length", "size of the block; wrong in some retail files", "bytes"})
            .add_field(&BlockHeader::x, {4, "x", "left edge in VRAM", "halfwords"})
            .add_field(&BlockHeader::y, {6, "y", "top edge in VRAM", "rows"})
            .add_field(&BlockHeader::width, {8, "width", "width in VRAM", "halfwords"})
            .add_field(&BlockHeader::height, {10, "height", "height in VRAM", "rows"});
    return table;
}

/// Reads the block at `offset`, and advances `offset` past it.
ParseResult<TimBlock> read_block(const Reader& reader, std::size_t& offset, std::string_view subject) {
    const std::size_t header_size = get_block_table().size();
    if (!reader.has_range(offset, header_size)) {
        return std::unexpected(reader.make_range_error(offset, header_size, subject));
    }
    const BlockHeader header = get_block_table().read(reader, offset, subject);
    // Retail files have length words that are too small, so the size comes from width and height.
    const std::uint64_t data_size = std::uint64_t{2} * header.width * header.height;
    if (!reader.has_range(offset + header_size, data_size)) {
        return std::unexpected(reader.make_range_error(offset + header_size, data_size, subject));
    }
    const ByteSpan data = reader.get_slice(offset + header_size, data_size, subject);
    offset += header_size + data.size();
    return TimBlock{{header.x, header.y, header.width, header.height}, data};
}

/// True if the block at `offset` has the length word that its width and height imply.
bool is_consistent_block(const Reader& reader, std::size_t offset) {
    const std::size_t header_size = get_block_table().size();
    if (!reader.has_range(offset, header_size)) {
        return false;
    }
    const BlockHeader header = get_block_table().read(reader, offset, "a block");
    return header.length == header_size + std::uint64_t{2} * header.width * header.height;
}

/// Some writers pad the palette block, and count the padding in its length word.
std::size_t find_pixel_block(const Reader& reader, std::size_t palette_offset, std::size_t palette_end) {
    const std::size_t padded_end =
        palette_offset + get_block_table().read(reader, palette_offset, "a block").length;
    const bool is_padded = padded_end > palette_end && !is_consistent_block(reader, palette_end) &&
                           is_consistent_block(reader, padded_end);
    return is_padded ? padded_end : palette_end;
}

void write_block(Bytes& file, const TimBlock& block) {
    const auto to_uint16 = [](int value) { return static_cast<std::uint16_t>(value); };
    append_bytes(file, get_block_table().write(
                           {static_cast<std::uint32_t>(get_block_table().size() + block.data.size()),
                            to_uint16(block.rect.x), to_uint16(block.rect.y), to_uint16(block.rect.width),
                            to_uint16(block.rect.height)}));
    append_bytes(file, block.data);
}

} // namespace

int get_bits_per_pixel(Depth depth) {
    constexpr std::array bits{4, 8, 16, 24};
    return bits.at(static_cast<std::size_t>(depth));
}

std::size_t get_palette_size(Depth depth) {
    return depth <= Depth::bits8 ? std::size_t{1} << get_bits_per_pixel(depth) : 0;
}

int Tim::get_width() const {
    return pixels.rect.width * 16 / get_bits_per_pixel(depth);
}

std::size_t Tim::get_palette_count() const {
    if (!palettes || palettes->data.empty() || get_palette_size(depth) == 0) {
        return 0;
    }
    return std::max<std::size_t>(1, palettes->data.size() / 2 / get_palette_size(depth));
}

std::vector<Colour15> Tim::get_palette(std::size_t index) const {
    if (index >= get_palette_count()) {
        throw Error("palette index {} is out of range: the TIM's palette count is {}", index,
                    get_palette_count());
    }
    std::vector<Colour15> colours(get_palette_size(depth));
    const std::size_t first = index * colours.size();
    for (std::size_t i = 0; i < std::min(colours.size(), palettes->data.size() / 2 - first); ++i) {
        colours[i] = palettes->get_word(first + i);
    }
    return colours;
}

io::Raster<std::uint8_t> Tim::decode_indices() const {
    io::Raster<std::uint8_t> raster(get_width(), get_height());
    std::uint8_t* output = raster.pixels.data();
    if (depth != Depth::bits4) {
        std::copy_n(pixels.data.data(), raster.pixels.size(), output);
        return raster;
    }
    for (const std::uint8_t pair : pixels.data) {
        *output++ = pair & 15;
        *output++ = pair >> 4;
    }
    return raster;
}

bool has_tim_magic(ByteSpan bytes) {
    return bytes.size() >= sizeof tim_magic && load_le<std::uint32_t>(bytes.data()) == tim_magic;
}

ParseResult<Tim> parse_tim(ByteSpan bytes) {
    const Reader reader(bytes);
    if (!reader.has_range(0, get_header_table().size())) {
        return std::unexpected(reader.make_range_error(0, get_header_table().size(), "the TIM header"));
    }
    const Header header = get_header_table().read(reader, 0, "the TIM header");
    if (header.magic != tim_magic) {
        return make_parse_error("not a TIM: magic is 0x{:X}, expected 0x10", header.magic);
    }
    if ((header.flags & depth_mask) > static_cast<std::uint32_t>(Depth::bits24)) {
        return make_parse_error("not a TIM: depth code is {}, expected 0 to 3", header.flags & depth_mask);
    }
    Tim tim{.depth = static_cast<Depth>(header.flags & depth_mask)};
    std::size_t offset = get_header_table().size();
    if ((header.flags & palette_flag) != 0) {
        const ParseResult<TimBlock> palettes = read_block(reader, offset, "the TIM's palette block");
        if (!palettes) {
            return std::unexpected(palettes.error());
        }
        tim.palettes = *palettes;
        offset = find_pixel_block(reader, get_header_table().size(), offset);
    }
    return read_block(reader, offset, "the TIM's pixel block").transform([&](const TimBlock& pixels) {
        tim.pixels = pixels;
        return tim;
    });
}

Bytes write_tim(const Tim& tim) {
    Bytes file = get_header_table().write(
        {tim_magic, static_cast<std::uint32_t>(tim.depth) | (tim.palettes ? palette_flag : 0)});
    if (tim.palettes) {
        write_block(file, *tim.palettes);
    }
    write_block(file, tim.pixels);
    return file;
}

std::vector<layout::Field> get_tim_fields(ByteSpan bytes) {
    const Tim tim = get_or_throw(parse_tim(bytes));
    std::vector<layout::Field> fields = get_header_table().get_fields();
    const auto add_block = [&](const TimBlock& block, const std::string& name, std::string_view description) {
        const auto start = static_cast<std::size_t>(block.data.data() - bytes.data());
        std::ranges::move(get_block_table().get_fields_at(start - get_block_table().size(), name + '.'),
                          std::back_inserter(fields));
        layout::add_payload_field(fields, bytes, block.data, name, description);
    };
    if (tim.palettes) {
        add_block(*tim.palettes, "palettes", "15-bit colours with the STP bit on top");
    }
    add_block(tim.pixels, "pixels", "rows from the top; the low bits of a byte are the left pixel");
    return fields;
}

} // namespace ac3::psx
