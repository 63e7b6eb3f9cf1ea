#include <ac3/jobs/export_skies.hpp>

#include "core/text.hpp"
#include "doom/sky.hpp"
#include "io/images/contact_sheet.hpp"
#include "sky/cube_map.hpp"
#include "sky/export.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/io/png.hpp>

#include <algorithm>
#include <cmath>

namespace ac3::jobs {
namespace {

struct FormatTraits {
    std::string_view extension;
    int minimum_width;
    int default_width;
    int maximum_width;
};

/// Indexed by SkyFormat.
constexpr std::array<FormatTraits, sky_format_names.size()> format_traits{
    {{".png", 2, 4096, sky::max_image_dimension},
     {".png", 1, 1024, 8192},
     {".glb", 64, 4096, 8192},
     {".png", 128, 1920, 8192},
     {".wad", 1024, 1024, 1024}}};

/// Wider outputs are written sequentially to bound peak memory. Each of them uses all cores.
constexpr int max_parallel_width = 4096;

const FormatTraits& get_format_traits(SkyFormat format) {
    return format_traits[static_cast<std::size_t>(format)];
}

int get_validated_width(const SkyExportRequest& request) {
    const std::string_view name = sky_format_names[static_cast<std::size_t>(request.format)];
    const auto [extension, minimum_width, default_width, maximum_width] = get_format_traits(request.format);
    const int width = request.width.value_or(default_width);
    if (width != default_width && minimum_width == maximum_width) {
        throw UsageError("the {} format is always {} wide; omit the size", name, default_width);
    }
    if (width < minimum_width || width > maximum_width) {
        throw UsageError("the size of the {} format must be from {} to {}, not {}", name, minimum_width,
                         maximum_width, width);
    }
    if (request.format == SkyFormat::equirect && width % 2 != 0) {
        throw UsageError("an equirectangular image has a 2:1 aspect ratio, so its size must be even, not {}",
                         width);
    }
    constexpr int max_column_face_size = sky::max_image_dimension / sky::cube_face_count;
    if (request.format == SkyFormat::cubemap && !has_directory_output(request) &&
        width > max_column_face_size) {
        throw UsageError(
            "a cube map in one image is at most {} pixels high, so its size must be at most {}, not {}; "
            "write larger faces to a directory",
            sky::max_image_dimension, max_column_face_size, width);
    }
    return width;
}

doom::GamePtr open_iwad(const SkyExportRequest& request) {
    if (request.format != SkyFormat::wad) {
        return nullptr;
    }
    if (request.iwad.empty()) {
        throw UsageError(
            "PWAD export requires an IWAD palette; pass one, such as DOOM2.WAD, with option 'iwad'");
    }
    return doom::open_game({&request.iwad, 1});
}

class SkyExporter {
public:
    SkyExporter(std::span<const NamedSky> skies, const SkyExportRequest& request, io::OutputPolicy policy,
                io::Progress& progress)
        : skies_(skies), request_(request), policy_(std::move(policy)), progress_(progress),
          width_(get_validated_width(request)), iwad_(open_iwad(request)), diagnostics_(skies.size()) {
        if (iwad_) {
            policy_.sources.push_back(request.iwad);
        }
    }

    std::vector<std::string> write_output() {
        if (has_directory_output(request_)) {
            write_directory();
        } else {
            write_single_file();
        }
        std::vector<std::string> unique_diagnostics;
        for (const std::vector<std::string>& sky_diagnostics : diagnostics_) {
            // Deduplicate: every mission shares record 0 and reports its corruption.
            std::ranges::copy_if(sky_diagnostics, std::back_inserter(unique_diagnostics),
                                 [&](const std::string& diagnostic) {
                                     return std::ranges::count(unique_diagnostics, diagnostic) == 0;
                                 });
        }
        return unique_diagnostics;
    }

private:
    /// Calls `callback(sky index, sky, part index)` `part_count` times for each sky that opens successfully.
    void for_each_sky(std::size_t part_count,
                      const std::function<void(std::size_t, const sky::Sky&, std::size_t)>& callback) {
        progress_.begin_stage("Exporting", skies_.size() * part_count);
        const auto for_each_index = [&](std::size_t count,
                                        const std::function<void(std::size_t)>& process_index) {
            if (width_ <= max_parallel_width) {
                parallel_for(count, process_index);
                return;
            }
            for (std::size_t i = 0; i < count; ++i) {
                process_index(i);
            }
        };
        for_each_index(skies_.size(), [&](std::size_t index) {
            progress_.throw_if_cancelled();
            const sky::SkyPtr sky = try_open_sky(index);
            for_each_index(part_count, [&](std::size_t part_index) {
                if (sky) {
                    callback(index, *sky, part_index);
                }
                progress_.advance();
            });
        });
        progress_.throw_if_cancelled();
        if (skipped_count_ == skies_.size()) {
            throw FormatError("no sky can be read; {}", diagnostics_.front().front());
        }
    }

    sky::SkyPtr try_open_sky(std::size_t index) {
        try {
            sky::SkyPtr sky = skies_[index].open_sky();
            std::ranges::transform(sky->get_diagnostics(), std::back_inserter(diagnostics_[index]),
                                   &io::Diagnostic::to_string);
            return sky;
        } catch (const FormatError& error) {
            if (!request_.export_all) {
                throw;
            }
            diagnostics_[index] = {fmt::format("skipped {}: {}", skies_[index].title, error.what())};
            ++skipped_count_;
            return nullptr;
        }
    }

    [[nodiscard]] sky::View get_view(const sky::Sky& sky) const {
        return request_.make_sky_view ? request_.make_sky_view(sky) : request_.view;
    }

    /// `face` selects one face of a cube map instead of all six.
    void write_sky(const sky::Sky& sky, std::optional<std::size_t> face, const ByteSink& sink) const {
        const sky::View view = get_view(sky);
        const ByteSink cancellable_sink = [&](ByteSpan chunk) {
            progress_.throw_if_cancelled();
            sink(chunk);
        };
        if (request_.format == SkyFormat::cubemap) {
            io::write_png(sky::make_cube_face_column(sky, view, width_, face.value_or(0),
                                                     face ? 1 : sky::cube_face_count),
                          cancellable_sink);
        } else if (request_.format == SkyFormat::equirect) {
            const io::BandedImage image = sky::make_equirect(sky, view, width_);
            io::write_png(image, cancellable_sink, sky::make_equirect_xmp(sky, image.size));
        } else {
            cancellable_sink(request_.format == SkyFormat::gltf
                                 ? sky::export_gltf(sky, view, width_, progress_)
                                 : doom::build_sky_pwad(sky, view, *iwad_, progress_));
        }
    }

    void write_directory() {
        const bool is_cubemap = request_.format == SkyFormat::cubemap;
        const std::size_t part_count = is_cubemap ? sky::cube_face_names.size() : 1;
        io::OutputDirectory directory(request_.output_path, policy_);
        UniqueNameAllocator stems;
        std::vector<std::string> names;
        for (const NamedSky& named_sky : skies_) {
            const std::string stem =
                request_.export_all ? stems.allocate_name(escape_file_name(named_sky.name)) : "";
            for (std::size_t part_index = 0; part_index < part_count; ++part_index) {
                names.push_back(fmt::format("{}{}{}{}", stem, is_cubemap && request_.export_all ? "/" : "",
                                            is_cubemap ? sky::cube_face_names[part_index] : "",
                                            get_format_traits(request_.format).extension));
                directory.check_file(names.back());
            }
        }
        for_each_sky(part_count, [&](std::size_t index, const sky::Sky& sky, std::size_t part_index) {
            directory.write_file_from(names[index * part_count + part_index],
                                      [&](const ByteSink& sink) { write_sky(sky, part_index, sink); });
        });
        directory.commit();
    }

    void write_single_file() {
        if (request_.output_sink) {
            write_file_content(request_.output_sink);
            return;
        }
        io::OutputFiles files(policy_);
        io::FileWriter file = files.create_file(request_.output_path);
        write_file_content([&](ByteSpan chunk) { file.write(chunk); });
        file.close();
        files.commit();
    }

    void write_file_content(const ByteSink& sink) {
        if (request_.format == SkyFormat::sheet) {
            sink(encode_contact_sheet());
        } else {
            for_each_sky(1, [&](std::size_t, const sky::Sky& sky, std::size_t) { write_sky(sky, {}, sink); });
        }
    }

    [[nodiscard]] Bytes encode_contact_sheet() {
        const auto column_count = static_cast<int>(std::ceil(std::sqrt(skies_.size())));
        const int label_height = std::clamp(width_ / column_count / 16, 12, 48);
        const int cell_width = io::compute_contact_sheet_cell_width(width_, column_count, label_height);
        std::vector<io::LabelledImage> cells(skies_.size());
        for_each_sky(1, [&](std::size_t index, const sky::Sky& sky, std::size_t) {
            sky::View view = get_view(sky);
            view.style = view.style == sky::Style::console ? sky::Style::smooth : view.style;
            view.camera.heading = sky::default_view(sky).camera.heading;
            view.camera.pitch = view.camera.roll = 0;
            view.width = cell_width;
            view.height = divide_round_up(cell_width * 9, 16);
            cells[index] = {skies_[index].title, sky::render(sky, view)};
        });
        std::erase_if(cells, [](const io::LabelledImage& cell) { return cell.image.pixels.empty(); });
        return io::encode_png(io::make_contact_sheet(cells, width_, label_height));
    }

    std::span<const NamedSky> skies_;
    const SkyExportRequest& request_;
    io::OutputPolicy policy_;
    io::Progress& progress_;
    int width_;
    doom::GamePtr iwad_;
    /// Indexed like `skies_`.
    std::vector<std::vector<std::string>> diagnostics_;
    std::atomic<std::size_t> skipped_count_ = 0;
};

} // namespace

bool has_directory_output(const SkyExportRequest& request) {
    if (request.export_all) {
        return request.format != SkyFormat::sheet;
    }
    return request.format == SkyFormat::cubemap &&
           !is_equal_ignoring_case(convert_path_to_utf8(request.output_path.extension()), ".png");
}

std::string_view get_sky_format_extension(SkyFormat format) {
    return get_format_traits(format).extension;
}

std::vector<std::string> export_skies(std::span<const NamedSky> skies, const SkyExportRequest& request,
                                      const io::OutputPolicy& policy, io::Progress& progress) {
    if (skies.empty()) {
        throw Error("there is no sky to export");
    }
    if (skies.size() > 1 && !request.export_all && request.format != SkyFormat::sheet) {
        throw UsageError("cannot export {} skies to a single output", skies.size());
    }
    sky::check_view(request.view);
    return SkyExporter(skies, request, policy, progress).write_output();
}

} // namespace ac3::jobs
