#include "mod/patch_fixture.hpp"
#include "support/builders.hpp"
#include "support/random.hpp"
#include <ac3/io/png.hpp>
#include <ac3/jobs/diff.hpp>
#include <ac3/mission/sky_file.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

TEST_CASE_METHOD(PatchFixture,
                 "A second patch keeps a PNG edit, and an unedited extraction keeps a patched sky") {
    extract_to("all", {.raw = GENERATE(false, true), .all_palettes = true});
    extract_to("mod", {.paths = {"0"}, .png = true});
    temporary_directory.write_file("mod/0000/0000.png", make_edited_png(*get_node("0/0")));
    set_sky_field("mod", "zenith=#010203");
    const source::Source one = patch_disc(source, {"mod"}, "one.cue");
    REQUIRE(read_node(one, "0/0") != get_bytes("0/0"));
    const Bytes expected = read_bytes(temporary_directory / "one.bin");
    for (const std::vector<fs::path>& mods :
         std::vector<std::vector<fs::path>>{{"mod"}, {"all"}, {"mod", "all"}, {"all", "mod"}}) {
        patch_disc(one, mods, "two.cue");
        CHECK((read_bytes(temporary_directory / "two.bin") == expected));
    }
    patch_disc(source, {"mod", "all"}, "two.cue");
    CHECK((read_bytes(temporary_directory / "two.bin") == expected));
}

TEST_CASE_METHOD(PatchFixture, "An edit of another version of a node is a conflict, unless it is allowed") {
    set_sky_field("a", "sunHeading=1");
    set_sky_field("b", "sunHeading=2");
    const source::Source one = patch_disc(source, {"a"}, "one.cue");
    CHECK_THROWS_WITH(patch_disc(one, {"b"}, "two.cue"), Contains("conflict") &&
                                                             Contains("b/0005/0000.sky") &&
                                                             Contains("option 'overwrite_conflicts'"));
    const source::Source two = patch_disc(one, {"b"}, "two.cue", {.edit = {.overwrite_conflicts = true}});
    CHECK(mission::parse_sky_file(read_node(two, "5/0")).sun_heading == 2);
}

TEST_CASE_METHOD(PatchFixture,
                 "Mods merge by field, the later one wins an overlap, and patching again changes nothing") {
    const bool has_overlap = GENERATE(false, true);
    set_sky_field("a", "fogStart=11");
    set_sky_field("a", "sunHeading=1");
    set_sky_field("b", "lowerY=-33");
    if (has_overlap) {
        set_sky_field("b", "sunHeading=2");
    }
    const mod::PatchReport report = apply_patch({"a", "b"});
    const mission::SkyboxFile sky = mission::parse_sky_file(get_patched_bytes("5/0"));
    CHECK(sky.fog_start == 11);
    CHECK(sky.lower_y == -33);
    CHECK(sky.sun_heading == (has_overlap ? 2 : 1));
    CHECK(std::ranges::any_of(report.warnings, [](const io::Diagnostic& warning) {
              return warning.message.contains("a/0005/0000.sky") &&
                     warning.message.contains("b/0005/0000.sky");
          }) == has_overlap);
    CHECK(read_node(patch_disc(source::open(temporary_directory / "out.cue"), {"a", "b"}, "two.cue"),
                    "5/0") == get_patched_bytes("5/0"));
    CHECK(read_node(patch_disc(patch_disc(source, {"a"}, "one.cue"), {"a", "b"}, "two.cue"), "5/0") ==
          get_patched_bytes("5/0"));
}

TEST_CASE_METHOD(
    PatchFixture,
    "One mod's palette merges with another's pixels, and with its edit of a sibling in a container") {
    extract_to("a", {.paths = {"5/14"}});
    extract_to("b", {.paths = {"5/14"}});
    const Bytes tim = get_bytes("5/14/0");
    temporary_directory.write_file("a/0005/0014/0000.tim", flip_byte(tim, 22));
    temporary_directory.write_file("b/0005/0014/0000.tim", flip_byte(tim, 100));
    const source::Source one = patch_disc(source, {"a", "b"}, "one.cue");
    CHECK(read_node(one, "5/14/0") == flip_byte(flip_byte(tim, 22), 100));
    CHECK(read_node(patch_disc(one, {"a", "b"}, "two.cue"), "5/14/0") == read_node(one, "5/14/0"));

    extract_to("raw", {.paths = {"5/14"}, .raw = true});
    temporary_directory.write_file("raw/0005/0014.ulz",
                                   compress_ulz(make_container({tim, flip_byte(get_bytes("5/14/1"), 99)})));
    apply_patch({"a", "raw"});
    CHECK(get_patched_bytes("5/14/0") == flip_byte(tim, 22));
    CHECK(get_patched_bytes("5/14/1") == flip_byte(get_bytes("5/14/1"), 99));
}

TEST_CASE_METHOD(PatchFixture, "A format 1 extraction patches, and extracting into it records its files") {
    extract_format_1("old");
    temporary_directory.write_file("old/0009.bin", "four");
    temporary_directory.write_file("plain/0007.bin", "more");
    const source::Source one = patch_disc(source, {"plain", "old"}, "one.cue");
    CHECK(as_text(read_node(one, "9")) == "four");
    CHECK(as_text(read_node(one, "7")) == "more");
    extract_to("old");
    CHECK(compute_leaf_hashes(patch_disc(one, {"old"}, "two.cue")) == compute_leaf_hashes(one));
    CHECK(as_text(read_node(patch_disc(source, {"old"}, "two.cue"), "9")) == "four");
}

TEST_CASE_METHOD(PatchFixture,
                 "The manifest has one sorted line for each file, and a malformed one is an error") {
    extract_to("mod", {.paths = {"9", "5/14"}, .png = true});
    const std::string manifest = read_text(temporary_directory / "mod/ac3-extraction.json");
    CHECK_THAT(manifest,
               Catch::Matches(R"(\{\n  "format": 2,\n.*\n  "subtrees": \["0009"\],\n  "files": \{\n)"
                              R"re((    "0005/0014/000[01]\.(png|tim)": \["\w{16}", "\w{16}"\],\n){4})re"
                              R"(    "0009\.bin": .*\n  \}\n\}\n)"));
    temporary_directory.write_file("mod/ac3-extraction.json", "<<<<<<< HEAD\n" + manifest);
    CHECK_THROWS_WITH(apply_patch({"mod"}), Contains("malformed"));
}

TEST_CASE_METHOD(PatchFixture, "A disc file is patched three ways") {
    io::Progress progress;
    const source::Source files = source::open(temporary_directory / "game.cue", {.disc_files = true});
    for (const char* name : {"a", "b", "unedited"}) {
        static_cast<void>(
            jobs::extract_nodes(files, temporary_directory / name, {.paths = {"MAIN.EXE"}}, progress));
    }
    temporary_directory.write_file("a/MAIN.EXE", "from a");
    temporary_directory.write_file("b/MAIN.EXE", "from b");
    patch_disc(files, {"a", "unedited"}, "one.cue");
    const source::Source one = source::open(temporary_directory / "one.cue", {.disc_files = true});
    CHECK(as_text(read_node(one, "MAIN.EXE")) == "from a");
    CHECK_THROWS_WITH(patch_disc(one, {"b"}, "two.cue"), Contains("conflict"));
    CHECK_THROWS_WITH(apply_patch({"a"}), Contains("disc files belong in the directory disc"));
}

TEST_CASE_METHOD(PatchFixture, "diff into a mod never leaves a withdrawn change in force") {
    temporary_directory.write_file("a/0009.bin", "four");
    temporary_directory.write_file("b/0007.bin", "more");
    io::Progress progress;
    const auto write_differences = [&](const char* mod, bool force) {
        static_cast<void>(jobs::diff_sources(source, patch_disc(source, {mod}, "one.cue"),
                                             {temporary_directory / "shared", force}, progress));
    };
    temporary_directory.write_file("shared/README.md", "mine");
    write_differences("a", false);
    write_differences("a", false);
    CHECK_THROWS_WITH(write_differences("b", false), Contains("0009.bin holds an edit"));
    CHECK(!fs::exists(temporary_directory / "shared/0007.bin"));
    write_differences("b", true);
    apply_patch({"shared"});
    CHECK(get_patched_bytes("9") == get_bytes("9"));
    CHECK(as_text(get_patched_bytes("7")) == "more");
    CHECK(fs::exists(temporary_directory / "shared/README.md"));
}

namespace {

/// Each node of the model holds one small number: in one byte, or as the index of an image's first pixel.
struct ModelNode {
    const char* path;
    const char* file_name;
    bool is_image = false;
};
constexpr std::array<ModelNode, 4> model_nodes{{{"0/2", "0000/0002.bin"},
                                                {"5/0", "0005/0000.sky"},
                                                {"9", "0009.bin"},
                                                {"5/14/1", "0005/0014/0001.png", true}}};
constexpr std::size_t model_byte_offset = 0x1C;

struct ModelFile {
    int base = 0;
    int value = 0;
};

class PatchModel : public PatchFixture {
public:
    explicit PatchModel(std::uint32_t seed) : random_(seed) {}

    void run_step() {
        const std::size_t mod = random_.generate_below(mods_.size());
        const std::size_t node = random_.generate_below(model_nodes.size());
        // Mostly the latest disc, as a user would choose.
        const source::Source disc =
            discs_[random_.generate_below(2) == 0 ? random_.generate_below(discs_.size())
                                                  : discs_.size() - 1];
        const std::size_t operation = random_.generate_below(4);
        if (operation == 0) {
            patch_and_compare(disc,
                              random_.generate_below(2) == 0 ? std::vector{mod} : std::vector{mod, 1 - mod});
        } else if (operation == 1 || !mods_[mod].contains(node)) {
            extract_node(disc, mod, node, random_.generate_below(6) == 0);
        } else {
            edit_node(mod, node, static_cast<int>(random_.generate_below(5)));
        }
    }

    [[nodiscard]] std::size_t get_patch_count() const { return discs_.size() - 1; }

private:
    static int read_value(const source::Source& disc, std::size_t node) {
        const io::NodePtr found = io::find_node(disc.root, model_nodes.at(node).path);
        return model_nodes.at(node).is_image
                   ? std::get<io::IndexedImage>(format::decode_image(*found, 0)).indices.at(0, 0)
                   : to_bytes(found->get_bytes()).at(model_byte_offset);
    }

    void extract_node(const source::Source& disc, std::size_t mod, std::size_t node, bool force) {
        io::Progress progress;
        static_cast<void>(jobs::extract_nodes(
            disc, temporary_directory / fmt::format("mod{}", mod),
            {.paths = {model_nodes.at(node).path}, .png = true, .force = force}, progress));
        if (ModelFile& file = mods_.at(mod)[node]; force || file.value == file.base) {
            file.base = file.value = read_value(disc, node);
        }
    }

    void edit_node(std::size_t mod, std::size_t node, int value) {
        const std::string name = fmt::format("mod{}/{}", mod, model_nodes.at(node).file_name);
        Bytes bytes = read_bytes(temporary_directory / name);
        if (model_nodes.at(node).is_image) {
            auto image = std::get<io::IndexedImage>(io::decode_png(bytes));
            image.indices.at(0, 0) = static_cast<std::uint8_t>(value);
            bytes = io::encode_png(image);
        } else {
            bytes.at(model_byte_offset) = static_cast<std::uint8_t>(value);
        }
        temporary_directory.write_file(name, bytes);
        mods_.at(mod).at(node).value = value;
    }

    void patch_and_compare(const source::Source& disc, const std::vector<std::size_t>& order) {
        std::vector<fs::path> directories;
        for (const std::size_t mod : order) {
            fs::create_directories(temporary_directory / directories.emplace_back(fmt::format("mod{}", mod)));
        }
        std::vector<int> expected;
        bool may_conflict = false;
        bool must_conflict = false;
        for (std::size_t node = 0; node < model_nodes.size(); ++node) {
            const int target = read_value(disc, node);
            bool is_target_known = false;
            expected.push_back(target);
            for (const std::size_t mod : order) {
                if (const ModelFile file =
                        mods_.at(mod).contains(node) ? mods_.at(mod).at(node) : ModelFile();
                    file.value != file.base) {
                    expected.back() = file.value;
                    is_target_known = is_target_known || file.base == target || file.value == target;
                    may_conflict = may_conflict || (file.base != target && file.value != target);
                }
            }
            must_conflict = must_conflict || (expected.back() != target && !is_target_known);
        }
        try {
            discs_.push_back(patch_disc(disc, directories, fmt::format("disc{}.cue", discs_.size())));
        } catch (const mod::EditError& error) {
            REQUIRE_THAT(error.what(), Catch::StartsWith("conflict"));
            REQUIRE(may_conflict);
            return;
        }
        REQUIRE(!must_conflict);
        for (std::size_t node = 0; node < model_nodes.size(); ++node) {
            REQUIRE(read_value(discs_.back(), node) == expected[node]);
        }
        patch_disc(discs_.back(), directories, "again.cue");
        REQUIRE((read_bytes(temporary_directory / "again.bin") ==
                 read_bytes(temporary_directory / fmt::format("disc{}.bin", discs_.size() - 1))));
    }

    Random random_;
    std::vector<source::Source> discs_{source};
    /// Keyed by index in model_nodes.
    std::array<std::map<std::size_t, ModelFile>, 2> mods_;
};

} // namespace

TEST_CASE("Random sequences of extract, edit, patch and re-patch lose and revert no edit") {
    const std::uint32_t seed = GENERATE(range(1U, 9U));
    CAPTURE(seed);
    PatchModel model(seed);
    for (int step = 0; step < 70; ++step) {
        CAPTURE(step);
        model.run_step();
    }
    CHECK(model.get_patch_count() > 3);
}
