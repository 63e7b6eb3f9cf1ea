#include "fuzz/fuzz.hpp"

#include "mod/manifest.hpp"
#include "support/builders.hpp"

#include <spanstream>

namespace ac3::fuzz {
namespace {

mod::Manifest parse_manifest_text(std::string_view text) {
    std::ispanstream stream(text);
    return mod::parse_manifest(stream);
}

} // namespace

std::vector<Bytes> make_seeds() {
    const SharedBytes sky(Bytes(8, 1));
    const mod::Base base{mod::hash_content(sky), sky};
    const mod::Manifest manifest{.index_sha256 = std::string(64, 'a'),
                                 .subtrees = {"0005"},
                                 .has_unrecorded_files = true,
                                 .files = {{"0005/0000.sky", {base.hash, base}},
                                           {"disc/\"A\".TIM.png", {mod::ContentHash{1}, {base.hash}}}}};
    return {
        test::make_text_bytes(mod::format_manifest(manifest)),
        test::make_text_bytes(R"({"format": 1, "index_sha256": "0123abcd", "records": 10})"),
        test::make_text_bytes(R"({"files": {"0009.bin": ["1", "2"], "0010.bin": ["3", "3"]}, "format": 2})")};
}

void fuzz_input(ByteSpan input) {
    const mod::Manifest manifest = parse_manifest_text(as_text(input));
    for (const auto& [name, record] : manifest.files) {
        check_invariant(record.base.bytes.empty() || mod::hash_content(record.base.bytes) == record.base.hash,
                        "a base's bytes have its hash");
    }
    const std::string text = mod::format_manifest(manifest);
    try {
        check_invariant(mod::format_manifest(parse_manifest_text(text)) == text, "a manifest round-trips");
    } catch (const FormatError&) {
        check_invariant(false, "a written manifest parses");
    }
}

} // namespace ac3::fuzz
