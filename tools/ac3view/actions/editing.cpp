#include "actions/editing.hpp"

#include "actions/write_task.hpp"
#include "core/text.hpp"
#include "mod/node_images.hpp"
#include "mod/save.hpp"
#include "mod/sky_edits.hpp"
#include <ac3/io/input_file.hpp>

#include <ranges>

namespace ac3::view {
namespace {

/// The arguments of EditHistory::set_bytes().
using NodeEdits = std::vector<std::pair<io::NodePtr, SharedBytes>>;

NodeEdits resolve_edits(const io::NodePtr& source_root, mod::EditOverlay overlay,
                        std::span<const mod::EditedFile> files) {
    NodeEdits node_edits;
    for (const mod::EditedFile& file : files) {
        const SharedBytes bytes(file.bytes);
        overlay[file.path] = bytes;
        const io::NodePtr node = jobs::find_base_node(source_root, overlay, file.path);
        node_edits.emplace_back(node, bytes);
        // Earlier edits inside a replaced container would hide its new items.
        for (const std::string& path : overlay | std::views::keys) {
            const bool is_inside = path != file.path && mod::is_in_subtree(path, file.path);
            if (const io::NodePtr item =
                    is_inside
                        ? io::try_find_node(mod::apply_edit_overlay(source_root, {{file.path, bytes}}), path)
                        : nullptr) {
                node_edits.emplace_back(item, item->get_bytes());
            }
        }
    }
    // Throws here, instead of on the main thread, if a node is corrupt.
    for (const io::NodePtr& node : node_edits | std::views::keys) {
        static_cast<void>(node->get_bytes());
    }
    return node_edits;
}

/// Applies the rules of `ac3tool patch`, and appends the first warning to the summary.
EditBatch check_batch(EditBatch batch, const source::Source& source, const mod::EditOptions& options,
                      io::Progress& progress) {
    const std::vector<io::Diagnostic> warnings = mod::check_edits(source, batch.files, options, progress);
    batch.summary += warnings.empty() ? "" : ". " + warnings.front().to_string();
    return batch;
}

} // namespace

void start_edit_task(Session& session, const std::string& failure_title, const EditFunction& compute_edits,
                     const std::function<void()>& on_success) {
    const Document& document = *session.document;
    const auto run_task = [&session, weak_document = std::weak_ptr(session.document),
                           source = document.get_source(), edited_source = document.get_edited_source(),
                           overlay = document.edits.get_overlay(),
                           options = document.get_request().edit_options, compute_edits,
                           on_success](io::Progress& progress) -> CompletionCallback {
        const EditBatch batch = compute_edits(*edited_source, options, progress);
        return [&session, weak_document, on_success, summary = batch.summary,
                node_edits = resolve_edits(source->root, overlay, batch.files)] {
            const std::shared_ptr<Document> open_document = weak_document.lock();
            if (!open_document) {
                return;
            }
            open_document->edits.end_undo_step();
            for (const auto& [node, bytes] : node_edits) {
                open_document->edits.set_bytes(*node, bytes);
            }
            open_document->edits.end_undo_step();
            session.set_status(summary);
            if (on_success) {
                on_success();
            }
        };
    };
    session.write_tasks.push_back(
        session.tasks.start_task("Editing", run_task, [=, &session](const std::string& message) {
            report_failure(session, failure_title, message, [=, &session] {
                start_edit_task(session, failure_title, compute_edits, on_success);
            });
        }));
}

void import_png_file(Session& session, const ImageTarget& target, const std::filesystem::path& png_path) {
    const auto compute_edits = [target, png_path, source = session.document->get_source()](
                                   const source::Source& edited_source, const mod::EditOptions& options,
                                   io::Progress& progress) {
        const std::string name = convert_path_to_utf8(png_path.filename());
        const io::NodePtr node = io::find_node(edited_source.root, target.path);
        if (const std::string_view reason = mod::get_read_only_reason(*source, *node); !reason.empty()) {
            throw Error("{}", reason);
        }
        mod::ImportedImage image = add_error_context(name, [&] {
            return mod::import_png(*node, io::read_file(png_path), {target.palette_index}, options);
        });
        EditBatch batch{.summary = fmt::format("Imported {} into {}{}", name, target.path,
                                               image.is_approximated ? ", with approximated colours" : "")};
        batch.files.push_back(mod::make_edited_file(*node, std::move(image.bytes)));
        return check_batch(std::move(batch), edited_source, options, progress);
    };
    start_edit_task(session, "The PNG was not imported", compute_edits);
}

void choose_png_to_import(Session& session, const ImageTarget& target) {
    choose_file(session, {.kind = FileRequest::Kind::existing_file,
                          .title = "Import PNG",
                          .description = fmt::format("It replaces the image of {}.", target.path),
                          .on_accept = [&session, target](const std::filesystem::path& path, bool) {
                              import_png_file(session, target, path);
                          }});
}

void copy_sky_from(Session& session, const source::SkyEntry& donor) {
    const auto compute_edits =
        [donor, target = session.document->get_sky()->get_entry(), source = session.document->get_source()](
            const source::Source& edited_source, const mod::EditOptions& options, io::Progress& progress) {
            EditBatch batch{.summary = fmt::format("Copied the sky of {} to {}", donor.label, target.label)};
            batch.files = mod::copy_sky(*io::find_node(edited_source.root, donor.path),
                                        *io::find_node(edited_source.root, target.path));
            return check_batch(std::move(batch), *source, options, progress);
        };
    start_edit_task(session, "The sky was not copied", compute_edits);
}

} // namespace ac3::view
