#include "ui/option_names.hpp"

#include "cli/option_references.hpp"

namespace ac3::view::ui {
namespace {

std::string format_option_reference(std::string_view option_name) {
    return fmt::format("option '{}'", option_name);
}

} // namespace

bool mentions_option(std::string_view message, std::string_view option_name) {
    return message.contains(format_option_reference(option_name));
}

std::string translate_option_names(std::string_view message) {
    std::string text(message);
    const auto replace_option = [&](std::string_view option_name, std::string_view label) {
        const std::string reference = format_option_reference(option_name);
        for (std::size_t start = text.find(reference); start != std::string::npos;
             start = text.find(reference, start)) {
            text.replace(start, reference.size(), fmt::format("“{}”", label));
        }
    };
    replace_option("force", replace_files_label);
    replace_option("ignore_edc", ignore_edc_label);
    for (const EditOptionControl& control : edit_option_controls) {
        replace_option(control.option_name, control.label);
    }
    return cli::translate_option_references(text);
}

} // namespace ac3::view::ui
