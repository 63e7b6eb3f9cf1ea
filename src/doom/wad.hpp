#pragma once

#include <ac3/io/input_file.hpp>
#include <ac3/io/node.hpp>

#include <unordered_map>

/// WADs, the archives of Doom, Heretic, Hexen and Strife. docs/doom.md has the layouts.
namespace ac3::doom {

inline constexpr std::size_t name_size = 8;
inline constexpr std::size_t max_lump_count = 1'000'000;

/// The marker-delimited namespace that contains a lump.
enum class Section { none, flats, patches, textures, map };

struct Lump {
    /// Upper case. May contain arbitrary bytes, so it is not safe as a file name.
    std::string name;
    Section section = Section::none;
    /// Index into the WadSet's files; 0 is the first WAD.
    std::size_t file_index = 0;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    /// Set for a map marker: the number of following lumps that belong to the map.
    std::optional<std::size_t> map_lump_count;
};

struct WadFile {
    /// Used in error messages.
    std::string name;
    io::RandomAccessPtr content;
};

[[nodiscard]] bool is_wad(ByteSpan head);
/// Reads at most `name_size` bytes, stopping at a NUL, and converts them to upper case.
[[nodiscard]] std::string read_name(ByteSpan bytes);
void append_name(Bytes& out, std::string_view name);

/// The lumps of an IWAD and its PWADs, in the engine's load order.
class WadSet {
public:
    /// Throws FormatError if a file is not a WAD or has none of its declared directory entries.
    explicit WadSet(std::vector<WadFile> files);

    [[nodiscard]] const std::vector<Lump>& get_lumps() const { return lumps_; }
    /// Returns the last lump called `name`, excluding flats and map lumps, or null.
    [[nodiscard]] const Lump* find_lump(const std::string& name) const;
    /// Returns the last flat called `name`, or null.
    [[nodiscard]] const Lump* find_flat(const std::string& name) const;
    /// Returns the last lump called `name` between TX_START and TX_END, or null.
    [[nodiscard]] const Lump* find_texture_lump(const std::string& name) const;
    /// The lumps that follow a map's marker.
    [[nodiscard]] std::span<const Lump> get_map_lumps(const Lump& marker) const;

    /// Throws FormatError if the byte range of `lump` extends past the end of its file.
    void check_lump_bounds(const Lump& lump) const;
    [[nodiscard]] SharedBytes read_lump(const Lump& lump,
                                        std::size_t max_size = io::max_whole_file_size) const;

    /// One diagnostic per truncated WAD directory.
    [[nodiscard]] const std::vector<io::Diagnostic>& get_diagnostics() const { return diagnostics_; }

private:
    using LumpIndexByName = std::unordered_map<std::string, std::size_t>;

    void read_directory(std::size_t file_index);
    [[nodiscard]] const Lump* find_indexed_lump(const LumpIndexByName& index_by_name,
                                                const std::string& name) const;

    std::vector<WadFile> files_;
    std::vector<Lump> lumps_;
    LumpIndexByName lump_index_by_name_;
    LumpIndexByName flat_index_by_name_;
    LumpIndexByName texture_index_by_name_;
    std::vector<io::Diagnostic> diagnostics_;
};

struct OutputLump {
    std::string name;
    Bytes bytes;
};

enum class WadKind { iwad, pwad };

[[nodiscard]] Bytes write_wad(WadKind kind, std::span<const OutputLump> lumps);

} // namespace ac3::doom
