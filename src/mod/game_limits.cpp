#include "mod/game_limits.hpp"

#include "disc/release.hpp"
#include "mod/name_parser.hpp"
#include "mod/overlay.hpp"
#include "mod/vram_limits.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/core/error.hpp>
#include <ac3/mission/cloud_file.hpp>
#include <ac3/mission/slots.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace ac3::mod {
namespace {

constexpr std::size_t first_japanese_mission = 5;
constexpr std::size_t first_western_mission = 6;
constexpr std::size_t western_record_count = 127;

constexpr std::uint64_t console_memory_size = 2 << 20;

/// Returns the size of the packed slots, decoded slots 0 to 10 and the largest decoded TIM set, which is a
/// lower bound of what loading needs. Returns 0 for a non-mission.
std::uint64_t compute_mission_memory(const Item& record) {
    const std::optional<archive::Container> slots = record.get_container();
    if (!slots || !mission::is_mission(record.get_node())) {
        return 0;
    }
    std::uint64_t total_size = 0;
    std::uint64_t largest_tim_set_size = 0;
    for (std::size_t slot = 0; slot < mission::sound_slot; ++slot) {
        const ByteSpan item = slots->get_item(slot);
        const std::uint64_t decoded_size =
            archive::parse_ulz_header(item).value_or(io::CompressionLayer()).decompressed_size;
        total_size += item.size() + (slot < mission::first_texture_slot ? decoded_size : 0);
        largest_tim_set_size =
            slot < mission::first_texture_slot ? 0 : std::max(largest_tim_set_size, decoded_size);
    }
    return total_size + largest_tim_set_size;
}

/// Returns 0 for a non-mission or an unreadable record.
std::uint64_t compute_record_memory(const archive::Archive& archive, std::size_t record) {
    try {
        if (!mission::can_be_mission(archive.read_record(record, mission::mission_prefix_size))) {
            return 0;
        }
        return compute_mission_memory(Item(archive.read_record(record), {}));
    } catch (const FormatError&) {
        return 0;
    }
}

/// Code overlays are the records between the shared record 0 and the first mission.
bool is_code_overlay(const archive::Archive& archive, std::size_t record) {
    const archive::Index& index = archive.index;
    if (record == 0 || record >= first_western_mission) {
        return false;
    }
    if (index.is_japanese()) {
        return record < first_japanese_mission;
    }
    if (index.records.size() == western_record_count &&
        std::ranges::count(disc::get_releases(), index.release_code, &disc::Release::index_code) != 0) {
        return true;
    }
    // An unrecognised archive has code overlays if its first mission has the same index as in a retail
    // release.
    for (std::size_t i = 1; i <= first_western_mission && i < index.records.size(); ++i) {
        if (compute_record_memory(archive, i) != 0) {
            return i >= first_japanese_mission && record < i;
        }
    }
    return false;
}

/// Describes each value that the game uses as an array index without a bounds check, and that is out of
/// range.
std::vector<std::string> find_invalid_values(const format::Format* format, ByteSpan bytes) {
    if (format != &mission::get_sky_format() || bytes.size() < mission::SkyboxFile::header_size) {
        return {};
    }
    constexpr int terrain_palette_size = 1024;
    const mission::SkyboxFile sky = mission::parse_sky_file(bytes);
    if (sky.slot_count < 0 || std::cmp_greater(sky.slot_count, sky.slots.size())) {
        return {fmt::format("slotCount={} (the range is 0 to {})", sky.slot_count, sky.slots.size())};
    }
    std::vector<std::string> values;
    for (int i = 0; i < sky.slot_count; ++i) {
        if (const int index = sky.slots[i].index; index < 0 || index >= terrain_palette_size) {
            values.push_back(
                fmt::format("slot[{}].index={} (the range is 0 to {})", i, index, terrain_palette_size - 1));
        }
    }
    return values;
}

std::vector<std::string> find_content_warnings(const format::Format* format, ByteSpan bytes) {
    try {
        return format != nullptr && format->validate_content && !format->is_container() && !bytes.empty()
                   ? format->validate_content(bytes)
                   : std::vector<std::string>();
    } catch (const FormatError& error) {
        return {error.what()};
    }
}

/// Returns the results of `find_problems` for `content` that it does not also give for `original`.
std::vector<std::string>
find_new_problems(std::vector<std::string> (*find_problems)(const format::Format*, ByteSpan),
                  const format::Format* format, ByteSpan original, ByteSpan content) {
    std::vector<std::string> problems = find_problems(format, content);
    if (!problems.empty()) {
        const std::vector<std::string> old_problems = find_problems(format, original);
        std::erase_if(problems, [&](const std::string& problem) {
            return std::ranges::contains(old_problems, problem);
        });
    }
    return problems;
}

/// Returns nullopt if the record lies outside the body.
std::optional<io::Kind> find_record_kind(const archive::Archive& archive, std::size_t record) {
    const archive::IndexRecord& entry = archive.index.records[record];
    return entry.size() != 0 && entry.get_offset() + entry.size() > archive.body->size()
               ? std::nullopt
               : std::optional(Item(archive.read_record(record), {}).get_kind());
}

} // namespace

void check_item(const ItemContext& context, const Item& original, ByteSpan content, bool is_same_item,
                const EditOptions& options, std::vector<io::Diagnostic>& warnings) {
    if (context.slot.compression == format::Compression::required && content.empty() && !original.empty()) {
        throw FormatError("{} cannot be emptied: the game decodes slots 0 to 15 of every mission",
                          context.get_display_name());
    }
    const SharedBytes old_content = original.get_decoded_bytes();
    const format::Format* format = context.slot.is_tentative ? nullptr : context.slot.format;
    // Only a format with its own extension is confirmed by the game's code.
    if (format != nullptr && !format->extension.empty() && format->required_size &&
        content.size() != *format->required_size && content.size() != old_content.size()) {
        throw FormatError("{} is a {}, which the game reads as {} bytes, but the replacement has {}",
                          context.get_display_name(), format->description, *format->required_size,
                          content.size());
    }
    if (!options.ignore_limits) {
        if (const std::vector<std::string> values =
                find_new_problems(find_invalid_values, format, old_content, content);
            !values.empty()) {
            throw FormatError(
                "the game cannot take {}; correct the value, or write it with option 'ignore_limits'",
                fmt::join(values, " or "));
        }
        check_vram_bounds(old_content, content);
        if (is_same_item) {
            check_vram_position(old_content, content);
        }
    }
    for (std::string& warning : find_new_problems(find_content_warnings, format, old_content, content)) {
        warnings.push_back({context.path, std::move(warning)});
    }
}

void RecordChecker::check_content(const ItemContext& context, const Item& original,
                                  const Item& changed) const {
    const std::optional<std::size_t> record = archive_ != nullptr ? parse_slot(context.path) : std::nullopt;
    const std::size_t size_before = original.get_decoded_bytes().size();
    const std::size_t size_after = changed.get_decoded_bytes().size();
    const bool is_emptied = size_after == 0 && size_before != 0 && !options_.ignore_limits;
    if (record && (size_after > size_before || is_emptied) && original.get_kind() != io::Kind::corrupt &&
        is_code_overlay(*archive_, *record)) {
        if (is_emptied) {
            throw FormatError("record {} is a code overlay, which the game runs, so it cannot be emptied; "
                              "restore its file, or empty it with option 'ignore_limits'",
                              context.path);
        }
        throw FormatError("record {} is a code overlay, which cannot grow from {} to {} bytes because the "
                          "executable hard-codes its end address; do not exceed the original size",
                          context.path, size_before, size_after);
    }
    // Without an original, an overlap that the game's own data has cannot be told from a new one.
    if (!options_.ignore_limits && !original.empty()) {
        throw_if_any(find_vram_overlaps(context.path, original.get_node(), changed.get_node(), [&] {
            const io::NodePtr first_record =
                record > 0U && mission::is_mission(changed.get_node())
                    ? archive::open_item(archive_->read_record(0), {}, source::get_builtin_formats())
                    : nullptr;
            return first_record && !mission::is_mission(*first_record) ? first_record : nullptr;
        }));
    }
}

void RecordChecker::check_record(const ItemContext& context, const Item& original, const Item& changed,
                                 std::vector<io::Diagnostic>& warnings) {
    if (archive_ != nullptr && changed.get_stored_bytes().size() > archive::max_record_size) {
        throw FormatError(
            "record {} would be {} bytes, but the maximum record size is {}; reduce its contents",
            context.path, changed.get_stored_bytes().size(), archive::max_record_size);
    }
    const std::uint64_t required_size = compute_mission_memory(changed);
    std::uint64_t maximum_size = compute_mission_memory(original);
    if (required_size > console_memory_size && maximum_size <= console_memory_size &&
        !options_.ignore_limits) {
        throw FormatError("{} is a mission that needs {} bytes of memory for its packed slots, decoded slots "
                          "0 to 10 and largest TIM set, but the console has 2 MiB; reduce its contents, or "
                          "write it with option 'ignore_limits'",
                          context.get_display_name(), required_size);
    }
    if (required_size > maximum_size && archive_ != nullptr) {
        maximum_size = std::max(maximum_size, get_archive_maximum(required_size));
    }
    if (required_size > maximum_size && maximum_size != 0) {
        warnings.push_back(
            {context.path, fmt::format("this mission needs {} bytes of memory, but the maximum in the source "
                                       "is {}; the game may run out of memory",
                                       required_size, maximum_size)});
    }
    check_content(context, original, changed);
}

void check_archive_pair(const archive::Archive& original, const archive::Archive& changed) {
    const auto throw_mismatch = [](std::string_view cause) {
        throw FormatError("{} does not fit {}: {}; supply both files of one archive, or write them with "
                          "option 'ignore_limits'",
                          archive::body_file_name, archive::index_file_name, cause);
    };
    // With one file kept, the records must be where they were.
    const bool is_one_file_kept =
        changed.body == original.body || are_bytes_equal(changed.index_bytes, original.index_bytes);
    if (is_one_file_kept && divide_round_up(changed.body->size(), archive::sector_size) !=
                                divide_round_up(original.body->size(), archive::sector_size)) {
        throw_mismatch(fmt::format("it has {} bytes, but the index was made for {}", changed.body->size(),
                                   original.body->size()));
    }
    for (std::size_t record = 0; record < changed.index.records.size(); ++record) {
        const std::optional<io::Kind> kind = find_record_kind(changed, record);
        if (kind == io::Kind::container) {
            continue;
        }
        const std::optional<io::Kind> old_kind =
            record < original.index.records.size() ? find_record_kind(original, record) : io::Kind::empty;
        if (!kind && old_kind) {
            throw_mismatch(fmt::format("record {} would end past its {} bytes", io::format_slot_name(record),
                                       changed.body->size()));
        }
        if (kind != old_kind &&
            (kind == io::Kind::corrupt || (is_one_file_kept && old_kind == io::Kind::container))) {
            throw_mismatch(fmt::format("record {} would be unreadable", io::format_slot_name(record)));
        }
    }
}

std::uint64_t RecordChecker::get_archive_maximum(std::uint64_t threshold) {
    const std::scoped_lock lock(mutex_);
    for (; scanned_record_count_ < archive_->index.records.size() && maximum_size_ < threshold;
         ++scanned_record_count_) {
        maximum_size_ = std::max(maximum_size_, compute_record_memory(*archive_, scanned_record_count_));
    }
    return maximum_size_;
}

} // namespace ac3::mod
