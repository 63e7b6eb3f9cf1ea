#include "mission/records/record_io.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ac3::mission {

void ParseLog::add_note(std::string_view note) {
    if (!std::ranges::contains(notes, note)) {
        notes.emplace_back(note);
    }
}

bool ParseLog::is_contiguous(std::size_t file_size) const {
    std::size_t end_offset = 0;
    for (const Section& section : sections) {
        if (section.offset != end_offset) {
            return false;
        }
        end_offset += section.size;
    }
    return end_offset == file_size;
}

bool RecordReader::require_condition(bool condition, std::string_view message) {
    if (!condition && !has_failed()) {
        error_ = message;
    }
    return condition;
}

bool RecordReader::expect_condition(bool condition, std::string_view note) {
    if (!condition && log_ != nullptr) {
        log_->add_note(note);
    }
    return condition;
}

void RecordReader::expect_contiguous_sections() {
    expect_condition(log_ == nullptr || log_->is_contiguous(size()),
                     "the sections do not cover the file in order and without gaps");
}

bool RecordReader::check_range(bool is_in_range, std::string_view name) {
    return is_in_range ||
           require_condition(false, fmt::format("section '{}' extends past the end of the file", name));
}

ByteSpan RecordReader::read_payload(std::uint64_t offset, std::uint64_t size, std::string_view name,
                                    std::string_view description) {
    return check_range(has_records<std::uint8_t>(offset, size), name)
               ? read_section(offset, size, name, description, {}, std::nullopt)
               : ByteSpan();
}

ByteSpan RecordReader::read_section(std::size_t offset, std::size_t size, std::string_view name,
                                    std::string_view description, std::string_view type_name,
                                    std::optional<std::size_t> count) {
    position_ = offset + size;
    if (log_ != nullptr && size > 0) {
        // A model has up to 9 sections, and a disc has 20,000 models.
        constexpr std::size_t typical_section_count = 9;
        log_->sections.reserve(typical_section_count);
        log_->sections.push_back({offset, size, std::string(name), description, type_name, count});
    }
    return bytes_.subspan(offset, size);
}

} // namespace ac3::mission
