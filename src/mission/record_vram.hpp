#pragma once

#include <ac3/format/format.hpp>
#include <ac3/psx/vram.hpp>

namespace ac3::mission {

/// Returns VRAM as the game fills it for the mission or player aircraft that is `depth` levels above the
/// decoded node. Returns null if that ancestor is neither, or if `context` has no cache through which to
/// reach it.
[[nodiscard]] std::shared_ptr<const psx::Vram> find_record_vram(const format::DecodeContext& context,
                                                                std::size_t depth);

} // namespace ac3::mission
