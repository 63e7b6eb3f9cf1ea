#include "io/files/process.hpp"
#include <ac3/core/error.hpp>

#include <catch2/catch.hpp>

using namespace ac3;

TEST_CASE("A child process receives input that is larger than a pipe's buffer") {
    const Bytes chunk(3'000'000, 'x');
    const auto write_twice = [&](const ByteSink& sink) {
        sink(chunk);
        sink(chunk);
    };
    const io::ProcessExit result = io::run_process(
                                       {"sh", "-c", "wc -c >&2"}, [](std::string_view) {}, write_twice)
                                       .value_or(io::ProcessExit{});
    CHECK(result.succeeded);
    CHECK_THAT(result.stderr_text, Catch::Contains("6000000"));
}

TEST_CASE("Cancellation ends a child process that neither reads its input nor obeys SIGTERM") {
    const auto cancel_when_ready = [](std::string_view stderr_text) {
        if (stderr_text.contains("ready")) {
            throw Cancelled();
        }
    };
    CHECK_THROWS_AS(io::run_process({"sh", "-c", "trap '' TERM; echo ready >&2; exec sleep 1000"},
                                    cancel_when_ready, [](const ByteSink& sink) { sink(Bytes(3'000'000)); }),
                    Cancelled);
}
