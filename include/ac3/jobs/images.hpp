#pragma once

#include <ac3/io/output.hpp>
#include <ac3/io/progress.hpp>
#include <ac3/mod/edits.hpp>
#include <ac3/psx/texture.hpp>

/// Image inspection and contact sheets.
namespace ac3::jobs {

struct ImageInspectionOptions {
    /// Clamped to the last palette.
    std::size_t palette_index = 0;
    /// A TIM whose CLUT replaces the image's own, or null.
    io::NodePtr palette_source;
    /// Texels with the STP bit become magenta, and the others grey.
    bool mark_stp = false;
};

struct InspectedImage {
    io::Image image;
    /// Such as `64 × 32, 4 bits a pixel`.
    std::string format;
    std::size_t palette_count = 0;
    /// `palette` and `indices` are empty for direct colour.
    std::vector<io::Rgba> palette;
    io::Raster<std::uint8_t> indices;
    /// Raw 16-bit texels. Empty unless the image uses PlayStation 15-bit colour.
    psx::Texels words;

    /// Returns the coordinates, palette index, raw word and colour of the texel, where applicable.
    [[nodiscard]] std::vector<io::Property> get_texel_properties(int x, int y) const;
};

/// Throws FormatError if `node` has no image, or `options.palette_source` has no CLUT.
[[nodiscard]] InspectedImage inspect_image(const io::Node& node, const ImageInspectionOptions& options);

struct ContactSheetReport {
    std::size_t page_count = 0;
    std::vector<io::Diagnostic> diagnostics;
};

/// `page_number` starts at 1.
[[nodiscard]] std::filesystem::path get_sheet_page_path(const std::filesystem::path& first_page_path,
                                                        std::size_t page_number);

/// Writes the labelled images at `paths` to the PNG `target`. Pages are about 2048 × 4096 pixels; further
/// pages are named `NAME-2.png` and so on.
[[nodiscard]] ContactSheetReport save_contact_sheet(const io::NodePtr& root,
                                                    std::span<const std::string> paths,
                                                    const mod::EditOverlay& overlay,
                                                    const std::filesystem::path& target,
                                                    const io::OutputPolicy& policy, io::Progress& progress);

} // namespace ac3::jobs
