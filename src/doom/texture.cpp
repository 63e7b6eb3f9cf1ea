#include "doom/texture.hpp"

#include "core/reader.hpp"
#include <ac3/core/error.hpp>

namespace ac3::doom {
namespace {

// A definition is a name, four unused bytes, s16 width and height, in Doom four more unused bytes, and a
// u16 count of parts. A part is s16 x and y and a u16 patch, and in Doom four unused bytes.
constexpr std::size_t width_offset = 12;

struct DefinitionSizes {
    std::size_t header_size;
    std::size_t part_size;
};

DefinitionSizes get_definition_sizes(TextureLayout layout) {
    return layout == TextureLayout::doom ? DefinitionSizes{22, 10} : DefinitionSizes{18, 6};
}

std::size_t read_definition_size(const Reader& reader, std::uint64_t offset, TextureLayout layout) {
    const DefinitionSizes sizes = get_definition_sizes(layout);
    return sizes.header_size + sizes.part_size * reader.read<std::uint16_t>(offset + sizes.header_size - 2,
                                                                            "the texture's header");
}

/// Reads the leading u32 count and checks that `lump` contains that many entries of `entry_size` bytes.
std::size_t read_entry_count(ByteSpan lump, std::size_t entry_size, std::string_view description) {
    const Reader reader(lump);
    const std::size_t count =
        reader
            .get_slice(4, std::uint64_t{reader.read<std::uint32_t>(0, description)} * entry_size, description)
            .size() /
        entry_size;
    if (count > max_texture_count) {
        throw LimitError("{} exceeds the limit of {} entries", description, max_texture_count);
    }
    return count;
}

} // namespace

TextureLump::TextureLump(SharedBytes bytes)
    : bytes_(std::move(bytes)), texture_count_(read_entry_count(bytes_, 4, "the texture offset table")),
      layout_(detect_layout()) {}

std::uint64_t TextureLump::get_definition_offset(std::size_t index) const {
    return load_le<std::uint32_t>(bytes_.data() + 4 + 4 * index);
}

/// The lump has no layout flag, and early Strife versions use Doom's layout. Selects the layout under which
/// more definitions end exactly at the next definition's offset.
TextureLayout TextureLump::detect_layout() const {
    const Reader reader(bytes_);
    const auto count_contiguous_definitions = [&](TextureLayout layout) {
        std::size_t contiguous_count = 0;
        for (std::size_t i = 0; i < texture_count_; ++i) {
            const std::uint64_t next_offset =
                i + 1 < texture_count_ ? get_definition_offset(i + 1) : reader.size();
            if (reader.has_range(get_definition_offset(i), get_definition_sizes(layout).header_size) &&
                get_definition_offset(i) + read_definition_size(reader, get_definition_offset(i), layout) ==
                    next_offset) {
                ++contiguous_count;
            }
        }
        return contiguous_count;
    };
    return count_contiguous_definitions(TextureLayout::strife) >
                   count_contiguous_definitions(TextureLayout::doom)
               ? TextureLayout::strife
               : TextureLayout::doom;
}

std::string TextureLump::read_texture_name(std::size_t index) const {
    return read_name(Reader(bytes_).get_slice(get_definition_offset(index), name_size, "a texture's name"));
}

ByteSpan TextureLump::get_definition(std::size_t index) const {
    const Reader reader(bytes_);
    return reader.get_slice(get_definition_offset(index),
                            read_definition_size(reader, get_definition_offset(index), layout_),
                            "the texture's list of patches");
}

Texture TextureLump::parse_texture(std::size_t index) const {
    const ByteSpan bytes = get_definition(index);
    const auto read_int16 = [&](std::size_t field_offset) {
        return load_le<std::int16_t>(&bytes[field_offset]);
    };
    Texture texture{read_name(bytes), {read_int16(width_offset), read_int16(width_offset + 2)}};
    check_size(texture.size);
    const DefinitionSizes sizes = get_definition_sizes(layout_);
    for (std::size_t field_offset = sizes.header_size; field_offset < bytes.size();
         field_offset += sizes.part_size) {
        texture.parts.push_back({read_int16(field_offset), read_int16(field_offset + 2),
                                 load_le<std::uint16_t>(&bytes[field_offset + 4])});
    }
    return texture;
}

Bytes write_definition(const Texture& texture, TextureLayout layout) {
    const DefinitionSizes sizes = get_definition_sizes(layout);
    Bytes bytes;
    append_name(bytes, texture.name);
    bytes.resize(sizes.header_size + sizes.part_size * texture.parts.size());
    const auto store_uint16 = [&](std::size_t field_offset, auto number) {
        store_le(&bytes[field_offset], static_cast<std::uint16_t>(number));
    };
    store_uint16(width_offset, texture.size.width);
    store_uint16(width_offset + 2, texture.size.height);
    store_uint16(sizes.header_size - 2, texture.parts.size());
    std::size_t field_offset = sizes.header_size;
    for (const TexturePart& part : texture.parts) {
        store_uint16(field_offset, part.x);
        store_uint16(field_offset + 2, part.y);
        store_uint16(field_offset + 4, part.patch_index);
        field_offset += sizes.part_size;
    }
    return bytes;
}

Bytes write_texture_lump(std::span<const Bytes> definitions) {
    Bytes lump(4 + 4 * definitions.size());
    store_le(lump.data(), static_cast<std::uint32_t>(definitions.size()));
    for (std::size_t i = 0; i < definitions.size(); ++i) {
        store_le(&lump[4 + 4 * i], static_cast<std::uint32_t>(lump.size()));
        append_bytes(lump, definitions[i]);
    }
    return lump;
}

std::vector<std::string> parse_patch_names(ByteSpan pnames) {
    std::vector<std::string> names(read_entry_count(pnames, name_size, "the list of patches"));
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = read_name(pnames.subspan(4 + name_size * i));
    }
    return names;
}

Bytes write_patch_names(std::span<const std::string> names) {
    Bytes lump;
    append_le(lump, static_cast<std::uint32_t>(names.size()));
    for (const std::string& name : names) {
        append_name(lump, name);
    }
    return lump;
}

} // namespace ac3::doom
