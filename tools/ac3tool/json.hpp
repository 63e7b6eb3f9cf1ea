#pragma once

#include "ac3tool/session.hpp"

#include <nlohmann/json.hpp>

namespace ac3::tool {

using Json = nlohmann::ordered_json;

/// Serialises `value` on one line. Invalid UTF-8, as in some file names, is replaced by U+FFFD.
[[nodiscard]] std::string format_json(const Json& value);
/// Equivalent to format_json(text), with a fast path for text that needs no escaping.
[[nodiscard]] std::string format_json_string(std::string_view text);
void write_json(Session& session, const Json& value);

[[nodiscard]] Json convert_paths_to_json(std::span<const std::filesystem::path> paths);
/// Returns an array of objects with the keys `path` and `message`.
[[nodiscard]] Json convert_diagnostics_to_json(std::span<const io::Diagnostic> diagnostics);

template <class T>
[[nodiscard]] Json convert_optional_to_json(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// Streams a JSON array, one element per line, for reports too large to build in memory.
class JsonArrayWriter {
public:
    static constexpr std::string_view separator = ",\n  ";

    explicit JsonArrayWriter(Session& session) : session_(session) {}

    /// Call before writing each element.
    void begin_element() { session_.write(std::exchange(empty_, false) ? "[\n  " : separator); }
    void close() { session_.write(empty_ ? "[]\n" : "\n]\n"); }

private:
    Session& session_;
    bool empty_ = true;
};

[[nodiscard]] Json convert_messages_to_json(std::span<const std::string> messages);

} // namespace ac3::tool
