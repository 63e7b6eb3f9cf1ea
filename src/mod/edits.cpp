#include <ac3/mod/edits.hpp>

#include "mod/field_merge.hpp"
#include <ac3/mod/file_names.hpp>

#include <algorithm>
#include <ranges>

namespace ac3::mod {
namespace {

/// Bounds the latency of an edit, because every change copies the whole node.
constexpr std::uint64_t max_edited_size = std::uint64_t{16} << 20;

const SharedBytes* find_overlay_entry(const EditOverlay& overlay, std::string_view path) {
    const auto found = overlay.find(path);
    return found == overlay.end() ? nullptr : &found->second;
}

} // namespace

bool is_patchable(const source::Source& source) {
    return source.kind != source::SourceKind::wad && source.kind != source::SourceKind::png;
}

std::string_view get_read_only_reason(const source::Source& source, const io::Node& node) {
    if (!is_patchable(source)) {
        return "Only Ace Combat 3's files can be edited.";
    }
    if (io::has_children(node.get_kind())) {
        return "A container cannot be edited directly: select one of its items.";
    }
    return node.get_info().size > max_edited_size ? "Files over 16 MiB cannot be edited here." : "";
}

bool is_in_subtree(std::string_view path, std::string_view subtree_path) {
    return subtree_path.empty() ||
           (path.starts_with(subtree_path) && (path == subtree_path || path[subtree_path.size()] == '/'));
}

SharedBytes EditHistory::get_bytes(const io::Node& node) const {
    const SharedBytes* edited = find_overlay_entry(overlay_, node.get_path());
    return edited != nullptr ? *edited : node.get_bytes();
}

std::uint64_t EditHistory::get_revision(std::string_view subtree_path) const {
    std::uint64_t latest_revision = 0;
    for (const auto& [path, revision] : revisions_) {
        if (is_in_subtree(path, subtree_path) || is_in_subtree(subtree_path, path)) {
            latest_revision = std::max(latest_revision, revision);
        }
    }
    return latest_revision;
}

void EditHistory::set_bytes(const io::Node& node, ByteSpan bytes) {
    if (!files_.contains(node.get_path())) {
        files_[node.get_path()] = {get_extracted_name(node.get_info()), node.get_info().format,
                                   node.get_bytes(), get_bytes(node)};
    }
    record_change(node.get_path(), bytes);
}

void EditHistory::reset_subtree(std::string_view subtree_path, const io::NodePtr& source_root) {
    end_undo_step();
    io::NodeFinder finder(source_root);
    for (const std::string& path : saved_ | std::views::keys) {
        const io::NodePtr node =
            source_root && is_in_subtree(path, subtree_path) ? finder.try_find_node(path) : nullptr;
        if (node && node->get_kind() != io::Kind::corrupt) {
            set_bytes(*node, node->get_bytes());
        }
    }
    for (const auto& [path, file] : files_) {
        if (is_in_subtree(path, subtree_path)) {
            record_change(path, file.original);
        }
    }
    end_undo_step();
}

void EditHistory::record_change(const std::string& path, ByteSpan bytes) {
    const SharedBytes current = files_.at(path).current;
    if (are_bytes_equal(current, bytes)) {
        return;
    }
    const auto offset = static_cast<std::size_t>(std::ranges::mismatch(bytes, current).in1 - bytes.begin());
    const ByteSpan before = ByteSpan(current).subspan(offset);
    const ByteSpan after = bytes.subspan(offset);
    const auto [before_end, after_end] =
        std::ranges::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    if (!std::exchange(is_step_open_, true)) {
        undo_stack_.emplace_back();
    }
    redo_stack_.clear();
    const Change& change = undo_stack_.back().emplace_back(
        path, offset, Bytes(before.begin(), before_end.base()), Bytes(after.begin(), after_end.base()));
    apply_change(path, offset, change.before.size(), change.after);
}

void EditHistory::apply_change(const std::string& path, std::size_t offset, std::size_t old_size,
                               ByteSpan replacement) {
    SharedBytes& current = files_.at(path).current;
    Bytes bytes = to_bytes(ByteSpan(current).first(offset));
    append_bytes(bytes, replacement);
    append_bytes(bytes, ByteSpan(current).subspan(offset + old_size));
    current = SharedBytes(std::move(bytes));
    update_overlay(path);
    revisions_[path] = ++revision_;
}

void EditHistory::update_overlay(const std::string& path) {
    const SharedBytes* saved = find_overlay_entry(saved_, path);
    const SharedBytes* shown = saved;
    if (const auto found = files_.find(path); found != files_.end()) {
        FileState& file = found->second;
        file.is_unsaved = !are_bytes_equal(file.current, saved != nullptr ? *saved : file.original);
        shown = saved != nullptr || file.is_unsaved ? &file.current : nullptr;
    }
    if (shown != nullptr) {
        overlay_[path] = *shown;
    } else {
        overlay_.erase(path);
    }
}

void EditHistory::undo() {
    if (can_undo()) {
        end_undo_step();
        const UndoStep& step = redo_stack_.emplace_back(std::move(undo_stack_.back()));
        undo_stack_.pop_back();
        for (const Change& change : std::views::reverse(step)) {
            apply_change(change.path, change.offset, change.after.size(), change.before);
        }
    }
}

void EditHistory::redo() {
    if (can_redo()) {
        const UndoStep& step = undo_stack_.emplace_back(std::move(redo_stack_.back()));
        redo_stack_.pop_back();
        for (const Change& change : step) {
            apply_change(change.path, change.offset, change.before.size(), change.after);
        }
    }
}

void EditHistory::set_saved_overlay(EditOverlay saved) {
    const EditOverlay old_saved = std::exchange(saved_, std::move(saved));
    for (const auto& [path, bytes] : old_saved) {
        const SharedBytes* new_bytes = find_overlay_entry(saved_, path);
        if (new_bytes == nullptr || !are_bytes_equal(*new_bytes, bytes)) {
            reload_node(path, &bytes);
        }
    }
    for (const std::string& path : saved_ | std::views::keys) {
        if (!old_saved.contains(path)) {
            reload_node(path, nullptr);
        }
    }
}

void EditHistory::reload_node(const std::string& path, const SharedBytes* old_saved) {
    if (const auto found = files_.find(path); found != files_.end()) {
        FileState& file = found->second;
        const SharedBytes* saved = find_overlay_entry(saved_, path);
        const SharedBytes before = old_saved != nullptr ? *old_saved : file.original;
        const SharedBytes after = saved != nullptr ? *saved : file.original;
        // Reading back this history's own save is not a change, and keeps the undo steps.
        if (!are_bytes_equal(before, after) && !are_bytes_equal(file.current, after)) {
            for (std::vector<UndoStep>* stack : {&undo_stack_, &redo_stack_}) {
                for (UndoStep& step : *stack) {
                    std::erase_if(step, [&](const Change& change) { return change.path == path; });
                }
                std::erase_if(*stack, [](const UndoStep& step) { return step.empty(); });
            }
            end_undo_step();
            if (!file.is_unsaved) {
                files_.erase(found);
            } else if (std::optional<MergedFields> merged =
                           merge_fields(file.format, before, after, file.current)) {
                file.current = SharedBytes(std::move(merged->bytes));
            }
        }
    }
    update_overlay(path);
    revisions_[path] = ++revision_;
}

std::vector<EditedFile> EditHistory::get_unsaved_files() const {
    std::vector<EditedFile> unsaved_files;
    for (const auto& [path, file] : files_) {
        if (file.is_unsaved) {
            unsaved_files.push_back({path, file.name, to_bytes(file.current)});
        }
    }
    return unsaved_files;
}

void EditHistory::mark_saved(std::span<const EditedFile> files) {
    for (const EditedFile& file : files) {
        saved_[file.path] = SharedBytes(file.bytes);
        update_overlay(file.path);
    }
}

bool EditHistory::has_unsaved_changes() const {
    return std::ranges::any_of(files_ | std::views::values, &FileState::is_unsaved);
}

} // namespace ac3::mod
