#include "mod/patch_fixture.hpp"
#include "mod/preview.hpp"
#include "mod/recovery.hpp"
#include "mod/save.hpp"
#include "mod/sky_edits.hpp"
#include "support/builders.hpp"
#include <ac3/io/png.hpp>
#include <ac3/jobs/sky_edits.hpp>
#include <ac3/mission/sky_file.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

TEST_CASE_METHOD(PatchFixture, "A source with mods, and its extraction, equal the patched copy") {
    set_sky_field("a", "sunHeading=7");
    temporary_directory.write_file("b/0005/0014/0001.png", make_edited_png(*get_node("5/14/1")));
    temporary_directory.write_file(
        "b/0009.bin", make_container({compress_ulz(make_text_bytes("four")), make_text_bytes("more")}));
    const auto expected = compute_leaf_hashes(patch_disc(source, {"a", "b"}, "one.cue"));
    const std::vector mod_paths{temporary_directory / "a", temporary_directory / "b"};
    io::Progress progress;
    mod::ModWatcher watcher(std::make_shared<source::Source>(source), mod_paths);
    watcher.reload_changed_files(progress);
    const source::Source modded = GENERATE(false, true)
                                      ? mod::open_with_mods(source.path, mod_paths, {}, {}, progress)
                                      : mod::make_edited_source(source, watcher.get_overlay());
    CHECK(compute_leaf_hashes(modded) == expected);
    CHECK(mission::parse_sky_file(
              modded.skies->mission(modded.skies->find_sky("5")).value_or(mission::Mission()).files.sky)
              .sun_heading == 7);

    static_cast<void>(jobs::extract_nodes(modded, temporary_directory / "out",
                                          {.paths = {"5"}, .raw = GENERATE(false, true), .png = true},
                                          progress));
    const source::Source two = patch_disc(source, {"out"}, "two.cue");
    CHECK(read_node(two, "5/0") == read_node(modded, "5/0"));
    CHECK(read_node(two, "5/14/1") == read_node(modded, "5/14/1"));
}

TEST_CASE_METHOD(PatchFixture,
                 "ModWatcher follows files that are added, broken and removed, one record at a time") {
    io::Progress progress;
    mod::ModWatcher watcher(std::make_shared<source::Source>(source), {temporary_directory / "mod"});
    CHECK(!watcher.reload_changed_files(progress));
    temporary_directory.write_file("mod/0005/0014/0001.png", make_edited_png(*get_node("5/14/1")));
    temporary_directory.write_file("mod/0009.bin", "four");
    CHECK(watcher.reload_changed_files(progress, "0005"));
    CHECK(watcher.get_overlay().size() == 1);
    CHECK(watcher.reload_changed_files(progress));
    CHECK(!watcher.reload_changed_files(progress));
    CHECK(watcher.get_overlay().size() == 2);
    temporary_directory.write_file("mod/0005/0014/0001.png", "half written");
    CHECK(watcher.reload_changed_files(progress, "0005/0014"));
    CHECK(watcher.get_errors().size() == 1);
    fs::remove_all(temporary_directory / "mod/0005");
    CHECK(watcher.reload_changed_files(progress));
    CHECK(watcher.get_errors().empty());
    CHECK(watcher.get_overlay().size() == 1);
}

TEST_CASE_METHOD(PatchFixture, "Saving a TIM updates its edited PNG, which can then be painted again") {
    extract_to("mod", {.paths = {"5/14"}, .png = true});
    temporary_directory.write_file("mod/0005/0014/0001.png", make_edited_png(*get_node("5/14/1")));
    io::Progress progress;
    const auto edit_nodes = [](const io::NodePtr& root) {
        const io::NodePtr node = io::find_node(root, "5/14/1");
        return std::vector{mod::make_edited_file(*node, flip_byte(to_bytes(node->get_bytes()), 200))};
    };
    mod::update_nodes(source, temporary_directory / "mod", std::array<std::string, 1>{"0005/0014/0001"},
                      edit_nodes, {}, progress);
    apply_patch({"mod"});
    CHECK(get_patched_bytes("5/14/1")[64] != get_bytes("5/14/1")[64]);
    CHECK(get_patched_bytes("5/14/1")[200] != get_bytes("5/14/1")[200]);
    const Bytes repainted = make_edited_png(*get_patched_node("5/14/1"));
    temporary_directory.write_file("mod/0005/0014/0001.png", repainted);
    apply_patch({"mod"});
    CHECK(io::encode_png(format::decode_image(*get_patched_node("5/14/1"), 0)) == repainted);
}

TEST_CASE_METHOD(PatchFixture,
                 "A reload merges with unsaved edits, and reading back a save keeps the undo steps") {
    io::Progress progress;
    mod::ModWatcher watcher(std::make_shared<source::Source>(source), {temporary_directory / "mod"});
    mod::EditHistory history;
    const auto reload = [&] {
        watcher.reload_changed_files(progress);
        history.set_saved_overlay(watcher.get_overlay());
    };
    const io::NodePtr sky = get_node("5/0");
    history.set_bytes(*sky, flip_byte(get_bytes("5/0"), 0x1C));
    set_sky_field("mod", "sunHeading=7");
    reload();
    const Bytes merged = flip_byte(read_bytes(temporary_directory / "mod/0005/0000.sky"), 0x1C);
    CHECK(to_bytes(history.get_bytes(*sky)) == merged);

    history.set_bytes(*sky, flip_byte(merged, 0x1D));
    const std::vector<mod::EditedFile> files = history.get_unsaved_files();
    mod::save_edits(source, temporary_directory / "mod", files, {}, progress);
    history.mark_saved(files);
    reload();
    CHECK(!history.has_unsaved_changes());
    history.undo();
    CHECK(to_bytes(history.get_bytes(*sky)) == merged);
    history.reset_subtree({}, source.root);
    CHECK(read_node(patch_disc(source, {"mod"}, "one.cue", {.unsaved_files = history.get_unsaved_files()}),
                    "5/0") == get_bytes("5/0"));
}

TEST_CASE("A copied sky keeps the target's palette animation, and its textures can be edited further") {
    const TemporaryDirectory temporary_directory;
    mission::SkyboxFile donor_sky = make_valid_sky();
    donor_sky.sun_heading = 77;
    mission::SkyboxFile target_sky = make_valid_sky();
    target_sky.slot_count = 1;
    target_sky.slots[0].index = 9;
    const Bytes tim = flip_byte(make_tim({.pixels = {GENERATE(640, 700), 0, 2, 4}}), 70);
    const source::Source source =
        source::open(write_archive(temporary_directory, "game",
                                   make_archive({make_mission({{0, mission::write_sky_file(donor_sky)},
                                                               {9, Bytes(40, 1)},
                                                               {14, make_container({tim})}}),
                                                 make_mission({{0, mission::write_sky_file(target_sky)},
                                                               {14, make_container({make_tim({})})}})})));
    const std::vector mod_paths{temporary_directory / "mod"};
    io::Progress progress;
    jobs::copy_sky(source, "0", "1", mod_paths[0], {}, progress);
    const source::Source copied = mod::open_with_mods(source.path, mod_paths, {}, {}, progress);
    target_sky.sun_heading = 77;
    CHECK(read_node(copied, "1/0") == mission::write_sky_file(target_sky));
    CHECK(read_node(copied, "1/9") == Bytes(40, 1));
    CHECK(read_node(copied, "1/14/0") == tim);

    mod::save_edits(
        source, mod_paths[0],
        std::array{mod::make_edited_file(*io::find_node(copied.root, "1/14/0"), flip_byte(tim, 71))}, {},
        progress);
    CHECK(read_node(mod::open_with_mods(source.path, mod_paths, {}, {}, progress), "1/14/0") ==
          flip_byte(tim, 71));
}

TEST_CASE("Unsaved edits are offered once their owner has ended") {
    const TemporaryDirectory temporary_directory;
    const fs::path state_directory = temporary_directory / "state";
    CHECK(mod::find_abandoned_edits(state_directory).empty());
    {
        mod::RecoveryFile file(state_directory);
        file.write({"game.cue", {"mod"}, {{"0009", "0009.bin", Bytes{0, 255}}}});
        CHECK(mod::find_abandoned_edits(state_directory).empty());
    }
    const std::vector<mod::AbandonedEdits> found = mod::find_abandoned_edits(state_directory);
    REQUIRE(found.size() == 1);
    CHECK(found[0].data.source_path == "game.cue");
    CHECK(found[0].data.mod_paths == std::vector<fs::path>{"mod"});
    CHECK(found[0].data.files.at(0).bytes == Bytes{0, 255});
    mod::discard_abandoned_edits(found[0].directory);
    CHECK(fs::is_empty(state_directory));
}
