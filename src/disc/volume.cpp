#include "disc/volume.hpp"

#include "core/text.hpp"
#include "disc/iso9660.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/walk.hpp>

#include <unordered_set>

namespace ac3::disc {
namespace {

/// A larger directory size field is treated as corrupt.
constexpr std::uint32_t max_directory_size = 16 << 20;

/// Converts `COPYING.;1` to `COPYING`.
std::string_view strip_version_suffix(std::string_view name) {
    const std::size_t semicolon = name.rfind(';');
    if (semicolon != std::string_view::npos && parse_integer(name.substr(semicolon + 1))) {
        name = name.substr(0, semicolon);
    }
    return name.size() > 1 && name.ends_with('.') ? name.substr(0, name.size() - 1) : name;
}

std::string read_descriptor_name(const iso::Block& block, std::size_t offset) {
    std::string name(as_text(ByteSpan(block).subspan(offset, iso::descriptor::name_size)));
    name.erase(name.find_last_not_of(std::string_view(" \0", 2)) + 1);
    std::ranges::replace_if(name, [](char c) { return c < ' ' || c > '~'; }, '?');
    return name;
}

EntryKind get_entry_kind(ByteSpan record) {
    if ((record[iso::record::flags] & iso::record::directory_flag) != 0) {
        return EntryKind::directory;
    }
    const std::size_t xa_offset = iso::round_up_to_even(iso::record::name + record[iso::record::name_size]);
    if (xa_offset + iso::xa::size > record.size() ||
        as_text(record.subspan(xa_offset + iso::xa::signature, 2)) != "XA") {
        return EntryKind::file;
    }
    const auto attributes =
        iso::load_integer<std::uint16_t>(&record[xa_offset + iso::xa::attributes], iso::ByteOrder::big);
    if ((attributes & iso::xa::audio_track) != 0) {
        return EntryKind::audio_track;
    }
    return (attributes & (iso::xa::form2 | iso::xa::interleaved)) != 0 ? EntryKind::stream : EntryKind::file;
}

Entry parse_record(ByteSpan record, std::uint64_t position) {
    Entry entry{.kind = get_entry_kind(record),
                .sector = load_le<std::uint32_t>(&record[iso::record::sector]) +
                          record[iso::record::attribute_sectors],
                .size = load_le<std::uint32_t>(&record[iso::record::size]),
                .record_position = position};
    if ((record[iso::record::flags] & iso::record::multi_extent_flag) != 0 ||
        (entry.kind == EntryKind::file && record[iso::record::interleave_unit] != 0)) {
        entry.diagnostic =
            "multi-extent and interleaved files are unsupported; PlayStation discs do not use them";
    }
    return entry;
}

class DirectoryReader {
public:
    DirectoryReader(const Track& track, std::vector<Entry>& entries) : track_(track), entries_(entries) {}

    /// Appends the children of `entries_[index]` to `entries_`.
    void read_directory(std::size_t index) {
        directory_index_ = index;
        names_ = {};
        first_error_.clear();
        const Entry directory = entries_[index];
        if (std::cmp_greater_equal(std::ranges::count(directory.path, '/') + 1, io::max_nesting_depth)) {
            throw LimitError("the directory depth exceeds the limit of {} levels", io::max_nesting_depth);
        }
        if (!visited_sectors_.insert(directory.sector).second) {
            entries_[index].diagnostic =
                fmt::format("directory cycle: sector {} was already visited", directory.sector);
            return;
        }
        read_sectors(directory);
        if (first_error_.empty()) {
            return;
        }
        if (entries_[index].children.empty()) {
            entries_[index].diagnostic = first_error_;
        } else {
            add_entry("(lost entries)", {.diagnostic = first_error_});
        }
    }

private:
    void read_sectors(const Entry& directory) {
        std::uint64_t count = std::max<std::uint64_t>(directory.get_sector_count(), 1);
        if (directory.size > max_directory_size) {
            record_error(fmt::format("invalid size {}", format_byte_size(directory.size)));
            count = 1;
        }
        std::optional<std::uint64_t> zero_sector;
        for (std::uint64_t sector = directory.sector; sector < directory.sector + count; ++sector) {
            iso::Block block{};
            if (!read_block(sector, block) && sector >= track_.get_sector_count()) {
                return;
            }
            const ByteSpan first_record = iso::get_first_record(block);
            const bool starts_directory = !first_record.empty() && iso::is_dot_entry(first_record);
            if (starts_directory != (sector == directory.sector)) {
                record_error(fmt::format("sector {} does not contain its records", sector));
                return;
            }
            // Zero sectors are valid only as trailing padding.
            if (block[0] == 0) {
                zero_sector = sector;
            } else if (zero_sector) {
                record_error(fmt::format("sector {} is zero-filled", *zero_sector));
            }
            read_records(block, sector);
        }
    }

    bool read_block(std::uint64_t sector, iso::Block& block) {
        bytes_read_ += block_size;
        if (bytes_read_ > max_directory_bytes) {
            throw LimitError("the total directory size exceeds the limit of {}",
                             format_byte_size(max_directory_bytes));
        }
        try {
            track_.read_data(sector * block_size, block);
            return true;
        } catch (const FormatError& error) {
            record_error(error.what());
            return false;
        }
    }

    void read_records(ByteSpan block, std::uint64_t sector) {
        for (std::size_t offset = 0; offset < block.size() && block[offset] != 0; offset += block[offset]) {
            const ByteSpan record = iso::get_first_record(block.subspan(offset));
            if (record.empty()) {
                record_error(fmt::format("the record at byte {} of sector {} is malformed", offset, sector));
                return;
            }
            if (!iso::is_dot_entry(record)) {
                add_entry(strip_version_suffix(
                              as_text(record.subspan(iso::record::name, record[iso::record::name_size]))),
                          parse_record(record, sector * block_size + offset));
            }
        }
    }

    void add_entry(std::string_view name, Entry entry) {
        if (entries_.size() > max_disc_entries) {
            throw LimitError("the disc exceeds the limit of {} files", max_disc_entries);
        }
        entry.path =
            io::join_node_path(entries_[directory_index_].path, names_.allocate_name(escape_file_name(name)));
        // Count paths against max_directory_bytes: deep, escaped paths can be hundreds of times the record
        // size.
        bytes_read_ += entry.path.size();
        entries_[directory_index_].children.push_back(entries_.size());
        entries_.push_back(std::move(entry));
    }

    void record_error(std::string_view cause) {
        if (first_error_.empty()) {
            first_error_ = fmt::format("corrupt directory: {}", cause);
        }
    }

    const Track& track_;
    std::vector<Entry>& entries_;
    std::unordered_set<std::uint32_t> visited_sectors_;
    std::uint64_t bytes_read_ = 0;

    std::size_t directory_index_ = 0;
    UniqueNameAllocator names_;
    std::string first_error_;
};

} // namespace

const Entry* Volume::find_entry(std::string_view path) const {
    const Entry* entry = &entries.front();
    for (const std::string_view component : split_text(path, "/\\")) {
        const auto child = std::ranges::find_if(entry->children, [&](std::size_t index) {
            return is_equal_ignoring_case(entries[index].get_name(), strip_version_suffix(component));
        });
        if (child == entry->children.end()) {
            return nullptr;
        }
        entry = &entries[*child];
    }
    return entry;
}

Volume read_volume(const Track& track, std::uint32_t descriptor_sector) {
    iso::Block block{};
    const std::uint64_t position = std::uint64_t{descriptor_sector} * block_size;
    add_error_context("the volume descriptor", [&] { track.read_data(position, block); });
    Volume volume{.system_name = read_descriptor_name(block, iso::descriptor::system_name),
                  .name = read_descriptor_name(block, iso::descriptor::volume_name),
                  .sector_count = load_le<std::uint32_t>(&block[iso::descriptor::sector_count])};
    const ByteSpan root = ByteSpan(block).subspan(iso::descriptor::root_record);
    volume.entries.push_back({.kind = EntryKind::directory,
                              .sector = load_le<std::uint32_t>(&root[iso::record::sector]),
                              .size = load_le<std::uint32_t>(&root[iso::record::size]),
                              .record_position = position + iso::descriptor::root_record});

    DirectoryReader reader(track, volume.entries);
    for (std::size_t i = 0; i < volume.entries.size(); ++i) {
        if (volume.entries[i].kind == EntryKind::directory) {
            reader.read_directory(i);
        }
    }
    if (!volume.entries.front().diagnostic.empty()) {
        throw FormatError("root directory: {}", volume.entries.front().diagnostic);
    }
    return volume;
}

} // namespace ac3::disc
