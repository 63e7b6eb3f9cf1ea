#pragma once

#include "disc/sector.hpp"
#include <ac3/io/input_file.hpp>
#include <ac3/io/output.hpp>
#include <ac3/io/progress.hpp>

/// Creates PlayStation-style disc images. The output is deterministic.
namespace ac3::disc {

enum class Form {
    one,
    /// Audio or video: 2324 bytes per sector; the last sector is zero-padded.
    two,
};

struct NewFile {
    /// Such as `ACE.BPB` or `MOVIE/INTRO.STR`; directories and `;1` are added.
    std::string path;
    /// Read concurrently from several threads. Use io::open_memory() for a buffer.
    io::RandomAccessPtr content;
    Form form = Form::one;
};

struct NewDisc {
    std::string volume_name;
    /// Stored contiguously in this order.
    std::vector<NewFile> files;
    SectorLayout layout;

    void add_file(std::string path, Bytes bytes, Form form = Form::one);
};

void write_image(const NewDisc& disc, const ByteSink& sink, io::Progress& progress);
[[nodiscard]] Bytes make_image(const NewDisc& disc);
/// Writes `cue_path` and a sibling file with the extension `.bin`.
void write_cue_and_bin(const NewDisc& disc, const std::filesystem::path& cue_path,
                       const io::OutputPolicy& policy, io::Progress& progress);

/// Returns a SYSTEM.CNF whose BOOT line references `boot_file`.
[[nodiscard]] Bytes make_system_cnf(std::string_view boot_file);

} // namespace ac3::disc
