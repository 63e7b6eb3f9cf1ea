#include <ac3/io/node.hpp>

#include <ac3/core/error.hpp>

namespace ac3::io {

bool has_children(Kind kind) {
    return kind == Kind::container || kind == Kind::directory;
}

std::string CompressionLayer::to_string() const {
    return fmt::format("v{}/{}", version, distance_bits);
}

std::string Rect::to_string() const {
    return fmt::format("{},{} {}x{}", x, y, width, height);
}

std::string_view NodeInfo::get_name() const {
    return std::string_view(path).substr(path.rfind('/') + 1);
}

SharedBytes Node::get_bytes() const {
    if (get_kind() == Kind::corrupt) {
        throw FormatError("{}", make_diagnostic(info_).to_string());
    }
    throw Error("{} has no data, only children; specify a child node",
                get_path().empty() ? "the root" : get_path());
}

NodePtr Node::open_child(std::size_t index) const {
    throw Error("{} has no child {}", get_path(), index);
}

std::string Node::get_child_name(std::size_t index) const {
    return format_slot_name(index);
}

std::string Diagnostic::to_string() const {
    return path.empty() ? message : fmt::format("{}: {}", path, message);
}

NodePtr make_corrupt_node(NodeInfo info, std::string error_message) {
    info.kind = Kind::corrupt;
    info.format = nullptr;
    info.image = {};
    info.error_message = std::move(error_message);
    return std::make_shared<Node>(std::move(info));
}

std::string format_slot_name(std::size_t slot) {
    constexpr std::size_t digit_count = 4;
    const fmt::format_int digits(slot);
    std::string name(digit_count - std::min(digit_count, digits.size()), '0');
    return name.append(digits.data(), digits.size());
}

std::string join_node_path(std::string_view parent, std::string_view name) {
    std::string path;
    path.reserve(parent.size() + 1 + name.size());
    return path.append(parent).append(parent.empty() ? "" : "/").append(name);
}

} // namespace ac3::io
