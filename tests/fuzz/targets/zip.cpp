#include "fuzz/fuzz.hpp"

#include "io/files/zip.hpp"
#include "support/builders.hpp"

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    const io::ZipEntry stored = io::compress_zip_entry(test::make_text_bytes("text"));
    const io::ZipEntry deflated = io::compress_zip_entry(Bytes(3000, 7));
    return {io::build_zip({{"0009.bin", deflated}}), io::build_zip({{"./mod/", io::compress_zip_entry({})},
                                                                    {"mod\\0005\\0000.sky", deflated},
                                                                    {"README", stored}})};
}

void fuzz_input(ByteSpan input) {
    const io::ZipEntries entries = io::parse_zip(SharedBytes(to_bytes(input)));
    for (const auto& [name, entry] : entries) {
        check_invariant(!name.empty() && !name.starts_with('/') && !name.contains('\\') &&
                            !('/' + name + '/').contains("/../"),
                        "a name is relative and stays below the root");
        check_invariant(io::decompress_zip_entry(entry).size() == entry.size, "an entry has its stated size");
    }
    check_invariant(io::parse_zip(SharedBytes(io::build_zip(entries))).size() == entries.size(),
                    "rebuilding keeps every entry");
}

} // namespace ac3::fuzz
