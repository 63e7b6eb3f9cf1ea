#include "mod/manifest.hpp"

#include "core/hash.hpp"
#include "core/text.hpp"
#include <ac3/core/error.hpp>
#include <ac3/format/format.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <istream>

namespace ac3::mod {
namespace {

constexpr std::uint64_t manifest_format = 2;
constexpr std::size_t max_recorded_base_size = 512;

/// A SAX handler, because a document tree would take ten times the memory of a manifest's records.
class ManifestParser final : public nlohmann::json::json_sax_t {
public:
    ManifestParser(Manifest& manifest, RecordFilter filter) : manifest_(manifest), filter_(filter) {}

    [[nodiscard]] std::uint64_t get_format() const { return format_; }

    bool start_object(std::size_t /*size*/) override { return ++depth_ <= max_depth; }
    bool start_array(std::size_t size) override { return start_object(size); }
    bool end_object() override {
        --depth_;
        return true;
    }
    bool end_array() override { return end_object() && (section_ != "files" || add_record()); }
    bool key(string_t& name) override {
        (depth_ == 1 ? section_ : file_name_) = name;
        record_ = {};
        value_count_ = 0;
        return true;
    }
    bool string(string_t& value) override {
        if (section_ == "files") {
            return parse_record_value(value);
        }
        if (section_ == "subtrees") {
            manifest_.subtrees.insert(value);
        } else if (section_ == "index_sha256") {
            manifest_.index_sha256 = to_lower(value);
        }
        return true;
    }
    bool number_unsigned(number_unsigned_t value) override {
        format_ = section_ == "format" ? value : format_;
        return true;
    }
    bool boolean(bool value) override {
        manifest_.has_unrecorded_files =
            section_ == "unrecorded_files" ? value : manifest_.has_unrecorded_files;
        return true;
    }
    bool null() override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return false; }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    static constexpr int max_depth = 8;

    static bool parse_hash(const std::string& text, ContentHash& hash) {
        std::uint64_t value = 0;
        const char* end = text.data() + text.size();
        const std::from_chars_result result = std::from_chars(text.data(), end, value, 16);
        hash = ContentHash{value};
        return result.ptr == end && result.ec == std::errc();
    }

    /// A record is the file's hash, the base's hash, and optionally the base's bytes.
    bool parse_record_value(const std::string& text) {
        if (value_count_++ < 2) {
            return parse_hash(text, value_count_ == 1 ? record_.unedited_hash : record_.base.hash);
        }
        if (value_count_ > 3) {
            return true;
        }
        record_.base.bytes = SharedBytes(parse_hex_pairs(text).value_or(Bytes()));
        return hash_content(record_.base.bytes) == record_.base.hash;
    }

    bool add_record() {
        if (value_count_ < 2) {
            return false;
        }
        if (filter_ == nullptr || filter_(file_name_)) {
            manifest_.files.insert_or_assign(manifest_.files.end(), file_name_, record_);
        }
        return true;
    }

    Manifest& manifest_;
    RecordFilter filter_;
    std::uint64_t format_ = 1;
    int depth_ = 0;
    /// The current key at depth 1, and below it.
    std::string section_;
    std::string file_name_;
    FileRecord record_;
    std::size_t value_count_ = 0;
};

std::string format_json_value(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Most names need no escapes, and the serialiser's set-up costs more than the rest of a record.
std::string format_json_name(const std::string& name) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    return std::ranges::all_of(name, is_plain) ? '"' + name + '"' : format_json_value(name);
}

} // namespace

SharedBytes get_recorded_bytes(const io::Node& node) {
    const io::NodeInfo& info = node.get_info();
    const bool is_recorded =
        info.format != nullptr && info.format->required_size && info.size <= max_recorded_base_size;
    // A copy, because a slice would keep the whole record in memory.
    return is_recorded ? SharedBytes(to_bytes(node.get_bytes())) : SharedBytes();
}

Base make_base(const io::Node& node) {
    return {hash_streamed_content([&](const ByteSink& sink) { node.stream_bytes(sink); }),
            get_recorded_bytes(node)};
}

Base find_base(const io::NodePtr& node) {
    return node && node->get_kind() != io::Kind::corrupt ? make_base(*node) : Base{hash_content({})};
}

const FileRecord* Manifest::find_record(std::string_view file_name) const {
    const auto found = files.find(file_name);
    return found == files.end() ? nullptr : &found->second;
}

const Base* Manifest::find_base(std::string_view node_path) const {
    const std::string prefix = std::string(node_path) + '.';
    const auto found = files.lower_bound(prefix);
    return found != files.end() && found->first.starts_with(prefix) ? &found->second.base : nullptr;
}

bool Manifest::is_from_different_archive(const archive::Archive& archive) const {
    return !index_sha256.empty() && index_sha256 != compute_index_hash(archive);
}

std::string compute_index_hash(const archive::Archive& archive) {
    return hash_bytes(HashAlgorithm::sha256, archive.index_bytes);
}

std::string format_manifest(const Manifest& manifest) {
    std::string text = fmt::format(
        "{{\n  \"format\": {},\n  \"index_sha256\": {},\n  \"subtrees\": {},\n{}  \"files\": {{",
        manifest_format, format_json_value(manifest.index_sha256), format_json_value(manifest.subtrees),
        manifest.has_unrecorded_files ? "  \"unrecorded_files\": true,\n" : "");
    for (const char* separator = ""; const auto& [name, record] : manifest.files) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}\n    {}: [\"{:016x}\", \"{:016x}\""),
                       std::exchange(separator, ","), format_json_name(name),
                       std::to_underlying(record.unedited_hash), std::to_underlying(record.base.hash));
        text +=
            record.base.bytes.empty() ? "]" : fmt::format(", \"{:02x}\"]", fmt::join(record.base.bytes, ""));
    }
    text += "\n  }\n}\n";
    return text;
}

Manifest parse_manifest(std::istream& stream, RecordFilter filter) {
    Manifest manifest;
    ManifestParser parser(manifest, filter);
    const bool is_parsed = nlohmann::json::sax_parse(stream, &parser);
    if (parser.get_format() > manifest_format) {
        throw FormatError("{} has format {}, but the newest supported format is {}; update ac3",
                          manifest_name, parser.get_format(), manifest_format);
    }
    if (!is_parsed || (parser.get_format() == 1 && manifest.index_sha256.empty())) {
        throw FormatError(
            "{} is unreadable or malformed, so the edited files are unknown; restore it, or delete it "
            "to treat each file that differs from the source as an edit",
            manifest_name);
    }
    manifest.has_unrecorded_files = manifest.has_unrecorded_files || parser.get_format() == 1;
    return manifest;
}

} // namespace ac3::mod
