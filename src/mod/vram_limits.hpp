#pragma once

#include <ac3/io/node.hpp>

/// The rules for where TIMs are uploaded. A rectangle that the original already has is always valid.
namespace ac3::mod {

/// Throws FormatError if both arguments are TIMs and a block of `changed` starts at another VRAM position.
void check_vram_position(ByteSpan original, ByteSpan changed);
/// Throws FormatError if `changed` is a TIM with a block that extends past VRAM and that `original` does not
/// have.
void check_vram_bounds(ByteSpan original, ByteSpan changed);

/// Returns one error for each new block below `changed` that overlaps another TIM there or below
/// the result of `open_shared_record`, which may be null. `path` is the path of both trees.
[[nodiscard]] std::vector<io::Diagnostic>
find_vram_overlaps(std::string_view path, const io::Node& original, const io::Node& changed,
                   const std::function<io::NodePtr()>& open_shared_record);

} // namespace ac3::mod
