#pragma once

#include "support/builders.hpp"
#include <ac3/archive/tree.hpp>
#include <ac3/source/source.hpp>

/// Opens test inputs in memory, with the built-in formats.
namespace ac3::test {

/// `bytes` is one record, container, ULZ file or leaf.
[[nodiscard]] inline io::NodePtr open_item_bytes(const Bytes& bytes) {
    return archive::open_item(SharedBytes(bytes), "file", source::get_builtin_formats());
}

[[nodiscard]] inline source::Source open_archive_of_records(const std::vector<Bytes>& records,
                                                            const mission::Titles& titles = {}) {
    archive::ArchiveFiles files = make_archive(records);
    return source::open_archive(
        {SharedBytes(std::move(files.index)), io::open_memory(SharedBytes(std::move(files.body)))}, titles);
}

} // namespace ac3::test
