#include "layout/header.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include "io/tree/path_pattern.hpp"
#include "layout/header/parser.hpp"
#include <ac3/core/error.hpp>

#include <fmt/format.h>

namespace ac3::layout {
namespace {

void declare_svector(Declarations& declarations) {
    StructType& type = declarations.structs.emplace_back(StructType{.name = "SVECTOR"});
    for (const char* name : {"vx", "vy", "vz", "pad"}) {
        type.members.push_back({.name = name, .type = {.scalar = FieldType::s16}});
    }
    complete_struct(declarations, type);
    declarations.builtin_structs["SVECTOR"] = {.structure = &type};
}

Binding parse_binding(const Declarations& declarations, const Token& pragma) {
    const std::vector<std::string_view> words = split_text(pragma.text, "# \t\"");
    if (words.size() != 5 || !is_equal_ignoring_case(words[2], "bind")) {
        declarations.source.throw_error(pragma.offset,
                                        "expected #pragma ac3 bind STRUCT PATH, with a PATH such as */8");
    }
    const auto get_word_offset = [&](std::size_t i) {
        return words[i].data() - declarations.source.text.data();
    };
    if (declarations.find_struct(words[3]) == nullptr) {
        declarations.source.throw_error(
            get_word_offset(3), fmt::format("expected a struct that this file defines, but found '{}'",
                                            escape_for_message(words[3])));
    }
    try {
        static_cast<void>(io::PathPattern(words[4]));
    } catch (const UsageError& error) {
        declarations.source.throw_error(get_word_offset(4), error.what());
    }
    return {std::string(words[3]), std::string(words[4])};
}

} // namespace

const std::string& Header::get_file_name() const {
    return declarations_->source.file_name;
}

std::span<const Binding> Header::get_bindings() const {
    return declarations_->bindings;
}

std::vector<std::string> Header::get_struct_names() const {
    std::vector<std::string> names;
    names.reserve(declarations_->top_level_structs.size());
    for (const StructType* type : declarations_->top_level_structs) {
        names.push_back(type->name);
    }
    return names;
}

bool Header::has_struct(std::string_view name) const {
    return declarations_->find_struct(name) != nullptr;
}

Layout Header::make_layout(std::string_view struct_name, ByteSpan bytes) const {
    const StructType* const type = declarations_->find_struct(struct_name);
    if (type == nullptr) {
        throw UsageError("{} has no struct {}", get_file_name(), struct_name);
    }
    return Layout(lay_out_struct(*declarations_, *type, bytes), type->name);
}

Field Header::make_field(std::size_t offset, std::string name, std::string_view type_name,
                         std::optional<std::size_t> count, Text description) const {
    const std::optional<Type> type = declarations_->find_type(type_name);
    if (!type || type->is_variable() || (type->structure != nullptr && !type->structure->definition)) {
        throw UsageError("'{}' is not a type of fixed size, such as u8, s16 or PSXRGB", type_name);
    }
    Member member{.name = name.empty() ? "field" : name,
                  .description = std::move(description),
                  .type = keep_builtin_display(type_name, *type)};
    if (count) {
        member.type.dimensions.insert(member.type.dimensions.begin(),
                                      Expression{{.value = static_cast<std::int64_t>(*count)}});
    }
    Field field = lay_out_member(*declarations_, member);
    field.offset = offset;
    field.name = std::move(name);
    return field;
}

Header parse_header(std::string_view file_content, std::string file_name, Confidence confidence) {
    if (file_content.size() > max_header_size) {
        throw LimitError("{} exceeds the size limit of {} for a layout file", file_name,
                         format_byte_size(max_header_size));
    }
    const auto declarations = std::make_shared<Declarations>();
    // Line endings and invalid bytes stay, so that add_header_field() can edit the file by offset.
    declarations->source = {std::move(file_name), has_utf16_byte_order_mark(as_bytes(file_content))
                                                      ? to_utf8_lossy(as_bytes(file_content), "UTF-16")
                                                      : std::string(file_content)};
    declarations->confidence = confidence;
    declare_svector(*declarations);
    const HeaderText& source = declarations->source;
    std::vector<Token> pragmas;
    const std::vector<Token> tokens = preprocess_tokens(source, tokenise_header(source), pragmas);
    DeclarationParser(*declarations, tokens).parse_file();
    for (const Token& pragma : pragmas) {
        declarations->bindings.push_back(parse_binding(*declarations, pragma));
    }
    return Header(declarations);
}

} // namespace ac3::layout
