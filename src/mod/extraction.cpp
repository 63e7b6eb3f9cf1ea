#include "mod/extraction.hpp"

namespace ac3::mod {

ExtractionWriter::ExtractionWriter(const source::Source& source, const std::filesystem::path& mod_path,
                                   bool force, const io::Progress& progress)
    : source_(source), force_(force), progress_(progress),
      writer_(mod_path, source, source.output_policy(force), progress) {}

std::optional<Base> ExtractionWriter::find_unmodified_base(const io::Node& node, ContentHash node_hash) {
    if (!source_.unmodified_root) {
        return std::nullopt;
    }
    std::unique_lock lock(mutex_);
    io::NodeFinder& finder =
        unmodified_finders_.try_emplace(std::this_thread::get_id(), source_.unmodified_root).first->second;
    lock.unlock();
    const Base base = find_base(finder.try_find_node(node.get_path()));
    return base.hash == node_hash ? std::nullopt : std::optional(base);
}

void ExtractionWriter::write_node_file(const std::string& name, const io::Node& node) {
    write_file(
        name, [&](const ByteSink& sink) { node.stream_bytes(sink); },
        [&](ContentHash hash) {
            // The edits that the source shows stay edits in the extraction.
            const Base base = find_unmodified_base(node, hash).value_or(Base{hash, get_recorded_bytes(node)});
            return FileRecord{base.hash, base};
        });
}

void ExtractionWriter::write_stored_file(const std::string& name, const io::Node& node) {
    const SharedBytes stored = node.get_stored_bytes();
    write_file(
        name, [&](const ByteSink& sink) { sink(stored); },
        [&](ContentHash hash) {
            const Base base = make_base(node);
            const std::optional<Base> unmodified = find_unmodified_base(node, base.hash);
            return unmodified ? FileRecord{unmodified->hash, *unmodified} : FileRecord{hash, base};
        });
}

void ExtractionWriter::write_derived_file(const std::string& name, const io::Node& node, ByteSpan content) {
    write_file(
        name, [&](const ByteSink& sink) { sink(content); },
        [&](ContentHash hash) {
            // A view has no bytes of its own, and belongs to a source that cannot be patched.
            return FileRecord{hash, node.get_kind() == io::Kind::view ? Base() : make_base(node)};
        });
}

void ExtractionWriter::write_file(const std::string& name, const ByteProducer& producer,
                                  const std::function<FileRecord(ContentHash)>& make_record) {
    std::uint64_t size = 0;
    ContentHash hash{};
    const auto produce_and_hash = [&](const ByteSink& sink) {
        size = 0;
        hash = hash_streamed_content([&](const ByteSink& hash_sink) {
            producer([&](ByteSpan chunk) {
                progress_.throw_if_cancelled();
                hash_sink(chunk);
                sink(chunk);
                size += chunk.size();
            });
        });
    };
    const std::optional<ContentHash> old_hash = writer_.hash_old_file(name);
    const FileRecord* old_record = writer_.find_old_record(name);
    const bool is_unedited = old_record != nullptr && old_hash == old_record->unedited_hash;
    const bool can_replace = !old_hash || force_ || is_unedited;
    if (!old_hash) {
        writer_.add_file(name, produce_and_hash);
    } else {
        // Comparing is several times faster than replacing a file.
        produce_and_hash([](ByteSpan /*chunk*/) {});
        if (hash != old_hash && can_replace) {
            writer_.replace_file(name, produce_and_hash);
        }
    }
    // An edit keeps its base, even if this source already has the edit.
    if (can_replace || old_record == nullptr) {
        writer_.set_record(name, make_record(hash));
    }
    if (can_replace || hash == old_hash) {
        ++file_count_;
        byte_count_ += size;
    } else {
        const std::scoped_lock lock(mutex_);
        kept_names_.insert(name);
    }
}

} // namespace ac3::mod
