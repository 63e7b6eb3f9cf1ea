#pragma once

#include "panels/panel.hpp"
#include "ui/theme.hpp"

namespace ac3::view {

/// The panels of one document: a page in the middle, a browser on its left and its details on its right.
class Workbench {
public:
    Workbench(Session& session, gl::Renderer& renderer);

    [[nodiscard]] bool is_showing_document(const Document& document) const {
        return document_.get() == &document;
    }
    void draw(const ImRect& area);

private:
    void draw_browser();
    void draw_demo_notice();

    Session& session_;
    std::shared_ptr<Document> document_;
    /// Indexed by Browser.
    std::array<PanelPtr, 3> browsers_;
    /// Indexed by Page.
    std::vector<PanelPtr> pages_;
};

} // namespace ac3::view
