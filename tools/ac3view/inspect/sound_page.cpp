#include "inspect/asset_page.hpp"

#include "inspect/audio_player.hpp"
#include "platform/log.hpp"
#include "ui/controls.hpp"

namespace ac3::view {
namespace {

double convert_samples_to_seconds(const asset::AudioClip& clip, std::size_t sample_count) {
    return static_cast<double>(sample_count) / std::max(clip.sample_rate, 1);
}

/// Draws the minimum and maximum sample of each pixel column.
void draw_waveform(std::span<const std::int16_t> samples, const ImRect& plot) {
    const auto column_count = static_cast<std::size_t>(std::max(plot.GetWidth(), 1.0F));
    const auto map_sample_to_y = [&](std::int16_t sample) {
        return ImFloor(plot.GetCenter().y - static_cast<float>(sample) / 65536 * plot.GetHeight());
    };
    for (std::size_t column = 0; column < column_count && !samples.empty(); ++column) {
        const std::size_t first = column * samples.size() / column_count;
        // One extra sample joins this column to the next.
        const std::size_t end = std::min((column + 1) * samples.size() / column_count + 1, samples.size());
        const auto [minimum, maximum] = std::ranges::minmax(samples.subspan(first, end - first));
        const float x = plot.Min.x + static_cast<float>(column);
        ImGui::GetWindowDrawList()->AddRectFilled({x, map_sample_to_y(maximum)},
                                                  {x + 1, map_sample_to_y(minimum) + 1}, ui::colour::accent);
    }
}

class SoundPage final : public AssetPage {
public:
    explicit SoundPage(const PanelContext& context)
        : AssetPage(context, format::AssetKind::audio, "sound bank") {}

private:
    void set_asset(const LoadedAsset& loaded) override {
        player_.stop_playback();
        if (std::exchange(bank_path_, loaded.info.path) != loaded.info.path) {
            clip_index_ = 0;
        }
    }

    void draw_asset(const LoadedAsset& loaded) override {
        const auto& clips = std::get<std::vector<asset::AudioClip>>(loaded.asset.content);
        if (clips.empty()) {
            ui::draw_placeholder("This sound bank is empty.");
            return;
        }
        clip_index_ = std::min(clip_index_, clips.size() - 1);
        const std::optional<std::size_t> position = player_.update_playback(repeat_);
        if (position) {
            wake_main_thread();
        }
        draw_toolbar(clips[clip_index_], position.has_value());
        draw_plot(clips[clip_index_], position);
        draw_clip_table(clips);
    }

    void play_clip(const asset::AudioClip& clip) {
        try {
            player_.start_playback(clip);
            log_event("playing", clip.name);
        } catch (const Error& error) {
            session.set_status(error.what());
        }
    }

    void draw_toolbar(const asset::AudioClip& clip, bool is_playing) {
        const float width =
            ui::measure_button_width("Stop") + ui::measure_button_width("Loop") + ui::scale_px(8);
        ui::continue_line(width);
        ui::align_right(width);
        ui::draw_toggle("Loop", repeat_, "Repeat a sound from its loop start, if it has one");
        ImGui::SameLine();
        if (ui::draw_button(is_playing ? "Stop###play" : "Play###play", "Space") ||
            session.is_chord_pressed({SDLK_SPACE})) {
            is_playing ? player_.stop_playback() : play_clip(clip);
        }
    }

    static void draw_plot(const asset::AudioClip& clip, std::optional<std::size_t> position) {
        ImRect frame = ui::get_available_rect();
        frame.Max.y = ImFloor(frame.Min.y + frame.GetHeight() * 0.45F);
        ImGui::Dummy(frame.GetSize());
        ImDrawList& draw_list = *ImGui::GetWindowDrawList();
        draw_list.AddRectFilled(frame.Min, frame.Max, ui::colour::panel, ui::scale_px(5));
        const ImRect plot(frame.Min + ui::scale_px(56, 14), frame.Max - ui::scale_px(14, 28));
        const ui::ScopedFont font(ui::Font::caption);
        for (const auto& [fraction, label] : {std::pair{0.0F, "32767"}, {0.5F, "0"}, {1.0F, "-32768"}}) {
            const float y = ImFloor(ImLerp(plot.Min.y, plot.Max.y, fraction));
            draw_list.AddRectFilled({plot.Min.x, y}, {plot.Max.x, y + 1}, ui::colour::border);
            ui::draw_text_at({plot.Min.x - ui::scale_px(6), y}, label, ui::colour::dim, {1, 0.5F});
        }
        const double duration = convert_samples_to_seconds(clip, clip.samples.size());
        for (const float fraction : {0.0F, 0.5F, 1.0F}) {
            ui::draw_text_at({ImLerp(plot.Min.x, plot.Max.x, fraction), plot.Max.y + ui::scale_px(6)},
                             fmt::format("{:.3f} s", duration * fraction), ui::colour::dim, {fraction, 0});
        }
        draw_waveform(clip.samples, plot);
        const auto draw_marker = [&](std::size_t sample_index, ImU32 colour) {
            const float x = ImFloor(plot.Min.x + plot.GetWidth() * static_cast<float>(sample_index) /
                                                     static_cast<float>(std::max(clip.samples.size(), 1UZ)));
            draw_list.AddRectFilled({x, plot.Min.y}, {x + ui::scale_px(1), plot.Max.y}, colour);
            return ImVec2(x + ui::scale_px(4), plot.Min.y + ui::scale_px(2));
        };
        if (clip.loop_start) {
            ui::draw_text_at(draw_marker(*clip.loop_start, ui::colour::highlight), "loop",
                             ui::colour::highlight);
        }
        if (position) {
            draw_marker(*position, ui::colour::text);
        }
    }

    void draw_clip_table(std::span<const asset::AudioClip> clips) {
        if (!ImGui::BeginTable("clips", 5,
                               ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) {
            return;
        }
        for (const char* name : {"Sound", "Duration", "Samples", "Rate", "Loop start"}) {
            ImGui::TableSetupColumn(name);
        }
        ui::draw_header_row({1, 2, 3, 4});
        ui::draw_visible_rows(clips.size(), [&](std::size_t index) {
            const asset::AudioClip& clip = clips[index];
            ImGui::TableNextColumn();
            if (ui::draw_selectable_row(index, index == clip_index_)) {
                clip_index_ = index;
                ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? play_clip(clip)
                                                                   : player_.stop_playback();
            }
            ui::draw_text(clip.name);
            for (const std::string& text :
                 {fmt::format("{:.3f} s", convert_samples_to_seconds(clip, clip.samples.size())),
                  std::to_string(clip.samples.size()), fmt::format("{} Hz", clip.sample_rate),
                  clip.loop_start ? std::to_string(*clip.loop_start) : "none"}) {
                ImGui::TableNextColumn();
                ui::draw_right_aligned_text(text, index == clip_index_ ? ui::colour::text : ui::colour::dim);
            }
        });
        ImGui::EndTable();
    }

    AudioPlayer player_;
    std::string bank_path_;
    std::size_t clip_index_ = 0;
    bool repeat_ = false;
};

} // namespace

PanelPtr make_sound_page(const PanelContext& context) {
    return std::make_unique<SoundPage>(context);
}

} // namespace ac3::view
