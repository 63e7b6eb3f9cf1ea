#include "cli/option.hpp"

#include "core/text.hpp"
#include "core/typed_value.hpp"

namespace ac3::cli {
namespace {

template <class T>
T require_value(const TypedValue<T>& value) {
    if (!value) {
        throw UsageError("{}", value.error());
    }
    return *value;
}

} // namespace

void parse_value(const std::string& text, std::string& target) {
    target = text;
}

void parse_value(const std::string& text, std::filesystem::path& target) {
    if (text.empty()) {
        throw UsageError("the path is empty");
    }
    target = convert_utf8_to_path(text);
}

void parse_value(const std::string& text, double& target) {
    target = require_value(parse_typed_number(text));
}

double parse_quantity(const std::string& text, std::string_view value_name) {
    return require_value(parse_typed_number(text, value_name == "DEGREES"   ? Quantity::degrees
                                                  : value_name == "SHARE"   ? Quantity::ratio
                                                  : value_name == "SECONDS" ? Quantity::seconds
                                                  : value_name == "UNITS"   ? Quantity::distance
                                                                            : Quantity::plain));
}

std::array<int, 2> parse_size(const std::string& text) {
    return require_value(parse_typed_size(text));
}

std::int64_t parse_bounded_integer(const std::string& text, std::int64_t minimum, std::int64_t maximum) {
    return require_value(parse_typed_integer(text, minimum, maximum));
}

} // namespace ac3::cli
