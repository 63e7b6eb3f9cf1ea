#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/file_command.hpp"

#include "core/text.hpp"
#include <ac3/archive/ulz.hpp>

namespace ac3::tool {
namespace {

class UlzCompressCommand final : public FileCommand {
public:
    UlzCompressCommand() : FileCommand("The file to compress", "The ULZ file to write", ".ulz") {}

private:
    cli::Usage build_command_usage() override {
        return {
            "ulz compress",
            "Compress one file as ULZ",
            "Writes the smallest encoding, in the format of the retail data. --ulz-version and --bits "
            "override --like.",
            {cli::make_option("--ulz-version", "V", version_, "The ULZ version, by default 2")
                 .set_choices({"0", "2"}),
             cli::make_range_option(
                 "--bits", archive::min_ulz_distance_bits, archive::max_ulz_distance_bits, distance_bits_,
                 "The bit width of a match distance, 10 to 13; by default the one with the smallest output"),
             cli::make_option("--like", "ULZ", reference_path_,
                              "Copy the version and bits from this ULZ file"),
             cli::make_flag("--store", settings_.store_only, "Write literals only")},
            {"ac3tool ulz compress 0002.tim -o 0002.ulz",
             "ac3tool ulz compress 0002.tim --like old.ulz -o new.ulz"}};
    }

    void read_auxiliary_inputs() override {
        if (reference_path_) {
            const SharedBytes file = read_input(*reference_path_);
            const io::CompressionLayer layer = add_error_context(convert_path_to_utf8(*reference_path_), [&] {
                return get_or_throw(archive::parse_ulz_header(file));
            });
            settings_.version = layer.version;
            settings_.distance_bits = layer.distance_bits;
        }
    }

    Bytes convert_input(const SharedBytes& input) override {
        settings_.version = version_.value_or(settings_.version);
        settings_.distance_bits = distance_bits_ ? distance_bits_ : settings_.distance_bits;
        return archive::compress_ulz(input, settings_);
    }

    std::optional<int> version_;
    std::optional<int> distance_bits_;
    std::optional<std::filesystem::path> reference_path_;
    archive::UlzSettings settings_;
};

} // namespace

CommandPtr make_ulz_compress_command() {
    return std::make_unique<UlzCompressCommand>();
}

} // namespace ac3::tool
