#include "jobs/fields/aligned_field.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>
#include <unordered_map>

namespace ac3::jobs {
namespace {

class FieldAligner {
public:
    FieldAligner(const ComparedFile& file, std::size_t file_index)
        : file_(file), file_index_(file_index),
          is_unnamed_(std::ranges::max(file.bytes, {}, &SharedBytes::size).size()) {}

    void add_layout(std::size_t node_index, const layout::Layout& node_layout) {
        const SharedBytes& bytes = file_.bytes[node_index];
        std::size_t named_end = 0;
        next_index_ = 0;
        node_layout.visit_flat_fields([&](const layout::Field& field) {
            if (field.type == layout::FieldType::payload || field.count == 0 || !field.fits_in(bytes)) {
                return;
            }
            mark_unnamed(named_end, field.offset);
            named_end = std::max(named_end, field.offset + field.size());
            add_field(node_index, field);
            if (field.type == layout::FieldType::rgbx && !field.is_array()) {
                add_field(node_index, {.offset = field.offset + 3,
                                       .name = field.name + ".x",
                                       .description = "the colour's fourth byte",
                                       .confidence = layout::Confidence::unread});
            }
        });
        mark_unnamed(named_end, bytes.size());
    }

    std::vector<AlignedFieldPtr> release_fields() {
        for (auto start = std::ranges::find(is_unnamed_, 1); start != is_unnamed_.end();) {
            const auto end = std::find(start, is_unnamed_.end(), 0);
            add_byte_range(start - is_unnamed_.begin(), end - start);
            start = std::find(end, is_unnamed_.end(), 1);
        }
        AlignedField& size_row = append_field({.offset = is_unnamed_.size(),
                                               .name = "size",
                                               .description = "the node's decoded size",
                                               .unit = "bytes",
                                               .type = layout::FieldType::u32,
                                               .count = 0});
        for (std::uint32_t node_index = 0; node_index < file_.nodes.size(); ++node_index) {
            if (file_.nodes[node_index]) {
                size_row.locations.push_back({node_index, 0, 1});
            }
        }
        std::ranges::stable_sort(fields_, {}, [](const auto& aligned) { return aligned->field.offset; });
        return {fields_.begin(), fields_.end()};
    }

private:
    static constexpr std::size_t max_field_count = 500'000;

    void mark_unnamed(std::size_t start, std::size_t end) {
        std::fill(is_unnamed_.data() + std::min(start, end), is_unnamed_.data() + end, 1);
    }

    AlignedField& append_field(const layout::Field& field) {
        if (fields_.size() == max_field_count) {
            throw LimitError("the nodes at {} have more than {} different fields", file_.path,
                             max_field_count);
        }
        return *fields_.emplace_back(std::make_shared<AlignedField>(AlignedField{
            .file_index = file_index_,
            .field = field,
            .element_type = {
                .type = field.type, .bit_offset = field.bit_offset, .bit_count = field.bit_count}}));
    }

    [[nodiscard]] bool is_same_field(std::size_t index, const layout::Field& field) const {
        const layout::Field& other = fields_[index]->field;
        return other.name == field.name && other.type == field.type && other.bit_offset == field.bit_offset &&
               other.bit_count == field.bit_count;
    }

    void add_field(std::size_t node_index, const layout::Field& field) {
        // Nodes mostly repeat the order of fields, which saves the lookup by name.
        if (next_index_ == fields_.size() || !is_same_field(next_index_, field)) {
            const std::string key = fmt::format("{} {} {} {}", field.name, std::to_underlying(field.type),
                                                field.bit_offset, field.bit_count);
            next_index_ = index_by_key_.try_emplace(key, fields_.size()).first->second;
        }
        AlignedField& aligned = next_index_ == fields_.size() ? append_field(field) : *fields_[next_index_];
        ++next_index_;
        if (aligned.locations.empty() || aligned.locations.back().node_index != node_index) {
            aligned.field.count = std::max(aligned.field.count, field.count);
            aligned.locations.push_back({static_cast<std::uint32_t>(node_index),
                                         static_cast<std::uint32_t>(field.offset),
                                         static_cast<std::uint32_t>(field.count)});
        }
    }

    void add_byte_range(std::size_t offset, std::size_t size) {
        AlignedField& aligned = append_field(
            {.offset = offset, .name = "byte", .confidence = layout::Confidence::unread, .count = size});
        aligned.is_byte_range = true;
        for (std::uint32_t node_index = 0; node_index < file_.bytes.size(); ++node_index) {
            if (const std::size_t node_size = file_.bytes[node_index].size(); node_size > offset) {
                aligned.locations.push_back({node_index, static_cast<std::uint32_t>(offset),
                                             static_cast<std::uint32_t>(std::min(size, node_size - offset))});
            }
        }
    }

    const ComparedFile& file_;
    std::size_t file_index_;
    /// 1 for each offset at which some node has a byte outside its fields.
    Bytes is_unnamed_;
    std::vector<std::shared_ptr<AlignedField>> fields_;
    std::unordered_map<std::string, std::size_t> index_by_key_;
    std::size_t next_index_ = 0;
};

} // namespace

layout::Field AlignedField::get_slice(std::size_t first_element, std::size_t count) const {
    if (field.count == 0) {
        return field;
    }
    layout::Field slice = field.get_element(first_element);
    slice.count = count;
    const std::size_t first_index = is_byte_range ? slice.offset : first_element;
    if (count > 1) {
        slice.name = fmt::format("{}[{}..{}]", field.name, first_index, first_index + count - 1);
    } else if (is_byte_range) {
        slice.name = fmt::format("{}[{}]", field.name, first_index);
    }
    return slice;
}

std::int64_t AlignedField::read_value(const ComparedFile& file, const Location& location,
                                      std::size_t element) const {
    const ByteSpan bytes = file.bytes[location.node_index];
    if (field.count == 0) {
        return std::ssize(bytes);
    }
    if (!field.is_colour()) {
        return layout::read_number(element_type, bytes.subspan(location.offset), element);
    }
    const ByteSpan colour = bytes.subspan(location.offset + element * field.get_element_size());
    return colour[0] << 16 | colour[1] << 8 | colour[2];
}

std::vector<AlignedFieldPtr> align_fields(const ComparedFile& file, std::size_t file_index,
                                          std::span<const layout::Layout> layouts) {
    FieldAligner aligner(file, file_index);
    for (std::size_t node_index = 0; node_index < layouts.size(); ++node_index) {
        aligner.add_layout(node_index, layouts[node_index]);
    }
    return aligner.release_fields();
}

Bytes mark_varying_elements(const ComparedFile& file, const AlignedField& field) {
    Bytes is_varying(field.get_element_count());
    if (field.locations.empty()) {
        return is_varying;
    }
    const AlignedField::Location& longest =
        *std::ranges::max_element(field.locations, {}, &AlignedField::Location::count);
    if (field.field.count <= 1 || field.field.is_colour()) {
        for (const AlignedField::Location& location : field.locations) {
            for (std::size_t i = 0; i < location.count; ++i) {
                is_varying[i] |=
                    field.read_value(file, location, i) != field.read_value(file, longest, i) ? 1 : 0;
            }
        }
        return is_varying;
    }
    // Integer arrays differ exactly if their bytes do, which the compiler compares in vectors.
    const std::size_t element_size = field.field.get_element_size();
    Bytes differences(field.field.size());
    std::uint8_t* const difference = differences.data();
    const std::uint8_t* const reference = file.bytes[longest.node_index].data() + longest.offset;
    for (const AlignedField::Location& location : field.locations) {
        const std::uint8_t* const bytes = file.bytes[location.node_index].data() + location.offset;
        for (std::size_t i = 0, size = location.count * element_size; i < size; ++i) {
            difference[i] |= bytes[i] ^ reference[i];
        }
    }
    for (std::size_t i = 0; i < is_varying.size(); ++i) {
        const std::uint8_t* const first = difference + i * element_size;
        is_varying[i] = std::any_of(first, first + element_size, std::identity()) ? 1 : 0;
    }
    return is_varying;
}

} // namespace ac3::jobs
