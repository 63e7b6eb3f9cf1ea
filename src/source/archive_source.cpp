#include "source/kinds.hpp"

#include "core/text.hpp"
#include "mission/record_labels.hpp"

#include <algorithm>

namespace ac3::source {
namespace {

namespace fs = std::filesystem;

/// Matches `stem` and `extension` case-insensitively in `directory`. Of several matches, returns
/// `preferred_path`.
std::optional<fs::path> find_file(const fs::path& directory, std::string_view stem,
                                  std::string_view extension, const fs::path& preferred_path = {}) {
    std::vector<fs::path> matches = io::list_directory(directory);
    std::erase_if(matches, [&](const fs::path& entry) {
        return !has_extension(entry, extension) ||
               !is_equal_ignoring_case(convert_path_to_utf8(entry.stem()), stem);
    });
    if (matches.size() <= 1) {
        return matches.empty() ? std::nullopt : std::optional(matches.front());
    }
    if (const auto preferred_match = std::ranges::find(matches, preferred_path);
        preferred_match != matches.end()) {
        return *preferred_match;
    }
    throw Error("ambiguous archive file: {} and {} both match; open one of them directly",
                convert_path_to_utf8(matches[0]), convert_path_to_utf8(matches[1]));
}

/// Replaces the extension's third letter, preserving case and suffix: `ace.bph;1` gives `ace.bpb;1`.
fs::path make_companion_path(const fs::path& path, char last_letter) {
    std::string extension = convert_path_to_utf8(path.extension());
    if (extension.size() >= 4) {
        extension[3] = extension[3] >= 'a' ? last_letter : to_upper({&last_letter, 1})[0];
    }
    return fs::path(path).replace_extension(convert_utf8_to_path(extension));
}

fs::path find_companion_file(const fs::path& path, std::string_view extension, std::string_view role) {
    const std::string stem = convert_path_to_utf8(path.stem());
    const std::optional<fs::path> companion =
        find_file(path.parent_path(), stem, extension, make_companion_path(path, extension.back()));
    if (!companion) {
        throw Error("{}: {}{}, the archive's {}, is not in the same directory; copy both files from the "
                    "disc, or open the "
                    "disc image itself",
                    convert_path_to_utf8(path), stem, to_upper(extension), role);
    }
    return *companion;
}

fs::path resolve_index_path(const fs::path& path) {
    if (!fs::is_directory(path)) {
        return has_extension(path, ".bpb") ? find_companion_file(path, ".bph", "index") : path;
    }
    if (const std::optional<fs::path> index = find_file(path, "ACE", ".bph")) {
        return *index;
    }
    if (const std::optional<fs::path> body = find_file(path, "ACE", ".bpb")) {
        return find_companion_file(*body, ".bph", "index");
    }
    std::vector<fs::path> indexes = io::list_directory(path);
    std::erase_if(indexes, [](const fs::path& entry) { return !has_extension(entry, ".bph"); });
    if (indexes.size() != 1) {
        throw Error(
            "{}: the directory contains no ACE.BPH and ACE.BPB; open a disc image or another file instead",
            convert_path_to_utf8(path));
    }
    return indexes.front();
}

} // namespace

Source open_archive(archive::Archive archive, const mission::Titles& titles) {
    Source source{.kind = SourceKind::archive};
    source.archive = std::make_shared<const archive::Archive>(std::move(archive));
    const archive::Index& index = source.archive->index;
    source.titles = index.is_japanese() ? mission::get_japanese_titles() : titles;
    source.root = archive::open_archive(source.archive, get_builtin_formats(),
                                        mission::make_record_classifier(index, source.titles));
    source.skies = make_mission_catalog(source.root, source.archive, source.titles);
    source.properties = {
        {"archive", fmt::format("{}, {}{}", format_count(index.records.size(), "record"),
                                format_byte_size(source.archive->body->size()),
                                index.is_japanese() ? ", the Japanese one" : "")},
        {"index words", fmt::format("0x{:04X} 0x{:04X}", index.release_code, index.unknown)}};
    if (index.missing_record_count > 0) {
        source.diagnostics.push_back({io::format_slot_name(index.records.size()),
                                      fmt::format("{} is truncated: this record and the next {} are missing",
                                                  archive::index_file_name, index.missing_record_count - 1)});
    }
    return source;
}

Source open_archive_source(const fs::path& path) {
    const fs::path index_path = resolve_index_path(path);
    const SharedBytes index = io::read_file(index_path, max_index_size);
    // Validate the index before searching for the body, so that ACE.SPH gets its specific error message.
    add_error_context(convert_path_to_utf8(index_path),
                      [&] { static_cast<void>(archive::parse_index(index)); });
    const bool is_body_path = has_extension(path, ".bpb") && !fs::is_directory(path);
    const fs::path body_path = is_body_path ? path : find_companion_file(index_path, ".bpb", "body");
    const std::optional<fs::path> titles = find_file(index_path.parent_path(), "TITLES", ".txt");
    std::vector<std::string> title_warnings;
    Source source = open_archive(
        {index, io::open_file(body_path)},
        titles ? mission::parse_titles(as_text(io::open_file(*titles)->read_prefix(max_titles_size)),
                                       &title_warnings)
               : mission::Titles());
    source.warnings.append_range(title_warnings);
    source.files = {index_path, body_path};
    source.properties.insert(
        source.properties.begin(),
        {"type", fmt::format("archive ({} and {})", convert_path_to_utf8(index_path.filename()),
                             convert_path_to_utf8(body_path.filename()))});
    return source;
}

} // namespace ac3::source
