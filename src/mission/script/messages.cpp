#include "mission/script/messages.hpp"

#include "core/encoding.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::mission {
namespace {

constexpr std::size_t message_table_size = message_count * sizeof(record::MessageEntry);
constexpr std::size_t max_message_line_count = 2;
/// Eight times the glyphs that the game can show in a message.
constexpr std::size_t max_message_line_size = 256;

/// Reads a string whose terminator is within `max_size` bytes of `offset`.
std::string read_latin1_string(RecordReader& reader, std::uint64_t offset, std::size_t max_size,
                               std::string_view name) {
    const std::string_view rest =
        as_text(reader.get_bytes()).substr(std::min<std::uint64_t>(offset, reader.size()), max_size);
    const std::size_t length = rest.find('\0');
    if (!reader.require_condition(length != std::string_view::npos, "a string has no terminator")) {
        return {};
    }
    reader.read_array<char>(offset, length + 1, name, "Latin-1 text");
    return to_utf8(as_bytes(rest.substr(0, length)), "ISO-8859-1").value_or("");
}

void append_latin1_string(Bytes& out, std::string_view text) {
    for (const char32_t code_point : decode_utf8(text)) {
        if (code_point > UINT8_MAX) {
            throw UsageError("message '{}' has a character outside Latin-1", text);
        }
        out.push_back(static_cast<std::uint8_t>(code_point));
    }
    out.push_back(0);
}

void read_language(RecordReader& reader, std::uint64_t offset, std::size_t language,
                   std::span<Message> messages) {
    const std::string name = fmt::format("language{}", language);
    const auto entries = reader.read_array<record::MessageEntry>(offset, message_count, name);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!reader.require_condition(entries[i].line_count <= max_message_line_count,
                                      "a message has more than 2 lines")) {
            return;
        }
        for (const record::MessageLine& line : std::span(entries[i].lines, entries[i].line_count)) {
            // A negative sum wraps to an offset outside the file.
            const std::uint64_t text_offset = offset + message_table_size + line.text_offset;
            messages[i].push_back(
                {line.x, line.y,
                 read_latin1_string(reader, text_offset, max_message_line_size,
                                    fmt::format("{}Text{}_{}", name, i, messages[i].size()))});
        }
    }
}

void append_language(Bytes& out, std::span<const Message> messages) {
    Bytes text;
    for (const Message& message : messages) {
        if (message.size() > max_message_line_count) {
            throw UsageError("a message has {} lines; the limit is {}", message.size(),
                             max_message_line_count);
        }
        record::MessageEntry entry{};
        for (const TextLine& line : message) {
            entry.lines[entry.line_count++] = {line.x, line.y, static_cast<std::int16_t>(text.size())};
            append_latin1_string(text, line.text);
        }
        append_record(out, entry);
    }
    append_bytes(out, text);
    pad_to_multiple(out, sizeof(std::uint32_t));
}

} // namespace

ParseResult<Messages> parse_messages(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    Messages messages;
    const auto header = reader.read_record<record::MessageHeader>(0, "header");
    reader.read_array<std::uint32_t>(header.layout_offset, message_count, "layouts",
                                     "4 bytes for each message");
    for (std::size_t language = 0; language < messages.size() && !reader.has_failed(); ++language) {
        read_language(reader, header.language_offsets[language], language, messages[language]);
    }
    return reader.finish(std::move(messages));
}

Bytes write_messages(const Messages& messages) {
    record::MessageHeader header{.layout_offset = sizeof(header)};
    Bytes bytes(sizeof(header) + message_count * sizeof(std::uint32_t));
    for (std::size_t language = 0; language < messages.size(); ++language) {
        header.language_offsets[language] = static_cast<std::uint32_t>(bytes.size());
        append_language(bytes, messages[language]);
    }
    store_header(bytes, header);
    return bytes;
}

ParseResult<std::string> parse_menu_string(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    std::string text = read_latin1_string(reader, 0, bytes.size(), "text");
    reader.require_condition(bytes.size() - reader.get_position() < sizeof(std::uint32_t),
                             "more than 3 bytes follow the string's terminator");
    reader.read_remaining<std::uint8_t>(reader.get_position(), "filler", "to a multiple of 4 bytes");
    std::erase(text, '\r');
    return reader.finish(std::move(text));
}

} // namespace ac3::mission
