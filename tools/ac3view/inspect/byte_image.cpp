#include "inspect/byte_image.hpp"

#include "inspect/width_input.hpp"
#include <ac3/psx/colour.hpp>

#include <ranges>

namespace ac3::view {
namespace {

constexpr int max_byte_image_width = 2048;
constexpr std::size_t max_byte_image_height = 4096;

struct ElementType {
    const char* name;
    std::size_t bit_count;
    bool is_signed = false;
    /// Null for a number, which is a grey level between the image's minimum and maximum.
    io::Rgba (*convert_to_colour)(std::int64_t value) = nullptr;

    /// Little endian; the low nibble of a byte comes first.
    [[nodiscard]] std::int64_t read_element(ByteSpan bytes, std::size_t index) const {
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i * 8 < bit_count; ++i) {
            bits |= std::uint64_t{bytes[index * bit_count / 8 + i]} << (8 * i);
        }
        const std::size_t unused_bit_count = 64 - bit_count;
        bits = bits >> (index * bit_count % 8) << unused_bit_count;
        return is_signed ? static_cast<std::int64_t>(bits) >> unused_bit_count
                         : static_cast<std::int64_t>(bits >> unused_bit_count);
    }
};

io::Rgba convert_rgb555(std::int64_t value) {
    io::Rgba colour = psx::to_rgba({static_cast<std::uint16_t>(value)});
    colour.a = 255;
    return colour;
}

io::Rgba convert_rgb888(std::int64_t value) {
    return {static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value >> 16)};
}

constexpr std::array<ElementType, 10> element_types{{{"4 bits", 4},
                                                     {"u8", 8},
                                                     {"s8", 8, true},
                                                     {"u16", 16},
                                                     {"s16", 16, true},
                                                     {"u32", 32},
                                                     {"s32", 32, true},
                                                     {"rgb555", 16, false, convert_rgb555},
                                                     {"RGB", 24, false, convert_rgb888},
                                                     {"PSXRGB", 32, false, convert_rgb888}}};

/// `element_count` is at least 1. The rest of the last row is transparent.
io::Image make_byte_image(ByteSpan bytes, const ElementType& type, int width, std::size_t element_count) {
    const auto values =
        std::views::iota(0UZ, element_count) |
        std::views::transform([&](std::size_t index) { return type.read_element(bytes, index); }) |
        std::ranges::to<std::vector>();
    const auto [minimum, maximum] = std::ranges::minmax(values);
    io::Image image(width, static_cast<int>(divide_round_up(element_count, static_cast<std::size_t>(width))),
                    {0, 0, 0, 0});
    std::ranges::transform(values, image.pixels.begin(), [&](std::int64_t value) {
        const auto level =
            static_cast<std::uint8_t>((value - minimum) * 255 / std::max<std::int64_t>(maximum - minimum, 1));
        return type.convert_to_colour != nullptr ? type.convert_to_colour(value)
                                                 : io::Rgba{level, level, level};
    });
    return image;
}

} // namespace

void ByteImageView::draw_controls() {
    draw_width_input("Width", parameters_.width, 1, max_byte_image_width,
                     "Elements in each row of the image");
    ui::continue_line(ui::scale_px(92));
    ImGui::SetNextItemWidth(ui::scale_px(92));
    if (ImGui::BeginCombo("##element type", element_types.at(parameters_.type_index).name,
                          ImGuiComboFlags_HeightLargest)) {
        for (std::size_t i = 0; i < element_types.size(); ++i) {
            if (ImGui::Selectable(element_types.at(i).name, i == parameters_.type_index)) {
                parameters_.type_index = i;
            }
        }
        ImGui::EndCombo();
    }
    ui::continue_line(ui::measure_button_width("From selection"));
    ui::draw_toggle("From selection", starts_at_selection_, "Start at the selected byte, to skip a header");
    ui::continue_line(ui::scale_px(150));
    zoom_.draw_buttons();
}

std::optional<ByteRange> ByteImageView::draw(const SharedBytes& bytes, std::size_t selection_start) {
    parameters_.start_offset = starts_at_selection_ ? std::min(selection_start, bytes.size()) : 0;
    const ElementType& type = element_types.at(parameters_.type_index);
    const ByteSpan data = ByteSpan(bytes).subspan(parameters_.start_offset);
    const auto width = static_cast<std::size_t>(parameters_.width);
    const std::size_t total_count = data.size() * 8 / type.bit_count;
    const std::size_t element_count = std::min(total_count, width * max_byte_image_height);
    if (element_count == 0) {
        ui::draw_placeholder("There are fewer bytes than one element has.");
        return std::nullopt;
    }
    if (rendered_parameters_ != parameters_ || rendered_bytes_.data() != bytes.data()) {
        texture_ =
            gl::Texture(make_byte_image(data, type, parameters_.width, element_count), gl::Filter::nearest);
        rendered_parameters_ = parameters_;
        rendered_bytes_ = bytes;
    }
    const std::optional<ui::Texel> texel = zoom_.draw(texture_);
    const ImVec2 badge_position =
        ImVec2(ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y) + ui::scale_px(6, -6);
    if (element_count < total_count) {
        ui::draw_badge(ImGui::GetItemRectMin(), fmt::format("Only the first {} rows", max_byte_image_height));
    }
    const std::size_t index = texel ? static_cast<std::size_t>(texel->y) * width + texel->x : element_count;
    if (index >= element_count) {
        return std::nullopt;
    }
    const ByteRange range{parameters_.start_offset + index * type.bit_count / 8,
                          std::max(type.bit_count / 8, 1UZ)};
    ui::draw_badge(badge_position,
                   fmt::format("Column {}, row {}    0x{:X}: {}", index % width, index / width, range.offset,
                               type.read_element(data, index)),
                   {0, 1});
    // Selecting would move the image under the pointer if it starts at the selection.
    return ImGui::IsItemClicked() && !starts_at_selection_ ? std::optional(range) : std::nullopt;
}

} // namespace ac3::view
