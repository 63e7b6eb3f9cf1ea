#include <ac3/jobs/images.hpp>

#include "io/images/contact_sheet.hpp"
#include <ac3/format/format.hpp>
#include <ac3/io/png.hpp>

#include <algorithm>

namespace ac3::jobs {

std::filesystem::path get_sheet_page_path(const std::filesystem::path& first_page_path,
                                          std::size_t page_number) {
    std::filesystem::path name = first_page_path.stem();
    name += page_number == 1 ? "" : fmt::format("-{}", page_number);
    name += first_page_path.extension();
    return first_page_path.parent_path() / name;
}

ContactSheetReport save_contact_sheet(const io::NodePtr& root, std::span<const std::string> paths,
                                      const mod::EditOverlay& overlay, const std::filesystem::path& target,
                                      const io::OutputPolicy& policy, io::Progress& progress) {
    constexpr int page_width = 2048;
    constexpr std::size_t page_area = std::size_t{page_width} * 3072;
    constexpr int label_width = 128;
    constexpr int label_height = 32;

    io::OutputFiles output(policy);
    io::NodeFinder finder(root);
    ContactSheetReport report;
    std::vector<io::LabelledImage> page;
    std::size_t area = 0;
    progress.begin_stage("Drawing the sheet", paths.size());
    for (const std::string& path : paths) {
        try {
            io::Image image = io::to_rgba(
                format::decode_image(*mod::apply_edit_overlay(finder.find_node(path), overlay), 0));
            area +=
                static_cast<std::size_t>(std::max(image.width, label_width)) * (image.height + label_height);
            page.push_back({path, std::move(image)});
        } catch (const FormatError& error) {
            report.diagnostics.push_back({path, error.what()});
        }
        if (area >= page_area || (&path == &paths.back() && !page.empty())) {
            output.write_file(get_sheet_page_path(target, ++report.page_count),
                              io::encode_png(io::make_contact_sheet(page, page_width)));
            page.clear();
            area = 0;
        }
        progress.advance();
    }
    output.commit();
    return report;
}

} // namespace ac3::jobs
