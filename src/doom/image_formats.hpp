#pragma once

#include "doom/game.hpp"
#include <ac3/format/format.hpp>

namespace ac3::doom {

/// A node of a WAD's tree. The image formats take their palette and patches from its Game.
class GameNode : public io::Node {
public:
    /// `texture_entry` is null unless the node is a composite texture.
    GameNode(io::NodeInfo info, GamePtr game, const TextureEntry* texture_entry = nullptr)
        : Node(std::move(info)), game_(std::move(game)), texture_entry_(texture_entry) {}

    [[nodiscard]] const Game& get_game() const { return *game_; }
    [[nodiscard]] const TextureEntry& get_texture_entry() const { return *texture_entry_; }

private:
    GamePtr game_;
    const TextureEntry* texture_entry_;
};

/// These formats decode only a GameNode.
[[nodiscard]] const format::Format& get_flat_format();
[[nodiscard]] const format::Format& get_patch_format();
[[nodiscard]] const format::Format& get_texture_format();

} // namespace ac3::doom
