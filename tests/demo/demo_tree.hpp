#pragma once

#include "demo/demo.hpp"
#include <ac3/archive/tree.hpp>
#include <ac3/source/source.hpp>

namespace ac3::test {

inline io::NodePtr open_tree(const demo::Archive& files) {
    return archive::open_archive(std::make_shared<archive::Archive>(files.index, io::open_memory(files.body)),
                                 source::get_builtin_formats());
}

inline void for_each_node(const io::Node& parent, const std::function<void(const io::Node&)>& visit) {
    for (std::size_t i = 0; i < parent.get_child_count(); ++i) {
        const io::NodePtr child = parent.open_child(i);
        visit(*child);
        for_each_node(*child, visit);
    }
}

} // namespace ac3::test
