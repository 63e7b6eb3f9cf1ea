#include "ac3tool/json.hpp"

#include "cli/option_references.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace ac3::tool {
namespace {

std::string serialise_json(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string format_json(const Json& value) {
    return serialise_json(value, -1);
}

std::string format_json_string(std::string_view text) {
    const bool is_escape_free =
        std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
    return is_escape_free ? std::string("\"").append(text) += '"' : format_json(text);
}

void write_json(Session& session, const Json& value) {
    session.print("{}\n", serialise_json(value, 2));
}

Json convert_paths_to_json(std::span<const std::filesystem::path> paths) {
    Json names = Json::array();
    for (const std::filesystem::path& path : paths) {
        names.push_back(convert_path_to_utf8(path));
    }
    return names;
}

Json convert_diagnostics_to_json(std::span<const io::Diagnostic> diagnostics) {
    Json list = Json::array();
    for (const io::Diagnostic& diagnostic : diagnostics) {
        list.push_back(
            {{"path", diagnostic.path}, {"message", cli::translate_option_references(diagnostic.message)}});
    }
    return list;
}

Json convert_messages_to_json(std::span<const std::string> messages) {
    Json list = Json::array();
    for (const std::string& message : messages) {
        list.push_back(cli::translate_option_references(message));
    }
    return list;
}

} // namespace ac3::tool
