#include "disc/patch_plan.hpp"

#include "core/text.hpp"

#include <limits>

namespace ac3::disc {
namespace {

constexpr std::uint32_t max_descriptors = 16;
constexpr std::uint32_t max_path_table_size = 16 << 20;

struct PathTable {
    std::uint64_t sector = 0;
    std::uint32_t size = 0;
    iso::ByteOrder order = iso::ByteOrder::little;
};

/// A disc remastered on a PC can have a second tree (Joliet) that references the same files.
struct DirectoryTree {
    std::uint32_t descriptor_sector = 0;
    Volume volume;
    std::vector<PathTable> path_tables;
};

iso::Block read_block(const Track& track, std::uint64_t sector) {
    iso::Block block{};
    track.read_data(sector * block_size, block);
    return block;
}

std::vector<PathTable> parse_path_tables(const iso::Block& descriptor) {
    std::vector<PathTable> tables;
    const auto size = load_le<std::uint32_t>(&descriptor[iso::descriptor::path_table_size]);
    if (size > max_path_table_size) {
        throw FormatError("invalid path table size {}", format_byte_size(size));
    }
    for (const auto& [offset, order] : iso::path_table_fields) {
        if (const auto sector = iso::load_integer<std::uint32_t>(&descriptor[offset], order)) {
            tables.push_back({sector, size, order});
        }
    }
    return tables;
}

std::vector<DirectoryTree> read_trees(const Track& track) {
    std::vector<DirectoryTree> trees;
    for (std::uint32_t i = 0; i < max_descriptors; ++i) {
        const std::uint32_t sector = primary_descriptor_sector + i;
        const iso::Block block = read_block(track, sector);
        if (block[0] == iso::descriptor::terminator ||
            as_text(block).substr(iso::descriptor::signature, iso::signature.size()) != iso::signature) {
            break;
        }
        if (i == 0 || block[0] == iso::descriptor::primary || block[0] == iso::descriptor::supplementary) {
            trees.push_back({sector, read_volume(track, sector), parse_path_tables(block)});
        }
    }
    return trees;
}

bool has_data_sectors(const Entry& entry) {
    return entry.size != 0 && entry.kind != EntryKind::audio_track;
}

const Entry& find_replaceable_file(const Disc& disc, const Replacement& replacement) {
    const Entry* file = disc.volume.find_entry(replacement.path);
    if (file == nullptr || file->kind == EntryKind::directory) {
        throw FormatError("no such file on the disc; files can be replaced but not added");
    }
    if (!file->diagnostic.empty()) {
        throw FormatError("{}", file->diagnostic);
    }
    if (file->kind == EntryKind::file) {
        disc.track.require_sectors(file->sector, file->get_sector_count());
    }
    if (file->kind == EntryKind::audio_track || has_form2_sectors(disc, *file)) {
        throw FormatError("the file is audio or video; only Form 1 files can be replaced");
    }
    if (file->size == 0 && replacement.content->size() != 0) {
        throw FormatError("cannot grow an empty file: it has no allocated sector");
    }
    for (const Entry& other : disc.volume.entries) {
        if (&other != file && has_data_sectors(other) &&
            other.sector < file->sector + file->get_sector_count() &&
            file->sector < other.sector + other.get_sector_count()) {
            throw FormatError("the file shares sectors with /{}, which would also be modified", other.path);
        }
    }
    return *file;
}

/// Whether the `insertion.count` sectors at `insertion.position` are unallocated and zero-filled.
bool can_grow_in_place(const Track& track, std::span<const DirectoryTree> trees, const Insertion& insertion) {
    std::uint64_t next_allocated = std::numeric_limits<std::uint64_t>::max();
    const auto mark_allocated = [&](std::uint64_t sector) {
        next_allocated = sector >= insertion.position ? std::min(next_allocated, sector) : next_allocated;
    };
    for (const DirectoryTree& tree : trees) {
        for (const Entry& entry : tree.volume.entries) {
            mark_allocated(has_data_sectors(entry) ? entry.sector : 0);
        }
        for (const PathTable& table : tree.path_tables) {
            mark_allocated(table.sector);
        }
    }
    // The zero sectors after the last file are the postgap and must not be allocated.
    bool is_free =
        next_allocated < track.get_sector_count() && insertion.position + insertion.count <= next_allocated;
    track.for_each_sector(
        insertion.position, is_free ? insertion.count : 0, [&](std::uint64_t, ByteSpan sector) {
            is_free =
                is_free && !track.layout.is_form2(sector) &&
                are_bytes_equal(sector.subspan(track.layout.get_data_offset(), block_size), iso::Block{});
        });
    return is_free;
}

void require_relocatable(const Disc& disc, std::span<const DirectoryTree> trees, const PatchPlan& plan) {
    if (disc.track.get_sector_count() + plan.get_added_sector_count() > max_sectors) {
        throw LimitError("the disc would exceed the {} sectors that a CD can address", max_sectors);
    }
    for (const DirectoryTree& tree : trees) {
        for (const Entry& entry : tree.volume.entries) {
            if (!entry.diagnostic.empty()) {
                throw FormatError("cannot relocate files because {} is unreadable: {}", entry.path,
                                  entry.diagnostic);
            }
        }
    }
}

/// Updates every sector number and size in a directory tree according to the plan.
class TreeUpdater {
public:
    TreeUpdater(const Track& track, PatchPlan& plan) : track_(track), plan_(plan) {}

    void update_tree(const DirectoryTree& tree) {
        edit_blocks(tree.descriptor_sector, block_size, [&](MutableByteSpan block) {
            update_record(block.subspan(iso::descriptor::root_record));
            if (plan_.get_added_sector_count() != 0) {
                iso::store_both_endian(
                    &block[iso::descriptor::sector_count],
                    static_cast<std::uint32_t>(tree.volume.sector_count + plan_.get_added_sector_count()));
            }
            for (const auto& [offset, order] : iso::path_table_fields) {
                relocate_sector_field(&block[offset], order);
            }
        });
        for (const PathTable& table : tree.path_tables) {
            edit_blocks(table.sector, table.size,
                        [&](MutableByteSpan data) { update_path_table(data, table.order); });
        }
        for (const Entry& entry : tree.volume.entries) {
            const bool readable = entry.kind == EntryKind::directory && entry.diagnostic.empty();
            for (std::uint64_t i = 0; readable && i < entry.get_sector_count(); ++i) {
                edit_blocks(entry.sector + i, block_size,
                            [&](MutableByteSpan block) { update_directory(block); });
            }
        }
    }

private:
    /// Always reads the source bytes, so that a table referenced twice is relocated only once.
    void edit_blocks(std::uint64_t first, std::size_t size,
                     const std::function<void(MutableByteSpan)>& modify) {
        track_.require_sectors(first, divide_round_up(size, block_size));
        Bytes original(divide_round_up(size, block_size) * block_size);
        track_.read_data(first * block_size, original);
        Bytes modified = original;
        modify(MutableByteSpan(modified).first(size));
        if (modified == original) {
            return;
        }
        for (std::size_t offset = 0; offset < modified.size(); offset += block_size) {
            std::copy_n(&modified[offset], block_size, plan_.blocks[first + offset / block_size].begin());
        }
    }

    void relocate_sector_field(std::uint8_t* field, iso::ByteOrder order) const {
        iso::store_integer(
            field,
            static_cast<std::uint32_t>(plan_.relocate_sector(iso::load_integer<std::uint32_t>(field, order))),
            order);
    }

    void update_path_table(MutableByteSpan table, iso::ByteOrder order) const {
        for (std::size_t offset = 0; offset + iso::path_record::name <= table.size() && table[offset] != 0;
             offset += iso::round_up_to_even(iso::path_record::name + table[offset])) {
            relocate_sector_field(&table[offset + iso::path_record::sector], order);
        }
    }

    void update_directory(MutableByteSpan block) const {
        for (std::size_t offset = 0;
             offset < block.size() && !iso::get_first_record(block.subspan(offset)).empty();
             offset += block[offset]) {
            update_record(block.subspan(offset));
        }
    }

    void update_record(MutableByteSpan record) const {
        const auto sector = load_le<std::uint32_t>(&record[iso::record::sector]);
        const auto size = load_le<std::uint32_t>(&record[iso::record::size]);
        for (const ReplacedFile& file : plan_.files) {
            if (file.entry.sector == sector + record[iso::record::attribute_sectors] &&
                file.entry.size == size) {
                iso::store_both_endian(&record[iso::record::size],
                                       static_cast<std::uint32_t>(file.get_new_size()));
            }
        }
        if (plan_.relocate_sector(sector) != sector) {
            iso::store_both_endian(&record[iso::record::sector],
                                   static_cast<std::uint32_t>(plan_.relocate_sector(sector)));
        }
    }

    const Track& track_;
    PatchPlan& plan_;
};

} // namespace

std::uint64_t PatchPlan::relocate_sector(std::uint64_t sector) const {
    std::uint64_t shift = 0;
    for (const Insertion& insertion : insertions) {
        shift += insertion.position <= sector ? insertion.count : 0;
    }
    return sector + shift;
}

std::uint64_t PatchPlan::get_added_sector_count() const {
    return insertions.empty() ? 0 : relocate_sector(insertions.back().position) - insertions.back().position;
}

PatchPlan plan_patch(const Disc& disc, std::span<const Replacement> replacements) {
    PatchPlan plan;
    for (const Replacement& replacement : replacements) {
        const Entry* entry =
            add_error_context(replacement.path, [&] { return &find_replaceable_file(disc, replacement); });
        if (std::ranges::any_of(plan.files, [&](const ReplacedFile& file) { return &file.entry == entry; })) {
            throw FormatError("{} is replaced twice", entry->path);
        }
        plan.files.push_back({*entry, replacement});
    }
    if (std::ranges::all_of(
            plan.files, [](const ReplacedFile& file) { return file.get_new_size() == file.entry.size; })) {
        return plan;
    }
    const std::vector<DirectoryTree> trees = read_trees(disc.track);
    for (const ReplacedFile& file : plan.files) {
        const std::uint64_t old_count = file.entry.get_sector_count();
        const Insertion insertion{file.entry.sector + old_count,
                                  std::max(file.get_new_sector_count(), old_count) - old_count};
        if (insertion.count != 0 && !can_grow_in_place(disc.track, trees, insertion)) {
            plan.insertions.push_back(insertion);
        }
    }
    std::ranges::sort(plan.insertions, {}, &Insertion::position);
    if (!plan.insertions.empty()) {
        require_relocatable(disc, trees, plan);
    }
    TreeUpdater updater(disc.track, plan);
    for (const DirectoryTree& tree : trees) {
        updater.update_tree(tree);
    }
    return plan;
}

} // namespace ac3::disc
