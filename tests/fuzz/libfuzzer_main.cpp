#include "fuzz/fuzz.hpp"

#include <ac3/io/output.hpp>

#include <span>

/// Writes the seeds to the corpus directory: the first non-option argument that is a directory.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    for (const char* argument : std::span(*argv, *argc).subspan(1)) {
        if (argument[0] != '-' && std::filesystem::is_directory(argument)) {
            int seed_index = 0;
            for (const ac3::Bytes& seed : ac3::fuzz::make_seeds()) {
                ac3::io::write_file(std::filesystem::path(argument) / fmt::format("seed{}", seed_index++),
                                    seed, {.force = true});
            }
            break;
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ac3::fuzz::is_input_accepted({data, size});
    return 0;
}
