#pragma once

#include <ac3/io/node.hpp>
#include <ac3/layout/field.hpp>

namespace ac3::jobs {

/// The value of a byte sequence interpreted as `type`.
struct ByteInterpretation {
    std::string_view type;
    /// Empty if the input is shorter than `type`.
    std::string value;
    std::optional<io::Rgba> colour;
};

/// Interprets the start of `bytes` as each little-endian integer type, fixed point, an angle and a colour.
[[nodiscard]] std::vector<ByteInterpretation> interpret_bytes(ByteSpan bytes);

struct AnnotatedBytes {
    SharedBytes bytes;
    std::vector<layout::Field> fields;
};

/// Returns a node's bytes and field layout. With `use_stored_bytes`, a compressed node yields its ULZ header
/// and streams.
[[nodiscard]] AnnotatedBytes get_annotated_bytes(const io::Node& node, bool use_stored_bytes);

} // namespace ac3::jobs
