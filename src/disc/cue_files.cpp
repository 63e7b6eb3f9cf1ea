#include "disc/cue_files.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::disc {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
    std::error_code error_code;
    return fs::is_regular_file(path, error_code);
}

/// Returns `path` if it exists, otherwise the sibling files whose names match it ignoring case.
std::vector<fs::path> find_case_insensitive_matches(const fs::path& path) {
    if (is_file(path)) {
        return {path};
    }
    const std::string name = convert_path_to_utf8(path.filename());
    std::vector<fs::path> matches;
    std::error_code error_code;
    const fs::path directory = path.parent_path();
    for (const auto& entry : fs::directory_iterator(directory.empty() ? "." : directory, error_code)) {
        if (is_equal_ignoring_case(convert_path_to_utf8(entry.path().filename()), name) &&
            is_file(entry.path())) {
            matches.push_back(directory / entry.path().filename());
        }
    }
    std::ranges::sort(matches);
    return matches;
}

fs::path find_unique_match(const fs::path& path) {
    const std::vector<fs::path> matches = find_case_insensitive_matches(path);
    if (matches.size() > 1) {
        throw FormatError("ambiguous file name {}: {} and {} both match; put the exact name in the FILE line",
                          escape_for_message(convert_path_to_utf8(path.filename())),
                          escape_for_message(convert_path_to_utf8(matches[0].filename())),
                          escape_for_message(convert_path_to_utf8(matches[1].filename())));
    }
    return matches.empty() ? fs::path() : matches.front();
}

fs::path find_by_name(const fs::path& directory, std::string name) {
    const fs::path literal_path = directory / convert_utf8_to_path(name);
    std::ranges::replace(name, '\\', '/');
    // Skip UNC and NT device paths: on Windows, even an existence check sends credentials to the server.
    if (!name.starts_with("//") && !name.starts_with("/?\?/")) {
        for (const fs::path& path : {literal_path, directory / convert_utf8_to_path(name)}) {
            if (is_file(path)) {
                return path;
            }
        }
    }
    return find_unique_match(directory / convert_utf8_to_path(name).filename());
}

} // namespace

std::string decode_descriptor_text(ByteSpan bytes) {
    constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";
    std::string text(as_text(bytes));
    if (has_utf16_byte_order_mark(bytes)) {
        text = to_utf8(bytes, "UTF-16").value_or("");
    }
    text.erase(text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);
    return text.starts_with(utf8_bom) ? text.substr(utf8_bom.size()) : text;
}

std::string_view strip_quotes(std::string_view name) {
    // Word processors and web pages substitute typographic quotes.
    for (const std::string_view quote : {"\"", "“", "”"}) {
        name.remove_prefix(name.starts_with(quote) ? quote.size() : 0);
        name.remove_suffix(name.ends_with(quote) ? quote.size() : 0);
    }
    return name;
}

fs::path find_referenced_file(const fs::path& descriptor_path, Format format, const std::string& name,
                              bool is_only_file, std::vector<std::string>& warnings) {
    const fs::path directory = descriptor_path.parent_path();
    fs::path path = find_by_name(directory, name);
    if (!path.empty() && path == directory / convert_utf8_to_path(name)) {
        return path;
    }
    // Japanese Windows writes descriptors in Shift-JIS, whereas file system names are Unicode.
    if (const auto decoded_name = to_utf8(as_bytes(name), "CP932"); path.empty() && decoded_name) {
        path = find_by_name(directory, *decoded_name);
    }
    if (path.empty() && is_only_file) {
        path = find_unique_match(
            fs::path(descriptor_path).replace_extension(format == Format::alcohol ? ".mdf" : ".bin"));
    }
    if (!path.empty()) {
        warnings.push_back(fmt::format("the {} references '{}'; using '{}' instead", get_format_name(format),
                                       escape_for_message(name),
                                       escape_for_message(convert_path_to_utf8(path.filename()))));
    }
    return path;
}

fs::path find_sibling_file(const fs::path& path, std::string_view extension) {
    for (const std::string& variant : {to_lower(extension), to_upper(extension)}) {
        if (fs::path sibling = fs::path(path).replace_extension(variant);
            sibling != path && is_file(sibling)) {
            return sibling;
        }
    }
    return {};
}

} // namespace ac3::disc
