#pragma once

#include "model/session.hpp"

/// Edits that are computed on a worker thread, and then applied as one undo step.
namespace ac3::view {

struct EditBatch {
    std::vector<mod::EditedFile> files;
    /// The status message, such as `Imported sun.png into 0006/0014/0000`.
    std::string summary;
};

/// Runs on a worker thread. `edited_source` shows the edits so far.
using EditFunction = std::function<EditBatch(const source::Source& edited_source,
                                             const mod::EditOptions& options, io::Progress&)>;

/// An error is shown under `failure_title`, and changes nothing. `on_success` is optional.
void start_edit_task(Session& session, const std::string& failure_title, const EditFunction& compute_edits,
                     const std::function<void()>& on_success = {});

void import_png_file(Session& session, const ImageTarget& target, const std::filesystem::path& png_path);
void choose_png_to_import(Session& session, const ImageTarget& target);
/// Gives the displayed mission the sky and clouds of `donor`.
void copy_sky_from(Session& session, const source::SkyEntry& donor);

} // namespace ac3::view
