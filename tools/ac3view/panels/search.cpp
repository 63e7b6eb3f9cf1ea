#include "panels/panel.hpp"

#include "core/text.hpp"
#include "io/tree/path_pattern.hpp"
#include "platform/log.hpp"
#include "ui/controls.hpp"
#include <ac3/jobs/find.hpp>

namespace ac3::view {
namespace {

enum class SearchMode { text, hex, shift_jis };
constexpr std::array<ui::Choice, 3> search_modes{
    {{"Text", "Letters, exactly as typed"},
     {"Hex", "Bytes, such as 10 ?? FF; a question mark stands for any digit"},
     {"Shift-JIS", "Text in the encoding of the Japanese release"}}};

struct Query {
    std::string text;
    SearchMode mode = SearchMode::text;
    std::string path_pattern;
    /// The edit revision at submission. Later edits start no search, so that the hits stay while the user
    /// edits them.
    std::uint64_t revision = 0;

    bool operator==(const Query&) const = default;
};

struct SearchResults {
    jobs::FindReport report;
    std::size_t pattern_size = 0;
    /// Element i is the total hit count of `report.nodes[0]` to `report.nodes[i]`.
    std::vector<std::size_t> cumulative_counts;
    bool is_reported = false;

    [[nodiscard]] std::size_t get_hit_count() const {
        return cumulative_counts.empty() ? 0 : cumulative_counts.back();
    }
};

jobs::SearchPattern make_search_pattern(const Query& query) {
    switch (query.mode) {
    case SearchMode::hex: return jobs::parse_hex_pattern(query.text);
    case SearchMode::shift_jis: return jobs::SearchPattern::make_exact(jobs::encode_shift_jis(query.text));
    default: return jobs::SearchPattern::make_exact(as_bytes(query.text));
    }
}

SearchResults run_search(const io::NodePtr& root, const Query& query, io::Progress& progress) {
    const jobs::SearchPattern pattern = make_search_pattern(query);
    SearchResults hits{.pattern_size = pattern.bytes.size()};
    hits.report =
        jobs::find_pattern(io::find_nodes(root, trim_whitespace(query.path_pattern)), pattern, progress);
    for (const jobs::NodeMatches& node : hits.report.nodes) {
        hits.cumulative_counts.push_back(hits.get_hit_count() + node.offsets.size());
    }
    return hits;
}

class SearchPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        if (session.consume_focus_request(TextBox::search)) {
            ImGui::SetKeyboardFocusHere();
        }
        const bool enter_pressed = ui::draw_text_input("Search all decoded data", input_query_.text, 0,
                                                       ImGuiInputTextFlags_EnterReturnsTrue);
        ui::draw_enum_segmented_control(search_modes, input_query_.mode);
        ui::continue_line(ui::measure_button_width("Find"));
        ui::align_right(ui::measure_button_width("Find"));
        const bool find_pressed = ui::draw_primary_button("Find", !input_query_.text.empty());
        if (ui::draw_text_input("Only in a path, such as */8", input_query_.path_pattern, 0,
                                ImGuiInputTextFlags_EnterReturnsTrue) ||
            find_pressed || enter_pressed) {
            submitted_query_ = input_query_;
            submitted_query_.revision = document.edits.get_revision();
            selected_row_.reset();
        }
        if (submitted_query_.text.empty()) {
            ui::draw_placeholder("Every file is decompressed and searched, with your edits.");
            return;
        }
        SearchResults* hits =
            hits_.get_or_load(session.tasks, submitted_query_, "Searching",
                              [root = document.get_edited_source()->root, query = submitted_query_](
                                  io::Progress& progress) { return run_search(root, query, progress); });
        if (hits == nullptr || hits_.is_running()) {
            ui::draw_pending_state(hits_);
            return;
        }
        draw_hits(*hits);
    }

private:
    void draw_hits(SearchResults& hits) {
        // With more rows, ImGui's float scroll position lacks the precision to address each row.
        constexpr std::size_t max_row_count = 200'000;
        const std::string summary = fmt::format("{} in {}", format_count(hits.get_hit_count(), "hit"),
                                                format_count(hits.cumulative_counts.size(), "file"));
        if (!std::exchange(hits.is_reported, true)) {
            log_event("found", summary);
            document.add_diagnostics(hits.report.diagnostics);
        }
        ui::draw_paragraph(hits.get_hit_count() > max_row_count
                               ? fmt::format("{}; the first {} are listed", summary, max_row_count)
                               : summary);
        if (submitted_query_.revision != document.edits.get_revision()) {
            ImGui::SameLine();
            ui::draw_text("(outdated)", ui::colour::highlight);
        }
        if (ImGui::BeginTable("hits", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX)) {
            ImGui::TableSetupColumn("Path");
            ImGui::TableSetupColumn("Offset", ImGuiTableColumnFlags_WidthFixed, ui::scale_px(72));
            ui::draw_visible_rows(std::min(hits.get_hit_count(), max_row_count),
                                  [&](std::size_t row) { draw_hit(hits, row); });
            ImGui::EndTable();
        }
    }

    void draw_hit(const SearchResults& hits, std::size_t row) {
        const auto cumulative_count = std::ranges::upper_bound(hits.cumulative_counts, row);
        const jobs::NodeMatches& node = hits.report.nodes[cumulative_count - hits.cumulative_counts.begin()];
        const std::size_t offset = node.offsets[node.offsets.size() - (*cumulative_count - row)];
        ImGui::TableNextColumn();
        if (ui::draw_selectable_row(row, selected_row_ == row)) {
            selected_row_ = row;
            session.reveal_bytes(node.path, {offset, hits.pattern_size});
        }
        ui::draw_text(node.path);
        ImGui::TableNextColumn();
        ui::draw_right_aligned_text(fmt::format("0x{:X}", offset), ui::colour::dim);
    }

    Query input_query_;
    Query submitted_query_;
    AsyncValue<Query, SearchResults> hits_;
    std::optional<std::size_t> selected_row_;
};

} // namespace

PanelPtr make_search(const PanelContext& context) {
    return std::make_unique<SearchPanel>(context);
}

} // namespace ac3::view
