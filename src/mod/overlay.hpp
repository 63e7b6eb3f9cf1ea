#pragma once

#include "mod/manifest.hpp"
#include "mod/mod_location.hpp"
#include "mod/node_images.hpp"
#include <ac3/mod/edits.hpp>

/// The files of a mod, grouped by target node.
namespace ac3::mod {

struct OverlayFile {
    /// For messages: the path as the user knows it.
    std::string name;
    /// Relative to the mod's directory.
    std::string relative_name;
    /// Null for an edit in memory, which replaces every earlier edit of its node.
    std::shared_ptr<const ModLocation> location;
    SharedBytes in_memory;
    /// Lower case, including the dot.
    std::string extension;
    ImageAddress image_address;
    /// Unset if the manifest has no record of the node.
    std::optional<Base> base;
    /// True if the file has the hash that the manifest records for it.
    bool is_unedited = false;
    /// True if the file has no record but belongs to an extraction, so that it is probably unedited.
    bool is_unrecorded_extraction = false;

    [[nodiscard]] io::RandomAccessPtr open() const;
    [[nodiscard]] SharedBytes read() const;
};

/// The files that one mod supplies for one node and its descendants.
struct OverlayNode {
    /// Candidate replacements for the node's bytes, compressed or not.
    std::vector<OverlayFile> files;
    std::vector<OverlayFile> images;
    std::map<std::size_t, OverlayNode> slots;
    /// The display name of the node's directory, or empty if it has none.
    std::string directory;

    /// Returns null if the subtree contains only empty directories.
    [[nodiscard]] const OverlayFile* find_first_file() const;
    /// Calls `visit` for each file and image of the subtree.
    void visit_files(const std::function<void(const OverlayFile&)>& visit) const;
};

/// The file names that a source accepts in addition to slot numbers.
struct OverlayNaming {
    /// The file stem that addresses a standalone source file itself, or empty.
    std::string root_name;
    /// True if the tree is the disc's file system, which makes the `disc/` prefix optional.
    bool only_disc_files = false;
};

[[nodiscard]] OverlayNaming get_overlay_naming(const source::Source& source);

/// The node or disc file that a file of a mod addresses.
struct OverlayTarget {
    enum class Kind { node_bytes, image, converted, disc_file };

    Kind kind = Kind::node_bytes;
    std::vector<std::size_t> slots;
    /// The node's path, or the file's path on the disc.
    std::string path;
    /// The name under which the manifest records the file: `0005/0002.png` for `5/2-title.PNG`.
    std::string canonical_name;
};

/// Parses `file.relative_name`, and sets the members of `file` that follow from it. Returns nullopt if the
/// file is not named like a node. Throws FormatError for a name that looks mistyped.
[[nodiscard]] std::optional<OverlayTarget> find_overlay_target(OverlayFile& file,
                                                               const OverlayNaming& naming);

struct OverlayLayer {
    OverlayNode root;
    /// Keyed by path on the disc.
    std::vector<std::pair<std::string, OverlayFile>> disc_files;
    /// The number of files that are not named like a node.
    std::size_t skipped_file_count = 0;
    std::vector<io::Diagnostic> errors;

    void add_file(const OverlayTarget& target, OverlayFile file);
};

[[nodiscard]] OverlayLayer make_memory_layer(std::span<const EditedFile> files, const OverlayNaming& naming);

[[noreturn]] void throw_conflicting_edits(std::string_view path, const OverlayFile& first,
                                          const OverlayFile& second);
[[nodiscard]] std::string format_unmatched_file(const OverlayFile& file, std::string_view cause);
[[noreturn]] void throw_unmatched_file(const OverlayFile& file, std::string_view cause);
/// Throws EditError unless `errors` is empty.
void throw_if_any(std::vector<io::Diagnostic> errors);

} // namespace ac3::mod
