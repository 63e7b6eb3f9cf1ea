#pragma once

#include "gl/renderer.hpp"
#include "model/session.hpp"

namespace ac3::view {

struct PanelContext {
    Session& session;
    Document& document;
    gl::Renderer& renderer;
};

/// The content of one pane. Has the same lifetime as its document.
class Panel : protected PanelContext {
public:
    explicit Panel(const PanelContext& context) : PanelContext(context) {}
    Panel(const Panel&) = delete;
    virtual ~Panel() = default;

    /// Fills the current region.
    virtual void draw() = 0;
    /// Draws the right pane. Called only for pages.
    virtual void draw_details() {}
};

using PanelPtr = std::unique_ptr<Panel>;

[[nodiscard]] PanelPtr make_gallery(const PanelContext& context);
[[nodiscard]] PanelPtr make_narrow_tree(const PanelContext& context);
[[nodiscard]] PanelPtr make_search(const PanelContext& context);

[[nodiscard]] PanelPtr make_sky_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_files_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_textures_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_vram_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_hex_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_across_missions_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_side_by_side_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_map_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_model_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_script_page(const PanelContext& context);
[[nodiscard]] PanelPtr make_sound_page(const PanelContext& context);

[[nodiscard]] PanelPtr make_sky_field_editor(const PanelContext& context);
/// Edits the fields of the selected node, by the user's layout or else the built-in one.
[[nodiscard]] PanelPtr make_node_field_editor(const PanelContext& context);
[[nodiscard]] PanelPtr make_camera_panel(const PanelContext& context);
[[nodiscard]] PanelPtr make_clouds_panel(const PanelContext& context);

} // namespace ac3::view
