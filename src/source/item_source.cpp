#include "source/kinds.hpp"

#include "core/text.hpp"
#include <ac3/archive/ulz.hpp>

namespace ac3::source {
namespace {

[[noreturn]] void throw_unrecognised_format(const io::RandomAccess& file) {
    if (file.size() == 0) {
        throw FormatError("the file is empty");
    }
    if (psx::has_tim_magic(file.read_prefix(4)) && file.size() <= io::max_whole_file_size) {
        static_cast<void>(get_or_throw(psx::parse_tim(file.read(0, file.size()))));
    }
    throw FormatError(
        "not a disc image, cue sheet, archive, container, ULZ file, TIM, sky file, WAD or PNG; a disc "
        "image must hold a data track with an ISO 9660 volume at sector 16");
}

io::NodePtr open_root(const std::filesystem::path& path, const io::RandomAccess& file) {
    if (file.size() == 0 || file.size() > io::max_whole_file_size) {
        throw_unrecognised_format(file);
    }
    const SharedBytes stored = file.read(0, file.size());
    const auto open_with_format = [&](const format::Format* format) {
        io::NodePtr root = archive::open_item(stored, make_leaf_name(path), get_builtin_formats(), {format});
        if (root->get_kind() == io::Kind::corrupt) {
            throw FormatError("{}", root->get_info().error_message);
        }
        return root;
    };
    if (const format::Format* format = find_format_by_file_name(path)) {
        io::NodePtr root = open_with_format(format);
        if (format->validate_content) {
            // Only its exception for corrupt content matters; `verify` reports the warnings.
            static_cast<void>(format->validate_content(root->get_bytes()));
        }
        return root;
    }
    io::NodePtr root = open_with_format(nullptr);
    const bool is_unrecognised = root->get_kind() == io::Kind::leaf && root->get_info().format == nullptr;
    if (is_unrecognised && root->get_info().size == mission::SkyboxFile::size) {
        return open_with_format(&mission::get_sky_format());
    }
    if (is_unrecognised && root->get_info().compression_layers.empty()) {
        throw_unrecognised_format(file);
    }
    return root;
}

std::vector<io::Property> collect_content_properties(const io::Node& root) {
    const format::Format* format = root.get_info().format;
    std::vector<io::Property> properties{{"type", format != nullptr ? format->description : "data"}};
    if (root.get_kind() == io::Kind::container) {
        properties.push_back(io::Property::make_count("slots", root.get_child_count()));
    }
    if (format != nullptr && format->get_properties) {
        properties.append_range(format->get_properties(root.get_bytes()));
    }
    return properties;
}

} // namespace

Source open_item_source(const std::filesystem::path& path, const io::RandomAccess& file) {
    Source source{.kind = SourceKind::item, .files = {path}};
    source.root = add_error_context(convert_path_to_utf8(path), [&] { return open_root(path, file); });
    source.skies = make_mission_catalog(source.root);
    source.properties = collect_content_properties(*source.root);
    const io::NodeInfo& info = source.root->get_info();
    source.properties.push_back(io::Property::make_count("bytes", info.size));
    if (!info.compression_layers.empty()) {
        source.properties.push_back(
            {"packed",
             fmt::format("ULZ version {}, bits {}, {} bytes", info.compression_layers.front().version,
                         info.compression_layers.front().distance_bits, info.stored_size)});
    }
    return source;
}

} // namespace ac3::source
