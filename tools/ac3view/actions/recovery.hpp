#pragma once

#include "mod/recovery.hpp"
#include "model/session.hpp"

namespace ac3::view {

/// Keeps a copy of the unsaved edits on disk, and offers the copies of processes that ended without removing
/// theirs. The copy is always current, so no signal needs a handler.
class EditRecovery {
public:
    /// An empty `state_directory` disables recovery.
    EditRecovery(Session& session, const std::filesystem::path& state_directory);

    /// Called after each frame in which no drag is in progress.
    void update();
    /// Called when the user has closed the window, and so has saved or discarded the edits.
    void remove_copy() { file_.remove(); }

private:
    void store_edits();
    void offer_abandoned_edits();
    void recover_edits(const mod::AbandonedEdits& abandoned);

    Session& session_;
    std::filesystem::path directory_;
    mod::RecoveryFile file_{directory_};
    bool has_offered_ = false;
    /// The source, the mods, the edit revision and whether edits were unsaved, at the last store_edits().
    std::tuple<std::shared_ptr<const source::Source>, std::vector<std::filesystem::path>, std::uint64_t, bool>
        stored_state_;
};

} // namespace ac3::view
