#include "support/builders.hpp"
#include "support/process.hpp"

#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

namespace ac3::test {
namespace {

/// Two missions whose slot 10 is a count and that many 16-bit values, and a record with four TIMs and a text.
class InspectionFixture {
public:
    InspectionFixture() {
        const Bytes image = make_tim({});
        const Bytes images = make_container(
            {image, make_tim({.pixels = {704, 0, 2, 4}}), make_tim({.pixels = {640, 0, 8, 8}}),
             make_tim({.depth = 2, .palette = std::nullopt}), Bytes{'x', 0x8B, 0xF3, 0x8C, 0x52}});
        game = write_archive(directory, "game",
                             make_archive({images, make_mission({{10, {1, 0, 5, 0}}}),
                                           make_mission({{10, {2, 0, 6, 0, 0xFF, 0xFF}}})}));
    }

    [[nodiscard]] static nlohmann::json run_with_json(std::vector<CommandArgument> arguments) {
        arguments.emplace_back("--json");
        return nlohmann::json::parse(run_ac3tool_checked(std::move(arguments)));
    }

    TemporaryDirectory directory;
    fs::path game;
    fs::path header =
        directory.write_file("list.h", "#pragma ac3 bind List */10\nstruct List { u8 count; s16 "
                                       "items[count]; // note\n};\nstruct Big { u32 a[9]; };");
};

} // namespace

TEST_CASE_METHOD(InspectionFixture, "show applies a binding, a named struct or the built-in layout") {
    CHECK(
        run_with_json({"show", game, "2/10", "--layout", header})["fields"][1] ==
        R"({"offset": 2, "size": 4, "name": "items", "type": "s16[2]", "value": [6, -1], "description": "note", "confidence": "user"})"_json);
    CHECK(run_with_json({"show", game, "*/10", "--layout", header}).size() == 2);
    CHECK(run_with_json({"show", game, "1/0", "--layout", header, "--struct", "big"})["fields"][0]["type"] ==
          "u32[9]");
    CHECK_THAT(run_ac3tool_checked({"show", game, "1/0"}), Catch::Contains("1024 (90°)"));
    const ProcessResult overrun = run_ac3tool({"show", game, "1/10", "--layout", header, "--struct", "Big"});
    CHECK(overrun.status == 1);
    CHECK_THAT(overrun.err, Catch::Contains("list.h:4:18: 'a' overruns the node"));
    CHECK_THAT(run_ac3tool({"show", game, "0/4"}).err, Catch::Contains("pass that with --layout"));
    CHECK_THAT(run_ac3tool({"show", game, "1/16"}).err,
               Catch::Contains("has no built-in layout (does not parse as sound bank: "));
    CHECK(run_ac3tool({"show", game, "1/10", "--layout", header, "--struct", "None"}).status == 2);
}

TEST_CASE_METHOD(InspectionFixture, "A built-in layout printed as a header gives the same values") {
    const fs::path generated =
        directory.write_file("sky.h", run_ac3tool_checked({"show", game, "1/0", "--header"}));
    const nlohmann::json expected = run_with_json({"show", game, "2/0"})["fields"];
    const nlohmann::json actual = run_with_json({"show", game, "2/0", "--layout", generated})["fields"];
    REQUIRE(actual.size() == expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        CHECK(actual[i]["offset"] == expected[i]["offset"]);
        CHECK(actual[i]["value"] == expected[i]["value"]);
        CHECK(actual[i]["confidence"] != "code");
    }
}

TEST_CASE_METHOD(InspectionFixture,
                 "set accumulates edits, and writes nothing if one node refuses an assignment") {
    const fs::path mod = directory / "mod";
    run_ac3tool_checked({"set", game, "*/10", "items[0]=-2", "--layout", header, "-o", mod});
    run_ac3tool_checked({"set", game, "2/10", "items[1]=0x100", "--layout", header, "-o", mod});
    CHECK(run_ac3tool({"set", game, "*/10", "items[0]=9", "items[1]=9", "--layout", header, "-o", mod})
              .status == 2);
    CHECK(read_bytes(mod / "0001/0010.bin") == Bytes{1, 0, 0xFE, 0xFF});
    CHECK(read_bytes(mod / "0002/0010.bin") == Bytes{2, 0, 0xFE, 0xFF, 0, 1});
    CHECK_THAT(run_ac3tool({"set", game, "1/0", "sunHeading=270deg", "-o", mod}).err,
               Catch::Contains("0001/0000 sunHeading: 1024 (90°) -> 3072 (270°)"));
}

TEST_CASE_METHOD(InspectionFixture, "info counts the bytes that a user's layout explains") {
    const nlohmann::json report = run_with_json({"info", game, "2/10", "--layout", header});
    CHECK(report["decoded_bytes"] == 6);
    CHECK(report["explained_bytes"] == 5);
    CHECK(report["unexplained"] ==
          R"([{"path": "0002/0010", "offset": 1, "size": 1, "description": ""}])"_json);
    CHECK_THAT(run_ac3tool_checked({"info", game, "-m", "1"}),
               Catch::Contains("0x0056      22 bytes  unknown56"));
}

TEST_CASE_METHOD(InspectionFixture, "fields compares a user's fields by name") {
    const std::string text = run_ac3tool_checked({"fields", game, "*/10", "--layout", header});
    CHECK_THAT(text, Catch::Contains("items[0]          2 values from 5 to 6"));
    CHECK_THAT(text,
               Catch::Contains("Present in only one of 2 missions\n*/10 0x004 items[1]          -1 (2)"));
}

TEST_CASE_METHOD(InspectionFixture, "find takes wildcards, a path pattern and Shift-JIS text") {
    CHECK(run_ac3tool_checked({"find", game, "*/10", "--hex", "0? 00 ?? 00"}) ==
          "0001/0010 0x0\n0002/0010 0x0\n");
    CHECK(run_ac3tool_checked({"find", game, "--shift-jis", "空軍"}) == "0000/0004 0x1\n");
    CHECK(run_ac3tool_checked({"find", game, "1/10", "1", "0001", "--hex", "01 00 05 00"}) ==
          "0001/0010 0x0\n");
    CHECK(run_ac3tool({"find", game, "--hex", "?? ??"}).status == 2);
    CHECK(run_ac3tool({"find", game, "--shift-jis", "€"}).status == 2);
    CHECK(run_ac3tool_checked({"cat", game, "*.10"}).size() == 10);
}

TEST_CASE_METHOD(InspectionFixture, "ls labels nodes, filters images and groups identical ones") {
    const nlohmann::json skies = run_with_json({"ls", game, "*/9"});
    REQUIRE(skies.size() == 2);
    CHECK(skies[0]["format"] == "clouds");
    CHECK(skies[0]["label"].is_string());
    CHECK(run_with_json({"ls", game, "0", "--images"}).size() == 4);
    CHECK(run_with_json({"ls", game, "0", "--min-size", "9×4"}).size() == 1);
    CHECK(run_with_json({"ls", game, "0", "--palettes", "7"}).empty());
    const nlohmann::json direct = run_with_json({"ls", game, "0", "--bpp", "16", "-l"}).at(0);
    CHECK(nlohmann::json{direct["width"], direct["height"], direct["bpp"], direct["palette_count"]} ==
          nlohmann::json{2, 4, 16, 0});
    const nlohmann::json unique = run_with_json({"ls", game, "0", "--size", "8x4", "--unique"});
    REQUIRE(unique.size() == 1);
    CHECK(unique[0]["copies"] == nlohmann::json{"0000/0001"});
}

TEST_CASE_METHOD(InspectionFixture, "contact-sheet writes a PNG, or nothing if no image matches") {
    CHECK(run_ac3tool({"contact-sheet", game, "--bpp", "24", "-o", directory / "a.png"}).status == 1);
    CHECK(run_ac3tool({"contact-sheet", game, "-o", directory / "a.jpg"}).status == 2);
    run_ac3tool_checked({"contact-sheet", game, "0/*", "--unique", "-o", directory / "a.png"});
    CHECK(io::to_rgba(io::decode_png(read_bytes(directory / "a.png"))).width == 2048);
}

} // namespace ac3::test
