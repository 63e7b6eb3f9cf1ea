#include "fuzz/fuzz.hpp"

#include "support/sources.hpp"
#include <ac3/jobs/patch.hpp>

/// The input is an overlay file that replaces both an uncompressed record and a compressed slot.
namespace ac3::fuzz {
namespace {

Bytes make_texture_container() {
    return test::make_container(
        {test::compress_ulz(test::make_tim({})), {}, test::make_container({test::make_text_bytes("data")})});
}

} // namespace

std::vector<Bytes> make_seeds() {
    return {
        make_texture_container(), test::compress_ulz(make_texture_container(), 0),
        test::make_container({test::compress_ulz(make_texture_container()), test::make_text_bytes("more")})};
}

void fuzz_input(ByteSpan input) {
    static const source::Source source =
        test::open_archive_of_records({make_texture_container(), make_texture_container()});
    std::vector<mod::EditedFile> edits(2);
    edits[0] = {.name = "0000.bin", .bytes = test::to_bytes(input)};
    edits[1] = {.name = "0001/0000.bin", .bytes = edits[0].bytes};
    io::Progress progress;
    check_invariant(jobs::patch_source(source, {}, {}, {.dry_run = true, .unsaved_files = edits}, progress)
                        .output_paths.empty(),
                    "a dry run writes nothing");
}

} // namespace ac3::fuzz
