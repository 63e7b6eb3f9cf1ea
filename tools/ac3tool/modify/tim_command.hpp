#pragma once

#include "ac3tool/modify/file_command.hpp"

#include "psx/tim_edit.hpp"

namespace ac3::tool {

/// Base class of the `tim` commands.
class TimCommand : public FileCommand {
protected:
    using FileCommand::FileCommand;

    /// An additional input TIM, specified by an option.
    struct AuxiliaryTim {
        std::optional<std::filesystem::path> path;
        SharedBytes file;
        /// Set by read_auxiliary_tim() if `path` is set.
        std::optional<psx::Tim> tim;
    };

    /// A TIM written by `extract --raw` may be ULZ-compressed.
    [[nodiscard]] static SharedBytes decompress_if_ulz(const SharedBytes& file);
    void read_auxiliary_tim(AuxiliaryTim& auxiliary);

    /// Returns `usage` with the options for the pixel and palette VRAM positions prepended.
    [[nodiscard]] cli::Usage add_position_options(cli::Usage usage);

    /// Returns `changed`. Throws FormatError if it newly extends past VRAM, unless --ignore-limits is given.
    [[nodiscard]] Bytes check_limits(ByteSpan original, Bytes changed) const;

    bool ignore_limits_ = false;
    psx::VramPosition pixel_position_;
    psx::VramPosition palette_position_;
};

} // namespace ac3::tool
