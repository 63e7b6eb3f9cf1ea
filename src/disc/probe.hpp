#pragma once

#include <ac3/io/input_file.hpp>

namespace ac3::disc {

enum class Format {
    unknown,
    image,
    cue_sheet,
    clone_cd,
    alcohol,
    nero,
    playlist,
    chd,
    // The remaining formats are recognised but not opened.
    ecm,
    pbp,
    mdx,
    disc_juggler,
    cdrdao_toc,
    isz,
    daa,
    cso,
    sbi,
    zip,
    seven_zip,
    rar,
    gzip,
    bzip2,
    xz,
    zstandard,
    ppf,
    xdelta1,
    xdelta3,
    bps,
    ips,
};

/// Detects the format of `file` from its content, with a few small reads.
/// For any result except `unknown`, open_disc() either opens the file or throws with a conversion hint.
[[nodiscard]] Format detect_format(const io::RandomAccess& file);

/// Such as `cue sheet` or `7z archive`.
[[nodiscard]] std::string_view get_format_name(Format format);
/// Returns instructions for converting `format` to a supported format, or empty if it is supported.
[[nodiscard]] std::string_view get_conversion_hint(Format format);

/// If the file at `path` is a PPF, xdelta, BPS or IPS patch, throws an Error that names the tool to apply it.
void reject_binary_patch(const std::filesystem::path& path);

} // namespace ac3::disc
