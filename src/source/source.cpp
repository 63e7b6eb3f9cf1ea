#include <ac3/source/source.hpp>

#include "core/text.hpp"
#include "disc/probe.hpp"
#include "doom/wad.hpp"
#include "source/kinds.hpp"
#include <ac3/io/png.hpp>

#include <array>

namespace ac3::source {
namespace {

namespace fs = std::filesystem;

/// Returns `.bpb` for `ACE.BPB;1`.
std::string get_normalised_extension(const fs::path& path) {
    const std::string extension = to_lower(convert_path_to_utf8(path.extension()));
    return extension.substr(0, extension.rfind(";1"));
}

Source open_by_content(const fs::path& path, const OpenOptions& options) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        return open_archive_source(path);
    }
    const io::RandomAccessPtr file = io::open_file(path);
    const SharedBytes head = file->read_prefix(16);
    if (find_format_by_file_name(path) != nullptr) {
        return open_item_source(path, *file);
    }
    if (has_extension(path, ".bpb") || archive::is_index(head)) {
        return open_archive_source(path);
    }
    if (doom::is_wad(head)) {
        return open_wad_source(path, options);
    }
    if (io::is_png(head)) {
        return open_png_source(path);
    }
    if (disc::detect_format(*file) != disc::Format::unknown) {
        return open_disc_source(path, options);
    }
    return open_item_source(path, *file);
}

} // namespace

bool has_extension(const fs::path& path, std::string_view lower_case_extension) {
    return get_normalised_extension(path) == lower_case_extension;
}

const format::Format* find_format_by_file_name(const fs::path& path) {
    const format::Format* format = get_builtin_formats().find_by_extension(get_normalised_extension(path));
    return format != nullptr && !format->probe_content ? format : nullptr;
}

std::string make_leaf_name(const fs::path& path) {
    // The stem comes from the user's file system, so it is escaped only if it is not a valid portable file
    // name.
    const std::string stem = convert_path_to_utf8(path.stem());
    const bool is_safe_name = stem.find_first_of("\\:\"") == std::string::npos && !stem.ends_with('.') &&
                              stem == replace_control_characters(stem);
    return is_safe_name ? stem : escape_file_name(stem);
}

std::string_view get_kind_name(SourceKind kind) {
    constexpr std::array<std::string_view, 5> names{"disc", "archive", "item", "wad", "picture"};
    return names.at(static_cast<std::size_t>(kind));
}

Source open(const fs::path& path, const OpenOptions& options, io::Progress& progress) {
    progress.begin_stage("Opening", 0);
    Source source = open_by_content(path, options);
    if (!options.pwad_paths.empty() && source.kind != SourceKind::wad) {
        throw UsageError("option 'with' requires a WAD as the source, but {} is not a WAD",
                         convert_path_to_utf8(path));
    }
    source.path = path;
    progress.throw_if_cancelled();
    return source;
}

Source open(const fs::path& path, const OpenOptions& options) {
    io::Progress unobserved_progress;
    return open(path, options, unobserved_progress);
}

} // namespace ac3::source
