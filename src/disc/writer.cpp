#include "disc/writer.hpp"

#include "core/text.hpp"
#include "disc/cue_sheet.hpp"
#include "disc/new_volume.hpp"
#include <ac3/core/parallel.hpp>

namespace ac3::disc {
namespace {

constexpr std::size_t encode_sectors_per_task = 32;
constexpr std::size_t encode_sectors_per_batch = 1024;

class SectorWriter {
public:
    SectorWriter(SectorLayout layout, const ByteSink& sink, io::Progress& progress)
        : layout_(layout), sink_(sink), progress_(progress) {}

    void write(const io::RandomAccess& content, Form form) {
        const std::uint64_t count = divide_round_up(content.size(), get_bytes_per_sector(form));
        for (std::uint64_t written_count = 0; written_count < count;
             written_count += encode_sectors_per_batch) {
            const std::size_t batch_count =
                std::min<std::uint64_t>(count - written_count, encode_sectors_per_batch);
            buffer_.resize(batch_count * layout_.size);
            parallel_for(divide_round_up(batch_count, encode_sectors_per_task), [&](std::size_t task) {
                for (std::size_t i = task * encode_sectors_per_task;
                     i < std::min(batch_count, (task + 1) * encode_sectors_per_task); ++i) {
                    encode_sector(i, content, written_count + i, form);
                }
            });
            sink_(buffer_);
            next_sector_ += batch_count;
            progress_.advance(batch_count);
        }
    }

private:
    void encode_sector(std::size_t batch_index, const io::RandomAccess& content,
                       std::uint64_t file_sector_index, Form form) {
        const MutableByteSpan sector =
            MutableByteSpan(buffer_).subspan(batch_index * layout_.size, layout_.size);
        layout_.initialise_sector(sector, static_cast<std::uint32_t>(next_sector_ + batch_index));
        const std::uint64_t offset = file_sector_index * get_bytes_per_sector(form);
        const std::size_t size = std::min<std::uint64_t>(get_bytes_per_sector(form), content.size() - offset);
        content.read_into(offset, sector.subspan(layout_.get_data_offset(), size));
        const std::uint8_t submode_bits =
            form == Form::two ? submode::form2 | submode::real_time : submode::data;
        layout_.set_submode(sector, submode_bits | (offset + size == content.size() ? submode::file_end : 0));
        layout_.update_edc_ecc(sector);
    }

    SectorLayout layout_;
    const ByteSink& sink_;
    io::Progress& progress_;
    Bytes buffer_;
    std::size_t next_sector_ = 0;
};

} // namespace

void NewDisc::add_file(std::string path, Bytes bytes, Form form) {
    files.push_back({std::move(path), io::open_memory(SharedBytes(std::move(bytes))), form});
}

void write_image(const NewDisc& disc, const ByteSink& sink, io::Progress& progress) {
    if (disc.layout.mode != 2 && std::ranges::count(disc.files, Form::two, &NewFile::form) != 0) {
        throw UsageError("a {} image cannot hold Form 2 files", disc.layout.get_name());
    }
    NewVolume volume = lay_out_volume(disc);
    progress.begin_stage("Writing the disc", volume.sector_count);
    SectorWriter writer(disc.layout, sink, progress);
    writer.write(*io::open_memory(SharedBytes(std::move(volume.metadata))), Form::one);
    for (const NewFile& file : disc.files) {
        writer.write(*file.content, file.form);
    }
    const std::size_t postgap_count = volume.sector_count - volume.files_end;
    writer.write(*io::open_memory(SharedBytes(Bytes(postgap_count * block_size))), Form::one);
}

Bytes make_image(const NewDisc& disc) {
    Bytes image;
    io::Progress unused_progress;
    write_image(disc, [&](ByteSpan sectors) { append_bytes(image, sectors); }, unused_progress);
    return image;
}

void write_cue_and_bin(const NewDisc& disc, const std::filesystem::path& cue_path,
                       const io::OutputPolicy& policy, io::Progress& progress) {
    const auto bin_path = std::filesystem::path(cue_path).replace_extension(".bin");
    policy.check_target(cue_path);
    io::OutputFiles files(policy);
    io::FileWriter bin = files.create_file(bin_path);
    write_image(disc, [&](ByteSpan sectors) { bin.write(sectors); }, progress);
    bin.close();
    files.write_file(cue_path, as_bytes(make_single_track_cue_sheet(convert_path_to_utf8(bin_path.filename()),
                                                                    disc.layout.get_name())));
    files.commit();
}

Bytes make_system_cnf(std::string_view boot_file) {
    const std::string text =
        fmt::format("BOOT = cdrom:\\{};1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFFF0\r\n", boot_file);
    return {text.begin(), text.end()};
}

} // namespace ac3::disc
