#include "source/kinds.hpp"

#include "core/text.hpp"
#include "mission/mission_probe.hpp"
#include "sky/mission_sky.hpp"
#include <ac3/io/walk.hpp>

namespace ac3::source {
namespace {

/// Sets the members of `mission` that the game derives from its release and the mission's number.
void apply_release_rules(mission::Mission& mission, const archive::Index& index, std::size_t record) {
    constexpr std::uint32_t european_release_code = 0x1019;
    constexpr std::uint32_t us_release_code = 0x1130;
    constexpr std::size_t western_record_count = 127;
    const bool is_european = index.release_code == european_release_code;
    mission.video_standard = is_european ? render::VideoStandard::pal : render::VideoStandard::ntsc;
    if (index.is_japanese()) {
        mission.has_sunken_ground = mission.has_sunken_horizon = record == 11;
        mission.hides_terrain = record == 47 || record == 63;
    } else if ((is_european || index.release_code == us_release_code) &&
               index.records.size() + index.missing_record_count == western_record_count) {
        // The sky code still tests the Japanese mission number, although the missions were reordered.
        mission.has_sunken_horizon = record == 12;
        mission.has_sunken_ground = record == 16;
        mission.hides_terrain = record == 23 || record == 43;
    }
}

class MissionCatalog final : public SkyCatalog {
public:
    MissionCatalog(io::NodePtr root, std::shared_ptr<const archive::Archive> archive, mission::Titles titles)
        : root_(std::move(root)), archive_(std::move(archive)), titles_(std::move(titles)),
          root_is_sky_(root_->get_info().format == &mission::get_sky_format() ||
                       (!archive_ && mission::is_mission(*root_))) {}

    [[nodiscard]] SkyList collect_skies(io::Progress& progress) const override {
        if (root_is_sky_) {
            return {{{.label = root_->get_path().empty() ? "mission" : root_->get_path(),
                      .path = root_->get_path()}}};
        }
        if (root_->get_kind() != io::Kind::container) {
            return {};
        }
        io::WalkBudget budget;
        budget.count_node(*root_);
        std::vector<std::uint8_t> is_mission(root_->get_child_count());
        std::vector<std::string> error_messages(root_->get_child_count());
        progress.begin_stage("Finding missions", root_->get_child_count());
        parallel_for(root_->get_child_count(), [&](std::size_t record) {
            progress.advance();
            if (!is_mission_candidate(record)) {
                return;
            }
            if (archive_ && mission::has_regular_mission_slots(*archive_, record)) {
                is_mission[record] = 1;
            } else {
                const io::NodePtr node = root_->open_child(record);
                budget.count_node(*node);
                is_mission[record] = mission::is_mission(*node) ? 1 : 0;
                error_messages[record] = node->get_info().error_message;
            }
        });
        SkyList found;
        for (std::size_t record = 0; record < is_mission.size(); ++record) {
            if (is_mission[record] != 0) {
                found.skies.push_back(make_entry(record));
            } else if (!error_messages[record].empty()) {
                found.diagnostics.push_back({io::format_slot_name(record), error_messages[record]});
            }
        }
        return found;
    }

    /// Fast path: a record number or title reads only that record instead of scanning the archive.
    [[nodiscard]] SkyEntry find_sky(std::string_view name) const override {
        if (const std::optional<std::size_t> record = find_record_by_name(trim_whitespace(name));
            record && !root_is_sky_ && *record < root_->get_child_count()) {
            const io::NodePtr node = root_->open_child(*record);
            if (node->get_kind() == io::Kind::corrupt || mission::is_mission(*node)) {
                return make_entry(*record);
            }
        }
        return SkyCatalog::find_sky(name);
    }

    [[nodiscard]] std::optional<mission::Mission> mission(const SkyEntry& entry) const override {
        return load_entry_mission(entry);
    }

    [[nodiscard]] sky::SkyPtr open(const SkyEntry& entry) const override {
        return std::make_shared<sky::MissionSky>(load_entry_mission(entry));
    }

private:
    [[nodiscard]] mission::Mission load_entry_mission(const SkyEntry& entry) const {
        if (!entry.record) {
            return mission::load_mission(*root_, nullptr);
        }
        io::NodePtr shared_record = archive_ && entry.record != 0U ? root_->open_child(0) : nullptr;
        if (shared_record && mission::is_mission(*shared_record)) {
            shared_record = nullptr;
        }
        mission::Mission loaded =
            mission::load_mission(*root_->open_child(*entry.record), shared_record.get());
        if (archive_) {
            apply_release_rules(loaded, archive_->index, *entry.record);
        }
        return loaded;
    }

    /// Tests only the first bytes of `record`, which avoids reading most of the archive.
    [[nodiscard]] bool is_mission_candidate(std::size_t record) const {
        if (!archive_) {
            return true;
        }
        try {
            return mission::can_be_mission(archive_->read_record(record, mission::mission_prefix_size));
        } catch (const FormatError&) {
            return true;
        }
    }

    [[nodiscard]] std::optional<std::size_t> find_record_by_name(std::string_view name) const {
        if (const std::optional<std::int64_t> number = parse_integer(name); number && *number >= 0) {
            return number;
        }
        for (const auto& [record, title] : titles_) {
            if (is_equal_ignoring_case(title, name)) {
                return record;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] SkyEntry make_entry(std::size_t record) const {
        SkyEntry entry{.key = std::to_string(record), .path = io::format_slot_name(record), .record = record};
        if (const auto title = titles_.find(record); title != titles_.end()) {
            entry.title = title->second;
        }
        entry.label = entry.title ? fmt::format("{} {}", record, *entry.title) : entry.key;
        return entry;
    }

    io::NodePtr root_;
    std::shared_ptr<const archive::Archive> archive_;
    mission::Titles titles_;
    bool root_is_sky_;
};

} // namespace

std::shared_ptr<const SkyCatalog> make_mission_catalog(io::NodePtr root,
                                                       std::shared_ptr<const archive::Archive> archive,
                                                       mission::Titles titles) {
    return std::make_shared<MissionCatalog>(std::move(root), std::move(archive), std::move(titles));
}

} // namespace ac3::source
