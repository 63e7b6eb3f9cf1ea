#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/io/output.hpp>

#include <filesystem>
#include <map>
#include <string>

namespace ac3::test {

namespace fs = std::filesystem;

/// A per-test directory, deleted on destruction.
class TemporaryDirectory {
public:
    [[nodiscard]] const fs::path& get_path() const { return directory_.get_path(); }
    [[nodiscard]] fs::path operator/(const fs::path& name) const { return get_path() / name; }

    /// Creates or overwrites the file `name`, creates its parent directories, and returns its path.
    fs::path write_file(const fs::path& name, ByteSpan bytes) const;
    fs::path write_file(const fs::path& name, std::string_view text) const {
        return write_file(name, as_bytes(text));
    }

private:
    io::TemporaryDirectory directory_;
};

[[nodiscard]] Bytes read_bytes(const fs::path& path);
[[nodiscard]] std::string read_text(const fs::path& path);
using ac3::to_bytes;
[[nodiscard]] std::string compute_sha256(ByteSpan bytes);
/// Reads all files under `directory` recursively, including hidden files, keyed by relative path.
[[nodiscard]] std::map<std::string, Bytes> read_directory(const fs::path& directory);

/// Resolves `name`, such as `testdata/sky/noon.png`, against the source directory.
[[nodiscard]] fs::path get_project_path(const fs::path& name);

} // namespace ac3::test
