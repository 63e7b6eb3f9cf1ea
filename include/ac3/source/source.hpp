#pragma once

#include <ac3/archive/archive.hpp>
#include <ac3/format/registry.hpp>
#include <ac3/io/output.hpp>
#include <ac3/io/progress.hpp>
#include <ac3/mission/titles.hpp>
#include <ac3/source/sky_catalog.hpp>

namespace ac3::disc {
struct Disc;
}

namespace ac3::source {

enum class SourceKind {
    disc,
    /// ACE.BPH with ACE.BPB.
    archive,
    /// One record, container, ULZ file, TIM or sky file.
    item,
    wad,
    /// A PNG, which opens as a sky.
    png,
};

struct OpenOptions {
    /// Expose the disc's ISO 9660 files even if it contains an archive.
    bool disc_files = false;
    /// Reads disc sectors that fail their EDC check, instead of reporting them as corrupt.
    bool ignore_edc = false;
    /// PWADs to load after the first WAD.
    std::vector<std::filesystem::path> pwad_paths;
};

/// An opened input of any SourceKind, exposed as a node tree.
struct Source {
    SourceKind kind = SourceKind::item;
    /// The path passed to open(), unmodified.
    std::filesystem::path path;
    /// All input files. For SourceKind::archive, the index and then the body.
    std::vector<std::filesystem::path> files;

    io::NodePtr root;
    /// The tree without mods. Null unless mods are applied.
    io::NodePtr unmodified_root;
    mission::Titles titles;
    /// Never null.
    std::shared_ptr<const SkyCatalog> skies;
    /// Null unless `kind` is SourceKind::disc.
    std::shared_ptr<const disc::Disc> disc;
    /// Null unless `root` is the tree of an archive.
    std::shared_ptr<const archive::Archive> archive;

    std::vector<io::Property> properties;
    /// Non-fatal messages, such as which file was substituted for a misnamed one.
    std::vector<std::string> warnings;
    /// Errors that are not attached to a node of the tree.
    std::vector<io::Diagnostic> diagnostics;

    /// Returns a policy that forbids overwriting `files`.
    [[nodiscard]] io::OutputPolicy output_policy(bool force) const { return {force, files}; }
};

[[nodiscard]] std::string_view get_kind_name(SourceKind kind);

/// The only list of the formats that the library knows.
[[nodiscard]] const format::FormatRegistry& get_builtin_formats();

/// Detects the format of a file or directory from its content. Throws an Error that names the file and the
/// cause.
[[nodiscard]] Source open(const std::filesystem::path& path, const OpenOptions& options,
                          io::Progress& progress);
[[nodiscard]] Source open(const std::filesystem::path& path, const OpenOptions& options = {});

/// Opens an already loaded archive, such as the in-memory demo. The Japanese retail archive uses the built-in
/// mission titles instead of `titles`.
[[nodiscard]] Source open_archive(archive::Archive archive, const mission::Titles& titles = {});

} // namespace ac3::source
