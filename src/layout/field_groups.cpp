#include "layout/field_groups.hpp"

#include <algorithm>

namespace ac3::layout {

bool FieldGroup::has_unread_field() const {
    return std::ranges::contains(fields, Confidence::unread, &Field::confidence);
}

std::vector<FieldGroup> group_fields(std::span<const Field> fields) {
    std::vector<FieldGroup> groups;
    for (const Field& field : fields) {
        auto group = std::ranges::find(groups, std::string_view(field.group), &FieldGroup::name);
        if (group == groups.end()) {
            group = groups.insert(group, FieldGroup{field.group});
        }
        group->fields.push_back(&field);
    }
    std::ranges::stable_partition(groups, [](const FieldGroup& group) { return !group.has_unread_field(); });
    return groups;
}

} // namespace ac3::layout
