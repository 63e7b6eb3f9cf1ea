#pragma once

#include <fmt/core.h>

#include <expected>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace ac3 {

/// Base class of all errors that abort a job. The message is user-facing: it names the operation, the object
/// and the remedy.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Malformed input data. In a tree it marks one node as corrupt; every other error aborts the job.
class FormatError : public Error {
public:
    using Error::Error;
};

/// Input that exceeds a documented size or nesting limit.
class LimitError : public Error {
public:
    using Error::Error;
};

/// An argument that is invalid regardless of file contents, such as an unknown field name.
class UsageError : public Error {
public:
    using Error::Error;
};

/// The result of a parser that also serves as a probe, where a throw would be too slow.
template <class T>
using ParseResult = std::expected<T, FormatError>;

template <class... Args>
[[nodiscard]] std::unexpected<FormatError> make_parse_error(fmt::format_string<Args...> format,
                                                            Args&&... args) {
    return std::unexpected(FormatError(format, std::forward<Args>(args)...));
}

template <class T>
T get_or_throw(ParseResult<T> result) {
    if (!result) {
        throw FormatError(result.error());
    }
    return std::move(result).value();
}

class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// Calls `callback` and prefixes `context` (a file or node path) to the message of any FormatError or
/// LimitError that it throws.
template <class Callback>
decltype(auto) add_error_context(std::string_view context, Callback&& callback) {
    try {
        return std::forward<Callback>(callback)();
    } catch (const FormatError& error) {
        throw FormatError("{}: {}", context, error.what());
    } catch (const LimitError& error) {
        throw LimitError("{}: {}", context, error.what());
    }
}

} // namespace ac3
