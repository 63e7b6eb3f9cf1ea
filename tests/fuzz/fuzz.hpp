#pragma once

#include <ac3/core/error.hpp>
#include <ac3/io/node.hpp>

/// A fuzz target is one file that defines the two functions below. With AC3_BUILD_FUZZERS it becomes a
/// libFuzzer program; otherwise it becomes a test that runs its seeds and seeded mutations of them.
namespace ac3::fuzz {

/// Returns valid synthetic inputs for the initial corpus.
[[nodiscard]] std::vector<Bytes> make_seeds();
/// May throw FormatError or LimitError. Any other exception is a bug.
void fuzz_input(ByteSpan input);

/// Throws std::logic_error with `description` if `condition` is false.
void check_invariant(bool condition, const char* description);
/// Reads the bytes, fields and last image of up to 300 nodes of `root`, within a WalkBudget.
void read_tree_nodes(const io::Node& root);

/// Calls fuzz_input() and returns false if it throws FormatError or LimitError.
inline bool is_input_accepted(ByteSpan input) {
    try {
        fuzz_input(input);
        return true;
    } catch (const FormatError&) {
        return false;
    } catch (const LimitError&) {
        return false;
    }
}

} // namespace ac3::fuzz
