#include "io/files/zip.hpp"

#include "core/text.hpp"
#include <ac3/io/walk.hpp>

#include <libdeflate.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <algorithm>

namespace ac3::io {
namespace {

constexpr uLong zip_encrypted_flag = 1U;
constexpr uLong zip_utf8_name_flag = 1U << 11U;
/// A match of 258 bytes takes at least two bits.
constexpr std::uint64_t max_deflate_ratio = 1032;

/// The file that minizip reads (`input`) or writes (`output`).
struct ZipStream {
    ByteSpan input;
    Bytes output;
    std::uint64_t position = 0;

    static ZipStream& cast_handle(void* handle) { return *static_cast<ZipStream*>(handle); }

    static uLong read_bytes(void* handle, void* /*file*/, void* buffer, uLong size) {
        ZipStream& stream = cast_handle(handle);
        const ByteSpan rest = stream.input.subspan(stream.position);
        const std::size_t count = std::min<std::size_t>(size, rest.size());
        std::copy_n(rest.data(), count, static_cast<std::uint8_t*>(buffer));
        stream.position += count;
        return static_cast<uLong>(count);
    }

    static uLong write_bytes(void* handle, void* /*file*/, const void* buffer, uLong size) {
        ZipStream& stream = cast_handle(handle);
        stream.output.resize(std::max<std::size_t>(stream.output.size(), stream.position + size));
        std::copy_n(static_cast<const std::uint8_t*>(buffer), size, stream.output.data() + stream.position);
        stream.position += size;
        return size;
    }

    static long seek_offset(void* handle, void* /*file*/, ZPOS64_T offset, int origin) {
        ZipStream& stream = cast_handle(handle);
        const std::uint64_t size = std::max(stream.input.size(), stream.output.size());
        offset += origin == ZLIB_FILEFUNC_SEEK_END   ? size
                  : origin == ZLIB_FILEFUNC_SEEK_CUR ? stream.position
                                                     : 0;
        stream.position = std::min<std::uint64_t>(offset, size);
        return offset > size ? -1 : 0;
    }

    zlib_filefunc64_def make_callbacks() {
        const auto report_success = [](void*, void*) { return 0; };
        return {.zopen64_file = [](void* handle, const void*, int) { return handle; },
                .zread_file = read_bytes,
                .zwrite_file = write_bytes,
                .ztell64_file = [](void* handle, void*) -> ZPOS64_T { return cast_handle(handle).position; },
                .zseek64_file = seek_offset,
                .zclose_file = report_success,
                .zerror_file = report_success,
                .opaque = this};
    }
};

void check_unzip_status(int status) {
    if (status != UNZ_OK) {
        throw FormatError("the zip file is corrupt or incomplete");
    }
}

void check_zip_status(int status) {
    if (status != ZIP_OK) {
        throw Error("cannot build the zip file: minizip error {}", status);
    }
}

/// Some Windows programs store `\` as the separator, and bsdtar stores a leading `./`.
std::string normalise_zip_name(std::string name) {
    std::ranges::replace(name, '\\', '/');
    std::vector<std::string_view> components = split_text(name, "/");
    check_unzip_status(name.contains('\0') ? UNZ_BADZIPFILE : UNZ_OK);
    if (name.starts_with('/') || std::ranges::contains(components, "..")) {
        throw FormatError("entry {} escapes the root of the zip file", replace_control_characters(name));
    }
    std::erase(components, ".");
    std::string normalised;
    for (const std::string_view component : components) {
        normalised = join_node_path(normalised, component);
    }
    return name.ends_with('/') && !normalised.empty() ? normalised + '/' : normalised;
}

std::pair<std::string, ZipEntry> read_current_zip_entry(unzFile zip, const SharedBytes& file) {
    unz_file_info64 info{};
    check_unzip_status(unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0));
    std::string name(info.size_filename, '\0');
    check_unzip_status(
        unzGetCurrentFileInfo64(zip, nullptr, name.data(), name.size(), nullptr, 0, nullptr, 0));
    if (std::cmp_greater(std::ranges::count(name, '/') + std::ranges::count(name, '\\'), max_nesting_depth)) {
        throw LimitError("the depth of a zip entry exceeds the limit of {} levels", max_nesting_depth);
    }
    const bool is_deflated = info.compression_method == Z_DEFLATED;
    if ((info.flag & zip_encrypted_flag) != 0 || (!is_deflated && info.compression_method != 0)) {
        throw FormatError(
            "entry {} is encrypted, or compressed with a method other than deflate; unzip the file "
            "with another program, and pass the directory",
            replace_control_characters(name));
    }
    check_unzip_status(unzOpenCurrentFile2(zip, nullptr, nullptr, /*raw=*/1));
    const std::uint64_t offset = unzGetCurrentFileZStreamPos64(zip);
    check_unzip_status(unzCloseCurrentFile(zip));
    const bool is_valid = offset <= file.size() && info.compressed_size <= file.size() - offset &&
                          info.uncompressed_size <= info.compressed_size * max_deflate_ratio;
    check_unzip_status(is_valid ? UNZ_OK : UNZ_BADZIPFILE);
    return {normalise_zip_name(std::move(name)),
            ZipEntry{file.get_slice(offset, info.compressed_size), info.uncompressed_size,
                     static_cast<std::uint32_t>(info.crc), is_deflated,
                     (info.flag & zip_utf8_name_flag) != 0}};
}

template <class T>
T* require_allocated(T* pointer) {
    if (pointer == nullptr) {
        throw std::bad_alloc();
    }
    return pointer;
}

} // namespace

bool is_zip(ByteSpan prefix) {
    // The second signature starts a zip file that has no entries.
    return as_text(prefix).starts_with("PK\3\4") || as_text(prefix).starts_with("PK\5\6");
}

ZipEntries parse_zip(const SharedBytes& file) {
    // minizip cannot open a zip file that has no entries.
    if (as_text(file).starts_with("PK\5\6")) {
        return {};
    }
    ZipStream stream{.input = file};
    zlib_filefunc64_def callbacks = stream.make_callbacks();
    const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen2_64("", &callbacks), unzClose);
    unz_global_info64 info{};
    check_unzip_status(zip ? unzGetGlobalInfo64(zip.get(), &info) : UNZ_BADZIPFILE);
    if (info.number_entry > max_node_count) {
        throw LimitError("the zip file exceeds the limit of {} entries", max_node_count);
    }
    ZipEntries entries;
    std::uint64_t total_size = 0;
    for (std::uint64_t i = 0; i < info.number_entry; ++i) {
        check_unzip_status(i == 0 ? unzGoToFirstFile(zip.get()) : unzGoToNextFile(zip.get()));
        auto [name, entry] = read_current_zip_entry(zip.get(), file);
        total_size += entry.size;
        if (total_size > max_decompressed_bytes) {
            throw LimitError("the content of the zip file exceeds the limit of {}",
                             format_byte_size(max_decompressed_bytes));
        }
        if (!name.empty()) {
            entries.insert_or_assign(entries.end(), std::move(name), std::move(entry));
        }
    }
    return entries;
}

Bytes build_zip(const ZipEntries& entries) {
    constexpr zip_fileinfo info{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    constexpr std::size_t max_header_size = 128;
    ZipStream stream;
    // An upper bound: a reallocation would double the peak memory.
    std::size_t capacity = max_header_size;
    for (const auto& [name, entry] : entries) {
        capacity += max_header_size + 2 * name.size() + entry.stored.size();
    }
    stream.output.reserve(capacity);
    zlib_filefunc64_def callbacks = stream.make_callbacks();
    const auto close_zip = [](zipFile zip) { return zipClose(zip, nullptr); };
    std::unique_ptr<void, decltype(close_zip)> zip(
        require_allocated(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &callbacks)));
    for (const auto& [name, entry] : entries) {
        check_zip_status(zipOpenNewFileInZip4(zip.get(), name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                              entry.is_deflated ? Z_DEFLATED : 0, Z_DEFAULT_COMPRESSION,
                                              /*raw=*/1, 0, 0, 0, nullptr, 0, 0,
                                              entry.has_utf8_name ? zip_utf8_name_flag : 0));
        check_zip_status(
            zipWriteInFileInZip(zip.get(), entry.stored.data(), static_cast<unsigned>(entry.stored.size())));
        check_zip_status(zipCloseFileInZipRaw64(zip.get(), entry.size, entry.crc));
    }
    check_zip_status(close_zip(zip.release()));
    return std::move(stream.output);
}

ZipEntry compress_zip_entry(Bytes content) {
    constexpr int default_level = 6;
    thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>
        compressor(require_allocated(libdeflate_alloc_compressor(default_level)), libdeflate_free_compressor);
    ZipEntry entry{.size = content.size(), .crc = libdeflate_crc32(0, content.data(), content.size())};
    // The result is 0 if the deflated content would be larger.
    Bytes deflated(content.size());
    deflated.resize(content.empty()
                        ? 0
                        : libdeflate_deflate_compress(compressor.get(), content.data(), content.size(),
                                                      deflated.data(), deflated.size()));
    entry.is_deflated = !deflated.empty();
    Bytes& stored = entry.is_deflated ? deflated : content;
    stored.shrink_to_fit();
    entry.stored = SharedBytes(std::move(stored));
    return entry;
}

SharedBytes decompress_zip_entry(const ZipEntry& entry) {
    thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        decompressor(require_allocated(libdeflate_alloc_decompressor()), libdeflate_free_decompressor);
    bool is_valid = true;
    const auto inflate_content = [&](MutableByteSpan out) {
        is_valid = libdeflate_deflate_decompress(decompressor.get(), entry.stored.data(), entry.stored.size(),
                                                 out.data(), out.size(), nullptr) == LIBDEFLATE_SUCCESS;
    };
    SharedBytes content =
        entry.is_deflated && entry.size != 0
            ? SharedBytes::make_for_overwrite(entry.size, inflate_content)
            : entry.stored.get_slice(0, std::min<std::size_t>(entry.size, entry.stored.size()));
    if (!is_valid || content.size() != entry.size ||
        libdeflate_crc32(0, content.data(), content.size()) != entry.crc) {
        throw FormatError("the content does not match its size and CRC");
    }
    return content;
}

} // namespace ac3::io
