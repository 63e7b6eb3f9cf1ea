#include "ac3tool/properties.hpp"

#include "core/text.hpp"

namespace ac3::tool {

void print_properties(Session& session, std::span<const io::Property> properties) {
    for (const io::Property& property : properties) {
        session.print("{:<16} {}\n", property.name + ':', replace_control_characters(property.value));
    }
}

Json convert_properties_to_json(std::span<const io::Property> properties) {
    Json object = Json::object();
    for (const io::Property& property : properties) {
        std::string key = to_lower(property.name);
        std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '.'; }, '_');
        object[key] = property.count ? Json(*property.count) : Json(property.value);
    }
    return object;
}

} // namespace ac3::tool
