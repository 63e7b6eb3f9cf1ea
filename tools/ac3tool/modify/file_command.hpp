#pragma once

#include "ac3tool/source_command.hpp"

namespace ac3::tool {

/// A command that converts one input file to one output file: `FILE -o OUT [--force]`.
class FileCommand : public Command {
public:
    /// Returns build_command_usage() with FILE and -o prepended and --force appended.
    [[nodiscard]] cli::Usage build_usage() final;
    void run(Session& session) final;

protected:
    /// `input` and `output` are the help texts of FILE and OUT, such as `The TIM`. `extension` is that of the
    /// output's format, or empty if it has none.
    FileCommand(std::string input, std::string output, std::string_view extension = {})
        : input_help_(std::move(input)), output_help_(std::move(output)), extension_(extension) {}

    [[nodiscard]] virtual cli::Usage build_command_usage() = 0;
    /// Reads the files that options specify. Overrides must include the file path in their error messages.
    virtual void read_auxiliary_inputs() {}
    [[nodiscard]] virtual Bytes convert_input(const SharedBytes& input) = 0;

    /// Reads `path` and registers it in output_policy_, so that the output cannot overwrite it.
    [[nodiscard]] SharedBytes read_input(const std::filesystem::path& path);
    void add_warning(std::string message) { warnings_.push_back(std::move(message)); }

private:
    std::string input_help_;
    std::string output_help_;
    std::string_view extension_;
    std::vector<std::string> warnings_;
    std::filesystem::path input_path_;
    std::filesystem::path output_path_;
    io::OutputPolicy output_policy_;
};

} // namespace ac3::tool
