#include <ac3/archive/archive.hpp>

#include <ac3/core/error.hpp>
#include <ac3/io/node.hpp>

namespace ac3::archive {

Archive::Archive(SharedBytes index_file, io::RandomAccessPtr body_file)
    : index_bytes(std::move(index_file)), index(parse_index(index_bytes)), body(std::move(body_file)) {}

SharedBytes Archive::read_record(std::size_t record_index, std::size_t max_size) const {
    const IndexRecord& entry = index.records.at(record_index);
    if (entry.size() == 0) {
        return {};
    }
    if (entry.get_offset() + entry.size() > body->size()) {
        throw FormatError(
            "the record ends at byte {}, past the end of {} at {}; the file is truncated or its "
            "index is corrupt",
            entry.get_offset() + entry.size(), body_file_name, body->size());
    }
    return body->read(entry.get_offset(), std::min(entry.size(), max_size));
}

ArchiveFiles write_archive(const Index& template_index, std::span<const ByteSpan> records) {
    Index index = template_index;
    index.records.resize(records.size());
    std::size_t sector_count = 0;
    for (std::size_t i = 0; i < records.size(); ++i) {
        IndexRecord& entry = index.records[i];
        if (!entry.has_range() && records[i].empty()) {
            continue;
        }
        entry = {entry.has_range() ? entry.tag : IndexRecord().tag, static_cast<std::uint32_t>(sector_count)};
        add_error_context(io::format_slot_name(i), [&] { entry.set_size(records[i].size()); });
        sector_count += divide_round_up(records[i].size(), sector_size);
    }
    ArchiveFiles files{write_index(index)};
    files.body.reserve(sector_count * sector_size);
    for (const ByteSpan record : records) {
        append_bytes(files.body, record);
        pad_to_multiple(files.body, sector_size);
    }
    return files;
}

ArchiveFiles write_archive(const Index& template_index, std::span<const Bytes> records) {
    return write_archive(template_index, std::vector<ByteSpan>(records.begin(), records.end()));
}

} // namespace ac3::archive
