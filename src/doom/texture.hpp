#pragma once

#include "doom/image.hpp"
#include "doom/wad.hpp"

/// Wall textures, which TEXTURE1 and TEXTURE2 compose from the patches that PNAMES lists.
namespace ac3::doom {

inline constexpr std::array<std::string_view, 2> texture_lump_names{"TEXTURE1", "TEXTURE2"};
inline constexpr std::size_t max_texture_count = 100'000;

struct TexturePart {
    int x = 0;
    int y = 0;
    /// An index into PNAMES.
    std::size_t patch_index = 0;
};

struct Texture {
    std::string name;
    Size size;
    std::vector<TexturePart> parts;
};

/// Strife's layout omits three unused fields.
enum class TextureLayout { doom, strife };

/// A TEXTURE1 or TEXTURE2 lump. Definitions are parsed on demand, so a corrupt one does not affect the
/// others.
class TextureLump {
public:
    /// Throws FormatError if the offset table is truncated.
    explicit TextureLump(SharedBytes bytes);

    [[nodiscard]] TextureLayout get_layout() const { return layout_; }
    [[nodiscard]] std::size_t get_texture_count() const { return texture_count_; }
    /// These three throw FormatError.
    [[nodiscard]] std::string read_texture_name(std::size_t index) const;
    [[nodiscard]] ByteSpan get_definition(std::size_t index) const;
    [[nodiscard]] Texture parse_texture(std::size_t index) const;

private:
    [[nodiscard]] std::uint64_t get_definition_offset(std::size_t index) const;
    [[nodiscard]] TextureLayout detect_layout() const;

    SharedBytes bytes_;
    std::size_t texture_count_;
    TextureLayout layout_;
};

[[nodiscard]] Bytes write_definition(const Texture& texture, TextureLayout layout);
[[nodiscard]] Bytes write_texture_lump(std::span<const Bytes> definitions);

[[nodiscard]] std::vector<std::string> parse_patch_names(ByteSpan pnames);
[[nodiscard]] Bytes write_patch_names(std::span<const std::string> names);

} // namespace ac3::doom
