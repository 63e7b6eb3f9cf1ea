#include "mod/edit_merge.hpp"

#include "mod/base_search.hpp"
#include "mod/field_merge.hpp"

namespace ac3::mod {
namespace {

class EditMerger {
public:
    EditMerger(const ItemContext& context, const Item& target, std::span<const NodeInput> inputs,
               std::vector<io::Diagnostic>& warnings)
        : context_(context), target_(target), warnings_(warnings) {
        find_common_base(inputs);
        result_.compression_layers = target.get_compression_layers();
    }

    MergedEdit merge_inputs(std::span<const NodeInput> inputs) && {
        for (NodeInput input : inputs) {
            if (input.edit && is_unedited(*input.edit)) {
                input.edit.reset();
            }
            if (input.edit) {
                add_edit(*input.edit);
            }
            if (input.edit || input.find_slot_file() != nullptr) {
                result_.slot_inputs.push_back(std::move(input));
            }
        }
        return std::move(result_);
    }

private:
    static bool has_base(const ItemEdit& edit, std::optional<ContentHash> hash) {
        return edit.base && edit.base->hash == hash;
    }

    /// Selects the target if it is the base of an edit, and otherwise the first base.
    void find_common_base(std::span<const NodeInput> inputs) {
        std::optional<Base>& base = result_.base;
        std::vector<Item> edits;
        for (const NodeInput& input : inputs) {
            if (!input.edit) {
                continue;
            }
            edits.push_back(input.edit->item);
            if (const std::optional<Base>& edit_base = input.edit->base) {
                if (!target_hash_) {
                    target_hash_ = target_.hash_decoded_bytes();
                }
                if (edit_base->hash == target_hash_) {
                    base = Base{edit_base->hash, target_.get_decoded_bytes()};
                } else if (!base || (base->bytes.empty() && base->hash == edit_base->hash)) {
                    base = edit_base;
                }
            }
        }
        if (base && base->bytes.empty() && edits.size() > 1) {
            base->bytes = search_base(base->hash, target_, edits).value_or(SharedBytes());
        }
    }

    [[nodiscard]] const OverlayFile* find_earlier_file() const {
        if (result_.slot_inputs.empty()) {
            return nullptr;
        }
        const NodeInput& last = result_.slot_inputs.back();
        return last.edit ? last.edit->file : last.find_slot_file();
    }

    [[nodiscard]] bool is_unedited(const ItemEdit& edit) const {
        const OverlayFile* earlier = find_earlier_file();
        const bool equals_target = target_.has_same_content(edit.item);
        if (edit.is_inherited && equals_target && earlier == nullptr &&
            edit.item.get_compression_layers().empty() != target_.get_compression_layers().empty()) {
            return false;
        }
        if (edit.base) {
            return has_base(edit, edit.item.hash_decoded_bytes());
        }
        // See ItemEdit::may_have_base().
        if (edit.file->location && result_.base && result_.base->hash == edit.item.hash_decoded_bytes()) {
            return true;
        }
        // A file that equals the target may be an edit that was applied before. It must still override
        // earlier mods, or patching twice would differ from patching once.
        return equals_target &&
               (earlier == nullptr || (edit.file->location && (edit.file->is_unrecorded_extraction ||
                                                               earlier->location == edit.file->location)));
    }

    void add_edit(const ItemEdit& edit) {
        const Item& current = result_.edit ? result_.edit->item : target_;
        const bool is_stacked = !edit.file->location || (result_.edit && !has_base(edit, target_hash_) &&
                                                         has_base(edit, current.hash_decoded_bytes()));
        const bool equals_target = target_.has_same_content(edit.item);
        includes_target_ = includes_target_ || equals_target;
        if (edit.base && !has_base(edit, target_hash_) && !is_stacked && !includes_target_ &&
            result_.conflicting_file == nullptr) {
            result_.conflicting_file = edit.file;
        }
        // The game hard-codes whether each slot is compressed, so a file can change only the settings.
        const std::vector<io::CompressionLayer>& layers = edit.item.get_compression_layers();
        if (edit.is_inherited || current.empty() ||
            (!result_.compression_layers.empty() && !layers.empty())) {
            result_.compression_layers = layers;
        }
        ItemEdit merged = edit;
        // An edit that equals the target has overridden the earlier ones before, perhaps by another slot
        // count.
        const bool merges_by_slot =
            !is_stacked && current.has_same_slots(edit.item) && !(edit.base && equals_target);
        if (!merges_by_slot) {
            if (const OverlayFile* earlier = find_earlier_file(); earlier != nullptr && !is_stacked) {
                merge_with_earlier(*earlier, merged);
            }
            result_.slot_inputs.clear();
        } else if (equals_target) {
            return;
        }
        result_.edit = std::move(merged);
    }

    void merge_with_earlier(const OverlayFile& earlier, ItemEdit& edit) {
        if (result_.edit && result_.edit->item.has_same_content(edit.item)) {
            return;
        }
        if (earlier.location == edit.file->location) {
            throw_conflicting_edits(context_.path, earlier, *edit.file);
        }
        const std::optional<Base>& base = result_.base;
        std::optional<MergedFields> merged;
        if (base && result_.edit && result_.edit->may_have_base(*base) && edit.may_have_base(*base)) {
            merged = merge_fields(target_.get_info().format, base->bytes,
                                  result_.edit->item.get_decoded_bytes(), edit.item.get_decoded_bytes());
        }
        if (!merged || merged->has_overlap) {
            warnings_.push_back(make_precedence_warning(context_.path, earlier, *edit.file));
        }
        if (merged) {
            edit.item = Item(SharedBytes(std::move(merged->bytes)), context_);
            result_.merged_file_names.push_back(earlier.name);
        } else {
            result_.merged_file_names.clear();
        }
    }

    const ItemContext& context_;
    const Item& target_;
    std::vector<io::Diagnostic>& warnings_;
    /// Set only if an edit has a base.
    std::optional<ContentHash> target_hash_;
    /// True once an edit equals the target, which is then one side of a merge instead of a conflict.
    bool includes_target_ = false;
    MergedEdit result_;
};

} // namespace

const OverlayFile* NodeInput::find_slot_file() const {
    if (overlay != nullptr) {
        for (const auto& [slot, child] : overlay->slots) {
            if (const OverlayFile* file = child.find_first_file()) {
                return file;
            }
        }
    }
    return nullptr;
}

MergedEdit merge_edits(const ItemContext& context, const Item& target, std::span<const NodeInput> inputs,
                       std::vector<io::Diagnostic>& warnings) {
    return EditMerger(context, target, inputs, warnings).merge_inputs(inputs);
}

void throw_base_conflict(std::string_view path, const OverlayFile& file) {
    throw FormatError(
        "conflict: {} is an edit of another version of {}, and would discard the changes that the source has "
        "there; patch the source that it was made from, or replace the node with option "
        "'overwrite_conflicts'",
        file.name, path);
}

io::Diagnostic make_precedence_warning(std::string_view path, const OverlayFile& earlier,
                                       const OverlayFile& later) {
    return {std::string(path),
            fmt::format("{} and {} overlap, and the later one takes precedence", earlier.name, later.name)};
}

} // namespace ac3::mod
