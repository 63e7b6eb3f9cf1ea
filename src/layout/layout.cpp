#include <ac3/layout/layout.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace ac3::layout {
namespace {

struct FlatFieldVisitor {
    const std::function<void(const Field&)>& visit;
    std::size_t start_offset;
    std::size_t end_offset;

    /// An empty array counts as one byte, so that it is visited at `start_offset`.
    [[nodiscard]] bool is_in_range(std::size_t offset, std::size_t size) const {
        return offset < end_offset && offset + std::max<std::size_t>(size, 1) > start_offset;
    }

    void visit_field(const Field& field) const {
        if (field.type != FieldType::structure) {
            visit(field);
            return;
        }
        const std::size_t stride = std::max<std::size_t>(field.get_element_size(), 1);
        for (std::size_t i = (std::max(start_offset, field.offset) - field.offset) / stride;
             i < field.count && field.offset + i * stride < end_offset; ++i) {
            const Field element = field.get_element(i);
            for (const Field& member : field.get_members()) {
                if (is_in_range(element.offset + member.offset, member.size())) {
                    visit_field(element.resolve_member(member));
                }
            }
        }
    }
};

struct FieldFinder {
    bool ignore_case;

    [[nodiscard]] bool is_same_name(std::string_view a, std::string_view b) const {
        return ignore_case ? is_equal_ignoring_case(a, b) : a == b;
    }

    /// Resolves `suffix`, a sequence of `[index]` and `.member`, from `field`.
    [[nodiscard]] std::optional<Field> resolve_suffix(const Field& field, std::string_view suffix) const {
        if (!field.is_array() && field.get_members().size() == 1 && field.get_members()[0].name.empty()) {
            return resolve_suffix(field.resolve_member(field.get_members()[0]), suffix);
        }
        if (suffix.empty()) {
            return field;
        }
        if (suffix.starts_with('.') && field.is_colour() && !field.is_array()) {
            static const std::array<Field, 4> channels{{{0, "r"}, {1, "g"}, {2, "b"}, {3, "x"}}};
            return find_member(field, std::span(channels).first(field.size()), suffix.substr(1));
        }
        if (suffix.starts_with('.') && !field.is_array()) {
            return find_member(field, field.get_members(), suffix.substr(1));
        }
        const std::size_t bracket_offset = suffix.find(']');
        if (!suffix.starts_with('[') || bracket_offset == std::string_view::npos) {
            return std::nullopt;
        }
        const std::optional<std::int64_t> index = parse_integer(suffix.substr(1, bracket_offset - 1));
        if (!index || *index < 0 || std::cmp_greater_equal(*index, field.count)) {
            return std::nullopt;
        }
        return resolve_suffix(field.get_element(static_cast<std::size_t>(*index)),
                              suffix.substr(bracket_offset + 1));
    }

    [[nodiscard]] std::optional<Field> find_member(const Field& parent, std::span<const Field> members,
                                                   std::string_view name) const {
        for (const Field& member : members) {
            for (const std::string_view prefix : {std::string_view(member.name), {member.article_name}}) {
                if (prefix.empty() || !is_same_name(prefix, name.substr(0, prefix.size()))) {
                    continue;
                }
                if (auto found = resolve_suffix(parent.resolve_member(member), name.substr(prefix.size()))) {
                    return found;
                }
            }
        }
        for (const Field& member : members) {
            if (member.definition && member.type != FieldType::structure && !member.is_array()) {
                if (auto found = find_member(parent.resolve_member(member), member.get_members(), name)) {
                    return found;
                }
            }
        }
        return std::nullopt;
    }
};

} // namespace

Layout::Layout(std::vector<Field> fields, std::string name)
    : fields_(std::move(fields)), name_(std::move(name)) {
    if (!std::ranges::is_sorted(fields_, {}, &Field::offset)) {
        std::ranges::stable_sort(fields_, {}, &Field::offset);
    }
}

std::vector<Field> Layout::get_flat_fields() const {
    std::vector<Field> flat_fields;
    visit_flat_fields([&](const Field& field) { flat_fields.push_back(field); });
    return flat_fields;
}

void Layout::visit_flat_fields(const std::function<void(const Field&)>& visit, std::size_t start_offset,
                               std::size_t end_offset) const {
    const FlatFieldVisitor visitor{visit, start_offset, end_offset};
    for (const Field& field : fields_) {
        if (visitor.is_in_range(field.offset, field.size())) {
            visitor.visit_field(field);
        }
    }
}

std::optional<Field> Layout::find_field(std::string_view name) const {
    return FieldFinder{.ignore_case = false}.find_member({}, fields_, name).or_else([&] {
        return FieldFinder{.ignore_case = true}.find_member({}, fields_, name);
    });
}

} // namespace ac3::layout
