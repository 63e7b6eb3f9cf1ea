#include "fuzz/fuzz.hpp"

#include "demo/demo.hpp"
#include "sky/mission_sky.hpp"
#include <ac3/source/source.hpp>

/// An input is a cloud file and then a sky file, which are drawn with the demo's textures.
namespace ac3::fuzz {
namespace {

const source::Source& get_demo_source() {
    static const source::Source source = [] {
        const demo::Archive archive = demo::make_archive();
        return source::open_archive({archive.index, io::open_memory(archive.body)});
    }();
    return source;
}

mission::Mission load_demo_mission(const source::SkyEntry& entry) {
    return get_demo_source().skies->mission(entry).value_or(mission::Mission());
}

} // namespace

std::vector<Bytes> make_seeds() {
    std::vector<Bytes> inputs;
    for (const source::SkyEntry& entry : get_demo_source().skies->list().skies) {
        const mission::SkyFiles files = load_demo_mission(entry).files;
        append_bytes(inputs.emplace_back(files.clouds), files.sky);
    }
    return inputs;
}

void fuzz_input(ByteSpan input) {
    const std::size_t split_offset = std::min(input.size(), mission::CloudFile::size);
    const mission::SkyFiles files{to_bytes(input.subspan(split_offset)), to_bytes(input.first(split_offset))};
    const Bytes written = mission::write_sky_file(mission::parse_sky_file(files.sky));
    const std::size_t common_size = std::min(written.size(), files.sky.size());
    check_invariant(
        are_bytes_equal(ByteSpan(written).first(common_size), ByteSpan(files.sky).first(common_size)),
        "a sky file round-trips through parse and write");
    check_invariant(mission::write_cloud_file(mission::parse_cloud_file(files.clouds)) == files.clouds,
                    "a cloud file round-trips through parse and write");

    static const sky::MissionSky textured(load_demo_mission(get_demo_source().skies->find_sky("5")));
    const sky::MissionSky edited = textured.copy_with_files(files);
    sky::View view = sky::default_view(edited);
    view.style = static_cast<sky::Style>(files.sky[0] % 3);
    view.width = 32;
    view.height = 24;
    check_invariant(!sky::render(edited, view).pixels.empty(), "every sky can be drawn");
}

} // namespace ac3::fuzz
