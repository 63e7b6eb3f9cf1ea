#include "ac3tool/source_command.hpp"

#include "ac3tool/modify/edit_options.hpp"
#include "core/text.hpp"
#include "mod/preview.hpp"

namespace ac3::tool {

source::Source open_source(Session& session, const std::filesystem::path& path,
                           const source::OpenOptions& options,
                           std::span<const std::filesystem::path> additions,
                           const mod::EditOptions& edit_options) {
    source::Source source =
        mod::open_with_mods(path, additions, options, edit_options, session.get_progress());
    for (const std::string& warning : source.warnings) {
        session.print_message(fmt::format("{}: note: {}", convert_path_to_utf8(path), warning));
    }
    return source;
}

cli::Usage SourceCommand::build_usage() {
    cli::Usage usage = build_command_usage();
    usage.options.insert(
        usage.options.begin(),
        cli::make_positional("SOURCE", source_path_, "A disc image, archive, directory or single file")
            .mark_required());
    const std::size_t first_source_option = usage.options.size();
    usage.options.push_back(cli::make_flag("--disc-files", open_options_.disc_files,
                                           "Open a disc's files instead of its archive"));
    usage.options.push_back(make_ignore_edc_option(open_options_.ignore_edc));
    usage.options.push_back(cli::make_option(
        "--with", "MOD", additions_,
        "Apply a mod directory, a zipped mod or, if SOURCE is a WAD, a PWAD; may be repeated"));
    usage = add_edit_options(std::move(usage), edit_options_);
    for (cli::Option& option : std::span(usage.options).subspan(first_source_option)) {
        option.heading = "Options for the source and its mods";
    }
    return usage;
}

void SourceCommand::run(Session& session) {
    report_edit_errors(session, [&] {
        const source::Source source =
            open_source(session, source_path_, open_options_, additions_, edit_options_);
        add_error_context(convert_path_to_utf8(source_path_),
                          [&] { report_edit_errors(session, [&] { run_on_source(source, session); }); });
    });
}

cli::Option make_ignore_edc_option(bool& target) {
    return cli::make_flag(
        "--ignore-edc", target,
        "Read sectors whose checksum (EDC) is wrong, as on a disc that another tool patched");
}

void require_node_path(const source::Source& source, bool has_path) {
    if (!has_path && source.kind != source::SourceKind::item && source.kind != source::SourceKind::png) {
        throw UsageError("PATH is required for this source; `ac3tool ls` lists its nodes");
    }
}

void check_directory_output(const std::filesystem::path& path) {
    if (is_standard_output(path)) {
        throw UsageError("this command cannot write to standard output; give -o a path");
    }
}

cli::Option make_mission_option(std::string& target) {
    return cli::make_option(
        "-m,--mission", "M", target,
        "A record number or title; for a WAD, a map or texture. Optional if the source has one sky");
}

cli::Option make_output_option(std::string value_name, std::filesystem::path& target, std::string help) {
    return cli::make_option("-o,--output", std::move(value_name), target, std::move(help)).mark_required();
}

cli::Option make_force_option(bool& target) {
    return cli::make_flag("--force", target, "Overwrite existing output files");
}

void check_output_extension(const std::filesystem::path& path,
                            std::initializer_list<std::string_view> extensions) {
    const std::string extension = to_lower(convert_path_to_utf8(path.extension()));
    if (!extension.empty() && !std::ranges::contains(extensions, extension)) {
        throw UsageError("cannot write {}: this command does not write {} files; use the extension {}",
                         convert_path_to_utf8(path), extension, fmt::join(extensions, " or "));
    }
}

bool is_standard_output(const std::filesystem::path& path) {
    return path == "-";
}

void write_output(Session& session, const std::filesystem::path& path, ByteSpan bytes,
                  const io::OutputPolicy& policy) {
    session.get_progress().throw_if_cancelled();
    if (!is_standard_output(path)) {
        io::write_file(path, bytes, policy);
        session.report_written_files(path);
    } else if (session.is_json_output()) {
        throw UsageError("--json and -o - both write to standard output; omit one of them");
    } else {
        session.write(as_text(bytes));
    }
}

} // namespace ac3::tool
