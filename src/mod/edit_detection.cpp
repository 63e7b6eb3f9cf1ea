#include "mod/edit_detection.hpp"

#include "mod/field_merge.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/io/png.hpp>

namespace ac3::mod {
namespace {

using OverlayFiles = std::vector<const OverlayFile*>;

bool has_format_extension(const format::Format* format) {
    return format != nullptr && !format->extension.empty();
}

void check_file_content(const Item& original, const Item& item, const OverlayFile& file,
                        const format::Format* named_format) {
    if (item.get_kind() == io::Kind::corrupt) {
        throw FormatError("{}", item.get_info().error_message);
    }
    if (file.extension == ".ulz" && !archive::is_ulz(item.get_stored_bytes())) {
        throw FormatError("the file is not ULZ data; rename it to .bin to have it compressed as needed");
    }
    if (io::is_png(item.get_stored_bytes()) && can_import_image(original.get_node())) {
        throw FormatError("the file is a PNG; rename it to .png");
    }
    if (named_format == nullptr || !named_format->probe_content ||
        has_format_extension(item.get_info().format)) {
        return;
    }
    // ac3es-tools names any data whose first word is 16 `.tim`, including containers with 16 slots.
    const bool is_misnamed = item.get_kind() == io::Kind::container ||
                             (item.get_kind() == io::Kind::leaf && original.get_kind() == io::Kind::leaf &&
                              !has_format_extension(original.get_info().format));
    if (!is_misnamed || original.get_info().format == named_format) {
        // The parser's error names the cause.
        static_cast<void>(named_format->get_layout(item.get_decoded_bytes()));
    }
}

/// An extension that belongs to another kind of node suggests a wrong slot number.
void check_extension_kind(const ItemContext& context, const Item& original, const Item& item,
                          const OverlayFile& file, const format::Format& named_format) {
    const std::string_view kind_name = format::get_kind_name(original.get_info());
    const bool has_kind = !original.empty() && original.get_kind() != io::Kind::corrupt;
    const bool is_mismatch =
        named_format.probe_content
            ? has_kind && (kind_name != format::get_kind_name(item.get_info()) ||
                           has_format_extension(context.slot.format))
            : context.slot.format != &named_format &&
                  (has_kind || context.slot.compression != format::Compression::optional);
    if (is_mismatch) {
        throw_unmatched_file(file,
                             fmt::format("{} is of kind {}, and only a .bin or .ulz file may change that",
                                         context.get_display_name(), kind_name));
    }
}

/// Prefers a file that differs from `original`.
std::optional<ItemEdit> find_file_edit(const ItemContext& context, const Item& original,
                                       std::span<const OverlayFile> files) {
    std::optional<ItemEdit> edit;
    std::optional<ItemEdit> equal_edit;
    for (const OverlayFile& file : files) {
        Item item(file.read(), context);
        if (add_error_context(file.name, [&] { return original.has_same_content(item); })) {
            equal_edit = {original, &file, file.base};
            continue;
        }
        const format::Format* named_format = source::get_builtin_formats().find_by_extension(file.extension);
        add_error_context(file.name, [&] { check_file_content(original, item, file, named_format); });
        if (named_format != nullptr) {
            check_extension_kind(context, original, item, file, *named_format);
        }
        if (edit && !edit->item.has_same_content(item)) {
            throw_conflicting_edits(context.path, *edit->file, file);
        }
        edit = {std::move(item), &file, file.base};
    }
    return edit ? edit : equal_edit;
}

/// Imports each image into `target` separately, so that one palette's PNG does not revert another's edit.
ItemEdit import_images(const ItemContext& context, const Item& target, const OverlayFiles& images,
                       const EditOptions& options, std::vector<io::Diagnostic>& warnings) {
    ItemEdit edit{target, images.front(), images.front()->base};
    bool is_changed = false;
    for (const OverlayFile* file : images) {
        if (!can_import_image(target.get_node())) {
            throw_unmatched_file(*file, fmt::format("a PNG can only replace an image, and {} is of kind {}",
                                                    context.get_display_name(),
                                                    format::get_kind_name(target.get_info())));
        }
        ImportedImage imported = add_error_context(file->name, [&] {
            return import_png(target.get_node(), file->read(), file->image_address, options);
        });
        if (imported.is_approximated) {
            warnings.push_back(
                {context.path, fmt::format("the colours of {} were approximated", file->name)});
        }
        if (target.has_content(imported.bytes) || edit.item.has_content(imported.bytes)) {
            continue;
        }
        std::optional<Bytes> merged = is_changed ? merge_bytes(target.get_decoded_bytes(),
                                                               edit.item.get_decoded_bytes(), imported.bytes)
                                                 : std::move(imported.bytes);
        if (!merged) {
            throw_conflicting_edits(context.path, *edit.file, *file);
        }
        edit = {Item(SharedBytes(*std::move(merged)), context), file, file->base};
        is_changed = true;
    }
    return edit;
}

/// Returns the node that `image` was exported from, if `original` is another version of it and the mod still
/// has its unedited file.
std::optional<Item> read_image_base(const ItemContext& context, const Item& original,
                                    const OverlayFile& image) {
    if (!image.base || !image.location || image.base->hash == original.hash_decoded_bytes()) {
        return std::nullopt;
    }
    const std::string name = context.path + std::string(original.get_info().extension);
    return image.location->hash_file(name) == image.base->hash
               ? std::optional(Item(image.location->read_file(name), context))
               : std::nullopt;
}

bool does_image_modify(const Item& item, const OverlayFile& image, const EditOptions& options) {
    try {
        return !item.has_content(
            import_png(item.get_node(), image.read(), image.image_address, options).bytes);
    } catch (const FormatError&) {
        return true;
    }
}

} // namespace

std::optional<ItemEdit> find_node_edit(const ItemContext& context, const Item& original,
                                       const Item& earlier_item, const OverlayNode& overlay,
                                       const EditOptions& options, std::vector<io::Diagnostic>& warnings) {
    std::optional<ItemEdit> edit = find_file_edit(context, original, overlay.files);
    OverlayFiles images;
    for (const OverlayFile& image : overlay.images) {
        if (!image.is_unedited || !edit) {
            images.push_back(&image);
        }
    }
    if (images.empty()) {
        return edit;
    }
    if (!edit || original.has_same_content(edit->item)) {
        // A PNG has one palette. The others must not come from `original`, which may hold other mods' edits.
        if (const std::optional<Item> base = read_image_base(context, original, *images.front())) {
            ItemEdit imported = import_images(context, *base, images, options, warnings);
            imported.base = Base{base->hash_decoded_bytes(), base->get_decoded_bytes()};
            return imported;
        }
        return import_images(context, can_import_image(original.get_node()) ? original : earlier_item, images,
                             options, warnings);
    }
    // A PNG that was made from the file's content is an edit on top of it. Any other PNG must agree with one
    // side.
    const ContentHash file_hash = edit->item.hash_decoded_bytes();
    OverlayFiles stacked_images;
    for (const OverlayFile* image : images) {
        if (image->base && image->base->hash == file_hash) {
            stacked_images.push_back(image);
        } else if (does_image_modify(original, *image, options) &&
                   does_image_modify(edit->item, *image, options)) {
            if (original.empty()) {
                throw FormatError("{} and {} differ, and either may be the edit; remove one",
                                  edit->file->name, image->name);
            }
            throw_conflicting_edits(context.path, *edit->file, *image);
        }
    }
    if (!stacked_images.empty()) {
        edit->item = import_images(context, edit->item, stacked_images, options, warnings).item;
    }
    return edit;
}

} // namespace ac3::mod
