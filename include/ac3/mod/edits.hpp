#pragma once

#include <ac3/source/source.hpp>

#include <map>

namespace ac3::mod {

/// New bytes for the node at `path`.
struct EditedFile {
    std::string path;
    /// Relative path in an extraction, such as `0005/0000.sky`.
    std::string name;
    Bytes bytes;
};

struct SaveReport {
    /// For a zipped mod, only the zip file.
    std::vector<std::filesystem::path> written_paths;
    std::vector<io::Diagnostic> warnings;
};

/// Replacement decoded bytes, keyed by node path.
using EditOverlay = std::map<std::string, SharedBytes, std::less<>>;

/// False for a source that is not from Ace Combat 3.
[[nodiscard]] bool is_patchable(const source::Source& source);
/// Returns an empty string if `node` is editable.
[[nodiscard]] std::string_view get_read_only_reason(const source::Source& source, const io::Node& node);
/// True if `path` equals `subtree_path` or is a descendant of it. An empty `subtree_path` is the root.
[[nodiscard]] bool is_in_subtree(std::string_view path, std::string_view subtree_path);

/// Returns a node that, with its descendants, shows the entries of `overlay`, or `node` if none applies.
/// Nothing is compressed until stored bytes are requested, so stored sizes and the sizes of ancestors are
/// those of `node`.
[[nodiscard]] io::NodePtr apply_edit_overlay(const io::NodePtr& node, const EditOverlay& overlay);
/// Returns a copy of `source` whose tree and skies show `overlay`.
[[nodiscard]] source::Source make_edited_source(const source::Source& source, const EditOverlay& overlay);

/// Edits in memory, with undo and redo, on top of the edits that are saved in mod directories.
class EditHistory {
public:
    [[nodiscard]] SharedBytes get_bytes(const io::Node& node) const;
    /// The saved and the unsaved edits.
    [[nodiscard]] const EditOverlay& get_overlay() const { return overlay_; }
    /// Increases with every change to a node under `subtree_path`, or to an ancestor.
    [[nodiscard]] std::uint64_t get_revision(std::string_view subtree_path = {}) const;

    /// `node` should be the source's own, so that reset_subtree() restores the source. Changes form one undo
    /// step until end_undo_step().
    void set_bytes(const io::Node& node, ByteSpan bytes);
    void end_undo_step() { is_step_open_ = false; }
    /// Restores the source bytes of the nodes under `subtree_path`, as one undo step. Without `source_root`,
    /// nodes that only set_saved_overlay() changed are left as they are.
    void reset_subtree(std::string_view subtree_path = {}, const io::NodePtr& source_root = nullptr);

    [[nodiscard]] bool can_undo() const { return !undo_stack_.empty(); }
    [[nodiscard]] bool can_redo() const { return !redo_stack_.empty(); }
    void undo();
    void redo();

    /// Sets what the mod directories hold. A node that changed there loses its undo steps. Its unsaved edits
    /// are merged by field where possible, and otherwise take precedence.
    void set_saved_overlay(EditOverlay saved);
    [[nodiscard]] std::vector<EditedFile> get_unsaved_files() const;
    /// Records that `files` were saved.
    void mark_saved(std::span<const EditedFile> files);
    [[nodiscard]] bool has_unsaved_changes() const;

private:
    struct FileState {
        std::string name;
        const format::Format* format = nullptr;
        SharedBytes original;
        SharedBytes current;
        bool is_unsaved = false;
    };
    /// Replaces `before` at `offset` with `after`.
    struct Change {
        std::string path;
        std::size_t offset = 0;
        Bytes before;
        Bytes after;
    };
    using UndoStep = std::vector<Change>;

    void record_change(const std::string& path, ByteSpan bytes);
    void apply_change(const std::string& path, std::size_t offset, std::size_t old_size,
                      ByteSpan replacement);
    void reload_node(const std::string& path, const SharedBytes* old_saved);
    void update_overlay(const std::string& path);

    std::map<std::string, FileState, std::less<>> files_;
    EditOverlay saved_;
    EditOverlay overlay_;
    std::map<std::string, std::uint64_t, std::less<>> revisions_;
    std::vector<UndoStep> undo_stack_;
    std::vector<UndoStep> redo_stack_;
    std::uint64_t revision_ = 0;
    bool is_step_open_ = false;
};

} // namespace ac3::mod
