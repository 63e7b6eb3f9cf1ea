#pragma once

#include <ac3/core/error.hpp>
#include <ac3/io/node.hpp>

namespace ac3::mod {

/// Relaxes the rules that every edit must pass.
struct EditOptions {
    /// Approximates the colours and partial alpha of a PNG that its node cannot represent.
    bool quantise = false;
    /// Accepts a PNG whose dimensions differ from its node's.
    bool resize = false;
    /// Accepts a PNG without transparent pixels for a node that has some.
    bool opaque = false;
    /// Applies an edit even if the node differs from the one that the edit was made from.
    bool overwrite_conflicts = false;
    /// Accepts edits that the game is expected to fail on, as far as the file formats can store them.
    bool ignore_limits = false;
};

/// Every problem that one run found in its edits. what() has one line for each.
class EditError : public FormatError {
public:
    explicit EditError(std::vector<io::Diagnostic> problems);

    /// Each message names its file or node. The path is empty if the problem concerns no node.
    [[nodiscard]] const std::vector<io::Diagnostic>& get_problems() const { return *problems_; }

private:
    /// Shared, so that copying the exception cannot throw.
    std::shared_ptr<const std::vector<io::Diagnostic>> problems_;
};

} // namespace ac3::mod
