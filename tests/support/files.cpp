#include "support/files.hpp"

#include "core/hash.hpp"
#include <ac3/io/input_file.hpp>

namespace ac3::test {

fs::path TemporaryDirectory::write_file(const fs::path& name, ByteSpan bytes) const {
    io::write_file(get_path() / name, bytes, {.force = true});
    return get_path() / name;
}

Bytes read_bytes(const fs::path& path) {
    return to_bytes(io::read_file(path));
}

std::string read_text(const fs::path& path) {
    return std::string(as_text(io::read_file(path)));
}

std::string compute_sha256(ByteSpan bytes) {
    return hash_bytes(HashAlgorithm::sha256, bytes);
}

std::map<std::string, Bytes> read_directory(const fs::path& directory) {
    std::map<std::string, Bytes> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(directory)) {
        if (!entry.is_directory()) {
            files[entry.path().lexically_relative(directory).generic_string()] = read_bytes(entry.path());
        }
    }
    return files;
}

fs::path get_project_path(const fs::path& name) {
    return AC3_SOURCE_DIR / name;
}

} // namespace ac3::test
