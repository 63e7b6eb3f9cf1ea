#include <ac3/mod/file_names.hpp>

#include "core/text.hpp"
#include "mod/name_parser.hpp"
#include <ac3/archive/index.hpp>
#include <ac3/source/source.hpp>

namespace ac3::mod {
namespace {

/// With more slots, the offset table alone would exceed the maximum record size.
constexpr std::size_t max_slot_count = archive::max_record_size / 4;

/// ac3es-tools uses `.dat` for decompressed data that is not a TIM.
std::vector<std::string> list_importable_extensions() {
    std::vector<std::string> extensions{".bin", ".ulz", ".dat", ".png"};
    for (const format::Format* format : source::get_builtin_formats().get_formats()) {
        if (!format->extension.empty() && !std::ranges::contains(extensions, format->extension)) {
            extensions.push_back(format->extension);
        }
    }
    return extensions;
}

const std::vector<std::string>& get_importable_extensions() {
    static const std::vector<std::string> extensions = list_importable_extensions();
    return extensions;
}

/// True if one insertion, deletion, substitution or transposition makes `a` equal to `b`.
bool is_one_edit_apart(std::string_view a, std::string_view b) {
    const auto prefix_size = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const auto has_same_rest = [&](std::size_t a_skip, std::size_t b_skip) {
        return prefix_size + a_skip <= a.size() && prefix_size + b_skip <= b.size() &&
               a.substr(prefix_size + a_skip) == b.substr(prefix_size + b_skip);
    };
    return has_same_rest(1, 0) || has_same_rest(0, 1) || has_same_rest(1, 1) ||
           (has_same_rest(2, 2) && a[prefix_size] == b[prefix_size + 1] &&
            a[prefix_size + 1] == b[prefix_size]);
}

/// Removes a suffix such as `.p1` from `stem`, and returns its number or 0.
std::size_t remove_index_suffix(std::string_view& stem, std::string_view prefix) {
    const std::size_t offset = to_lower(stem).rfind(prefix);
    const std::optional<std::size_t> index =
        offset == std::string::npos ? std::nullopt : parse_slot(stem.substr(offset + prefix.size()));
    if (index) {
        stem = stem.substr(0, offset);
    }
    return index.value_or(0);
}

} // namespace

std::string get_extracted_name(const io::NodeInfo& info) {
    return std::string(info.path).append(info.extension);
}

std::string get_extracted_image_name(const io::NodeInfo& info, std::size_t image_index,
                                     std::size_t part_index) {
    return fmt::format("{}{}{}.png", info.path, part_index == 0 ? "" : fmt::format(".t{}", part_index),
                       image_index == 0 ? "" : fmt::format(".p{}", image_index));
}

std::string get_disc_file_name(std::string_view disc_path) {
    return io::join_node_path(disc_files_directory, disc_path);
}

std::optional<std::size_t> parse_slot(std::string_view name) {
    const bool is_numeric = name.find_first_not_of("0123456789") == std::string_view::npos;
    const std::optional<std::int64_t> slot = is_numeric ? parse_integer(name) : std::nullopt;
    return slot && std::cmp_less(*slot, max_slot_count) ? std::optional<std::size_t>(*slot) : std::nullopt;
}

std::optional<std::size_t> parse_labelled_slot(std::string_view name) {
    return parse_slot(name.substr(0, name.find('-')));
}

std::optional<std::size_t> find_leading_slot(std::string_view name) {
    return parse_slot(name.substr(0, name.find_first_not_of("0123456789")));
}

ParsedFileName parse_file_name(std::string_view name) {
    const std::size_t dot_offset = std::min(name.rfind('.'), name.size());
    ParsedFileName parsed{.stem = name.substr(0, dot_offset), .extension = to_lower(name.substr(dot_offset))};
    if (parsed.extension == ".png") {
        parsed.role = FileRole::image;
        parsed.address.image_index = remove_index_suffix(parsed.stem, ".p");
        parsed.address.part_index = remove_index_suffix(parsed.stem, ".t");
    } else if (std::ranges::contains(get_importable_extensions(), parsed.extension)) {
        parsed.role = FileRole::node_bytes;
    } else if (is_converted_file_name(name)) {
        parsed.role = FileRole::converted;
        remove_index_suffix(parsed.stem, ".");
    } else if (parsed.extension.empty() ||
               std::ranges::any_of(get_importable_extensions(), [&](const std::string& known) {
                   return is_one_edit_apart(parsed.extension, known);
               })) {
        parsed.role = FileRole::mistyped;
    }
    return parsed;
}

bool is_converted_file_name(std::string_view name) {
    const std::string extension = to_lower(name.substr(std::min(name.rfind('.'), name.size())));
    return extension == ".glb" || extension == ".wav" || extension == ".txt";
}

} // namespace ac3::mod
