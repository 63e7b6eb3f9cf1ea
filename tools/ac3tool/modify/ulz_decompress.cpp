#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/file_command.hpp"

#include <ac3/archive/ulz.hpp>

namespace ac3::tool {
namespace {

class UlzDecompressCommand final : public FileCommand {
public:
    UlzDecompressCommand() : FileCommand("The ULZ file", "The file to write") {}

private:
    cli::Usage build_command_usage() override {
        return {"ulz decompress",
                "Decompress one ULZ file",
                "",
                {},
                {"ac3tool ulz decompress 0000.ulz -o 0000.sky"}};
    }

    Bytes convert_input(const SharedBytes& input) override {
        return to_bytes(archive::decompress_ulz(input));
    }
};

} // namespace

CommandPtr make_ulz_decompress_command() {
    return std::make_unique<UlzDecompressCommand>();
}

} // namespace ac3::tool
