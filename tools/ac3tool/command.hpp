#pragma once

#include "ac3tool/session.hpp"
#include "cli/program.hpp"

#include <memory>

namespace ac3::tool {

/// A subcommand. build_usage() binds its command-line options to its data members.
class Command {
public:
    virtual ~Command() = default;

    [[nodiscard]] virtual cli::Usage build_usage() = 0;
    /// Throws Error for a fatal error, and calls Session::report_diagnostics() for recoverable ones.
    virtual void run(Session& session) = 0;
};

using CommandPtr = std::unique_ptr<Command>;

} // namespace ac3::tool
