#include "fuzz/fuzz.hpp"
#include "support/world_builders.hpp"

/// An input is a mission script, and also a menu string.
namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    test::Random random(1);
    std::vector<Bytes> seeds(6);
    std::ranges::generate(seeds, [&] { return mission::write_script(test::generate_script(random)); });
    return seeds;
}

void fuzz_input(ByteSpan input) {
    check_invariant(mission::parse_menu_string(input).value_or("").size() <= 2 * input.size(),
                    "a Latin-1 character has at most 2 bytes in UTF-8");
    const mission::Script script = get_or_throw(mission::parse_script(input));
    check_invariant(!mission::format_script_listing(script).empty(), "every script has a listing");
    for (const mission::ScriptVariant& variant : script.variants) {
        const Bytes tables = mission::write_unit_tables(variant.tables);
        const ParseResult<mission::UnitTables> reparsed = mission::parse_unit_tables(tables);
        check_invariant(reparsed && mission::write_unit_tables(*reparsed) == tables,
                        "unit tables round-trip through write and parse");
    }
}

} // namespace ac3::fuzz
