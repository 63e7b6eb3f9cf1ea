#include "disc/patched_image.hpp"

#include "disc/media.hpp"
#include "disc/published_content.hpp"
#include "disc/relocated_track.hpp"
#include <ac3/core/parallel.hpp>

#include <set>

namespace ac3::disc {
namespace {

constexpr std::uint64_t sectors_per_task = 128;
constexpr std::uint64_t sectors_per_batch = 16 * sectors_per_task;

void write_relocated_copy(const Track& track, const PatchPlan& plan, io::FileWriter& out,
                          io::Progress& progress) {
    const RelocatedTrack relocated(track, plan);
    const ByteSink sink = [&](ByteSpan bytes) { out.write(bytes); };
    progress.begin_stage("Copying the disc", relocated.get_sector_count());
    track.image->stream_range(0, track.offset, sink);
    Bytes buffer;
    for (std::uint64_t first = 0; first < relocated.get_sector_count(); first += sectors_per_task) {
        const std::uint64_t count = std::min(sectors_per_task, relocated.get_sector_count() - first);
        buffer.resize(count * track.layout.size);
        relocated.read_sectors(first, buffer);
        out.write(buffer);
        progress.advance(count);
    }
    const std::uint64_t end = track.offset + track.get_sector_count() * track.layout.size;
    track.image->stream_range(end, track.image->size() - end, sink);
}

/// Returns the sorted, merged ranges of file-relative sectors that may differ from the source.
std::vector<SectorRange> get_dirty_sector_ranges(const ReplacedFile& file) {
    const std::uint64_t count = file.get_new_sector_count();
    if (!file.replacement.changed_ranges) {
        return {{0, count}};
    }
    std::vector<SectorRange> ranges;
    for (const ByteRange& range : *file.replacement.changed_ranges) {
        ranges.push_back({range.offset / block_size,
                          std::min(count, divide_round_up(range.offset + range.size, block_size))});
    }
    if (file.get_new_size() != file.entry.size && count != 0) {
        ranges.push_back({std::min(count, file.entry.get_sector_count()) - 1, count});
    }
    std::ranges::sort(ranges, {}, &SectorRange::first);
    std::vector<SectorRange> merged;
    for (const SectorRange& range : ranges) {
        if (!merged.empty() && range.first <= merged.back().end) {
            merged.back().end = std::max(merged.back().end, range.end);
        } else if (range.first < range.end) {
            merged.push_back(range);
        }
    }
    return merged;
}

/// Overwrites the changed sectors in a complete copy of the image.
class SectorRewriter {
public:
    SectorRewriter(const Track& track, const PatchPlan& plan, io::FileWriter* out)
        : track_(track), layout_(track.layout), plan_(plan), relocated_(track, plan), out_(out) {}

    void rewrite_sectors(const ReplacedFile& file, SectorRange range, io::Progress& progress) {
        const std::uint64_t start = plan_.relocate_sector(file.entry.sector);
        for (std::uint64_t first = range.first; first < range.end; first += sectors_per_batch) {
            const std::uint64_t count = std::min(sectors_per_batch, range.end - first);
            sectors_.resize(count * layout_.size);
            changed_flags_.assign(count, 0);
            parallel_for(divide_round_up(count, sectors_per_task), [&](std::size_t task) {
                const std::uint64_t task_start = task * sectors_per_task;
                update_sectors(file, first, {task_start, std::min(count, task_start + sectors_per_task)});
            });
            write_changed_sectors(start + first);
            progress.advance(count);
        }
    }

    /// Without `data`, only the EDC and ECC are recomputed.
    void rewrite_sector(std::uint64_t source_number, const iso::Block* data) {
        sectors_.resize(layout_.size);
        relocated_.read_sectors(plan_.relocate_sector(source_number), sectors_);
        store_sector_data({source_number, plan_.relocate_sector(source_number)}, sectors_,
                          data != nullptr ? ByteSpan(*data) : ByteSpan(), layout_.get_submode(sectors_));
        changed_flags_.assign(1, 1);
        write_changed_sectors(plan_.relocate_sector(source_number));
    }

    [[nodiscard]] std::vector<std::uint64_t> get_corrected_sectors() const {
        return {corrected_sectors_.begin(), corrected_sectors_.end()};
    }

private:
    struct SectorNumbers {
        std::uint64_t source;
        std::uint64_t target;
    };

    /// `task_range` is relative to `batch_start`, which is a sector index within the file.
    void update_sectors(const ReplacedFile& file, std::uint64_t batch_start, SectorRange task_range) {
        const std::uint64_t first = batch_start + task_range.first;
        const std::uint64_t count = task_range.end - task_range.first;
        const MutableByteSpan sectors =
            MutableByteSpan(sectors_).subspan(task_range.first * layout_.size, count * layout_.size);
        const std::uint64_t start = plan_.relocate_sector(file.entry.sector);
        relocated_.read_sectors(start + first, sectors);
        Bytes data(std::min(count * block_size, file.get_new_size() - first * block_size));
        file.replacement.content->read_into(first * block_size, data);
        // Preserve the slack bytes after the end of the file, unless its size has changed.
        pad_to_multiple(data, file.get_new_size() == file.entry.size ? 1 : block_size);

        for (std::uint64_t i = 0; i < count; ++i) {
            const MutableByteSpan sector = relocated_.get_sector(sectors, i);
            const ByteSpan block =
                ByteSpan(data).subspan(i * block_size, std::min(block_size, data.size() - i * block_size));
            const bool is_new = first + i >= file.entry.get_sector_count();
            if (layout_.is_form2(sector)) {
                throw FormatError("{}: sector {} is audio or video; only Form 1 files can be replaced",
                                  file.entry.path, file.entry.sector + first + i);
            }
            const std::uint8_t bits = compute_submode(file, first + i, sector);
            if (is_new || bits != layout_.get_submode(sector) ||
                !are_bytes_equal(sector.subspan(layout_.get_data_offset(), block.size()), block)) {
                store_sector_data({file.entry.sector + first + i, start + first + i}, sector, block, bits);
                changed_flags_[task_range.first + i] = 1;
            }
        }
    }

    [[nodiscard]] std::uint8_t compute_submode(const ReplacedFile& file, std::uint64_t index,
                                               ByteSpan sector) const {
        const std::uint64_t old_count = file.entry.get_sector_count();
        const std::uint8_t bits = index < old_count ? layout_.get_submode(sector) : submode::data;
        if (layout_.mode != 2 || file.get_new_sector_count() == old_count) {
            return layout_.get_submode(sector);
        }
        if (index + 1 == file.get_new_sector_count()) {
            return bits | submode::file_end;
        }
        return index + 1 == old_count ? bits & ~submode::file_end : bits;
    }

    /// Throws FormatError if a new EDC would conceal that `sector` fails its check.
    void store_sector_data(SectorNumbers numbers, MutableByteSpan sector, ByteSpan data, std::uint8_t bits) {
        if (!layout_.is_edc_valid(sector)) {
            track_.check_edc(numbers.source, sector);
            const std::scoped_lock lock(mutex_);
            corrected_sectors_.insert(numbers.source);
        }
        if (layout_.has_address() && !has_sync(sector)) {
            layout_.write_header(sector, static_cast<std::uint32_t>(numbers.target));
        }
        std::ranges::copy(data, &sector[layout_.get_data_offset()]);
        layout_.set_submode(sector, bits);
        layout_.update_edc_ecc(sector);
    }

    void write_changed_sectors(std::uint64_t first) {
        for (auto run = std::ranges::find(changed_flags_, 1);
             out_ != nullptr && run != changed_flags_.end();) {
            const auto end = std::find(run, changed_flags_.end(), 0);
            const std::size_t index = run - changed_flags_.begin();
            out_->seek(track_.offset + (first + index) * layout_.size);
            out_->write(ByteSpan(sectors_).subspan(index * layout_.size, (end - run) * layout_.size));
            run = std::find(end, changed_flags_.end(), 1);
        }
    }

    const Track& track_;
    SectorLayout layout_;
    const PatchPlan& plan_;
    RelocatedTrack relocated_;
    /// Null for a dry run.
    io::FileWriter* out_;
    Bytes sectors_;
    /// Not vector<bool>: threads write adjacent elements concurrently.
    std::vector<char> changed_flags_;
    std::mutex mutex_;
    std::set<std::uint64_t> corrected_sectors_;
};

/// A patched copy has no published hash, so the sectors that are valid only by that hash need a correct EDC.
void correct_published_sectors(const Disc& disc, SectorRewriter& rewriter, io::Progress& progress) {
    const PublishedContent& published_content = *disc.track.published_content;
    std::vector<Entry> extents = disc.volume.entries;
    extents.push_back({.sector = primary_descriptor_sector, .size = block_size});
    for (const Entry& extent : extents) {
        if (extent.kind == EntryKind::audio_track || !published_content.may_contain_sector(extent.sector)) {
            continue;
        }
        for (const std::uint32_t sector : find_bad_sectors(disc, extent, progress)) {
            if (published_content.contains_sector(sector)) {
                rewriter.rewrite_sector(sector, nullptr);
            }
        }
    }
}

} // namespace

std::vector<std::uint64_t> rewrite_sectors(const Disc& disc, const PatchPlan& plan, io::FileWriter* out,
                                           io::Progress& progress) {
    SectorRewriter rewriter(disc.track, plan, out);
    if (!plan.files.empty()) {
        correct_published_sectors(disc, rewriter, progress);
    }
    for (const ReplacedFile& file : plan.files) {
        const std::vector<SectorRange> ranges = get_dirty_sector_ranges(file);
        std::uint64_t total_count = 0;
        for (const SectorRange& range : ranges) {
            total_count += range.end - range.first;
        }
        progress.begin_stage("Writing changed sectors", total_count);
        for (const SectorRange& range : ranges) {
            rewriter.rewrite_sectors(file, range, progress);
        }
    }
    for (const auto& [sector, data] : plan.blocks) {
        rewriter.rewrite_sector(sector, &data);
    }
    return rewriter.get_corrected_sectors();
}

std::vector<std::uint64_t> write_patched_image(const Disc& disc, const PatchPlan& plan,
                                               const std::filesystem::path& target, io::OutputFiles& outputs,
                                               io::Progress& progress) {
    const bool can_copy_file =
        plan.insertions.empty() && !disc.media.image_path.empty() && !disc.media.is_image_view;
    progress.begin_stage("Copying the disc", 1);
    io::FileWriter out =
        can_copy_file ? outputs.copy_file(disc.media.image_path, target) : outputs.create_file(target);
    if (!can_copy_file) {
        write_relocated_copy(disc.track, plan, out, progress);
    }
    std::vector<std::uint64_t> corrected_sectors = rewrite_sectors(disc, plan, &out, progress);
    require_unchanged(*disc.track.image);
    out.close();
    return corrected_sectors;
}

} // namespace ac3::disc
