#include "mod/vram_limits.hpp"

#include <ac3/psx/vram.hpp>

#include <algorithm>

namespace ac3::mod {
namespace {

struct VramBlock {
    std::string_view name;
    io::Rect rect;
    /// Of the node.
    std::string path;
};

/// Returns the non-empty blocks if `bytes` is a TIM.
std::vector<VramBlock> get_vram_blocks(ByteSpan bytes, const std::string& path = {}) {
    std::vector<VramBlock> blocks;
    if (!psx::has_tim_magic(bytes)) {
        return blocks;
    }
    const psx::Tim tim = psx::parse_tim(bytes).value_or(psx::Tim());
    if (!tim.pixels.data.empty()) {
        blocks.push_back({"pixel", tim.pixels.rect, path});
    }
    if (tim.palettes && !tim.palettes->data.empty()) {
        blocks.push_back({"palette", tim.palettes->rect, path});
    }
    return blocks;
}

/// Skips the subtrees whose stored bytes equal those of `other`, which may be null.
void collect_vram_blocks(const io::Node& node, const io::Node* other, const std::string& path,
                         std::vector<VramBlock>& blocks) {
    const bool is_comparable = other != nullptr && other->get_kind() != io::Kind::corrupt;
    if (node.get_kind() == io::Kind::corrupt ||
        (is_comparable && are_bytes_equal(node.get_stored_bytes(), other->get_stored_bytes()))) {
        return;
    }
    if (node.get_info().image.upload_rect) {
        blocks.append_range(get_vram_blocks(node.get_bytes(), path));
    }
    for (std::size_t slot = 0; slot < node.get_child_count(); ++slot) {
        const io::NodePtr other_child =
            is_comparable && slot < other->get_child_count() ? other->open_child(slot) : nullptr;
        collect_vram_blocks(*node.open_child(slot), other_child.get(),
                            io::join_node_path(path, io::format_slot_name(slot)), blocks);
    }
}

std::vector<VramBlock> list_vram_blocks(const io::Node& node, const io::Node* other, std::string_view path) {
    std::vector<VramBlock> blocks;
    collect_vram_blocks(node, other, std::string(path), blocks);
    return blocks;
}

bool are_overlapping(io::Rect a, io::Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

void remove_known_blocks(std::vector<VramBlock>& blocks, std::span<const VramBlock> known_blocks) {
    std::erase_if(blocks, [&](const VramBlock& block) {
        return std::ranges::contains(known_blocks, block.rect, &VramBlock::rect);
    });
}

} // namespace

void check_vram_position(ByteSpan original, ByteSpan changed) {
    for (const VramBlock& old_block : get_vram_blocks(original)) {
        for (const VramBlock& block : get_vram_blocks(changed)) {
            if (block.name == old_block.name &&
                (block.rect.x != old_block.rect.x || block.rect.y != old_block.rect.y)) {
                throw FormatError("the {} block is at {}, {} in VRAM, but the game reads it at {}, {}; give "
                                  "the TIM the original's position, or move it with option 'ignore_limits'",
                                  block.name, block.rect.x, block.rect.y, old_block.rect.x, old_block.rect.y);
            }
        }
    }
}

void check_vram_bounds(ByteSpan original, ByteSpan changed) {
    std::vector<VramBlock> blocks = get_vram_blocks(changed);
    remove_known_blocks(blocks, get_vram_blocks(original));
    for (const VramBlock& block : blocks) {
        if (block.rect.x + block.rect.width > psx::Vram::width ||
            block.rect.y + block.rect.height > psx::Vram::height) {
            throw FormatError("the {} block {} extends past VRAM, which is {} x {} halfwords; move or shrink "
                              "it, or let it wrap around with option 'ignore_limits'",
                              block.name, block.rect.to_string(), psx::Vram::width, psx::Vram::height);
        }
    }
}

std::vector<io::Diagnostic> find_vram_overlaps(std::string_view path, const io::Node& original,
                                               const io::Node& changed,
                                               const std::function<io::NodePtr()>& open_shared_record) {
    // Most edits keep every rectangle, which the subtrees that differ are enough to show.
    std::vector<VramBlock> new_blocks = list_vram_blocks(changed, &original, path);
    remove_known_blocks(new_blocks, list_vram_blocks(original, &changed, path));
    if (new_blocks.empty()) {
        return {};
    }
    const std::vector<VramBlock> old_blocks = list_vram_blocks(original, nullptr, path);
    std::vector<VramBlock> neighbours = list_vram_blocks(changed, nullptr, path);
    if (const io::NodePtr shared_record = open_shared_record()) {
        neighbours.append_range(list_vram_blocks(*shared_record, nullptr, io::format_slot_name(0)));
    }
    std::vector<io::Diagnostic> errors;
    for (const VramBlock& block : new_blocks) {
        const auto is_new_overlap = [&](const VramBlock& neighbour) {
            // TIMs share a palette by uploading it to the same rectangle.
            const bool is_shared_palette = block.name == "palette" && block.rect == neighbour.rect;
            return neighbour.path != block.path && !is_shared_palette &&
                   are_overlapping(block.rect, neighbour.rect) &&
                   std::ranges::none_of(old_blocks, [&](const VramBlock& old_block) {
                       return old_block.path == block.path && old_block.name == block.name &&
                              are_overlapping(old_block.rect, neighbour.rect);
                   });
        };
        if (const auto neighbour = std::ranges::find_if(neighbours, is_new_overlap);
            neighbour != neighbours.end()) {
            errors.push_back(
                {block.path, fmt::format("the {} block {} of {} would overlap the {} block {} of {} in VRAM; "
                                         "move or shrink it, or accept that with option 'ignore_limits'",
                                         block.name, block.rect.to_string(), block.path, neighbour->name,
                                         neighbour->rect.to_string(), neighbour->path)});
        }
    }
    return errors;
}

} // namespace ac3::mod
