#pragma once

#include "support/files.hpp"
#include <ac3/jobs/extract.hpp>
#include <ac3/jobs/patch.hpp>

namespace ac3::test {

/// A small disc in a temporary directory, with a record for each node type that patching handles differently.
///
/// | 0 | container: a four-palette TIM, empty slot, data, ULZ of a TIM, a container of empty slots |
/// | 1-4 | code |
/// | 5, 6 | missions; slot 14 holds two TIMs, and the second mission is the larger |
/// | 7 | plain data that ac3es-tools misdetects as a container |
/// | 8 | empty |
/// | 9 | plain data |
class PatchFixture {
public:
    PatchFixture();

    void extract_to(const fs::path& directory, const jobs::ExtractOptions& options = {}) const;
    /// Extracts everything, with the manifest that version 0.1 wrote.
    void extract_format_1(const fs::path& directory) const;
    /// Writes the patched copy to `out.cue`, overwriting it.
    mod::PatchReport apply_patch(std::vector<fs::path> directories, mod::PatchOptions options = {}) const;
    /// Writes the patched copy of `target` as `output_name`, overwriting it, and opens it.
    source::Source patch_disc(const source::Source& target, std::vector<fs::path> directories,
                              const fs::path& output_name, mod::PatchOptions options = {}) const;
    /// Applies `FIELD=VALUE` to mission 5.
    void set_sky_field(const fs::path& directory, const std::string& assignment,
                       const mod::EditOptions& options = {}) const;
    [[nodiscard]] io::NodePtr get_node(std::string_view path) const;
    [[nodiscard]] io::NodePtr get_patched_node(std::string_view path) const;
    [[nodiscard]] Bytes get_bytes(std::string_view path) const {
        return to_bytes(get_node(path)->get_bytes());
    }
    [[nodiscard]] Bytes get_patched_bytes(std::string_view path) const {
        return to_bytes(get_patched_node(path)->get_bytes());
    }
    [[nodiscard]] bool is_copy_identical() const;

    TemporaryDirectory temporary_directory;
    source::Source source;
};

/// Returns `bytes` with the byte at `offset` XORed with 0x55.
[[nodiscard]] Bytes flip_byte(Bytes bytes, std::size_t offset);
[[nodiscard]] Bytes read_node(const source::Source& source, std::string_view path);
/// Returns the PNG of `tim` with another index at 0, 0.
[[nodiscard]] Bytes make_edited_png(const io::Node& tim);
/// Returns the SHA-256 of each leaf, keyed by path.
[[nodiscard]] std::map<std::string, std::string> compute_leaf_hashes(const source::Source& source);

} // namespace ac3::test
