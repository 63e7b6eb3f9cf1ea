#include "disc/probe.hpp"

#include "core/text.hpp"
#include "disc/descriptors.hpp"
#include "disc/track.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <array>

namespace ac3::disc {
namespace {

using namespace std::string_view_literals;

struct FormatInfo {
    Format format;
    std::string_view name;
    /// The first bytes of the file, if they identify the format.
    std::string_view magic;
    std::string_view conversion_hint;
    bool is_patch = false;
};

constexpr std::string_view seven_zip_hint = "extract it with 7-Zip (7z x), then open the disc image inside";
constexpr std::string_view ppf_hint =
    "apply it to a copy of the BIN with ApplyPPF or PPF-O-Matic, then open that copy";
constexpr std::string_view flips_hint =
    "apply it to the BIN with Floating IPS (flips --apply), then open the result";

constexpr auto format_table = std::to_array<FormatInfo>({
    {Format::unknown, "unknown file"},
    {Format::image, "disc image"},
    {Format::cue_sheet, "cue sheet"},
    {Format::clone_cd, "CloneCD image"},
    {Format::alcohol, "Alcohol 120% image", "MEDIA DESCRIPTOR\1"},
    {Format::nero, "Nero image"},
    {Format::playlist, "playlist"},
    {Format::chd, "CHD image", "MComprHD"},
    {Format::ecm, "ECM file", "ECM\0"sv, "decode it with unecm (also called ecm2bin), then open the BIN"},
    {Format::pbp, "PBP package for the PSP", "\0PBP"sv,
     "convert it to cue/bin with PSXPackager, then open the cue sheet (store copies are encrypted and do not "
     "convert)"},
    {Format::mdx, "DAEMON Tools image", "MEDIA DESCRIPTOR\2",
     "convert it to cue/bin with DAEMON Tools or PowerISO, then open the cue sheet"},
    {Format::disc_juggler, "DiscJuggler image", "",
     "extract its tracks with cdirip, then open the data track"},
    {Format::cdrdao_toc, "cdrdao TOC file", "",
     "convert it with toc2cue, then open the cue sheet; or open the BIN directly"},
    {Format::isz, "UltraISO image", "IsZ!", "convert it to ISO with UltraISO or isz2iso, then open the ISO"},
    {Format::daa, "PowerISO image", "DAA\0"sv, "convert it with daa2iso, then open the ISO"},
    {Format::cso, "CSO image", "CISO", "decompress it with maxcso --decompress, then open the ISO"},
    {Format::sbi, "subchannel file", "SBI\0"sv, "open the cue sheet or the BIN of the same name"},
    {Format::zip, "zip archive", "PK\3\4", "extract it with unzip or 7-Zip, then open the disc image inside"},
    {Format::seven_zip, "7z archive", "7z\xBC\xAF\x27\x1C", seven_zip_hint},
    {Format::rar, "RAR archive", "Rar!\x1A\x07",
     "extract it with unrar or 7-Zip, then open the disc image inside"},
    {Format::gzip, "gzip file", "\x1F\x8B\x08", seven_zip_hint},
    {Format::bzip2, "bzip2 file", "BZh91AY&SY", seven_zip_hint},
    {Format::xz, "xz file", "\xFD\x37zXZ\0"sv, seven_zip_hint},
    {Format::zstandard, "Zstandard file", "\x28\xB5\x2F\xFD",
     "decompress it with zstd -d, then open the result"},
    {Format::ppf, "PPF patch", "PPF10", ppf_hint, true},
    {Format::ppf, "PPF patch", "PPF20", ppf_hint, true},
    {Format::ppf, "PPF patch", "PPF30", ppf_hint, true},
    {Format::xdelta1, "xdelta 1 patch", "%XDZ00",
     "apply it with xdelta patch PATCH ORIGINAL.bin PATCHED.bin, then open the result", true},
    {Format::xdelta3, "xdelta patch", "\xD6\xC3\xC4",
     "apply it with xdelta3 -d -s ORIGINAL.bin PATCH PATCHED.bin, then open the result", true},
    {Format::bps, "BPS patch", "BPS1", flips_hint, true},
    {Format::ips, "IPS patch", "PATCH\0"sv, flips_hint, true},
});

const FormatInfo& get_format_info(Format format) {
    return *std::ranges::find(format_table, format, &FormatInfo::format);
}

/// The image starts with a blank pregap, and ends with its version and the size or offset of the track list.
bool is_disc_juggler_image(const io::RandomAccess& file, ByteSpan prefix) {
    if (prefix.size() < raw_sector_size ||
        (!has_sync(prefix) && load_le<std::uint16_t>(prefix.data()) != 0)) {
        return false;
    }
    const SharedBytes footer = file.read(file.size() - 8, 8);
    const auto version = load_le<std::uint32_t>(footer.data());
    const auto track_list = load_le<std::uint32_t>(footer.data() + 4);
    return version >= 0x80000004 && version <= 0x80000006 && track_list != 0 && track_list < file.size();
}

bool is_cdrdao_toc(ByteSpan prefix) {
    return !as_text(prefix).contains('\0') &&
           std::ranges::any_of(split_text(as_text(prefix), "\r\n"), [](std::string_view line) {
               return line.starts_with("TRACK MODE") || line.starts_with("TRACK AUDIO");
           });
}

} // namespace

Format detect_format(const io::RandomAccess& file) {
    const SharedBytes prefix = file.read_prefix(16 << 10);
    for (const FormatInfo& info : format_table) {
        if (!info.magic.empty() && as_text(prefix).starts_with(info.magic)) {
            return info.format;
        }
    }
    if (find_nero_chunks(file)) {
        return Format::nero;
    }
    if (find_layout(file)) {
        return Format::image;
    }
    if (is_disc_juggler_image(file, prefix)) {
        return Format::disc_juggler;
    }
    if (has_sync(prefix)) {
        return Format::image;
    }
    if (is_clone_cd_descriptor(prefix)) {
        return Format::clone_cd;
    }
    if (is_cue_sheet(prefix)) {
        return Format::cue_sheet;
    }
    if (is_cdrdao_toc(prefix)) {
        return Format::cdrdao_toc;
    }
    return parse_playlist(prefix).empty() ? Format::unknown : Format::playlist;
}

std::string_view get_format_name(Format format) {
    return get_format_info(format).name;
}

std::string_view get_conversion_hint(Format format) {
    return get_format_info(format).conversion_hint;
}

void reject_binary_patch(const std::filesystem::path& path) {
    if (const FormatInfo& info = get_format_info(detect_format(*io::open_file(path))); info.is_patch) {
        throw Error("{}: this {} is not a mod; {}", convert_path_to_utf8(path), info.name,
                    info.conversion_hint);
    }
}

} // namespace ac3::disc
