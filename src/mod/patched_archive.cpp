#include "mod/patched_archive.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace ac3::mod {
namespace {

namespace fs = std::filesystem;
using archive::IndexRecord;
using archive::sector_size;

/// `size` bytes at `offset` in the new body, read from `source` at `source_offset` and zero-filled past its
/// end.
struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    io::RandomAccessPtr source;
    std::uint64_t source_offset = 0;

    [[nodiscard]] std::uint64_t get_end_offset() const { return offset + size; }
};

class SplicedBody final : public io::RandomAccess {
public:
    /// `extents` must be sorted and disjoint. Gaps between them are read from `base`.
    SplicedBody(const io::RandomAccessPtr& base, std::span<const Extent> extents) {
        for (const Extent& extent : extents) {
            fill_from_base(extent.offset, base);
            extents_.push_back(extent);
        }
        fill_from_base(base->size(), base);
    }

    [[nodiscard]] std::uint64_t size() const override {
        return extents_.empty() ? 0 : extents_.back().get_end_offset();
    }

    void read_into(std::uint64_t offset, MutableByteSpan destination) const override {
        require_range(offset, destination.size());
        for (auto extent = std::ranges::upper_bound(extents_, offset, {}, &Extent::get_end_offset);
             !destination.empty(); ++extent) {
            const MutableByteSpan part = destination.first(
                std::min<std::uint64_t>(destination.size(), extent->get_end_offset() - offset));
            const std::uint64_t source_size = extent->source->size();
            const std::uint64_t read_offset =
                std::min(source_size, extent->source_offset + (offset - extent->offset));
            const std::size_t available_size =
                std::min<std::uint64_t>(part.size(), source_size - read_offset);
            extent->source->read_into(read_offset, part.first(available_size));
            std::ranges::fill(part.subspan(available_size), 0);
            destination = destination.subspan(part.size());
            offset += part.size();
        }
    }

private:
    void fill_from_base(std::uint64_t end, const io::RandomAccessPtr& base) {
        if (end > size()) {
            extents_.push_back({size(), end - size(), base, size()});
        }
    }

    std::vector<Extent> extents_;
};

std::uint64_t round_up_to_sector(std::uint64_t size) {
    return divide_round_up(size, sector_size) * sector_size;
}

std::uint64_t get_record_end(const IndexRecord& record) {
    return record.get_offset() + round_up_to_sector(record.size());
}

/// False if `record` has no sectors or overlaps another record, in which case it cannot be replaced in place.
bool has_exclusive_sectors(const archive::Index& index, const IndexRecord& record) {
    return record.size() != 0 && std::ranges::none_of(index.records, [&](const IndexRecord& other) {
               return &other != &record && other.size() != 0 && other.get_offset() < get_record_end(record) &&
                      record.get_offset() < get_record_end(other);
           });
}

class BodyLayout {
public:
    explicit BodyLayout(const archive::Archive& archive) : archive_(archive), index_(archive.index) {}

    /// Call keep_record() and replace_record() in ascending order of original sector.
    void keep_record(std::size_t record) {
        const IndexRecord& old_entry = archive_.index.records[record];
        const std::uint64_t start = relocate_record(record);
        // Sectors shared with the previous record have already been relocated.
        const std::uint64_t first = std::max(start, end_);
        end_ = old_entry.size() == 0 ? end_ : std::max(end_, start + round_up_to_sector(old_entry.size()));
        if (shift_ != 0 && first < end_) {
            require_complete_body();
            extents_.push_back({first, end_ - first, archive_.body, first - shift_});
        }
    }

    void replace_record(std::size_t record, const SharedBytes& bytes) {
        const std::uint64_t start = relocate_record(record);
        const bool is_in_place = shift_ == 0 && bytes.size() == archive_.index.records[record].size();
        write_record(record, start, bytes, is_in_place ? bytes.size() : round_up_to_sector(bytes.size()));
    }

    void append_record(std::size_t record, const SharedBytes& bytes) {
        require_complete_body();
        write_record(record, std::max(end_, round_up_to_sector(archive_.body->size())), bytes,
                     round_up_to_sector(bytes.size()));
    }

    [[nodiscard]] PatchedArchive build_archive() const {
        // Preserve any bytes after the record table in the index file.
        Bytes index(archive_.index_bytes.begin(), archive_.index_bytes.end());
        std::ranges::copy(archive::write_index(index_), index.begin());
        PatchedArchive patched{SharedBytes(std::move(index)),
                               std::make_shared<SplicedBody>(archive_.body, extents_)};
        for (const Extent& extent : extents_) {
            patched.changed_ranges.push_back({extent.offset, extent.size});
        }
        return patched;
    }

private:
    std::uint64_t relocate_record(std::size_t record) {
        const IndexRecord& old_entry = archive_.index.records[record];
        if (old_entry.get_offset() >= old_end_) {
            shift_ = std::max(end_, old_entry.get_offset()) - old_entry.get_offset();
        }
        old_end_ = std::max(old_end_, get_record_end(old_entry));
        index_.records[record].sector += static_cast<std::uint32_t>(shift_ / sector_size);
        return old_entry.get_offset() + shift_;
    }

    void write_record(std::size_t record, std::uint64_t start, const SharedBytes& bytes, std::uint64_t size) {
        index_.records[record].sector = static_cast<std::uint32_t>(start / sector_size);
        index_.records[record].set_size(bytes.size());
        if (size != 0) {
            extents_.push_back({start, size, io::open_memory(bytes)});
        }
        end_ = start + round_up_to_sector(size);
    }

    /// Throws if any record is truncated: zero fill would make the missing data appear valid.
    void require_complete_body() {
        for (; checked_record_count_ < index_.records.size(); ++checked_record_count_) {
            add_error_context(fmt::format("patching requires relocating records, but record {} is unreadable",
                                          io::format_slot_name(checked_record_count_)),
                              [&] { static_cast<void>(archive_.read_record(checked_record_count_, 0)); });
        }
    }

    const archive::Archive& archive_;
    archive::Index index_;
    std::vector<Extent> extents_;
    /// End offset of the records processed so far, in the new and the original body.
    std::uint64_t end_ = 0;
    std::uint64_t old_end_ = 0;
    std::uint64_t shift_ = 0;
    std::size_t checked_record_count_ = 0;
};

} // namespace

PatchedArchive replace_records(const archive::Archive& archive,
                               const std::map<std::size_t, SharedBytes>& records) {
    const std::vector<IndexRecord>& entries = archive.index.records;
    std::vector<std::size_t> order;
    for (std::size_t record = 0; record < entries.size(); ++record) {
        if (entries[record].has_range()) {
            order.push_back(record);
        }
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t record) { return entries[record].sector; });

    BodyLayout layout(archive);
    std::vector<std::size_t> appended_records;
    for (const std::size_t record : order) {
        const auto changed = records.find(record);
        if (changed != records.end() && has_exclusive_sectors(archive.index, entries[record])) {
            layout.replace_record(record, changed->second);
            continue;
        }
        layout.keep_record(record);
        if (changed != records.end()) {
            appended_records.push_back(record);
        }
    }
    for (const std::size_t record : appended_records) {
        layout.append_record(record, records.at(record));
    }
    return layout.build_archive();
}

bool has_archive_extension(const fs::path& path) {
    const std::string extension = to_upper(convert_path_to_utf8(path.extension()));
    return extension == ".BPB" || extension == ".BPH";
}

ArchivePaths get_archive_paths(const fs::path& output_path) {
    if (!has_archive_extension(output_path)) {
        return {output_path / convert_utf8_to_path(archive::index_file_name),
                output_path / convert_utf8_to_path(archive::body_file_name)};
    }
    const std::string name = convert_path_to_utf8(output_path);
    const bool is_lower_case = name.ends_with('b') || name.ends_with('h');
    const std::string_view stem = std::string_view(name).substr(0, name.size() - 1);
    return {convert_utf8_to_path(fmt::format("{}{}", stem, is_lower_case ? 'h' : 'H')),
            convert_utf8_to_path(fmt::format("{}{}", stem, is_lower_case ? 'b' : 'B'))};
}

void write_archive_files(const ArchivePaths& paths, const io::OutputPolicy& policy,
                         const std::function<SharedBytes(const ByteSink&)>& write_body) {
    policy.check_target(paths.index);
    io::OutputFiles outputs(policy);
    io::FileWriter body = outputs.create_file(paths.body);
    const SharedBytes index = write_body([&](ByteSpan chunk) { body.write(chunk); });
    body.close();
    outputs.write_file(paths.index, index);
    outputs.commit();
}

} // namespace ac3::mod
