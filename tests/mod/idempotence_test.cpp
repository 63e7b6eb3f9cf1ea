#include "mod/patch_fixture.hpp"
#include "mod/save.hpp"
#include "support/builders.hpp"
#include "support/random.hpp"
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

/// Offsets in the TIMs of PatchFixture's node 5/14.
constexpr std::size_t tim_palette_offset = 22;
constexpr std::size_t tim_pixel_offset = 100;

/// Random mods that edit the same few nodes in every form that a mod can have. No two write the same value.
class ModStack {
public:
    ModStack(const PatchFixture& fixture, Random& random, const fs::path& directory)
        : fixture_(fixture), random_(random) {
        for (const std::size_t mod_count = 2 + random.generate_below(2); paths_.size() < mod_count;) {
            paths_.push_back(directory / fmt::format("mod{}", paths_.size()));
            add_sky_edit();
            add_png_edit();
            add_texture_edit();
        }
    }

    [[nodiscard]] const std::vector<fs::path>& get_paths() const { return paths_; }
    [[nodiscard]] const std::string& get_description() const { return description_; }

    /// True if no file has the original of a slot that a container file with a base changed, and another
    /// edit of that container has no base for its slots.
    [[nodiscard]] bool is_base_lost() const {
        return has_container_base_ && slots_changed_by_every_container_ != 0 &&
               edit_count_without_slot_base_ > 1;
    }

private:
    [[nodiscard]] std::uint8_t get_value() const { return static_cast<std::uint8_t>(paths_.size()); }

    void write_mod_file(const fs::path& name, ByteSpan bytes) {
        fixture_.temporary_directory.write_file(paths_.back() / name, bytes);
        description_ += fmt::format("{}\n", (paths_.back() / name).string());
    }

    void add_sky_edit() {
        constexpr std::array fields{"fogStart", "sunHeading", "lowerY"};
        fixture_.set_sky_field(
            paths_.back(),
            fmt::format("{}={}", fields.at(random_.generate_below(fields.size())), get_value()));
    }

    void add_png_edit() {
        const std::size_t palette = random_.generate_below(2);
        const bool is_recoloured = random_.generate_below(2) == 0;
        const io::NodePtr node = fixture_.get_node("0/0");
        fixture_.extract_to(paths_.back(), {.paths = {"0/0"}, .all_palettes = true});
        auto image = std::get<io::IndexedImage>(format::decode_image(*node, palette));
        if (is_recoloured) {
            image.palette.at(get_value()) = {255, 0, 255};
        } else {
            image.indices.at(get_value(), 0) ^= 1;
        }
        description_ += is_recoloured ? "palette: " : "pixels: ";
        write_mod_file(mod::get_extracted_image_name(node->get_info(), palette), io::encode_png(image));
    }

    /// Changes the palette, the pixels or both.
    Bytes make_edited_tim(std::size_t slot) {
        Bytes tim = fixture_.get_bytes(fmt::format("5/14/{}", slot));
        const std::size_t field_mask = 1 + random_.generate_below(3);
        tim.at(tim_palette_offset) ^= (field_mask & 1) != 0 ? get_value() : 0;
        tim.at(tim_pixel_offset) ^= (field_mask & 2) != 0 ? get_value() : 0;
        description_ += fmt::format("slot {}, field mask {}: ", slot, field_mask);
        return tim;
    }

    void add_texture_edit() {
        const bool is_container = random_.generate_below(2) == 0;
        const bool has_base = random_.generate_below(4) != 0;
        description_ += has_base ? "" : "no base, ";
        edit_count_without_slot_base_ += is_container || !has_base ? 1 : 0;
        if (has_base) {
            fixture_.extract_to(paths_.back(), {.paths = {"5/14"}, .raw = is_container});
        }
        if (!is_container) {
            const std::size_t slot = random_.generate_below(2);
            write_mod_file(fmt::format("0005/0014/000{}.tim", slot), make_edited_tim(slot));
            return;
        }
        const std::size_t slot_mask = 1 + random_.generate_below(3);
        std::vector<Bytes> tims;
        for (const std::size_t slot : {0, 1}) {
            tims.push_back((slot_mask >> slot & 1) != 0 ? make_edited_tim(slot)
                                                        : fixture_.get_bytes(fmt::format("5/14/{}", slot)));
        }
        write_mod_file("0005/0014.ulz", compress_ulz(make_container(tims)));
        slots_changed_by_every_container_ &= slot_mask;
        has_container_base_ = has_container_base_ || has_base;
    }

    const PatchFixture& fixture_;
    Random& random_;
    std::vector<fs::path> paths_;
    std::string description_;
    std::size_t slots_changed_by_every_container_ = 3;
    std::size_t edit_count_without_slot_base_ = 0;
    bool has_container_base_ = false;
};

} // namespace

TEST_CASE_METHOD(PatchFixture, "A second patch with a random stack of mods changes nothing") {
    // --rng-seed selects other stacks.
    const std::uint32_t seed = Catch::rngSeed() + GENERATE(range(150U, 160U));
    Random random(seed);
    const ModStack stack(*this, random, "stack");
    CAPTURE(seed, stack.get_description());
    const source::Source one = patch_disc(source, stack.get_paths(), "one.cue");
    CHECK(read_node(one, "5/14") != get_bytes("5/14"));
    try {
        patch_disc(one, stack.get_paths(), "two.cue");
        CHECK((read_bytes(temporary_directory / "two.bin") == read_bytes(temporary_directory / "one.bin")));
    } catch (const mod::EditError& error) {
        CAPTURE(error.what());
        CHECK_THAT(error.what(), Catch::StartsWith("conflict") && Catch::Contains("0005/0014"));
        CHECK(stack.is_base_lost());
    }
}

TEST_CASE_METHOD(PatchFixture,
                 "A slot file merges with a later container file, and a new edit of that is a conflict") {
    const Bytes first = flip_byte(get_bytes("5/14/0"), tim_pixel_offset);
    const Bytes second = flip_byte(get_bytes("5/14/1"), tim_pixel_offset);
    extract_to("a", {.paths = {"5/14"}});
    temporary_directory.write_file("a/0005/0014/0000.tim", first);
    extract_to("b", {.paths = {"5/14"}, .raw = true});
    temporary_directory.write_file("b/0005/0014.ulz",
                                   compress_ulz(make_container({get_bytes("5/14/0"), second})));
    const source::Source one = patch_disc(source, {"a", "b"}, "one.cue");
    CHECK(read_node(patch_disc(one, {"a", "b"}, "two.cue"), "5/14") == make_container({first, second}));
    temporary_directory.write_file(
        "b/0005/0014.ulz",
        compress_ulz(make_container({flip_byte(get_bytes("5/14/0"), tim_palette_offset), second})));
    CHECK_THROWS_WITH(patch_disc(one, {"a", "b"}, "two.cue"), Catch::StartsWith("conflict"));
}

TEST_CASE_METHOD(PatchFixture, "Two mods merge on a disc that already has the first") {
    const Bytes tim = get_bytes("5/14/0");
    for (const auto& [name, offset] :
         {std::pair("a", tim_palette_offset), std::pair("b", tim_pixel_offset)}) {
        extract_to(name, {.paths = {"5/14/0"}});
        temporary_directory.write_file(fs::path(name) / "0005/0014/0000.tim", flip_byte(tim, offset));
    }
    CHECK(read_node(patch_disc(patch_disc(source, {"a"}, "one.cue"), {"a", "b"}, "two.cue"), "5/14/0") ==
          flip_byte(flip_byte(tim, tim_palette_offset), tim_pixel_offset));
}

TEST_CASE("Saved edits of a tile map that overlap in one cell can be patched twice") {
    constexpr std::size_t tile_map_size = 131072;
    const TemporaryDirectory temporary_directory;
    const source::Source source = source::open(write_archive(
        temporary_directory, "game", make_archive({make_mission({{1, Bytes(tile_map_size)}})})));
    io::Progress progress;
    std::vector<fs::path> mod_paths;
    for (const std::size_t value : {1, 2}) {
        Bytes cells(tile_map_size);
        cells.at(0) = cells.at(2 * value) = static_cast<std::uint8_t>(value);
        mod::save_edits(source, mod_paths.emplace_back(temporary_directory / fmt::format("mod{}", value)),
                        std::vector{mod::make_edited_file(*io::find_node(source.root, "0/1"), cells)}, {},
                        progress);
    }
    jobs::patch_source(source, mod_paths, temporary_directory / "one", {}, progress);
    const source::Source one = source::open(temporary_directory / "one");
    const Bytes cells = read_node(one, "0/1");
    CHECK(Bytes(cells.begin(), cells.begin() + 6) == Bytes{2, 0, 1, 0, 2, 0});
    CHECK(jobs::patch_source(one, mod_paths, {}, {.dry_run = true}, progress).changes.empty());
}
