#pragma once

#include "model/poller.hpp"
#include "source/layout_registry.hpp"

namespace ac3::view {

/// The user's layout files, which are reloaded when one of them changes on disk.
class LayoutFiles {
public:
    /// Loads `paths`. After an error the registry keeps its layouts, so that a half-typed header hides no
    /// field.
    void load_files(std::vector<std::filesystem::path> paths);
    /// Returns whether a file had changed.
    bool reload_if_changed();

    [[nodiscard]] const std::vector<std::filesystem::path>& get_paths() const { return paths_; }
    [[nodiscard]] const std::shared_ptr<const source::LayoutRegistry>& get_registry() const {
        return registry_;
    }
    [[nodiscard]] std::uint64_t get_revision() const { return revision_; }
    /// Empty if the last load succeeded.
    [[nodiscard]] const std::string& get_error() const { return error_message_; }

private:
    std::vector<std::filesystem::path> paths_;
    std::shared_ptr<const source::LayoutRegistry> registry_ = std::make_shared<source::LayoutRegistry>();
    std::uint64_t revision_ = 0;
    std::string error_message_;
    std::atomic<bool> is_changed_ = false;
    /// Declared last, because its thread sets `is_changed_`.
    std::optional<Poller> poller_;
};

} // namespace ac3::view
