#include "actions/actions.hpp"

#include "actions/write_task.hpp"
#include "core/text.hpp"
#include <ac3/jobs/export_skies.hpp>
#include <ac3/jobs/extract.hpp>
#include <ac3/jobs/fields.hpp>
#include <ac3/jobs/images.hpp>

namespace ac3::view {
namespace {

using Kind = FileRequest::Kind;

jobs::NamedSky make_edited_sky(const Document& document, const source::SkyEntry& entry) {
    return {make_file_stem(entry), entry.label,
            [source = document.get_source(), entry, overlay = document.edits.get_overlay()] {
                return jobs::LiveSky(*source, entry, overlay).get_sky();
            }};
}

} // namespace

void extract_node(Session& session, const std::string& path) {
    extract_nodes(session, path.empty() ? std::vector<std::string>() : std::vector{path});
}

void extract_nodes(Session& session, std::vector<std::string> paths) {
    const std::string title = "Extract " + (paths.empty()       ? "everything"
                                            : paths.size() == 1 ? paths.front()
                                                                : format_count(paths.size(), "node"));
    const auto write_output = [paths = std::move(paths), source = session.document->get_edited_source()](
                                  const WriteTarget& target, io::Progress& progress) {
        const jobs::ExtractReport report = jobs::extract_nodes(
            *source, target.path, {.paths = paths, .png = true, .force = target.replace}, progress);
        std::vector<std::string> warnings = format_diagnostics(report.diagnostics);
        for (const std::string& name : report.kept_file_names) {
            warnings.push_back(name + " has edits and was kept; option 'force' replaces it");
        }
        return WriteResult{"Extracted " + format_count(report.file_count, "file"), std::move(warnings)};
    };
    prompt_and_write(
        session,
        {Kind::output_directory, title,
         "The files are written to this directory with your edits, and with a PNG for each image.",
         "extracted"},
        write_output);
}

void save_contact_sheet(Session& session, std::vector<std::string> paths) {
    const auto write_output = [paths = std::move(paths), overlay = session.document->edits.get_overlay()](
                                  const WriteTarget& target, io::Progress& progress) {
        const jobs::ContactSheetReport report = jobs::save_contact_sheet(
            target.source->root, paths, overlay, target.path, target.get_output_policy(), progress);
        return WriteResult{"Saved " + format_count(report.page_count, "page"),
                           format_diagnostics(report.diagnostics)};
    };
    prompt_and_write(
        session,
        {Kind::new_file, "Save contact sheet",
         "A PNG of these images with their paths. A long sheet continues in NAME-2.png and so on.",
         "sheet.png"},
        write_output);
}

void save_comparison(Session& session, std::shared_ptr<const jobs::FieldComparison> comparison) {
    const auto write_output = [comparison = std::move(comparison)](const WriteTarget& target, io::Progress&) {
        io::write_file(target.path, as_bytes(jobs::format_comparison_csv(*comparison)),
                       target.get_output_policy());
        return WriteResult{"Saved " + format_count(comparison->rows.size(), "row")};
    };
    prompt_and_write(session,
                     {Kind::new_file, "Save CSV", "What `ac3tool fields --csv` prints.", "fields.csv"},
                     write_output);
}

void export_skies(Session& session, const jobs::SkyExportRequest& request, std::string_view name_suffix) {
    const Document& document = *session.document;
    const source::SkyEntry& current_entry = document.get_sky()->get_entry();
    std::vector<jobs::NamedSky> skies;
    for (const source::SkyEntry& entry :
         request.export_all ? document.get_skies() : std::vector{current_entry}) {
        skies.push_back(make_edited_sky(document, entry));
    }
    const auto write_output = [skies, request](const WriteTarget& target, io::Progress& progress) {
        jobs::SkyExportRequest export_request = request;
        export_request.output_path = target.path;
        io::OutputPolicy policy = target.get_output_policy();
        if (!request.iwad.empty()) {
            policy.sources.push_back(request.iwad);
        }
        return WriteResult{"Exported", jobs::export_skies(skies, export_request, policy, progress)};
    };
    const std::string name =
        (request.export_all ? "skies" : make_file_stem(current_entry)).append(name_suffix);
    const bool is_directory_output = jobs::has_directory_output(
        {.format = request.format, .output_path = name, .export_all = request.export_all});
    prompt_and_write(session,
                     {is_directory_output ? Kind::output_directory : Kind::new_file, "Export",
                      is_directory_output ? "The files are written to this directory."
                                          : "The export is written to this file.",
                      name},
                     write_output);
}

} // namespace ac3::view
