#include "mod/patched_source.hpp"

#include "core/text.hpp"
#include "mod/mod_reader.hpp"

namespace ac3::mod {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> get_patch_output_paths(const source::Source& source, const fs::path& output_path) {
    if (output_path.empty()) {
        throw UsageError(
            "missing output path for the patched copy; set option 'output', or option 'dry_run'");
    }
    if (source.disc) {
        return disc::get_patched_copy_paths(*source.disc, output_path);
    }
    if (!source.archive) {
        return {output_path};
    }
    if (output_path.has_extension() && !has_archive_extension(output_path) &&
        !fs::is_directory(output_path)) {
        throw UsageError("invalid output path {} for an archive; use NAME.BPB or a directory. To get a "
                         "disc, patch the disc",
                         convert_path_to_utf8(output_path));
    }
    const ArchivePaths paths = get_archive_paths(output_path);
    return {paths.index, paths.body};
}

void write_patched_disc(const source::Source& source, PatchedSource& patched, const fs::path& output_path,
                        const PatchOptions& options, PatchReport& report, io::Progress& progress) {
    std::vector<disc::Replacement>& files = patched.disc_files;
    if (const std::optional<PatchedArchive>& archive = patched.archive) {
        files.push_back({std::string(archive::index_file_name), io::open_memory(archive->index)});
        files.push_back({std::string(archive::body_file_name), archive->body, archive->changed_ranges});
    }
    const disc::PatchSummary summary = add_error_context(convert_path_to_utf8(source.path), [&] {
        return options.dry_run ? disc::check_patched_copy(*source.disc, files, progress)
                               : disc::write_patched_copy(*source.disc, files, output_path,
                                                          source.output_policy(options.force), progress);
    });
    report.added_sector_count = summary.added_sector_count;
    for (const std::string& warning : summary.warnings) {
        report.warnings.push_back({"", warning});
    }
}

void write_patched_archive(const PatchedArchive& archive, const ArchivePaths& paths,
                           const io::OutputPolicy& policy, io::Progress& progress) {
    progress.begin_stage("Writing the archive", archive.body->size());
    write_archive_files(paths, policy, [&](const ByteSink& sink) {
        archive.body->stream_range(0, archive.body->size(), [&](ByteSpan chunk) {
            sink(chunk);
            progress.advance(chunk.size());
        });
        return archive.index;
    });
}

} // namespace

PatchReport write_patched_source(const source::Source& source, std::span<const fs::path> mod_paths,
                                 const fs::path& output_path, const PatchOptions& options,
                                 io::Progress& progress) {
    require_patchable(source);
    if (!source.diagnostics.empty()) {
        throw FormatError("cannot patch corrupt source {}: {}", convert_path_to_utf8(source.path),
                          source.diagnostics.front().to_string());
    }
    const io::OutputPolicy policy = source.output_policy(options.force);
    PatchReport report{.output_paths = options.dry_run ? std::vector<fs::path>()
                                                       : get_patch_output_paths(source, output_path)};
    for (const fs::path& path : report.output_paths) {
        policy.check_target(path);
    }
    std::vector<OverlayLayer> layers = read_mods(mod_paths, source, progress);
    layers.push_back(make_memory_layer(options.unsaved_files, get_overlay_naming(source)));
    if (options.all_copies) {
        layers.push_back(make_copies_layer(source, layers, options.edit, progress));
    }
    PatchedSource patched = apply_layers(source, layers, options.edit, Encoding::compressed, progress);
    throw_if_any(std::move(patched.errors));
    report.changes = std::move(patched.changes);
    report.warnings = std::move(patched.warnings);
    for (const OverlayLayer& layer : layers) {
        report.skipped_file_count += layer.skipped_file_count;
    }
    if (source.disc) {
        write_patched_disc(source, patched, output_path, options, report, progress);
    } else if (source.archive && !options.dry_run) {
        write_patched_archive(
            patched.archive.value_or(PatchedArchive{source.archive->index_bytes, source.archive->body}),
            get_archive_paths(output_path), policy, progress);
    } else if (!options.dry_run) {
        io::write_file(output_path, patched.item, policy);
    }
    return report;
}

fs::path suggest_patch_output_path(const source::Source& source) {
    const fs::path& path = source.kind == source::SourceKind::archive && !source.files.empty()
                               ? source.files.back()
                               : source.path;
    fs::path name = path.parent_path() / path.stem();
    name += " (patched)";
    if (source.disc && source.disc->media.format != disc::Format::image) {
        return name += ".cue";
    }
    return name += source.kind == source::SourceKind::archive ? ".BPB" : path.extension();
}

} // namespace ac3::mod
