#include "cli/option_references.hpp"

#include <algorithm>

namespace ac3::cli {

std::string translate_option_references(std::string_view message) {
    constexpr std::string_view prefix = "option '";
    std::string text(message);
    for (std::size_t start = text.find(prefix); start != std::string::npos;
         start = text.find(prefix, start + 1)) {
        const std::size_t name_start = start + prefix.size();
        const std::size_t name_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", name_start);
        if (name_end != std::string::npos && name_end > name_start && text[name_end] == '\'') {
            std::string name = text.substr(name_start, name_end - name_start);
            std::ranges::replace(name, '_', '-');
            text.replace(start, name_end + 1 - start, "--" + name);
        }
    }
    return text;
}

} // namespace ac3::cli
