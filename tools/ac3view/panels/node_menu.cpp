#include "panels/node_menu.hpp"

#include "actions/actions.hpp"
#include "ui/controls.hpp"

namespace ac3::view {

void draw_node_menu(Session& session, const std::string& path, Page default_page) {
    if (default_page == Page::textures && ImGui::MenuItem("Show in Textures")) {
        session.reveal_node(path, default_page);
    }
    if (ImGui::MenuItem("Show in Hex")) {
        session.reveal_bytes(path, {});
    }
    if (ImGui::MenuItem("Copy path")) {
        copy_text(session, path);
    }
    if (ImGui::MenuItem("Extract…")) {
        extract_node(session, path);
    }
}

std::array<io::Property, 6> get_node_properties(const io::NodeInfo& info) {
    std::string compression;
    for (const io::CompressionLayer& layer : info.compression_layers) {
        compression += fmt::format("{}v{}, {} bits", compression.empty() ? "" : " + ", layer.version,
                                   layer.distance_bits);
    }
    const io::Rect rect = info.image.upload_rect.value_or(io::Rect());
    return {{{"Kind", std::string(format::get_kind_name(info))},
             {"Size", std::to_string(info.size)},
             {"Stored", std::to_string(info.stored_size)},
             {"Sector", info.sector ? std::to_string(*info.sector) : ""},
             {"ULZ", compression},
             {"VRAM", info.image.upload_rect
                          ? fmt::format("{}×{} at {}, {}", rect.width, rect.height, rect.x, rect.y)
                          : ""}}};
}

} // namespace ac3::view
