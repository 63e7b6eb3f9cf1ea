#pragma once

#include "model/session.hpp"

namespace ac3::view {

/// Asks for the name, type and comment of `range` in `node`, and saves them in a layout file.
void show_name_field_dialog(Session& session, const io::NodePtr& node, ByteRange range);

} // namespace ac3::view
