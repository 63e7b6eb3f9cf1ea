#pragma once

#include "mod/item.hpp"
#include <ac3/mod/edit_options.hpp>

#include <mutex>

/// Limits of the game that are stricter than those of its file formats. Each applies only to what an edit
/// introduces. See docs/modding.md.
namespace ac3::mod {

/// Used for a slot that must be compressed but has no original settings to copy.
inline constexpr io::CompressionLayer default_compression{.version = 2, .distance_bits = 12};

/// Throws FormatError if the game cannot load `content` in place of `original`. `is_same_item` is false for
/// an item of a supplied container, whose slots need not correspond to the original's.
void check_item(const ItemContext& context, const Item& original, ByteSpan content, bool is_same_item,
                const EditOptions& options, std::vector<io::Diagnostic>& warnings);

/// Checks the limits that depend on a whole record or standalone file. Thread-safe.
class RecordChecker {
public:
    /// `archive` is null for a standalone file.
    RecordChecker(const archive::Archive* archive, const EditOptions& options)
        : archive_(archive), options_(options) {}

    /// Throws FormatError for a code overlay that grows or is emptied, and for TIMs that overlap.
    void check_content(const ItemContext& context, const Item& original, const Item& changed) const;
    /// Like check_content(), and also throws if `changed` exceeds the maximum record size or the console's
    /// memory. Warns about a mission that needs more memory than any mission of the source.
    void check_record(const ItemContext& context, const Item& original, const Item& changed,
                      std::vector<io::Diagnostic>& warnings);

private:
    /// Stops scanning at the first mission that needs at least `threshold` bytes.
    std::uint64_t get_archive_maximum(std::uint64_t threshold);

    const archive::Archive* archive_;
    EditOptions options_;
    std::mutex mutex_;
    std::size_t scanned_record_count_ = 0;
    std::uint64_t maximum_size_ = 0;
};

/// Throws FormatError if `changed`, whose index or body was replaced as a file, has records that its index
/// does not describe.
void check_archive_pair(const archive::Archive& original, const archive::Archive& changed);

} // namespace ac3::mod
