#pragma once

#include "mod/mod_writer.hpp"

#include <atomic>
#include <thread>

namespace ac3::mod {

/// Writes extracted files into a mod without losing its edits. Thread-safe.
class ExtractionWriter {
public:
    ExtractionWriter(const source::Source& source, const std::filesystem::path& mod_path, bool force,
                     const io::Progress& progress);

    [[nodiscard]] ModWriter& get_writer() { return writer_; }

    /// Writes the file with the decoded bytes of `node`.
    void write_node_file(const std::string& name, const io::Node& node);
    /// Writes the file with the stored bytes of `node`.
    void write_stored_file(const std::string& name, const io::Node& node);
    /// Writes `content`, which was converted from `node`.
    void write_derived_file(const std::string& name, const io::Node& node, ByteSpan content);

    /// Includes files that already had the right content.
    [[nodiscard]] std::uint64_t get_file_count() const { return file_count_; }
    [[nodiscard]] std::uint64_t get_byte_count() const { return byte_count_; }
    /// The sorted names of the edited files that were left as they are.
    [[nodiscard]] std::vector<std::string> get_kept_names() const {
        return {kept_names_.begin(), kept_names_.end()};
    }

private:
    /// `make_record` receives the hash of the content.
    void write_file(const std::string& name, const ByteProducer& producer,
                    const std::function<FileRecord(ContentHash)>& make_record);
    /// Returns the base of `node` in the source without its mods, if they change the node.
    [[nodiscard]] std::optional<Base> find_unmodified_base(const io::Node& node, ContentHash node_hash);

    const source::Source& source_;
    bool force_;
    const io::Progress& progress_;
    ModWriter writer_;
    std::mutex mutex_;
    std::map<std::thread::id, io::NodeFinder> unmodified_finders_;
    std::set<std::string> kept_names_;
    std::atomic<std::uint64_t> file_count_ = 0;
    std::atomic<std::uint64_t> byte_count_ = 0;
};

} // namespace ac3::mod
