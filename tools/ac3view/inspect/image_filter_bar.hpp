#pragma once

#include "io/tree/path_pattern.hpp"
#include "source/image_search.hpp"

namespace ac3::view {

/// The inputs that filter the Textures page by size, depth, palette count and path.
class ImageFilterBar {
public:
    /// Returns whether the filter changed. An invalid input is reported below the bar and filters nothing.
    bool draw();

    [[nodiscard]] bool matches(const io::NodeInfo& info) const;
    [[nodiscard]] bool has_path_pattern() const { return pattern_.has_value(); }

private:
    void parse_inputs();

    std::string min_size_text_;
    std::string max_size_text_;
    std::string depth_text_;
    std::string palette_count_text_;
    std::string path_text_;
    std::string error_message_;
    source::ImageFilter filter_;
    std::optional<io::PathPattern> pattern_;
};

} // namespace ac3::view
