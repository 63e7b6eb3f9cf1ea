
#include "fuzz/fuzz.hpp"
#include "support/random.hpp"

int main() {
    using namespace ac3;
    constexpr int mutation_count = 2000;
    try {
        const std::vector<Bytes> seeds = fuzz::make_seeds();
        fuzz::check_invariant(!seeds.empty(), "a target has seeds");
        for (const Bytes& seed : seeds) {
            fuzz::fuzz_input(seed);
        }
        test::Random random(1);
        int accepted_count = 0;
        for (int i = 0; i < mutation_count; ++i) {
            accepted_count +=
                fuzz::is_input_accepted(random.mutate_bytes(seeds[random.generate_below(seeds.size())])) ? 1
                                                                                                         : 0;
        }
        // A target that rejects every mutation exercises only its first check.
        fuzz::check_invariant(accepted_count > 0, "some mutations are accepted");
        fmt::print("{} seeds; {} of {} mutations were accepted\n", seeds.size(), accepted_count,
                   mutation_count);
        return 0;
    } catch (const std::exception& error) {
        fmt::print("{}\n", error.what());
        return 1;
    }
}
