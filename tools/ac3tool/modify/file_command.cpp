#include "ac3tool/modify/file_command.hpp"

#include "core/text.hpp"

namespace ac3::tool {

cli::Usage FileCommand::build_usage() {
    cli::Usage usage = build_command_usage();
    usage.options.insert(
        usage.options.begin(),
        {cli::make_positional("FILE", input_path_, input_help_).mark_required(),
         make_output_option("OUT", output_path_, output_help_ + ", or - for standard output")});
    usage.options.push_back(make_force_option(output_policy_.force));
    return usage;
}

SharedBytes FileCommand::read_input(const std::filesystem::path& path) {
    output_policy_.sources.push_back(path);
    return io::read_file(path);
}

void FileCommand::run(Session& session) {
    if (extension_ == ".png") {
        check_output_extension(output_path_, {extension_});
    } else if (!extension_.empty()) {
        // `patch` takes any node's bytes under these two extensions.
        check_output_extension(output_path_, {extension_, ".bin", ".dat"});
    }
    const SharedBytes input = read_input(input_path_);
    read_auxiliary_inputs();
    if (!is_standard_output(output_path_)) {
        output_policy_.check_target(output_path_);
    }
    const Bytes output =
        add_error_context(convert_path_to_utf8(input_path_), [&] { return convert_input(input); });
    for (const std::string& warning : warnings_) {
        session.print_message(fmt::format("warning: {}: {}", convert_path_to_utf8(input_path_), warning));
    }
    write_output(session, output_path_, output, output_policy_);
}

} // namespace ac3::tool
