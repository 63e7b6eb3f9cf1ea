#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/inspect/options.hpp"
#include "ac3tool/properties.hpp"
#include "ac3tool/source_command.hpp"
#include "jobs/layout_coverage.hpp"

#include "core/text.hpp"

#include <ranges>

namespace ac3::tool {
namespace {

/// Rounded down, so that 100 means every byte.
double get_explained_percentage(const jobs::LayoutCoverage& coverage) {
    const std::uint64_t hundredths =
        coverage.decoded_size == 0 ? 0 : coverage.explained_size * 10'000 / coverage.decoded_size;
    return static_cast<double>(hundredths) / 100;
}

Json convert_coverage_to_json(const jobs::LayoutCoverage& coverage) {
    Json ranges = Json::array();
    for (const auto& [path, range, description] : coverage.unexplained_ranges) {
        ranges.push_back(
            {{"path", path}, {"offset", range.offset}, {"size", range.size}, {"description", description}});
    }
    return {{"decoded_bytes", coverage.decoded_size},
            {"explained_bytes", coverage.explained_size},
            {"explained_percent", get_explained_percentage(coverage)},
            {"unexplained", std::move(ranges)}};
}

void print_coverage(Session& session, const jobs::LayoutCoverage& coverage) {
    constexpr std::size_t max_ranges_per_node = 8;
    const std::array properties{io::Property{
        "explained", fmt::format("{:.2f}% ({} of {} decoded bytes)", get_explained_percentage(coverage),
                                 coverage.explained_size, coverage.decoded_size)}};
    print_properties(session, properties);
    session.write(coverage.unexplained_ranges.empty() ? "" : "\nUnexplained ranges\n");
    std::size_t path_width = 0;
    for (const jobs::UnexplainedRange& unexplained : coverage.unexplained_ranges) {
        path_width = std::max(path_width, unexplained.path.size());
    }
    const auto has_same_path = [](const jobs::UnexplainedRange& a, const jobs::UnexplainedRange& b) {
        return a.path == b.path;
    };
    for (const auto node_ranges : std::views::chunk_by(coverage.unexplained_ranges, has_same_path)) {
        for (const auto& [path, range, description] : std::views::take(node_ranges, max_ranges_per_node)) {
            session.print("{:<{}} 0x{:04X} {:>13}{}{}\n", path, path_width, range.offset,
                          format_count(range.size, "byte"), description.empty() ? "" : "  ", description);
        }
        if (node_ranges.size() > max_ranges_per_node) {
            session.print("{:<{}} and {} more; --json lists them all\n", node_ranges.front().path, path_width,
                          node_ranges.size() - max_ranges_per_node);
        }
    }
}

class InfoCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {
            "info",
            "Identify a source, or report how much of a mission is explained",
            "With PATH or --mission, it also prints the percentage of that node's decoded bytes that belong "
            "to a known field, and lists the other byte ranges.",
            {cli::make_positional("PATH", node_path_, "A mission or another node, or a pattern such as */7"),
             make_mission_option(mission_), layout_options_.make_layout_option()},
            {"ac3tool info game.cue", "ac3tool info 0002.tim --json",
             "ac3tool info game.cue -m 6 --layout mine.h"}};
    }

    /// Returns the nodes whose coverage is reported.
    [[nodiscard]] std::vector<io::NodePtr> select_nodes(const source::Source& source) const {
        if (!node_path_.empty() && !mission_.empty()) {
            throw UsageError("PATH and --mission are mutually exclusive; pass only one");
        }
        if (node_path_.empty() && mission_.empty() && layout_options_.files.empty() &&
            !mission::is_mission(*source.root)) {
            return {};
        }
        return io::find_nodes(source.root,
                              mission_.empty() ? node_path_ : source.skies->find_sky(mission_).path);
    }

    void run_on_source(const source::Source& source, Session& session) override {
        const std::vector<io::NodePtr> nodes = select_nodes(source);
        const jobs::LayoutCoverage coverage = jobs::measure_layout_coverage(
            nodes, source::load_layout_files(layout_options_.files), session.get_progress());
        const source::SkyList skies = source.skies->list(session.get_progress());
        std::vector<io::Property> properties = source.properties;
        properties.push_back(io::Property::make_count("skies", skies.skies.size()));
        if (nodes.size() == 1 && nodes.front() != source.root) {
            const io::NodeInfo& info = nodes.front()->get_info();
            properties.push_back(
                {"node", info.label.empty() ? info.path : fmt::format("{} ({})", info.path, info.label)});
        }
        if (session.is_json_output()) {
            Json report{{"path", convert_path_to_utf8(source.path)},
                        {"kind", source::get_kind_name(source.kind)}};
            report.update(convert_properties_to_json(properties));
            report["notes"] = source.warnings;
            report.update(nodes.empty() ? Json::object() : convert_coverage_to_json(coverage));
            write_json(session, report);
        } else {
            print_properties(session, properties);
            if (!nodes.empty()) {
                print_coverage(session, coverage);
            }
        }
        session.report_diagnostics(source.path, source.diagnostics);
        session.report_diagnostics(source.path, skies.diagnostics);
        session.report_diagnostics(source.path, coverage.diagnostics);
    }

    std::string node_path_;
    std::string mission_;
    LayoutOptions layout_options_;
};

} // namespace

CommandPtr make_info_command() {
    return std::make_unique<InfoCommand>();
}

} // namespace ac3::tool
