#include "doom/wad.hpp"

#include "core/reader.hpp"
#include "core/text.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <array>

namespace ac3::doom {
namespace {

// The header is a magic, the number of lumps and the directory's offset; an entry is an offset, a size and a
// name.
constexpr std::size_t header_size = 12;
constexpr std::size_t entry_size = 16;

/// BEHAVIOR, SCRIPTS and DIALOGUE also occur outside maps, so they cannot be the first lump of a map.
bool is_map_lump(std::string_view name, bool is_first) {
    if (is_first && (name == "BEHAVIOR" || name == "SCRIPTS" || name == "DIALOGUE")) {
        return false;
    }
    constexpr std::array<std::string_view, 17> names{
        "THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS",   "SSECTORS", "NODES",    "SECTORS", "REJECT",
        "BLOCKMAP", "BEHAVIOR", "SCRIPTS",  "TEXTMAP",  "ZNODES", "ENDMAP",   "DIALOGUE", "LIGHTMAP"};
    return std::ranges::contains(names, name);
}

void mark_sections(std::span<Lump> lumps) {
    Section current_section = Section::none;
    Lump* map = nullptr;
    for (Lump& lump : lumps) {
        const std::string& name = lump.name;
        if (map != nullptr && is_map_lump(name, !map->map_lump_count)) {
            lump.section = Section::map;
            map->map_lump_count = map->map_lump_count.value_or(0) + 1;
            continue;
        }
        if (name == "F_START" || name == "FF_START") {
            current_section = Section::flats;
        } else if (name == "P_START" || name == "PP_START") {
            current_section = Section::patches;
        } else if (name == "TX_START") {
            current_section = Section::textures;
        } else if (name == "F_END" || name == "FF_END" || name == "P_END" || name == "PP_END" ||
                   name == "TX_END") {
            current_section = Section::none;
        } else if (lump.size > 0) {
            lump.section = current_section;
        }
        map = lump.section == Section::none && current_section == Section::none ? &lump : nullptr;
    }
}

} // namespace

bool is_wad(ByteSpan head) {
    return as_text(head).starts_with("IWAD") || as_text(head).starts_with("PWAD");
}

std::string read_name(ByteSpan bytes) {
    const std::string_view text = as_text(bytes).substr(0, name_size);
    return to_upper(text.substr(0, text.find('\0')));
}

void append_name(Bytes& out, std::string_view name) {
    const std::size_t end = out.size() + name_size;
    append_bytes(out, as_bytes(name));
    out.resize(end);
}

WadSet::WadSet(std::vector<WadFile> files) : files_(std::move(files)) {
    for (std::size_t file = 0; file < files_.size(); ++file) {
        add_error_context(files_[file].name, [&] { read_directory(file); });
    }
    for (std::size_t i = 0; i < lumps_.size(); ++i) {
        if (lumps_[i].section != Section::map) {
            (lumps_[i].section == Section::flats ? flat_index_by_name_
                                                 : lump_index_by_name_)[lumps_[i].name] = i;
        }
        if (lumps_[i].section == Section::textures) {
            texture_index_by_name_[lumps_[i].name] = i;
        }
    }
}

void WadSet::read_directory(std::size_t file_index) {
    const io::RandomAccess& content = *files_[file_index].content;
    const SharedBytes header = content.read_prefix(header_size);
    if (!is_wad(header)) {
        throw FormatError("not a WAD: it starts with neither IWAD nor PWAD");
    }
    const auto declared_count = Reader(header).read<std::uint32_t>(4, "the WAD's header");
    const auto offset = Reader(header).read<std::uint32_t>(8, "the WAD's header");
    const std::uint64_t available_bytes = content.size() - std::min<std::uint64_t>(offset, content.size());
    const std::uint64_t count = std::min<std::uint64_t>(declared_count, available_bytes / entry_size);
    if (count == 0 && declared_count > 0) {
        throw FormatError(
            "the WAD directory at offset {} is missing: the file size is {}; get a complete copy", offset,
            content.size());
    }
    if (count < declared_count) {
        diagnostics_.push_back(
            {"", fmt::format("{} is truncated: its directory has {} of {} lumps; get a complete copy",
                             files_[file_index].name, count, declared_count)});
    }
    if (lumps_.size() + count > max_lump_count) {
        throw LimitError("total lump count exceeds the limit of {}", max_lump_count);
    }
    const SharedBytes directory = count == 0 ? SharedBytes() : content.read(offset, count * entry_size);
    for (const std::uint8_t* entry = directory.data(); entry != directory.data() + directory.size();
         entry += entry_size) {
        lumps_.push_back({.name = read_name({entry + 8, name_size}),
                          .file_index = file_index,
                          .offset = load_le<std::uint32_t>(entry),
                          .size = load_le<std::uint32_t>(entry + 4)});
    }
    mark_sections(std::span(lumps_).last(count));
}

const Lump* WadSet::find_indexed_lump(const LumpIndexByName& index_by_name, const std::string& name) const {
    const auto found = index_by_name.find(name);
    return found == index_by_name.end() ? nullptr : &lumps_[found->second];
}

const Lump* WadSet::find_lump(const std::string& name) const {
    return find_indexed_lump(lump_index_by_name_, name);
}

const Lump* WadSet::find_flat(const std::string& name) const {
    return find_indexed_lump(flat_index_by_name_, name);
}

const Lump* WadSet::find_texture_lump(const std::string& name) const {
    return find_indexed_lump(texture_index_by_name_, name);
}

std::span<const Lump> WadSet::get_map_lumps(const Lump& marker) const {
    return std::span(lumps_).subspan(&marker - lumps_.data() + 1, marker.map_lump_count.value_or(0));
}

void WadSet::check_lump_bounds(const Lump& lump) const {
    const WadFile& file = files_[lump.file_index];
    // The offset of a zero-length marker lump is arbitrary.
    if (lump.size > 0 && std::uint64_t{lump.offset} + lump.size > file.content->size()) {
        throw FormatError("lump of {} bytes at offset {} extends past the end of {} ({} bytes)", lump.size,
                          lump.offset, file.name, file.content->size());
    }
}

SharedBytes WadSet::read_lump(const Lump& lump, std::size_t max_size) const {
    check_lump_bounds(lump);
    if (lump.size > io::max_whole_file_size) {
        throw LimitError("size of lump {} exceeds the limit of {}", replace_control_characters(lump.name),
                         format_byte_size(io::max_whole_file_size));
    }
    return lump.size == 0 ? SharedBytes()
                          : files_[lump.file_index].content->read(lump.offset,
                                                                  std::min<std::size_t>(lump.size, max_size));
}

Bytes write_wad(WadKind kind, std::span<const OutputLump> lumps) {
    Bytes file(header_size);
    Bytes directory;
    for (const auto& [name, bytes] : lumps) {
        append_le(directory, static_cast<std::uint32_t>(file.size()));
        append_le(directory, static_cast<std::uint32_t>(bytes.size()));
        append_name(directory, name);
        append_bytes(file, bytes);
        pad_to_multiple(file, 4);
    }
    std::ranges::copy(std::string_view(kind == WadKind::iwad ? "IWAD" : "PWAD"), file.begin());
    store_le(&file[4], static_cast<std::uint32_t>(lumps.size()));
    store_le(&file[8], static_cast<std::uint32_t>(file.size()));
    append_bytes(file, directory);
    return file;
}

} // namespace ac3::doom
