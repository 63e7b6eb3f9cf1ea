#pragma once

#include <ac3/io/output.hpp>
#include <ac3/io/progress.hpp>
#include <ac3/sky/sky.hpp>

namespace ac3::jobs {

enum class SkyFormat { equirect, cubemap, gltf, sheet, wad };

/// Indexed by SkyFormat.
inline constexpr std::array<std::string_view, 5> sky_format_names{"equirect", "cubemap", "gltf", "sheet",
                                                                  "wad"};

struct NamedSky {
    /// The output file stem with `export_all`, such as `0005` or `MAP01`.
    std::string name;
    /// The label on a contact sheet.
    std::string title;
    /// Called once, on any thread.
    std::function<sky::SkyPtr()> open_sky;
};

struct SkyExportRequest {
    SkyFormat format = SkyFormat::equirect;
    /// Image or cube face width in pixels. The default depends on `format`.
    std::optional<int> width;
    /// Camera position, time, layers and style. On a contact sheet, each sky is rendered facing its sun.
    sky::View view;
    /// If set, replaces `view` for each sky, whose defaults it can then use.
    std::function<sky::View(const sky::Sky&)> make_sky_view;
    /// The IWAD that supplies the palette and textures for SkyFormat::wad.
    std::filesystem::path iwad;
    /// A directory if has_directory_output(), otherwise a file.
    std::filesystem::path output_path;
    /// Writes one file or directory per sky under `output_path`. If false, only a sheet accepts several
    /// skies.
    bool export_all = false;
    /// If set, an output of one file goes here, in several chunks, instead of to `output_path`.
    ByteSink output_sink;
};

/// True with `export_all`, except for a sheet. A single cube map is a directory of six images, unless
/// `output_path` ends in `.png`, in which case it is one column of six faces.
[[nodiscard]] bool has_directory_output(const SkyExportRequest& request);
/// Such as `.png`.
[[nodiscard]] std::string_view get_sky_format_extension(SkyFormat format);

/// Writes the output atomically. With `export_all`, unreadable skies are skipped. Returns diagnostics for
/// skipped and partially corrupt skies. Throws UsageError for an out-of-range width or a missing IWAD.
[[nodiscard]] std::vector<std::string> export_skies(std::span<const NamedSky> skies,
                                                    const SkyExportRequest& request,
                                                    const io::OutputPolicy& policy, io::Progress& progress);

} // namespace ac3::jobs
