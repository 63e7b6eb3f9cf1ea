#include "fuzz/fuzz.hpp"

#include "core/reader.hpp"
#include "support/builders.hpp"
#include <ac3/source/source.hpp>

/// Fuzzes the index, containers and the node tree. Input layout: u8 index size, the index, the body.
namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    const Bytes textures = test::make_container({test::make_tim({}), {}, test::make_text_bytes("data")});
    const archive::ArchiveFiles files = test::make_archive(
        {test::make_container({test::compress_ulz(textures), textures}), test::make_mission()});
    Bytes input{static_cast<std::uint8_t>(files.index.size())};
    append_bytes(input, files.index);
    append_bytes(input, files.body);
    return {input};
}

void fuzz_input(ByteSpan input) {
    const Reader reader(input);
    const ByteSpan index = reader.get_slice(1, reader.read<std::uint8_t>(0, "the length"), "the index");
    const source::Source source =
        source::open_archive({SharedBytes(to_bytes(index)),
                              io::open_memory(SharedBytes(to_bytes(input.subspan(1 + index.size()))))});
    read_tree_nodes(*source.root);
    for (const source::SkyEntry& entry : source.skies->list().skies) {
        check_invariant(source.skies->mission(entry).has_value(), "a listed mission loads or throws");
    }
}

} // namespace ac3::fuzz
