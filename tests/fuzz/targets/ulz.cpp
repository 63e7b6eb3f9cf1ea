#include "fuzz/fuzz.hpp"

#include "support/random.hpp"
#include "support/reference_ulz.hpp"
#include <ac3/archive/ulz.hpp>

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    test::Random random(2);
    std::vector<Bytes> files;
    for (const int version : {0, 2}) {
        for (const test::UlzVariant form : {test::UlzVariant::retail, test::UlzVariant::fan}) {
            const int bits = archive::min_ulz_distance_bits + static_cast<int>(files.size());
            files.push_back(
                test::encode_ulz_reference(random.generate_compressible_bytes(900), version, bits, form)
                    .file);
        }
    }
    return files;
}

void fuzz_input(ByteSpan input) {
    const SharedBytes data = archive::decompress_ulz(input);
    for (const layout::Field& field : archive::get_ulz_fields(input)) {
        check_invariant(field.fits_in(input), "fields lie inside the file");
    }
    const Bytes retail = archive::convert_ulz_to_retail_form(input);
    check_invariant(are_bytes_equal(test::decode_ulz_strict(retail), data),
                    "the game would decode the retail form to the same bytes");
    const Bytes recompressed = archive::compress_ulz(
        data, archive::UlzSettings::make_from_layer(get_or_throw(archive::parse_ulz_header(input))));
    check_invariant(are_bytes_equal(test::decode_ulz_strict(recompressed), data), "compression is lossless");
}

} // namespace ac3::fuzz
