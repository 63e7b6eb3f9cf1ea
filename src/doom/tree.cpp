#include "doom/game.hpp"

#include "core/text.hpp"
#include "doom/image_formats.hpp"
#include "doom/maps.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/png.hpp>

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace ac3::doom {
namespace {

using io::Kind;
using io::NodeInfo;
using io::NodePtr;

/// A lazily opened child. `open_node` sets every NodeInfo member except `path`.
struct Entry {
    std::string name;
    std::function<NodePtr(NodeInfo)> open_node;
};

class DirectoryNode : public io::Node {
public:
    /// For duplicate names, the last entry keeps the unsuffixed name, matching the engine's lookup order.
    DirectoryNode(std::string path, std::vector<Entry> entries)
        : Node({.path = std::move(path), .kind = Kind::directory}), entries_(std::move(entries)) {
        UniqueNameAllocator names;
        for (Entry& entry : entries_ | std::views::reverse) {
            entry.name = names.allocate_name(escape_file_name(entry.name));
        }
    }

    [[nodiscard]] std::size_t get_child_count() const override { return entries_.size(); }
    [[nodiscard]] std::string get_child_name(std::size_t index) const override {
        return entries_.at(index).name;
    }

    [[nodiscard]] NodePtr open_child(std::size_t index) const override {
        const NodeInfo info{.path = io::join_node_path(get_path(), get_child_name(index))};
        try {
            return entries_[index].open_node(info);
        } catch (const FormatError& error) {
            return io::make_corrupt_node(info, error.what());
        }
    }

private:
    std::vector<Entry> entries_;
};

/// A lump, or a flat or patch as a view of one.
class LumpNode : public GameNode {
public:
    LumpNode(NodeInfo info, GamePtr game, const Lump& lump)
        : GameNode(std::move(info), std::move(game)), lump_(lump) {}

    [[nodiscard]] SharedBytes get_bytes() const override { return get_game().get_wads().read_lump(lump_); }

private:
    const Lump& lump_;
};

class TextureNode : public GameNode {
public:
    using GameNode::GameNode;

    [[nodiscard]] SharedBytes get_bytes() const override {
        const TextureEntry& entry = get_texture_entry();
        return SharedBytes(to_bytes(
            get_game().get_texture_lumps()[entry.lump_index].lump.get_definition(entry.definition_index)));
    }
};

/// NodeInfo::size of a view is its pixel count, which is the amount charged to the WalkBudget.
void describe_view(NodeInfo& info, const format::Format& image_format, Size size) {
    info.kind = Kind::view;
    info.format = &image_format;
    info.size = size.get_area();
    info.image = {.image_count = 1,
                  .palette_count = 1,
                  .width = static_cast<int>(size.width),
                  .height = static_cast<int>(size.height),
                  .bits_per_pixel = 8};
}

Entry make_lump_entry(const GamePtr& game, const Lump& lump) {
    return {lump.name, [game, &lump](NodeInfo info) -> NodePtr {
                game->get_wads().check_lump_bounds(lump);
                info.kind = lump.size == 0 ? Kind::empty : Kind::leaf;
                info.extension = ".lmp";
                info.size = info.stored_size = lump.size;
                return std::make_shared<LumpNode>(std::move(info), game, lump);
            }};
}

Entry make_image_entry(const GamePtr& game, const Lump& lump, const format::Format& image_format) {
    return {lump.name, [game, &lump, &image_format](NodeInfo info) -> NodePtr {
                const SharedBytes head = game->get_wads().read_lump(lump, patch_prefix_size);
                const bool has_header = &image_format == &get_patch_format() || io::is_png(head);
                describe_view(info, image_format,
                              has_header ? parse_patch_size(head) : get_flat_size(lump.size));
                info.stored_size = lump.size;
                return std::make_shared<LumpNode>(std::move(info), game, lump);
            }};
}

Entry make_directory_entry(std::string name, std::function<std::vector<Entry>()> list_entries) {
    return {std::move(name), [list_entries = std::move(list_entries)](NodeInfo info) -> NodePtr {
                return std::make_shared<DirectoryNode>(std::move(info.path), list_entries());
            }};
}

/// All maps use the same lump names, so each map is a directory.
Entry make_map_entry(const GamePtr& game, const Lump& marker) {
    return make_directory_entry(marker.name, [game, &marker] {
        std::vector<Entry> entries;
        if (marker.size > 0) {
            entries.push_back(make_lump_entry(game, marker));
        }
        for (const Lump& part : game->get_wads().get_map_lumps(marker)) {
            entries.push_back(make_lump_entry(game, part));
        }
        return entries;
    });
}

const Lump* find_effective_lump(const WadSet& wads, const Lump& lump) {
    return lump.section == Section::flats ? wads.find_flat(lump.name) : wads.find_lump(lump.name);
}

std::vector<Entry> list_lumps(const GamePtr& game) {
    std::vector<Entry> entries;
    for (const Lump& lump : game->get_wads().get_lumps()) {
        if (lump.section != Section::map &&
            find_effective_lump(game->get_wads(), lump)->file_index == lump.file_index) {
            entries.push_back(lump.map_lump_count ? make_map_entry(game, lump) : make_lump_entry(game, lump));
        }
    }
    return entries;
}

std::vector<Entry> list_flats(const GamePtr& game) {
    std::vector<Entry> entries;
    for (const Lump& lump : game->get_wads().get_lumps()) {
        // The sky flat is never drawn, so some games ship an undersized placeholder.
        const bool is_stub =
            lump.name == get_sky_flat_name(game->get_engine()) && lump.size < Size{64, 64}.get_area();
        if (lump.section == Section::flats && find_effective_lump(game->get_wads(), lump) == &lump &&
            !is_stub) {
            entries.push_back(make_image_entry(game, lump, get_flat_format()));
        }
    }
    return entries;
}

/// Includes lumps listed in PNAMES (as engines do) and lumps between patch markers (as editors do).
std::vector<Entry> list_patches(const GamePtr& game) {
    std::unordered_set<std::string_view> names(game->get_patch_names().begin(),
                                               game->get_patch_names().end());
    std::vector<Entry> entries;
    for (const Lump& lump : game->get_wads().get_lumps()) {
        if (lump.section == Section::patches) {
            names.insert(lump.name);
        }
        if (lump.size > 0 && names.contains(lump.name) && game->get_wads().find_lump(lump.name) == &lump) {
            entries.push_back(make_image_entry(game, lump, get_patch_format()));
        }
    }
    return entries;
}

std::vector<Entry> list_textures(const GamePtr& game) {
    std::vector<Entry> entries;
    for (const TextureEntry& entry : game->get_textures()) {
        entries.push_back({entry.name, [game, &entry](NodeInfo info) -> NodePtr {
                               const Texture texture = game->parse_texture(entry);
                               for (const TexturePart& part : texture.parts) {
                                   game->get_wads().check_lump_bounds(game->get_patch_lump(part));
                               }
                               describe_view(info, get_texture_format(), texture.size);
                               return std::make_shared<TextureNode>(std::move(info), game, &entry);
                           }});
    }
    return entries;
}

} // namespace

NodePtr open_tree(const GamePtr& game) {
    std::vector directories{make_directory_entry("lumps", [game] { return list_lumps(game); })};
    if (game->has_palette()) {
        directories.push_back(make_directory_entry("flats", [game] { return list_flats(game); }));
        directories.push_back(make_directory_entry("patches", [game] { return list_patches(game); }));
        directories.push_back(make_directory_entry("textures", [game] { return list_textures(game); }));
    }
    return std::make_shared<DirectoryNode>("", std::move(directories));
}

} // namespace ac3::doom
