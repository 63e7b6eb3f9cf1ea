#include "fuzz/fuzz.hpp"

#include "disc/patched_copy.hpp"
#include "disc/writer.hpp"

/// Fuzzes sector layouts, ISO 9660 and patch planning. The input is a disc image from sector 16 onwards,
/// omitting the blank system area; its size modulo 4 selects the sector size of that area.
namespace ac3::fuzz {
namespace {

constexpr std::array<disc::SectorLayout, 4> layouts{{{2048, 1}, {2336, 2}, {2352, 2}, {2448, 1}}};

} // namespace

std::vector<Bytes> make_seeds() {
    std::vector<Bytes> inputs;
    for (const disc::SectorLayout& layout : layouts) {
        disc::NewDisc new_disc{.volume_name = "SEED", .layout = layout};
        new_disc.add_file("SYSTEM.CNF", disc::make_system_cnf("SLPS_020.20"));
        new_disc.add_file("DIR/MOVIE.STR", Bytes(100, 1),
                          layout.mode == 2 ? disc::Form::two : disc::Form::one);
        const Bytes image = disc::make_image(new_disc);
        const std::uint8_t* start = &image[disc::primary_descriptor_sector * layout.size];
        inputs.emplace_back(start, start + 10 * layout.size + inputs.size());
    }
    return inputs;
}

void fuzz_input(ByteSpan input) {
    Bytes image(disc::primary_descriptor_sector * layouts[input.size() % layouts.size()].size);
    append_bytes(image, input);
    const io::RandomAccessPtr file = io::open_memory(SharedBytes(std::move(image)));
    const disc::Format format = disc::detect_format(*file);
    const disc::DiscPtr disc = disc::open_disc(file, {.ignore_edc = true});
    check_invariant(format == disc::Format::image || format == disc::Format::nero,
                    "a disc image that opens is detected as one");
    read_tree_nodes(*disc::make_file_tree(disc));

    const disc::Entry& last = disc->volume.entries.back();
    check_invariant(disc->volume.find_entry(last.path) == &last, "an entry is found by its path");
    io::Progress progress;
    static_cast<void>(disc::find_bad_sectors(*disc, last, progress));
    const disc::Replacement larger_replacement{"SYSTEM.CNF", io::open_memory(SharedBytes(Bytes(5000)))};
    check_invariant(disc::check_patched_copy(*disc, {&larger_replacement, 1}, progress).added_sector_count <=
                        2,
                    "the added sector count is bounded by the replacement size");
}

} // namespace ac3::fuzz
