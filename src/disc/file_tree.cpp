#include "disc/disc.hpp"

#include "core/text.hpp"
#include "disc/sector_view.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/format/registry.hpp>

#include <ranges>

namespace ac3::disc {
namespace {

/// A video stream has at least one audio sector in every run of this many sectors.
constexpr std::uint64_t max_interleave_sectors = 32;
/// A larger file does not fit the console's memory, so it is not probed for a format.
constexpr std::uint64_t max_probed_file_size = 2 << 20;

/// Reads a file as 2336-byte Mode 2 sectors with subheaders, which preserves Form 1 and Form 2 interleaving.
io::RandomAccessPtr open_xa_sectors(const Track& track, const Entry& file) {
    const auto read_into = [track, start = std::uint64_t{file.sector} * xa_sector_size](std::uint64_t offset,
                                                                                        MutableByteSpan out) {
        const auto extract_xa_sector = [&](std::uint64_t sector_number, ByteSpan sector) {
            track.check_edc(sector_number, sector);
            return sector.subspan(track.layout.has_address() ? raw_sector_size - xa_sector_size : 0,
                                  xa_sector_size);
        };
        read_payloads(track, {xa_sector_size, extract_xa_sector}, start + offset, out);
    };
    return open_view({{file.get_sector_count() * xa_sector_size, read_into}});
}

class FileNode final : public io::Node {
public:
    FileNode(io::NodeInfo info, io::RandomAccessPtr data) : Node(std::move(info)), data_(std::move(data)) {}

    [[nodiscard]] SharedBytes get_bytes() const override {
        return add_error_context(get_path(), [&] {
            if (data_->size() > io::max_whole_file_size) {
                throw LimitError("the file size exceeds the in-memory limit of {}; extract it instead",
                                 format_byte_size(io::max_whole_file_size));
            }
            return data_->read(0, data_->size());
        });
    }

    void stream_bytes(const ByteSink& sink) const override {
        add_error_context(get_path(), [&] { data_->stream_range(0, data_->size(), sink); });
    }

private:
    io::RandomAccessPtr data_;
};

io::NodePtr make_file_node(const Disc& disc, const Entry& file, io::NodeInfo info,
                           const format::FormatRegistry* formats) {
    const Track& track = disc.track;
    track.require_sectors(file.sector, file.get_sector_count());
    io::RandomAccessPtr data = open_entry(disc, file);
    if (has_form2_sectors(disc, file)) {
        if (track.layout.mode != 2) {
            throw FormatError(
                "the file is audio or video (Form 2), which a {} image truncates; use a raw dump "
                "(MODE2/2352) for this file",
                track.layout.get_name());
        }
        // A stream can fill most of the disc, so its EDC is checked only when it is read.
        data = open_xa_sectors(track, file);
    } else if (formats != nullptr && file.size <= max_probed_file_size) {
        const SharedBytes bytes = data->read(0, file.size);
        format::assign_format(info, formats->resolve_format({}, bytes, false), bytes);
        // The name on the disc already has an extension.
        info.extension = {};
    } else if (track.layout.has_edc_ecc() && !track.ignore_edc) {
        track.for_each_sector(file.sector, file.get_sector_count(),
                              std::bind_front(&Track::check_edc, &track));
    }
    info.size = info.stored_size = data->size();
    return std::make_shared<FileNode>(std::move(info), std::move(data));
}

class DirectoryNode final : public io::Node {
public:
    DirectoryNode(io::NodeInfo info, DiscPtr disc, const Entry& directory,
                  const format::FormatRegistry* formats)
        : Node(std::move(info)), disc_(std::move(disc)), directory_(directory), formats_(formats) {}

    [[nodiscard]] std::size_t get_child_count() const override { return directory_.children.size(); }

    [[nodiscard]] std::string get_child_name(std::size_t index) const override {
        return std::string(get_child_entry(index).get_name());
    }

    [[nodiscard]] io::NodePtr open_child(std::size_t index) const override {
        const Entry& entry = get_child_entry(index);
        io::NodeInfo info{.path = entry.path, .sector = entry.sector};
        if (!entry.diagnostic.empty()) {
            return io::make_corrupt_node(std::move(info), entry.diagnostic);
        }
        if (entry.kind == EntryKind::directory) {
            info.kind = io::Kind::directory;
            return std::make_shared<DirectoryNode>(std::move(info), disc_, entry, formats_);
        }
        if (entry.kind == EntryKind::audio_track) {
            info.kind = io::Kind::empty;
            return std::make_shared<FileNode>(std::move(info), io::open_memory({}));
        }
        info.size = info.stored_size = entry.size;
        try {
            return make_file_node(*disc_, entry, info, formats_);
        } catch (const FormatError& error) {
            return io::make_corrupt_node(std::move(info), error.what());
        }
    }

private:
    [[nodiscard]] const Entry& get_child_entry(std::size_t index) const {
        return disc_->volume.entries[directory_.children.at(index)];
    }

    DiscPtr disc_;
    const Entry& directory_;
    const format::FormatRegistry* formats_;
};

} // namespace

bool has_form2_sectors(const Disc& disc, const Entry& file) {
    const Track& track = disc.track;
    bool found = file.kind == EntryKind::stream;
    if (!found && track.layout.mode == 2) {
        track.for_each_sector(
            file.sector, std::min(file.get_sector_count(), max_interleave_sectors),
            [&](std::uint64_t, ByteSpan sector) { found |= track.layout.is_form2(sector); });
    }
    return found;
}

io::RandomAccessPtr open_entry(const Disc& disc, const Entry& file) {
    if (!file.diagnostic.empty() || file.kind == EntryKind::directory) {
        throw FormatError("{}: {}", file.path, file.diagnostic.empty() ? "is a directory" : file.diagnostic);
    }
    return disc.track.open_data(file.sector, file.size);
}

io::NodePtr make_file_tree(DiscPtr disc, const format::FormatRegistry* formats) {
    const Entry& root = disc->volume.entries.front();
    return std::make_shared<DirectoryNode>(io::NodeInfo{.kind = io::Kind::directory}, std::move(disc), root,
                                           formats);
}

std::vector<std::uint32_t> find_bad_sectors(const Disc& disc, const Entry& file, io::Progress& progress) {
    constexpr std::uint64_t sectors_per_task = 1024;
    const Track& track = disc.track;
    const std::uint64_t end = std::min(file.sector + file.get_sector_count(), track.get_sector_count());
    if (!track.layout.has_edc_ecc() || end <= file.sector) {
        return {};
    }
    progress.begin_stage("Checking sectors", end - file.sector);
    std::vector<std::vector<std::uint32_t>> task_results(
        divide_round_up(end - file.sector, sectors_per_task));
    parallel_for(task_results.size(), [&](std::size_t task) {
        const std::uint64_t first = file.sector + task * sectors_per_task;
        const std::uint64_t count = std::min(end - first, sectors_per_task);
        try {
            track.for_each_sector(first, count, [&](std::uint64_t number, ByteSpan sector) {
                if (!track.layout.is_edc_valid(sector)) {
                    task_results[task].push_back(static_cast<std::uint32_t>(number));
                }
            });
        } catch (const FormatError&) { // NOLINT(bugprone-empty-catch)
                                       // ChdFile::find_corrupt_hunks() reports it.
        }
        progress.advance(count);
    });
    return task_results | std::views::join | std::ranges::to<std::vector>();
}

} // namespace ac3::disc
