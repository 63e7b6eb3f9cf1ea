#pragma once

#include "layout/field_groups.hpp"
#include "panels/panel.hpp"
#include <ac3/layout/layout.hpp>

namespace ac3::view {

/// A table that edits the fields of one node. Structs, named bit ranges and long arrays expand into rows.
class FieldTable {
public:
    FieldTable(Session& session, Document& document) : session_(session), document_(document) {}

    /// `node` is unedited, and `layout` describes its edited bytes. Lists the fields that match `filter`.
    void draw(const io::Node& node, const layout::Layout& layout, std::string_view filter);

private:
    /// Returns whether the group is expanded.
    static bool draw_group_heading(const layout::FieldGroup& group, bool is_filtered);
    void draw_field(const layout::Field& field, std::string_view filter, int depth);
    void draw_elements(const layout::Field& array, std::size_t first_index, std::size_t count,
                       std::string_view filter, int depth);
    /// Draws the first cell of a row. Returns whether the row is expanded.
    bool draw_name(const layout::Field& field, int depth, std::optional<bool> default_expansion);
    void draw_name_menu(const layout::Field& field, bool is_edited);
    [[nodiscard]] bool is_field_edited(const layout::Field& field) const;
    void replace_bytes(std::size_t offset, ByteSpan replacement);

    Session& session_;
    Document& document_;
    /// These three are valid during draw().
    const io::Node* node_ = nullptr;
    SharedBytes original_bytes_;
    SharedBytes edited_bytes_;
};

/// Whether `filter` matches a name of `field` or of one of its members.
[[nodiscard]] bool matches_field_filter(const layout::Field& field, std::string_view filter);

} // namespace ac3::view
