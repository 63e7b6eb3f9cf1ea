#pragma once

#include <ac3/core/bytes.hpp>

#include <string>

namespace ac3::io {

/// Passes the content of the file at the UTF-8 `path` to `sink`. It resolves the path once, where open_file()
/// does so five times, which dominates the time for many small files. Returns false if `path` is not a
/// regular file, and throws Error if it is unreadable.
bool try_stream_file(const std::string& path, const ByteSink& sink);

} // namespace ac3::io
