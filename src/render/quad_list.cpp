#include <ac3/render/quad_list.hpp>

namespace ac3::render {

std::vector<Quad>& QuadList::get_or_add_quads(std::string_view name, const asset::Material& material) {
    if (batches.empty() || batches.back().name != name || batches.back().material != material) {
        batches.push_back({name, material});
    }
    return batches.back().quads;
}

} // namespace ac3::render
