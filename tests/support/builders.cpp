#include "support/builders.hpp"

#include <ac3/archive/container.hpp>
#include <ac3/archive/ulz.hpp>
#include <ac3/mission/slots.hpp>

namespace ac3::test {
namespace {

void append_block_header(Bytes& file, const io::Rect& rect, int length_delta) {
    append_le<std::int32_t>(file, 12 + 2 * rect.width * rect.height + length_delta);
    for (const int value : {rect.x, rect.y, rect.width, rect.height}) {
        append_le(file, static_cast<std::uint16_t>(value));
    }
}

} // namespace

Bytes make_tim(const TimParameters& parameters) {
    Bytes file{0x10, 0, 0, 0, static_cast<std::uint8_t>(parameters.depth | (parameters.palette ? 8 : 0)),
               0,    0, 0};
    if (parameters.palette) {
        append_block_header(file, *parameters.palette, 0);
        for (int i = 0; i < parameters.palette->width * parameters.palette->height; ++i) {
            append_le(file, static_cast<std::uint16_t>(i));
        }
    }
    append_block_header(file, parameters.pixels, parameters.length_delta);
    for (int i = 0; i < 2 * parameters.pixels.width * parameters.pixels.height; ++i) {
        file.push_back(static_cast<std::uint8_t>(i * 7 + 0x10));
    }
    return file;
}

Bytes make_text_bytes(std::string_view characters) {
    return to_bytes(as_bytes(characters));
}

Bytes compress_ulz(const Bytes& bytes, int version) {
    return archive::compress_ulz(bytes, {version, archive::min_ulz_distance_bits});
}

Bytes make_container(const std::vector<Bytes>& items) {
    return archive::write_container(items);
}

mission::SkyboxFile make_valid_sky() {
    return {.flags = 0x401,
            .fog_start = 12000,
            .fog_end = 28000,
            .lower_y = -2400,
            .zenith = {32, 56, 128},
            .upper_y = -7000,
            .zenith_y = -18000,
            .sun_elevation = 128,
            .sun_heading = 1024};
}

Bytes make_mission(const std::map<std::size_t, Bytes>& slots) {
    std::vector<Bytes> items(mission::slot_count, make_text_bytes("slot"));
    items[mission::sky_slot] = mission::write_sky_file(make_valid_sky());
    items[mission::cloud_file_slot] = mission::write_cloud_file({.header = {1, 8}});
    items[mission::sky_texture_slot] = make_container({make_tim({})});
    for (const auto& [slot, bytes] : slots) {
        items.at(slot) = bytes;
    }
    for (std::size_t slot = 0; slot < mission::sound_slot; ++slot) {
        items[slot] = compress_ulz(items[slot]);
    }
    return make_container(items);
}

archive::ArchiveFiles make_archive(const std::vector<Bytes>& records, const archive::Index& header) {
    return archive::write_archive(header, records);
}

fs::path write_archive(const TemporaryDirectory& temporary_directory, const fs::path& directory,
                       const archive::ArchiveFiles& files) {
    temporary_directory.write_file(directory / archive::index_file_name, files.index);
    return temporary_directory.write_file(directory / archive::body_file_name, files.body).parent_path();
}

} // namespace ac3::test
