#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/inspect/options.hpp"
#include "ac3tool/json.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/jobs/list.hpp>

#include <fmt/compile.h>

namespace ac3::tool {
namespace {

std::string format_compression_layers(const io::NodeInfo& node) {
    std::string text;
    for (const io::CompressionLayer& layer : node.compression_layers) {
        text.append(text.empty() ? "" : "+").append(layer.to_string());
    }
    return text.empty() ? "-" : text;
}

/// Pads without fmt, whose alignment took 7% of `ls -r`. The columns are ASCII.
void append_padding(std::string& text, std::size_t column_width, std::size_t content_width) {
    text.append(column_width - std::min(column_width, content_width), ' ');
}

void append_left_aligned(std::string& text, std::string_view content, std::size_t width) {
    append_padding(text.append(content), width, content.size());
}

void append_right_aligned(std::string& text, std::uint64_t number, std::size_t width) {
    const fmt::format_int digits(number);
    append_padding(text, width, digits.size());
    text.append(digits.data(), digits.size());
}

void append_text_row(std::string& text, const io::NodeInfo& node, bool include_details) {
    append_left_aligned(text, format::get_kind_name(node), 9);
    append_right_aligned(text += ' ', node.size, 10);
    if (include_details) {
        append_right_aligned(text, node.stored_size, 10);
        if (node.sector) {
            append_right_aligned(text += ' ', *node.sector, 7);
        } else {
            text += "       -";
        }
        append_left_aligned(text += "  ", format_compression_layers(node), 6);
        append_left_aligned(text += ' ', node.image.upload_rect ? node.image.upload_rect->to_string() : "-",
                            15);
    }
    text.append("  ").append(node.path);
    text.append(node.label.empty() ? "" : "  ").append(node.label) += '\n';
}

void append_json_details(fmt::appender out, const io::NodeInfo& node) {
    fmt::format_to(out, FMT_COMPILE(R"(, "stored_size": {})"), node.stored_size);
    if (node.sector) {
        fmt::format_to(out, FMT_COMPILE(R"(, "sector": {})"), *node.sector);
    }
    if (!node.compression_layers.empty()) {
        fmt::format_to(out, FMT_COMPILE(R"(, "ulz": {{"version": {}, "bits": {}}})"),
                       node.compression_layers[0].version, node.compression_layers[0].distance_bits);
    }
    if (const io::ImageInfo& image = node.image; image.width > 0 || image.palette_count > 0) {
        fmt::format_to(out, FMT_COMPILE(R"(, "width": {}, "height": {}, "bpp": {}, "palette_count": {})"),
                       image.width, image.height, image.bits_per_pixel, image.palette_count);
    }
    if (const std::optional<io::Rect>& vram = node.image.upload_rect) {
        fmt::format_to(out, FMT_COMPILE(R"(, "vram": {{"x": {}, "y": {}, "width": {}, "height": {}}})"),
                       vram->x, vram->y, vram->width, vram->height);
    }
}

/// `copies` are the other images that are identical to `node`, if they were searched for.
void append_json_row(std::string& text, const io::NodeInfo& node, bool include_details,
                     std::optional<std::span<const io::NodeInfo>> copies = {}) {
    fmt::memory_buffer row;
    const fmt::appender out(row);
    fmt::format_to(out, FMT_COMPILE(R"({{"path": {}, "kind": "{}", "size": {})"),
                   format_json_string(node.path), format::get_kind_name(node), node.size);
    fmt::format_to(out, FMT_COMPILE(R"(, "label": {}, "format": {})"),
                   node.label.empty() ? "null" : format_json_string(node.label),
                   node.format == nullptr ? "null" : format_json_string(node.format->name));
    if (copies) {
        Json paths = Json::array();
        for (const io::NodeInfo& copy : *copies) {
            paths.push_back(copy.path);
        }
        fmt::format_to(out, FMT_COMPILE(R"(, "copies": {})"), format_json(paths));
    }
    if (node.kind == io::Kind::corrupt) {
        fmt::format_to(out, FMT_COMPILE(R"(, "problem": {})"), format_json_string(node.error_message));
    }
    if (include_details) {
        append_json_details(out, node);
    }
    text.append(text.empty() ? "" : JsonArrayWriter::separator).append(row.data(), row.size()) += '}';
}

/// The label of an image is replaced by its header values and its number of copies.
void append_image_row(std::string& text, const source::ImageGroup& group, bool include_details) {
    io::NodeInfo node = group.front();
    const io::ImageInfo& image = node.image;
    node.label = fmt::format("{}x{}, {} bpp, {}{}", image.width, image.height, image.bits_per_pixel,
                             format_count(image.palette_count, "palette"),
                             group.size() > 1 ? fmt::format(", stored {} times", group.size()) : "");
    append_text_row(text, node, include_details);
}

class LsCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        std::vector options{
            cli::make_positional("PATH", node_path_,
                                 "The node to list, or a pattern such as */8; by default the root"),
            cli::make_flag("-r,--recursive", recursive_, "List all descendants"),
            cli::make_flag("-l,--long", long_format_,
                           "Add the stored size, sector, ULZ version/bits and VRAM rectangle"),
            cli::make_flag("--images", images_only_,
                           "Only images, with their size, depth and palette count")};
        image_options_.add_options(options);
        return {"ls",
                "List the tree, with kinds, decoded sizes and labels",
                "Compressed containers are decompressed transparently. Each image option implies --images "
                "and --recursive.",
                std::move(options),
                {"ac3tool ls game.cue", "ac3tool ls game.cue 5/14 -l", "ac3tool ls game.cue -r --json",
                 "ac3tool ls game.cue '*/14' --bpp 4 --unique"}};
    }

    [[nodiscard]] std::vector<jobs::ListedText> list_images(const source::Source& source,
                                                            Session& session) const {
        source::ImageSearchResult found =
            image_options_.find_images(source.root, {&node_path_, 1}, session.get_progress());
        jobs::ListedText listed{.diagnostics = std::move(found.diagnostics)};
        for (const source::ImageGroup& group : found.groups) {
            const auto copies =
                image_options_.is_unique ? std::optional(std::span(group).subspan(1)) : std::nullopt;
            session.is_json_output() ? append_json_row(listed.text, group.front(), long_format_, copies)
                                     : append_image_row(listed.text, group, long_format_);
        }
        return {listed};
    }

    [[nodiscard]] std::vector<jobs::ListedText> list_tree(const source::Source& source,
                                                          Session& session) const {
        return jobs::list_nodes_as_text(
            source.root, node_path_,
            recursive_ ? jobs::RecursionMode::descendants : jobs::RecursionMode::children,
            session.get_progress(), [&](const io::NodeInfo& node, std::string& text) {
                session.is_json_output() ? append_json_row(text, node, long_format_)
                                         : append_text_row(text, node, long_format_);
            });
    }

    void run_on_source(const source::Source& source, Session& session) override {
        const bool json = session.is_json_output();
        const std::vector<jobs::ListedText> chunks = images_only_ || image_options_.is_any_set()
                                                         ? list_images(source, session)
                                                         : list_tree(source, session);
        if (long_format_ && !json) {
            session.write("kind            size    stored  sector  ulz    vram             path\n");
        }
        JsonArrayWriter rows(session);
        for (const jobs::ListedText& chunk : chunks) {
            if (json && !chunk.text.empty()) {
                rows.begin_element();
            }
            session.write(chunk.text);
        }
        if (json) {
            rows.close();
        }
        for (const jobs::ListedText& chunk : chunks) {
            session.report_diagnostics(source.path, chunk.diagnostics);
        }
        if (node_path_.empty()) {
            session.report_diagnostics(source.path, source.diagnostics);
        }
    }

    std::string node_path_;
    bool recursive_ = false;
    bool long_format_ = false;
    bool images_only_ = false;
    ImageOptions image_options_;
};

} // namespace

CommandPtr make_ls_command() {
    return std::make_unique<LsCommand>();
}

} // namespace ac3::tool
