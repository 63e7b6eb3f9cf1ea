#include <ac3/archive/index.hpp>

#include "layout/field_table.hpp"
#include <ac3/core/error.hpp>

namespace ac3::archive {
namespace {

constexpr std::uint32_t index_magic = 0x45334341;
constexpr std::uint32_t size_mask = max_record_size / 4;

struct IndexHeader {
    std::uint32_t magic, kind, release_code, unknown, record_count;
};

const layout::FieldTable<IndexHeader>& get_index_header_table() {
    static const auto table = layout::FieldTable<IndexHeader>()
                                  .add_field(&IndexHeader::magic, {0, "magic"})
                                  .add_field(&IndexHeader::kind, {4, "kind"})
                                  .add_field(&IndexHeader::release_code, {8, "releaseCode"})
                                  .add_field(&IndexHeader::unknown, {12, "unknown"})
                                  .add_field(&IndexHeader::record_count, {16, "count"});
    return table;
}

const layout::FieldTable<IndexRecord>& get_index_record_table() {
    static const auto table = layout::FieldTable<IndexRecord>()
                                  .add_field(&IndexRecord::tag, {0, "tag"})
                                  .add_field(&IndexRecord::sector, {4, "sector"});
    return table;
}

} // namespace

std::size_t IndexRecord::size() const {
    return has_range() ? std::size_t{tag & size_mask} * 4 : 0;
}

void IndexRecord::set_size(std::size_t size) {
    if (size > max_record_size) {
        throw FormatError("record size {} is {} over the limit of {} bytes", size, size - max_record_size,
                          max_record_size);
    }
    tag = (tag & ~size_mask) | static_cast<std::uint32_t>(divide_round_up(size, 4));
}

bool Index::is_japanese() const {
    return records.size() + missing_record_count == 574 && release_code == 0x0427 && unknown == 0x1484;
}

bool is_index(ByteSpan prefix) {
    return prefix.size() >= sizeof index_magic && load_le<std::uint32_t>(prefix.data()) == index_magic;
}

Index parse_index(ByteSpan bytes) {
    if (!is_index(bytes)) {
        throw FormatError("not an archive index: the magic number is not AC3E");
    }
    const Reader reader(bytes);
    const IndexHeader header = get_index_header_table().read(reader, 0, "the index header");
    if (header.kind == 1 || header.kind == 2) {
        throw FormatError(
            "this is ACE.SPH, the index of the audio and video streams, which ac3 does not read; "
            "open ACE.BPH or the disc instead");
    }
    Index index{header.kind, header.release_code, header.unknown};
    for (std::size_t offset = get_index_header_table().size();
         index.records.size() < header.record_count &&
         reader.has_range(offset, get_index_record_table().size());
         offset += get_index_record_table().size()) {
        index.records.push_back(get_index_record_table().read(reader, offset, "a record"));
    }
    index.missing_record_count = header.record_count - index.records.size();
    return index;
}

Bytes write_index(const Index& index) {
    Bytes file = get_index_header_table().write({index_magic, index.kind, index.release_code, index.unknown,
                                                 static_cast<std::uint32_t>(index.records.size())});
    for (const IndexRecord& record : index.records) {
        append_bytes(file, get_index_record_table().write(record));
    }
    return file;
}

} // namespace ac3::archive
