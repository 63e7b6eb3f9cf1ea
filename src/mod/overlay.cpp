#include "mod/overlay.hpp"

#include "core/text.hpp"
#include "mod/name_parser.hpp"
#include <ac3/mod/file_names.hpp>

namespace ac3::mod {
namespace {

std::string join_problem_messages(std::span<const io::Diagnostic> problems) {
    std::string text;
    for (const io::Diagnostic& problem : problems) {
        text.append(text.empty() ? "" : "\n").append(problem.message);
    }
    return text;
}

/// Appends the slot that `name` addresses to `target`. Returns false if `name` does not start with a number.
bool append_target_slot(OverlayTarget& target, std::string_view name, const OverlayFile& file,
                        bool is_importable) {
    const std::optional<std::size_t> slot = parse_labelled_slot(name);
    // A name such as `0002 copy.png` is probably an edit, which must not be skipped silently.
    if (!slot && is_importable && !name.empty() && name.front() >= '0' && name.front() <= '9') {
        throw_unmatched_file(file, fmt::format("'{}' is not a slot number such as 0005 or 0005-title",
                                               replace_control_characters(name)));
    }
    if (slot) {
        target.slots.push_back(*slot);
        target.path = io::join_node_path(target.path, io::format_slot_name(*slot));
    }
    return slot.has_value();
}

} // namespace

EditError::EditError(std::vector<io::Diagnostic> problems)
    : FormatError("{}", join_problem_messages(problems)),
      problems_(std::make_shared<const std::vector<io::Diagnostic>>(std::move(problems))) {}

io::RandomAccessPtr OverlayFile::open() const {
    return location ? location->open_file(relative_name) : io::open_memory(in_memory);
}

SharedBytes OverlayFile::read() const {
    return location ? location->read_file(relative_name) : in_memory;
}

const OverlayFile* OverlayNode::find_first_file() const {
    if (!files.empty() || !images.empty()) {
        return files.empty() ? &images.front() : &files.front();
    }
    for (const auto& [slot, overlay] : slots) {
        if (const OverlayFile* file = overlay.find_first_file()) {
            return file;
        }
    }
    return nullptr;
}

void OverlayNode::visit_files(const std::function<void(const OverlayFile&)>& visit) const {
    std::ranges::for_each(files, visit);
    std::ranges::for_each(images, visit);
    for (const auto& [slot, overlay] : slots) {
        overlay.visit_files(visit);
    }
}

OverlayNaming get_overlay_naming(const source::Source& source) {
    if (source.kind != source::SourceKind::item) {
        return {.only_disc_files = source.disc && !source.archive};
    }
    if (!source.root->get_path().empty()) {
        return {source.root->get_path()};
    }
    // In a container, `0005.bin` addresses slot 5 even if the container file has the same name.
    const std::string stem = escape_file_name(convert_path_to_utf8(source.path.stem()));
    return {parse_labelled_slot(stem) ? std::string() : stem};
}

std::optional<OverlayTarget> find_overlay_target(OverlayFile& file, const OverlayNaming& naming) {
    using Kind = OverlayTarget::Kind;
    const std::vector<std::string_view> parts = split_text(file.relative_name, "/");
    if (parts.empty()) {
        throw_unmatched_file(file, "the file name is empty");
    }
    const ParsedFileName parsed = parse_file_name(parts.back());
    file.extension = parsed.extension;
    file.image_address = parsed.address;
    const bool is_in_disc_directory =
        parts.size() > 1 && is_equal_ignoring_case(parts.front(), disc_files_directory);
    if (is_in_disc_directory || naming.only_disc_files) {
        return OverlayTarget{
            .kind = Kind::disc_file,
            .path = file.relative_name.substr(is_in_disc_directory ? disc_files_directory.size() + 1 : 0),
            .canonical_name = file.relative_name};
    }
    const bool is_importable = parsed.role == FileRole::node_bytes || parsed.role == FileRole::image;
    OverlayTarget target;
    if (parts.size() == 1 && !naming.root_name.empty() &&
        is_equal_ignoring_case(parsed.stem, naming.root_name)) {
        target.path = naming.root_name;
    } else if (!std::ranges::all_of(parts.begin(), parts.end() - 1,
                                    [&](std::string_view part) {
                                        return append_target_slot(target, part, file, is_importable);
                                    }) ||
               !append_target_slot(target, parsed.stem, file, is_importable)) {
        return std::nullopt;
    }
    // A labelled text file or model, such as `0007-notes.txt`, is the user's own.
    if (parsed.role == FileRole::unrelated ||
        (parsed.role == FileRole::converted && !parse_slot(parsed.stem))) {
        return std::nullopt;
    }
    if (parsed.role == FileRole::mistyped) {
        throw_unmatched_file(file, "expected the extension .bin, .tim, .png, .sky, .clouds or .ulz");
    }
    target.kind = parsed.role == FileRole::image ? Kind::image
                  : is_importable                ? Kind::node_bytes
                                                 : Kind::converted;
    target.canonical_name = target.kind == Kind::image
                                ? get_extracted_image_name({.path = target.path}, parsed.address.image_index,
                                                           parsed.address.part_index)
                                : target.path + to_lower(parts.back().substr(parsed.stem.size()));
    return target;
}

void OverlayLayer::add_file(const OverlayTarget& target, OverlayFile file) {
    if (target.kind == OverlayTarget::Kind::disc_file) {
        disc_files.emplace_back(target.path, std::move(file));
    } else if (target.kind != OverlayTarget::Kind::converted) {
        OverlayNode* overlay = &root;
        for (const std::size_t slot : target.slots) {
            overlay = &overlay->slots[slot];
        }
        (target.kind == OverlayTarget::Kind::image ? overlay->images : overlay->files)
            .push_back(std::move(file));
    } else if (!file.is_unedited) {
        errors.push_back(
            {target.path,
             fmt::format("{} is edited or new, but a {} file cannot be imported; restore, rename or "
                         "remove it, and edit the bytes of node {} instead",
                         replace_control_characters(file.name), file.extension, target.path)});
    }
}

OverlayLayer make_memory_layer(std::span<const EditedFile> files, const OverlayNaming& naming) {
    OverlayLayer layer;
    for (const EditedFile& edit : files) {
        OverlayFile file{.name = edit.name, .relative_name = edit.name, .in_memory = SharedBytes(edit.bytes)};
        const std::optional<OverlayTarget> target = find_overlay_target(file, naming);
        if (!target) {
            throw_unmatched_file(file, "the name is not that of a node");
        }
        layer.add_file(*target, std::move(file));
    }
    return layer;
}

void throw_conflicting_edits(std::string_view path, const OverlayFile& first, const OverlayFile& second) {
    throw FormatError("{} and {} are conflicting edits of {}; remove or restore one of them", first.name,
                      second.name, path.empty() ? "the same file" : path);
}

std::string format_unmatched_file(const OverlayFile& file, std::string_view cause) {
    return fmt::format("{} matches no node: {}; rename or remove it", replace_control_characters(file.name),
                       cause);
}

void throw_unmatched_file(const OverlayFile& file, std::string_view cause) {
    throw FormatError("{}", format_unmatched_file(file, cause));
}

void throw_if_any(std::vector<io::Diagnostic> errors) {
    if (!errors.empty()) {
        throw EditError(std::move(errors));
    }
}

} // namespace ac3::mod
