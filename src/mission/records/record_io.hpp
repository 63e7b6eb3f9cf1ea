#pragma once

#include "mission/records/records.hpp"

#include "core/reader.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <cstring>
#include <optional>
#include <string>

namespace ac3::mission {

/// One record, or one array of records, that a parser has read.
struct Section {
    std::size_t offset = 0;
    std::size_t size = 0;
    std::string name;
    std::string_view description;
    /// Empty for an opaque range.
    std::string_view type_name;
    /// Set for an array.
    std::optional<std::size_t> count;
};

/// Optional output of a parser, from which layouts and validation are derived.
struct ParseLog {
    /// In the order of reading.
    std::vector<Section> sections;
    /// Deviations from retail files that do not prevent parsing. They contain no values from the file.
    std::vector<std::string> notes;

    /// Appends `note` unless it is already present.
    void add_note(std::string_view note);
    /// True if each section starts where the previous one ends, from offset 0 to `file_size`.
    [[nodiscard]] bool is_contiguous(std::size_t file_size) const;
};

/// Bounds-checked reads that do not throw. A failed read returns zeros or an empty array, and finish()
/// returns the first failure.
class RecordReader {
public:
    /// `log` may be null.
    RecordReader(ByteSpan bytes, ParseLog* log) : bytes_(bytes), log_(log) {}

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    /// The end offset of the latest successful read.
    [[nodiscard]] std::size_t get_position() const { return position_; }
    [[nodiscard]] ByteSpan get_bytes() const { return bytes_; }

    template <record::Record T>
    [[nodiscard]] bool has_records(std::uint64_t offset, std::uint64_t count) const {
        return offset <= size() && count <= (size() - offset) / sizeof(T);
    }

    template <record::Record T>
    T read_record(std::uint64_t offset, std::string_view name, std::string_view description = {}) {
        T value{};
        if (check_range(has_records<T>(offset, 1), name)) {
            std::memcpy(
                &value,
                read_section(offset, sizeof(T), name, description, record::type_name<T>, std::nullopt).data(),
                sizeof(T));
        }
        return value;
    }

    template <record::Record T>
    std::vector<T> read_array(std::uint64_t offset, std::uint64_t count, std::string_view name,
                              std::string_view description = {}) {
        std::vector<T> values;
        if (check_range(has_records<T>(offset, count), name)) {
            values.resize(count);
            std::ranges::copy(
                read_section(offset, count * sizeof(T), name, description, record::type_name<T>, count),
                reinterpret_cast<std::uint8_t*>(values.data()));
        }
        return values;
    }

    /// Reads the whole records between `offset` and the end of the file.
    template <record::Record T>
    std::vector<T> read_remaining(std::uint64_t offset, std::string_view name,
                                  std::string_view description = {}) {
        return read_array<T>(offset, offset <= size() ? (size() - offset) / sizeof(T) : 0, name, description);
    }

    /// Reads a u32 count named `count_name`, and that many records.
    template <record::Record T>
    std::vector<T> read_list(std::uint64_t offset, std::string_view count_name, std::string_view name) {
        const auto count = read_record<std::uint32_t>(offset, count_name, "number of records that follow");
        return read_array<T>(offset + sizeof(count), count, name);
    }

    /// Reads bytes that a layout shows as one opaque range.
    ByteSpan read_payload(std::uint64_t offset, std::uint64_t size, std::string_view name,
                          std::string_view description);

    /// Fails with `message` unless `condition` holds. Returns `condition`.
    bool require_condition(bool condition, std::string_view message);
    /// Logs `note` unless `condition` holds. Returns `condition`.
    bool expect_condition(bool condition, std::string_view note);
    /// Logs a note unless the sections read so far cover the file without gaps.
    void expect_contiguous_sections();
    [[nodiscard]] bool has_failed() const { return !error_.empty(); }

    template <class T>
    [[nodiscard]] ParseResult<T> finish(T value) const {
        return has_failed() ? make_parse_error("{}", error_) : ParseResult<T>(std::move(value));
    }

private:
    bool check_range(bool is_in_range, std::string_view name);
    ByteSpan read_section(std::size_t offset, std::size_t size, std::string_view name,
                          std::string_view description, std::string_view type_name,
                          std::optional<std::size_t> count);

    ByteSpan bytes_;
    ParseLog* log_;
    std::size_t position_ = 0;
    std::string error_;
};

template <record::Record T>
void append_record(Bytes& out, const T& value) {
    append_bytes(out, {reinterpret_cast<const std::uint8_t*>(&value), sizeof(T)});
}

template <record::Record T>
void append_records(Bytes& out, const std::vector<T>& values) {
    append_bytes(out, {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)});
}

/// Appends a u32 count and the records, and returns the offset of the count.
template <record::Record T>
std::uint32_t append_list(Bytes& out, const std::vector<T>& values) {
    const auto offset = static_cast<std::uint32_t>(out.size());
    append_le(out, static_cast<std::uint32_t>(values.size()));
    append_records(out, values);
    return offset;
}

/// Overwrites the start of `out`, which must hold at least sizeof(T) bytes.
template <record::Record T>
void store_header(Bytes& out, const T& header) {
    std::memcpy(out.data(), &header, sizeof(T));
}

} // namespace ac3::mission
