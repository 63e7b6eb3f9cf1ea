#pragma once

#include "mission/script/events.hpp"

namespace ac3::mission {

inline constexpr std::uint8_t end_opcode = 0;

/// Lists event programs. Each instruction is listed once, however many blocks reach it, so the output grows
/// linearly with the code. All offsets count from the start of the events file.
class Disassembler {
public:
    /// `code` must outlive the disassembler.
    Disassembler(ByteSpan code, std::size_t code_offset, InstructionSet instruction_set)
        : code_(code), code_offset_(code_offset), instruction_set_(instruction_set), is_listed_(code.size()) {
    }

    /// True if `offset` is outside the code or holds end_opcode.
    [[nodiscard]] bool is_empty_block(std::size_t offset) const;
    /// Returns one line for each instruction: its offset in hexadecimal, then its indented text.
    [[nodiscard]] std::string format_program(std::size_t offset);

private:
    void append_block(std::size_t offset, std::size_t depth);
    /// Returns the offset of the next instruction, or nullopt if the instruction is truncated.
    std::optional<std::size_t> append_instruction(std::size_t offset, std::size_t depth);
    void append_line(std::size_t offset, std::size_t depth, std::string_view text);

    ByteSpan code_;
    std::size_t code_offset_;
    InstructionSet instruction_set_;
    std::vector<bool> is_listed_;
    std::string listing_;
};

} // namespace ac3::mission
