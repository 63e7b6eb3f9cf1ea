#include "actions/actions.hpp"

#include "actions/write_task.hpp"
#include "core/text.hpp"
#include "demo/demo.hpp"
#include "mod/save.hpp"
#include <ac3/jobs/patch.hpp>

#include <ranges>

namespace ac3::view {
namespace {

namespace fs = std::filesystem;

struct SaveRequest {
    std::weak_ptr<Document> document;
    /// The nodes to write even if their edits are saved, because the mods that hold them will be closed.
    std::vector<std::string> carried_paths;
    std::function<void()> on_success;
};

void start_save(Session& session, const SaveRequest& request);

void write_edits(Session& session, const Document& document, const SaveRequest& request) {
    const auto write_output =
        [request, unsaved_files = document.edits.get_unsaved_files(),
         edited_source = document.get_edited_source(), loader = document.get_mod_loader(),
         options = document.get_request().edit_options](const WriteTarget& target, io::Progress& progress) {
            std::vector<mod::EditedFile> files = unsaved_files;
            io::NodeFinder finder(edited_source->root);
            for (const std::string& path : request.carried_paths) {
                if (const io::NodePtr node = finder.try_find_node(path);
                    node && !std::ranges::contains(unsaved_files, path, &mod::EditedFile::path)) {
                    files.push_back(mod::make_edited_file(*node, to_bytes(node->get_bytes())));
                }
            }
            std::ranges::sort(files, {}, &mod::EditedFile::path);
            // Its warnings reach the status bar with the mod's new state, so that they interrupt no save.
            if (!files.empty()) {
                mod::save_edits(*target.source, target.path, files, options, progress);
            }
            // Cancelling now would report that nothing was written.
            io::Progress uncancelled_progress;
            const auto finish_save = [request, files, state = loader->load_state(uncancelled_progress)] {
                if (const std::shared_ptr<Document> open_document = request.document.lock()) {
                    open_document->edits.mark_saved(files);
                    open_document->apply_mod_state(state);
                    if (request.on_success) {
                        request.on_success();
                    }
                }
            };
            return WriteResult{"Saved " + format_count(files.size(), "file"), {}, finish_save};
        };
    start_write_task(session, "Save edits", {document.get_source(), document.get_mod_paths().back()},
                     write_output, [&session, request] { start_save(session, request); });
}

/// Reads the mods first, so that a change that another program has just made is merged instead of
/// overwritten.
void start_save(Session& session, const SaveRequest& request) {
    const std::shared_ptr<Document> document = request.document.lock();
    if (!document) {
        return;
    }
    const auto run_task = [&session, request, loader = document->get_mod_loader()](
                              io::Progress& progress) -> CompletionCallback {
        return [&session, request, state = loader->load_state(progress)] {
            if (const std::shared_ptr<Document> open_document = request.document.lock()) {
                open_document->apply_mod_state(state);
                write_edits(session, *open_document, request);
            }
        };
    };
    session.write_tasks.push_back(
        session.tasks.start_task("Save edits", run_task, [&session](const std::string& message) {
            report_failure(session, "Nothing was written", message);
        }));
}

/// Makes `mod_path` the last mod of the document, to which edits are saved.
void append_mod(Session& session, const fs::path& mod_path) {
    std::vector<fs::path> mod_paths = session.document->get_mod_paths();
    std::erase_if(mod_paths, [&](const fs::path& path) {
        return make_absolute_path(path) == make_absolute_path(mod_path);
    });
    mod_paths.push_back(mod_path);
    session.document->set_mod_paths(std::move(mod_paths));
}

void save_to_new_mod(Session& session, const fs::path& mod_path, const std::function<void()>& on_success) {
    Document& document = *session.document;
    const auto edited_paths =
        document.edits.get_overlay() | std::views::keys | std::ranges::to<std::vector>();
    append_mod(session, mod_path);
    const bool has_other_mods = document.get_mod_paths().size() > 1;
    start_save(session, {session.document, has_other_mods ? edited_paths : std::vector<std::string>(),
                         [=, &session, &document] {
                             if (has_other_mods) {
                                 document.set_mod_paths({mod_path});
                             }
                             remember_source(session, document.get_request());
                             if (on_success) {
                                 on_success();
                             }
                         }});
}

/// The demo exists only in memory, so write it to a temporary disc image and patch that.
mod::PatchReport patch_demo(std::span<const fs::path> mod_paths, const fs::path& output_path,
                            const mod::PatchOptions& options, io::Progress& progress) {
    const io::TemporaryDirectory temporary_directory;
    const source::Source disc =
        source::open(demo::write_disc(temporary_directory.get_path(), {}, {}, progress));
    return jobs::patch_source(disc, mod_paths, output_path, options, progress);
}

void write_patched_source(Session& session, const WriteTarget& output) {
    const Document& document = *session.document;
    const auto write_output = [request = document.get_request(), files = document.edits.get_unsaved_files()](
                                  const WriteTarget& target, io::Progress& progress) {
        std::vector<fs::path> mod_paths = request.addition_paths;
        std::erase_if(mod_paths, [](const fs::path& path) { return !fs::exists(path); });
        const mod::PatchOptions options{
            .force = target.replace, .edit = request.edit_options, .unsaved_files = files};
        const mod::PatchReport report =
            request.is_demo() ? patch_demo(mod_paths, target.path, options, progress)
                              : jobs::patch_source(*target.source, mod_paths, target.path, options, progress);
        const auto file_count = std::ranges::count_if(
            report.changes, [](const mod::NodeChange& change) { return !change.file_name.empty(); });
        return WriteResult{"Saved a copy with " + format_count(file_count, "changed file"),
                           format_diagnostics(report.warnings)};
    };
    start_write_task(session, "Save patched disc", output, write_output,
                     [&session, output] { write_patched_source(session, output); });
}

} // namespace

void choose_mod(Session& session) {
    choose_file(session, {.kind = FileRequest::Kind::mod,
                          .title = "Add a mod",
                          .description = "A mod directory or a zipped mod. Its files are shown, and reloaded "
                                         "when they change. Edits are saved into it.",
                          .on_accept = [&session](const fs::path& path, bool) {
                              append_mod(session, path);
                              remember_source(session, session.document->get_request());
                              session.set_status("Added the mod " + convert_path_to_utf8(path));
                          }});
}

void save_edits(Session& session, const std::function<void()>& on_success) {
    if (session.document->get_mod_paths().empty()) {
        save_edits_as(session, on_success);
    } else {
        start_save(session, {session.document, {}, on_success});
    }
}

void save_edits_as(Session& session, const std::function<void()>& on_success) {
    const std::vector<fs::path> mod_paths = session.document->get_mod_paths();
    choose_file(session, {FileRequest::Kind::mod, "Save edits",
                          "The changed files are written to this mod directory, which `ac3tool patch` reads. "
                          "The edits that it already has are kept.",
                          mod_paths.empty() ? "edits" : make_absolute_path(mod_paths.back()),
                          [&session, on_success](const fs::path& path, bool) {
                              save_to_new_mod(session, path, on_success);
                          }});
}

void save_patched_source(Session& session) {
    const std::shared_ptr<const source::Source> source = session.document->get_source();
    FileRequest request{FileRequest::Kind::new_file, "Save patched disc",
                        "A copy of the source, of the same kind, with the mods and your edits in it.",
                        session.document->get_request().is_demo() ? "demo (patched).cue"
                                                                  : mod::suggest_patch_output_path(*source),
                        [&session, source](const fs::path& path, bool replace) {
                            write_patched_source(session, {source, path, replace});
                        }};
    request.accepts_other_extensions = true;
    choose_file(session, std::move(request));
}

} // namespace ac3::view
