#pragma once

#include "panels/panel.hpp"

#include <array>

namespace ac3::view {

/// One page of the centre pane. Its tab, its menu item and its shortcut derive from this.
struct PageDescriptor {
    Page page;
    const char* name;
    const char* description;
    PanelPtr (*make_panel)(const PanelContext&);
    bool has_details_pane = true;
    /// The steering keys and the View menu's unmodified keys apply.
    bool controls_camera = false;
    /// The sky is visible, so its clock runs.
    bool shows_sky = false;
    /// Pressed with Ctrl. Defaults to the page's one-based index.
    SDL_Keycode key = SDLK_1 + std::to_underlying(page);
};

inline constexpr std::array page_descriptors{
    PageDescriptor{.page = Page::sky,
                   .name = "Sky",
                   .description = "Fly over the mission, and edit its sky",
                   .make_panel = make_sky_page,
                   .controls_camera = true,
                   .shows_sky = true},
    PageDescriptor{Page::files, "Files", "The whole tree", make_files_page},
    PageDescriptor{Page::textures, "Textures", "The images in any directory", make_textures_page},
    PageDescriptor{Page::vram, "VRAM", "Which TIM fills each area of the mission's video memory",
                   make_vram_page},
    PageDescriptor{.page = Page::hex,
                   .name = "Hex",
                   .description = "The bytes of any node, coloured by their fields",
                   .make_panel = make_hex_page,
                   .shows_sky = true},
    PageDescriptor{Page::across_missions, "Across missions",
                   "Which bytes vary between missions, and what they correlate with",
                   make_across_missions_page},
    PageDescriptor{.page = Page::side_by_side,
                   .name = "Side by side",
                   .description = "Two missions, with their differences marked",
                   .make_panel = make_side_by_side_page,
                   .has_details_pane = false,
                   .controls_camera = true,
                   .shows_sky = true},
    PageDescriptor{.page = Page::map,
                   .name = "Map",
                   .description = "The mission from above, with its units and routes",
                   .make_panel = make_map_page,
                   .controls_camera = true,
                   .shows_sky = true},
    PageDescriptor{Page::model, "Model", "One terrain tile, object, unit or player aircraft",
                   make_model_page},
    PageDescriptor{.page = Page::script,
                   .name = "Script",
                   .description = "The mission's units, routes and event programs as text",
                   .make_panel = make_script_page,
                   .key = SDLK_0},
    PageDescriptor{.page = Page::sounds,
                   .name = "Sounds",
                   .description = "See and play the sounds of a sound bank",
                   .make_panel = make_sound_page,
                   .key = SDLK_u},
};

[[nodiscard]] constexpr const PageDescriptor& get_page_descriptor(Page page) {
    return page_descriptors.at(std::to_underlying(page));
}

static_assert(std::ranges::all_of(page_descriptors,
                                  [](const PageDescriptor& descriptor) {
                                      return &get_page_descriptor(descriptor.page) == &descriptor;
                                  }),
              "page_descriptors must be in the order of Page");

} // namespace ac3::view
