#include "mod/patch_fixture.hpp"

#include "disc/writer.hpp"
#include "support/builders.hpp"
#include "support/random.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/io/png.hpp>
#include <ac3/io/walk.hpp>
#include <ac3/jobs/sky_edits.hpp>
#include <ac3/psx/tim.hpp>

namespace ac3::test {
namespace {

/// 32 x 16 at 4 bpp. Entries 14 and 15 are equal only in the first palette, so a patch must preserve indices.
Bytes make_random_texture(Random& random, int palette_count) {
    Bytes colours;
    for (int i = 0; i < 16 * palette_count; ++i) {
        append_le(colours, static_cast<std::uint16_t>(((i == 15 ? 14 : i) + 1) * 397));
    }
    const Bytes pixels = random.generate_bytes(256);
    return psx::write_tim({psx::Depth::bits4,
                           psx::TimBlock{{16, 480, 16, palette_count}, colours},
                           {{640, 32, 8, 16}, pixels}});
}

Bytes make_random_mission(Random& random, std::size_t script_size) {
    std::vector<Bytes> slots;
    for (int slot = 0; slot < 16; ++slot) {
        Bytes content = random.generate_compressible_bytes(slot == 0   ? 312
                                                           : slot == 9 ? 40
                                                           : slot == 7 ? script_size
                                                                       : 400);
        if (slot == 14) {
            content = make_container({make_random_texture(random, 1), make_random_texture(random, 1)});
        }
        slots.push_back(
            archive::compress_ulz(content, {.version = slot % 2 * 2, .distance_bits = 10 + (slot + 1) % 4}));
    }
    slots.push_back(random.generate_bytes(3000));
    return make_container(slots);
}

Bytes make_pseudo_container(Random& random) {
    Bytes bytes = random.generate_bytes(100);
    store_le(bytes.data(), 2U);
    store_le(&bytes[4], 21U);
    store_le(&bytes[8], 50U);
    return bytes;
}

} // namespace

PatchFixture::PatchFixture() {
    Random random(1);
    std::vector<Bytes> records{make_container({make_random_texture(random, 4),
                                               {},
                                               random.generate_bytes(5000),
                                               archive::compress_ulz(make_random_texture(random, 1)),
                                               make_container({{}, {}})})};
    for (int i = 0; i < 4; ++i) {
        records.push_back(random.generate_bytes(1000));
    }
    records.insert(records.end(), {make_random_mission(random, 1000),
                                   make_random_mission(random, 9000),
                                   make_pseudo_container(random),
                                   {},
                                   random.generate_bytes(4096)});
    archive::ArchiveFiles files = archive::write_archive({.release_code = 1, .unknown = 2}, records);
    disc::NewDisc new_disc{.volume_name = "TEST"};
    new_disc.add_file("MAIN.EXE", random.generate_bytes(3000));
    new_disc.add_file("ACE.BPH", std::move(files.index));
    new_disc.add_file("ACE.BPB", std::move(files.body));
    new_disc.add_file("ACE.SPB", random.generate_bytes(10'000), disc::Form::two);
    io::Progress progress;
    disc::write_cue_and_bin(new_disc, temporary_directory / "game.cue", {}, progress);
    source = source::open(temporary_directory / "game.cue");
}

void PatchFixture::extract_to(const fs::path& directory, const jobs::ExtractOptions& options) const {
    io::Progress progress;
    static_cast<void>(jobs::extract_nodes(source, temporary_directory / directory, options, progress));
}

mod::PatchReport PatchFixture::apply_patch(std::vector<fs::path> directories,
                                           mod::PatchOptions options) const {
    for (fs::path& directory : directories) {
        directory = temporary_directory / directory;
    }
    options.force = true;
    io::Progress progress;
    return jobs::patch_source(source, directories, temporary_directory / "out.cue", options, progress);
}

io::NodePtr PatchFixture::get_node(std::string_view path) const {
    return io::find_node(source.root, path);
}

io::NodePtr PatchFixture::get_patched_node(std::string_view path) const {
    return io::find_node(source::open(temporary_directory / "out.cue").root, path);
}

bool PatchFixture::is_copy_identical() const {
    return read_bytes(temporary_directory / "out.bin") == read_bytes(temporary_directory / "game.bin");
}

void PatchFixture::extract_format_1(const fs::path& directory) const {
    extract_to(directory);
    temporary_directory.write_file(directory / "ac3-extraction.json",
                                   fmt::format(R"({{"format": 1, "index_sha256": "{}", "records": 10}})",
                                               compute_sha256(source.archive->index_bytes)));
}

source::Source PatchFixture::patch_disc(const source::Source& target, std::vector<fs::path> directories,
                                        const fs::path& output_name, mod::PatchOptions options) const {
    for (fs::path& directory : directories) {
        directory = temporary_directory / directory;
    }
    options.force = true;
    io::Progress progress;
    jobs::patch_source(target, directories, temporary_directory / output_name, options, progress);
    return source::open(temporary_directory / output_name);
}

void PatchFixture::set_sky_field(const fs::path& directory, const std::string& assignment,
                                 const mod::EditOptions& options) const {
    io::Progress progress;
    jobs::set_sky_fields(source, "5", {&assignment, 1}, temporary_directory / directory, options, progress);
}

Bytes read_node(const source::Source& source, std::string_view path) {
    return to_bytes(io::find_node(source.root, path)->get_bytes());
}

Bytes make_edited_png(const io::Node& tim) {
    auto image = std::get<io::IndexedImage>(format::decode_image(tim, 0));
    image.indices.at(0, 0) = image.indices.at(0, 0) == 3 ? 4 : 3;
    return io::encode_png(image);
}

Bytes flip_byte(Bytes bytes, std::size_t offset) {
    bytes.at(offset) ^= 0x55;
    return bytes;
}

std::map<std::string, std::string> compute_leaf_hashes(const source::Source& source) {
    using Leaf = std::pair<std::string, std::string>;
    io::Progress progress;
    const auto leaves =
        io::walk<Leaf>(*source.root, "", progress, [](const io::Node& node, std::vector<Leaf>& found) {
            if (!io::has_children(node.get_kind())) {
                found.emplace_back(node.get_path(), compute_sha256(node.get_bytes()));
            }
            return io::WalkAction::visit_children;
        });
    return {leaves.begin(), leaves.end()};
}

} // namespace ac3::test
