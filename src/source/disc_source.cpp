#include "source/kinds.hpp"

#include "core/text.hpp"
#include "disc/disc.hpp"

namespace ac3::source {
namespace {

mission::Titles read_titles(const disc::Disc& disc, std::vector<std::string>& warnings) {
    const disc::Entry* file = disc.volume.find_entry(mission::titles_file_name);
    if (file == nullptr) {
        return {};
    }
    try {
        return mission::parse_titles(as_text(disc::open_entry(disc, *file)->read_prefix(max_titles_size)),
                                     &warnings);
    } catch (const FormatError& error) {
        warnings.push_back(fmt::format("missions have no titles: {}: {}", file->path, error.what()));
        return {};
    }
}

archive::Archive read_archive(const disc::Disc& disc, const disc::Entry& index, const disc::Entry& body) {
    try {
        return {disc::open_entry(disc, index)->read_prefix(max_index_size), disc::open_entry(disc, body)};
    } catch (const FormatError& error) {
        throw FormatError(
            "{}: {}{}", index.path, error.what(),
            disc::is_edc_error(error.what()) ? "" : "; option 'disc_files' shows the disc's other files");
    }
}

std::vector<io::Property> collect_disc_properties(const disc::Disc& disc) {
    std::vector<io::Property> properties{
        {"type", fmt::format("disc ({}, {}, {})", disc::get_format_name(disc.media.format),
                             disc.track.layout.get_name(), format_count(disc.media.track_count, "track"))},
        {"release", disc.release != nullptr ? fmt::format("Ace Combat 3, {}", disc.release->name)
                                            : "not a retail Ace Combat 3 disc"},
        {"volume",
         fmt::format("{}, {}", disc.volume.name, format_count(disc.volume.sector_count, "sector"))}};
    if (!disc.boot_file.empty()) {
        properties.push_back({"boot file", disc.boot_file});
    }
    return properties;
}

} // namespace

Source open_disc_source(const std::filesystem::path& path, const OpenOptions& options) {
    const disc::DiscPtr disc = disc::open_disc(path, {.ignore_edc = options.ignore_edc});
    const disc::Entry* index = disc->volume.find_entry(archive::index_file_name);
    const disc::Entry* body = disc->volume.find_entry(archive::body_file_name);
    std::vector<std::string> warnings = disc->warnings;
    Source source;
    if (index != nullptr && body != nullptr && !options.disc_files) {
        source = add_error_context(convert_path_to_utf8(path), [&] {
            return open_archive(read_archive(*disc, *index, *body), read_titles(*disc, warnings));
        });
    } else {
        source.root = disc::make_file_tree(disc, &get_builtin_formats());
        source.skies = make_mission_catalog(source.root);
        if (!options.disc_files) {
            warnings.emplace_back("this disc has no ACE.BPH and ACE.BPB, so its files are shown");
        }
    }
    source.kind = SourceKind::disc;
    source.disc = disc;
    source.files = disc->media.paths;
    source.warnings = std::move(warnings);
    const std::vector<io::Property> properties = collect_disc_properties(*disc);
    source.properties.insert(source.properties.begin(), properties.begin(), properties.end());
    return source;
}

} // namespace ac3::source
