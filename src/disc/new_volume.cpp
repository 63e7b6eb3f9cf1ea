#include "disc/new_volume.hpp"

#include "core/text.hpp"
#include "disc/iso9660.hpp"
#include "disc/volume.hpp"

namespace ac3::disc {
namespace {

using namespace std::string_view_literals;

constexpr std::uint32_t first_path_table = primary_descriptor_sector + 2;
/// Drives read ahead, so a data track ends with a two-second postgap of zero sectors.
constexpr std::uint32_t postgap_sectors = 2 * sectors_per_second;
constexpr std::size_t max_name_length = 200;

/// The location, size and XA attributes stored in a directory record.
struct Extent {
    std::uint32_t sector = 0;
    std::uint32_t size = 0;
    std::uint16_t attributes = iso::xa::directory | iso::xa::form1;
};

struct Directory {
    std::string_view name = "\0"sv;
    std::size_t parent_index = 0;
    Extent extent;
    std::map<std::string, const Extent*> children;
};

/// Sorts by depth, then by path: the order that a path table requires.
using DirectoryKey = std::pair<std::size_t, std::vector<std::string_view>>;
using Directories = std::map<DirectoryKey, Directory>;

void store_text(MutableByteSpan out, std::size_t offset, std::string_view text) {
    std::ranges::copy(text, &out[offset]);
}

Bytes make_directory_record(std::string_view name, const Extent& extent, bool with_xa = true) {
    const std::size_t xa_offset = iso::round_up_to_even(iso::record::name + name.size());
    Bytes record(xa_offset + (with_xa ? iso::xa::size : 0));
    record[0] = static_cast<std::uint8_t>(record.size());
    iso::store_both_endian(&record[iso::record::sector], extent.sector);
    iso::store_both_endian(&record[iso::record::size], extent.size);
    store_text(record, iso::record::date, "\x64\x01\x01"); // 1 January 2000
    record[iso::record::flags] =
        (extent.attributes & iso::xa::directory) != 0 ? iso::record::directory_flag : 0;
    iso::store_both_endian<std::uint16_t>(&record[iso::record::volume_number], 1);
    record[iso::record::name_size] = static_cast<std::uint8_t>(name.size());
    store_text(record, iso::record::name, name);
    if (with_xa) {
        iso::store_integer<std::uint16_t>(&record[xa_offset + iso::xa::attributes],
                                          extent.attributes | iso::xa::readable, iso::ByteOrder::big);
        store_text(record, xa_offset + iso::xa::signature, "XA");
    }
    return record;
}

Bytes serialise_directory(const Directory& directory, const Extent& parent) {
    Bytes data = make_directory_record("\0"sv, directory.extent);
    append_bytes(data, make_directory_record("\1", parent));
    for (const auto& [name, extent] : directory.children) {
        const Bytes record = make_directory_record(name, *extent);
        if (data.size() % block_size + record.size() > block_size) {
            pad_to_multiple(data, block_size);
        }
        append_bytes(data, record);
    }
    pad_to_multiple(data, block_size);
    return data;
}

Bytes make_path_table(const Directories& directories, iso::ByteOrder order) {
    Bytes table;
    for (const auto& [key, directory] : directories) {
        Bytes record(iso::round_up_to_even(iso::path_record::name + directory.name.size()));
        record[0] = static_cast<std::uint8_t>(directory.name.size());
        iso::store_integer(&record[iso::path_record::sector], directory.extent.sector, order);
        iso::store_integer(&record[iso::path_record::parent],
                           static_cast<std::uint16_t>(directory.parent_index + 1), order);
        store_text(record, iso::path_record::name, directory.name);
        append_bytes(table, record);
    }
    return table;
}

DirectoryKey get_parent_key(DirectoryKey key) {
    if (key.first != 0) {
        key.second.resize(--key.first);
    }
    return key;
}

Directories collect_directories(const NewDisc& disc, const std::vector<Extent>& files) {
    Directories directories{{}};
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::string& path = disc.files[i].path;
        const std::vector<std::string_view> names = split_text(path, "/");
        if (names.empty() || std::ranges::max(names, {}, &std::string_view::size).size() > max_name_length) {
            throw UsageError("invalid ISO 9660 file path '{}'", path);
        }
        DirectoryKey key;
        for (const std::string_view name : std::span(names).first(names.size() - 1)) {
            Directory& parent = directories[key];
            key.second.push_back(name);
            ++key.first;
            directories[key].name = name;
            parent.children[std::string(name)] = &directories[key].extent;
        }
        if (!directories[key].children.emplace(fmt::format("{};1", names.back()), &files[i]).second) {
            throw UsageError("duplicate file path {} on the disc", path);
        }
    }
    for (auto& [key, directory] : directories) {
        directory.parent_index = std::distance(directories.begin(), directories.find(get_parent_key(key)));
    }
    return directories;
}

void write_descriptor_header(MutableByteSpan block, std::uint8_t type) {
    block[0] = type;
    store_text(block, iso::descriptor::signature, iso::signature);
    block[iso::descriptor::version] = 1;
}

void write_primary_descriptor(MutableByteSpan block, std::string_view name, std::uint32_t sector_count) {
    write_descriptor_header(block, iso::descriptor::primary);
    store_text(block, iso::descriptor::system_name, fmt::format("{:32}{:32.32}", "PLAYSTATION", name));
    iso::store_both_endian(&block[iso::descriptor::sector_count], sector_count);
    iso::store_both_endian<std::uint16_t>(&block[120], 1); // volume set size
    iso::store_both_endian<std::uint16_t>(&block[124], 1); // volume sequence number
    iso::store_both_endian<std::uint16_t>(&block[128], block_size);
    std::fill(&block[190], &block[813], ' '); // volume set, publisher and other identifiers
    store_text(block, 574, "PLAYSTATION");    // application identifier
    for (std::size_t date_offset = 813; date_offset < 881; date_offset += 17) {
        store_text(block, date_offset, "0000000000000000");
    }
    block[881] = 1; // file structure version
    store_text(block, 1024, "CD-XA001");
}

void write_metadata(NewVolume& volume, std::string_view name, const Directories& directories) {
    const auto get_bytes_from_sector = [&](std::size_t sector) {
        return MutableByteSpan(volume.metadata).subspan(sector * block_size);
    };
    const MutableByteSpan primary = get_bytes_from_sector(primary_descriptor_sector);
    write_primary_descriptor(primary, name, volume.sector_count);
    std::ranges::copy(make_directory_record("\0"sv, directories.begin()->second.extent, false),
                      &primary[iso::descriptor::root_record]);
    write_descriptor_header(get_bytes_from_sector(primary_descriptor_sector + 1),
                            iso::descriptor::terminator);

    std::uint32_t sector = first_path_table;
    for (const auto& [offset, order] : iso::path_table_fields) {
        const Bytes table = make_path_table(directories, order);
        std::ranges::copy(table, get_bytes_from_sector(sector).begin());
        iso::store_both_endian(&primary[iso::descriptor::path_table_size],
                               static_cast<std::uint32_t>(table.size()));
        iso::store_integer(&primary[offset], sector, order);
        sector += divide_round_up(table.size(), block_size);
    }
    for (const auto& [key, directory] : directories) {
        std::ranges::copy(serialise_directory(directory, directories.at(get_parent_key(key)).extent),
                          get_bytes_from_sector(directory.extent.sector).begin());
    }
}

} // namespace

std::size_t get_bytes_per_sector(Form form) {
    return form == Form::two ? form2_block_size : block_size;
}

NewVolume lay_out_volume(const NewDisc& disc) {
    std::vector<Extent> files(disc.files.size());
    Directories directories = collect_directories(disc, files);
    std::uint64_t sector =
        first_path_table +
        iso::path_table_fields.size() *
            divide_round_up(make_path_table(directories, iso::ByteOrder::little).size(), block_size);
    for (auto& [key, directory] : directories) {
        directory.extent.sector = static_cast<std::uint32_t>(sector);
        directory.extent.size = static_cast<std::uint32_t>(serialise_directory(directory, {}).size());
        sector += directory.extent.size / block_size;
    }
    NewVolume volume{Bytes(sector * block_size)};
    for (std::size_t i = 0; i < files.size(); ++i) {
        const NewFile& file = disc.files[i];
        const std::uint64_t count = divide_round_up(file.content->size(), get_bytes_per_sector(file.form));
        const bool is_form2 = file.form == Form::two;
        files[i] = {static_cast<std::uint32_t>(sector),
                    static_cast<std::uint32_t>(is_form2 ? count * block_size : file.content->size()),
                    is_form2 ? iso::xa::form2 : iso::xa::form1};
        sector += count;
    }
    if (sector + postgap_sectors > max_sectors) {
        throw LimitError("the files need {} sectors, more than the {} that a CD can address", sector,
                         max_sectors);
    }
    volume.files_end = static_cast<std::uint32_t>(sector);
    volume.sector_count = static_cast<std::uint32_t>(sector + postgap_sectors);
    write_metadata(volume, disc.volume_name, directories);
    return volume;
}

} // namespace ac3::disc
