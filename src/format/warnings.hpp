#pragma once

#include <string>
#include <vector>

namespace ac3::format {

struct Check {
    bool is_triggered = false;
    std::string warning;
};

/// Returns the warnings of the triggered checks, as the result of Format::validate_content.
[[nodiscard]] inline std::vector<std::string> filter_triggered_warnings(std::initializer_list<Check> checks) {
    std::vector<std::string> warnings;
    for (const Check& check : checks) {
        if (check.is_triggered) {
            warnings.push_back(check.warning);
        }
    }
    return warnings;
}

} // namespace ac3::format
