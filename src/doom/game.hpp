#pragma once

#include "doom/texture.hpp"

namespace ac3::doom {

enum class Engine { doom, heretic, hexen, strife };

[[nodiscard]] std::string_view get_engine_name(Engine engine);

/// The location of a texture definition.
struct TextureEntry {
    std::string name;
    /// `lump_index` indexes Game::get_texture_lumps(); `definition_index` indexes that lump's definitions.
    std::size_t lump_index = 0;
    std::size_t definition_index = 0;
};

struct NamedTextureLump {
    std::string name;
    TextureLump lump;
};

/// An IWAD and its PWADs, merged by the engine's override rules. Thread-safe.
class Game {
public:
    explicit Game(std::vector<WadFile> files);

    [[nodiscard]] const WadSet& get_wads() const { return wads_; }
    /// Detected from the lumps of the first file.
    [[nodiscard]] Engine get_engine() const { return engine_; }

    /// False for most PWADs without their IWAD.
    [[nodiscard]] bool has_palette() const { return !palette_.empty(); }
    /// Throws FormatError unless has_palette().
    [[nodiscard]] const Palette& get_palette() const;

    [[nodiscard]] const std::vector<std::string>& get_patch_names() const { return patch_names_; }
    [[nodiscard]] const std::vector<NamedTextureLump>& get_texture_lumps() const { return texture_lumps_; }
    /// For duplicate names, only the first definition, which is the one that engines use.
    [[nodiscard]] const std::vector<TextureEntry>& get_textures() const { return textures_; }
    /// `name` must be upper case. Returns null if no texture has that name.
    [[nodiscard]] const TextureEntry* find_texture(const std::string& name) const;

    /// These throw FormatError for a corrupt definition or a missing or corrupt patch.
    [[nodiscard]] Texture parse_texture(const TextureEntry& entry) const;
    [[nodiscard]] const Lump& get_patch_lump(const TexturePart& part) const;
    [[nodiscard]] Size read_patch_size(const Lump& patch) const;
    [[nodiscard]] Texels compose_texture(const Texture& texture) const;

    /// Errors in the WAD directories, PLAYPAL, PNAMES, TEXTURE1 and TEXTURE2.
    [[nodiscard]] const std::vector<io::Diagnostic>& get_diagnostics() const { return diagnostics_; }

private:
    void load_optional_lump(const std::string& name, const std::function<void(const SharedBytes&)>& callback);
    void add_textures(const std::string& lump_name, const SharedBytes& bytes);
    [[nodiscard]] Engine detect_engine() const;
    [[nodiscard]] bool has_tall_sky() const;

    WadSet wads_;
    Engine engine_ = Engine::doom;
    Palette palette_;
    std::vector<std::string> patch_names_;
    std::vector<NamedTextureLump> texture_lumps_;
    std::vector<TextureEntry> textures_;
    std::unordered_map<std::string, std::size_t> texture_index_by_name_;
    std::vector<io::Diagnostic> diagnostics_;
};

using GamePtr = std::shared_ptr<const Game>;

/// `paths[0]` is the IWAD. Error messages include the file path.
[[nodiscard]] GamePtr open_game(std::span<const std::filesystem::path> paths);

/// The root has the directories `lumps`, `flats`, `patches` and `textures`; only `lumps` without a palette.
[[nodiscard]] io::NodePtr open_tree(const GamePtr& game);

} // namespace ac3::doom
