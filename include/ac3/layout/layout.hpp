#pragma once

#include <ac3/layout/field.hpp>

#include <optional>

namespace ac3::layout {

/// The fields of one node. An array of structs is one Field until it is flattened.
///
/// A *flat* field is a scalar, a bit field or an array of scalars, with an absolute offset and its name as in
/// C, such as `items[1].x`.
class Layout {
public:
    Layout() = default;
    /// Sorts `fields` by offset. `name` is the struct's name in a C header, or empty.
    explicit Layout(std::vector<Field> fields, std::string name = {});

    [[nodiscard]] const std::string& get_name() const { return name_; }
    [[nodiscard]] bool empty() const { return fields_.empty(); }
    /// Returns the top-level fields.
    [[nodiscard]] const std::vector<Field>& get_fields() const { return fields_; }

    [[nodiscard]] std::vector<Field> get_flat_fields() const;
    /// Calls `visit` for each flat field that starts before `end_offset` and ends after `start_offset`.
    void visit_flat_fields(const std::function<void(const Field&)>& visit, std::size_t start_offset = 0,
                           std::size_t end_offset = SIZE_MAX) const;

    /// Finds a field, element, member or named bit range by its name as in C, or by its `article_name`. The
    /// bit range `flags.stars` is also found as `stars`. Letter case is ignored if nothing matches exactly.
    [[nodiscard]] std::optional<Field> find_field(std::string_view name) const;

private:
    std::vector<Field> fields_;
    std::string name_;
};

} // namespace ac3::layout
