#include "support/builders.hpp"
#include "support/process.hpp"

#include "core/text.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/io/input_file.hpp>
#include <ac3/io/png.hpp>
#include <ac3/psx/tim.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

using Catch::Contains;

/// Parses the command names from the output of `ac3tool --help`.
std::vector<std::string> get_command_names() {
    const std::string help = run_ac3tool_checked({"--help"});
    const std::size_t start = help.find("Commands:\n");
    std::vector<std::string> names;
    for (const std::string_view line :
         split_text(std::string_view(help).substr(start, help.find("\n\n", start) - start), "\n")) {
        if (line.starts_with("  ") && line[2] != ' ') {
            names.emplace_back(line.substr(2, line.find("  ", 2) - 2));
        }
    }
    return names;
}

std::string get_completions(const std::string& words) {
    const std::string script = R"sh(eval "$("$0" --completion)"; COMP_WORDS=(ac3tool )sh" + words +
                               R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _ac3tool ac3tool "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")";
    return run_program_checked({"bash", "-c", script, get_built_program_path("ac3tool")});
}

} // namespace

TEST_CASE("Every command has help with examples, a man page section, and its options in the manual") {
    std::string manual;
    for (const fs::path& page : io::list_directory(get_project_path("docs"))) {
        if (page.extension() == ".md" && page.stem() != "changelog") {
            manual += read_text(page);
        }
    }
    const std::vector<std::string_view> manual_words = split_text(manual, " \n,.;:'`[]()|=");
    const std::string man_page = run_ac3tool_checked({"--man-page"});
    const std::vector<std::string> names = get_command_names();
    CHECK(names.size() >= 21);
    for (const std::string& name : names) {
        INFO(name);
        std::vector<CommandArgument> arguments;
        for (const std::string_view word : split_text(name, " ")) {
            arguments.emplace_back(std::string(word));
        }
        arguments.emplace_back("--help");
        const std::string help = run_ac3tool_checked(arguments);
        CHECK_THAT(help, Contains("Examples:\n  ac3tool " + name));
        CHECK_THAT(man_page, Contains("ac3tool " + name.substr(0, name.find('-'))));
        CHECK(manual.contains('`' + name));
        for (const std::string_view word : split_text(help, " \n,.;:'`()")) {
            INFO(word);
            CHECK((!word.starts_with("--") || std::ranges::contains(manual_words, word)));
        }
    }
}

TEST_CASE("A usage error exits with status 2 and reports the cause") {
    const auto [arguments, expected_message] = GENERATE(table<std::vector<CommandArgument>, const char*>({
        {{"--json"}, "Commands:"},
        {{"sky"}, "sky show"},
        {{"bogus"}, "'bogus' is not a command"},
        {{"ls"}, "SOURCE is required"},
        {{"extrct", "a"}, "'extrct' is not a command; did you mean 'extract'?\n"},
        {{"render", "a"}, "did you mean 'sky render' or 'mission render'?\n"},
        {{"sky", "rendr"}, "'sky rendr' is not a command; did you mean 'sky render'?\n"},
        {{"ls", "a", "--nothing"}, "'--nothing' is not an option of ls\n"},
        {{"ls", "a", "-m"}, "'-m' is not an option of ls\n"},
        {{"ls", "a", "-R"}, "did you mean '-r'?\n"},
        {{"ls", "a", "--rec"}, "did you mean '--recursive'?\n"},
        {{"extract", "a", "--ouput=b"}, "'--ouput' is not an option of extract; did you mean '--output'?\n"},
        {{"extract", "a", "-o"}, "--output requires exactly one value"},
        {{"extract", "a", "-o", "b", "-o", "c"}, "--output requires exactly one value"},
        {{"verify", "a", "b"}, "unexpected argument 'b'"},
        {{"ls", "a", "--jobs", "0"}, "--jobs: '0' is not an integer from 1"},
        {{"ulz", "compress", "a", "-o", "b", "--ulz-version", "1"}, "'1' is not one of 0, 2"},
    }));
    const ProcessResult result = run_ac3tool(arguments);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, Contains(expected_message));
}

TEST_CASE("help prints the same text as --help") {
    CHECK(run_ac3tool_checked({"help"}) == run_ac3tool_checked({"--help"}));
    const std::string help = run_ac3tool_checked({"help", "sky", "show"});
    CHECK(help == run_ac3tool_checked({"sky", "show", "--help"}));
    CHECK_THAT(help, Contains("\n\nOptions of every command:\n  --json"));
}

TEST_CASE("An argument is parsed literally, even with list syntax or the name of a command") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("info", make_container({make_text_bytes("item")}));
    CHECK(run_program_checked({get_built_program_path("ac3tool"), "cat", "info", "0"},
                              temporary_directory.get_path()) == "item");
    CHECK_THAT(
        run_ac3tool({"extract", temporary_directory / "info", "[0,0]", "-o", temporary_directory / "out"})
            .err,
        Contains("node [0,0] not found"));
}

TEST_CASE("The shell completes commands, options and their choices") {
    CHECK(get_completions("ex") == "extract");
    CHECK(get_completions("ulz ''") == "compress decompress");
    CHECK(get_completions("extract a --a") == "--all-palettes");
    CHECK(get_completions("ulz compress --ulz-version ''") == "0 2");
    CHECK(get_completions("ls ''").empty());
}

TEST_CASE("ulz compress reads settings from options or --like, and round-trips through decompress") {
    const TemporaryDirectory temporary_directory;
    const fs::path data = temporary_directory.write_file("data", Bytes(3000, 7));
    run_ac3tool_checked(
        {"ulz", "compress", data, "-o", temporary_directory / "a", "--ulz-version", "0", "--bits", "12"});
    run_ac3tool_checked({"ulz", "compress", data, "-o", temporary_directory / "b", "--like",
                         temporary_directory / "a", "--store"});
    CHECK(get_or_throw(archive::parse_ulz_header(read_bytes(temporary_directory / "b"))) ==
          io::CompressionLayer{0, 12, 3000});
    CHECK(fs::file_size(temporary_directory / "b") > 3000);
    run_ac3tool_checked(
        {"ulz", "decompress", temporary_directory / "a", "-o", temporary_directory / "again"});
    CHECK(read_bytes(temporary_directory / "again") == read_bytes(data));

    fs::resize_file(temporary_directory / "a", fs::file_size(temporary_directory / "a") * 2 / 3);
    const ProcessResult truncated_result =
        run_ac3tool({"ulz", "decompress", temporary_directory / "a", "-o", temporary_directory / "short"});
    CHECK(truncated_result.status == 1);
    CHECK_THAT(truncated_result.err, Contains("/a: the ULZ data is truncated"));
    CHECK_FALSE(fs::exists(temporary_directory / "short"));
}

TEST_CASE("tim to-png reads a palette from another TIM") {
    const TemporaryDirectory temporary_directory;
    const Bytes combined_tim = make_tim({.palette = {{0, 0, 16, 4}}});
    run_ac3tool_checked(
        {"tim", "to-png", temporary_directory.write_file("pixels.tim", make_tim({.palette = {}})), "-o",
         temporary_directory / "a.png", "--palette", "3", "--palette-from",
         temporary_directory.write_file("palettes.tim",
                                        make_tim({.pixels = {}, .palette = {{0, 0, 16, 4}}}))});
    CHECK(io::decode_png(read_bytes(temporary_directory / "a.png")) ==
          psx::decode_tim_image(get_or_throw(psx::parse_tim(combined_tim)), 3));
}

} // namespace ac3::test
