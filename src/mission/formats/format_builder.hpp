#pragma once

#include "mission/records/record_io.hpp"

#include <ac3/format/format.hpp>

namespace ac3::mission {

/// Runs a parser for its log, and returns its error if it fails.
using LoggingParser = std::function<std::optional<FormatError>(ByteSpan, ParseLog&)>;

/// Returns a leaf format whose layout and validation are derived from the log of `parse`.
[[nodiscard]] format::Format make_logged_format(std::string name, std::string description,
                                                const LoggingParser& parse);

/// `parse` is callable as `ParseResult<T>(ByteSpan, ParseLog*)`.
template <class Parser>
[[nodiscard]] format::Format make_leaf_format(std::string name, std::string description, Parser parse) {
    return make_logged_format(std::move(name), std::move(description),
                              [parse](ByteSpan bytes, ParseLog& log) {
                                  const auto result = parse(bytes, &log);
                                  return result ? std::nullopt : std::optional(result.error());
                              });
}

/// Returns a container format without a probe.
[[nodiscard]] format::Format make_container_format(std::string name, std::string description,
                                                   decltype(format::Format::get_slot) get_slot);

/// The validation note for content that does not parse.
[[nodiscard]] std::string format_parse_failure(std::string_view description, const FormatError& error);

} // namespace ac3::mission
