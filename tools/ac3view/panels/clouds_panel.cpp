#include "panels/panel.hpp"

#include "panels/image_cards.hpp"

namespace ac3::view {
namespace {

class CloudsPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const jobs::LiveSky& sky = *document.get_sky();
        const std::vector<std::string> paths = sky.get_texture_paths();
        if (paths.empty()) {
            ui::draw_placeholder("This sky has no cloud textures.");
            return;
        }
        ui::draw_paragraph("The mission's own cloud and sun textures. Click one to enlarge it.");
        if (const std::string* path = cards_.draw(paths, sky.get_entry().path, 128)) {
            session.reveal_node(*path, Page::textures);
        }
    }

private:
    ImageCards cards_{session, document};
};

} // namespace

PanelPtr make_clouds_panel(const PanelContext& context) {
    return std::make_unique<CloudsPanel>(context);
}

} // namespace ac3::view
