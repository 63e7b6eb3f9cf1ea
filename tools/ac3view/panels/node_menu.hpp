#pragma once

#include "model/session.hpp"

namespace ac3::view {

/// Draws the items of a node's context menu.
void draw_node_menu(Session& session, const std::string& path, Page default_page);
/// The properties that `ac3tool ls -l` prints: kind, sizes, sector, compression and VRAM position.
[[nodiscard]] std::array<io::Property, 6> get_node_properties(const io::NodeInfo& info);

} // namespace ac3::view
