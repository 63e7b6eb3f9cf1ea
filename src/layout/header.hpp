#pragma once

#include <ac3/layout/layout.hpp>

/// Layout files, which are C headers. docs/layouts.md specifies the subset of C.
namespace ac3::layout {

inline constexpr std::size_t max_header_size = std::size_t{1} << 20;

/// `#pragma ac3 bind STRUCT PATTERN`.
struct Binding {
    std::string struct_name;
    std::string path_pattern;
};

struct Declarations;

/// A parsed header. It is immutable, and copies share its declarations.
class Header {
public:
    explicit Header(std::shared_ptr<const Declarations> declarations)
        : declarations_(std::move(declarations)) {}

    [[nodiscard]] const Declarations& get_declarations() const { return *declarations_; }
    [[nodiscard]] const std::string& get_file_name() const;
    [[nodiscard]] std::span<const Binding> get_bindings() const;
    /// In the order in which their definitions end.
    [[nodiscard]] std::vector<std::string> get_struct_names() const;
    /// Also true for a typedef of a struct. Like every lookup by name, it ignores letter case if nothing
    /// matches exactly.
    [[nodiscard]] bool has_struct(std::string_view name) const;

    /// Returns the layout of a struct for `bytes`, which supply the counts of its variable arrays. Throws
    /// UsageError for an unknown `struct_name`, and FormatError if a member extends past the end of `bytes`.
    [[nodiscard]] Layout make_layout(std::string_view struct_name, ByteSpan bytes) const;

    /// Returns a field of a declared or built-in type of fixed size, or an array of `count` of them. Throws
    /// UsageError for an unknown `type_name`.
    [[nodiscard]] Field make_field(std::size_t offset, std::string name, std::string_view type_name,
                                   std::optional<std::size_t> count = {}, Text description = {}) const;

private:
    std::shared_ptr<const Declarations> declarations_;
};

/// `file_content` is UTF-8, or UTF-16 with a byte order mark. Throws FormatError, whose message starts with
/// `file_name:line:column`. Fields get `confidence`, or Confidence::unread if their name starts with
/// `unk` or `unused`.
[[nodiscard]] Header parse_header(std::string_view file_content, std::string file_name,
                                  Confidence confidence = Confidence::code);

} // namespace ac3::layout
