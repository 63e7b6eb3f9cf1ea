#include "mission/script/disassembler.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>

namespace ac3::mission {
namespace {

constexpr std::size_t max_block_depth = 32;
constexpr std::uint8_t sound_list_opcode = 0x2B;
constexpr std::uint8_t first_european_opcode = 0x4D;

struct Instruction {
    std::uint8_t opcode;
    /// One character for each operand: `b` is u8, `h` s16 and `i` s32.
    std::string_view operand_types;
    /// A format string of the operands. A text that starts with `if` marks a conditional.
    std::string_view text;
};

constexpr auto instructions = std::to_array<Instruction>({
    {0x01, "b", "end phase with action {}"},
    {0x02, "b", "select cutscene {}"},
    {0x03, "b", "select next phase {}"},
    {0x04, "b", "select sequence {}"},
    {0x05, "b", "select movie {}"},
    {0x06, "b", "set result code {}"},
    {0x07, "", "set result flag 0x07"},
    {0x08, "b", "select next mission {}"},
    {0x09, "", "set result flag 0x09"},
    {0x0A, "b", "set result kind {}"},
    {0x0B, "i", "if phase ticks <= {}"},
    {0x0C, "i", "if score >= {}"},
    {0x0D, "b", "if counter >= {}"},
    {0x0E, "b", "if protected units lost <= {}"},
    {0x0F, "b", "if targets destroyed >= {}"},
    {0x10, "i", "if the sequence succeeded"},
    {0x11, "", "if the player has the most kills"},
    {0x12, "b", "if saved flag {} is set"},
    {0x13, "", "if random, one in two"},
    {0x14, "bb", "if health of unit {} >= {}"},
    {0x15, "b", "activate unit {}"},
    {0x16, "b", "remove unit {}"},
    {0x17, "b", "no effect (0x17 {})"},
    {0x18, "bh", "set health of unit {} to {}"},
    {0x19, "b", "no effect (0x19 {})"},
    {0x1A, "b", "animate unit {}"},
    {0x1B, "bb", "set target flag of unit {} to {}"},
    {0x1C, "bb", "set protected flag of unit {} to {}"},
    {0x1D, "bb", "set marker of unit {} to {}"},
    {0x1E, "bb", "no effect (0x1E {} {})"},
    {0x1F, "bb", "set behaviour of unit {} to {}"},
    {0x20, "bb", "set motion of ground object {} to {}"},
    {0x21, "bb", "set performance of unit {} to {}"},
    {0x22, "bb", "set radar flag of unit {} to {}"},
    {0x23, "bb", "set lockable flag of unit {} to {}"},
    {0x24, "bb", "set link {} to {}"},
    {0x25, "biiihhh", "set pose of unit {} to position ({}, {}, {}), angles ({}, {}, {})"},
    {0x29, "bh", "play radio message {} after {} ticks"},
    {0x2A, "bb", "play sound {} with argument {}"},
    {sound_list_opcode, "b", "play {} sounds, each with its argument:"},
    {0x2D, "b", "set target goal {}"},
    {0x2E, "", "reset target count"},
    {0x2F, "b", "set protected limit {}"},
    {0x30, "", "reset protected count"},
    {0x31, "", "increment counter"},
    {0x32, "", "reset counter"},
    {0x33, "", "show message"},
    {0x34, "b", "select message {}"},
    {0x35, "", "double target count"},
    {0x36, "b", "select music {}"},
    {0x37, "", "play selected music"},
    {0x38, "b", "play music {}"},
    {0x39, "b", "set timer mode {}"},
    {0x3A, "h", "set timer {}"},
    {0x3B, "", "start fade 0x3B"},
    {0x3C, "i", "if mission ticks <= {}"},
    {0x3D, "b", "if phase argument == {}"},
    {0x3E, "b", "if difficulty == {}"},
    {0x46, "b", "unknown (0x46 {})"},
    {0x47, "b", "unknown (0x47 {})"},
    {0x48, "bh", "fade {} {}"},
    {0x49, "", "start fade 0x49"},
    {0x4A, "bbbb", "set rank rule {} {} {} {}"},
    {0x4B, "h", "add score {}"},
    {0x4C, "bhh", "set rank {} {} {}"},
    {0x4D, "", "if unknown condition 0x4D"},
    {0x4E, "", "unknown (0x4E)"},
    {0x4F, "", "if unknown condition 0x4F"},
});

/// Reads unaligned operands. Past the end of the code it returns 0 and reports truncation.
class OperandReader {
public:
    explicit OperandReader(ByteSpan bytes) : reader_(bytes) {}

    template <std::integral T>
    int read_operand() {
        const std::size_t offset = std::exchange(size_, size_ + sizeof(T));
        return is_truncated() ? 0 : reader_.read<T>(offset, "operand");
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool is_truncated() const { return size_ > reader_.size(); }

private:
    Reader reader_;
    std::size_t size_ = 0;
};

std::string format_operands(const Instruction& instruction, OperandReader& operands) {
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    int value = 0;
    for (const char type : instruction.operand_types) {
        switch (type) {
        case 'b': value = operands.read_operand<std::uint8_t>(); break;
        case 'h': value = operands.read_operand<std::int16_t>(); break;
        default: value = operands.read_operand<std::int32_t>(); break;
        }
        arguments.push_back(value);
    }
    std::string text = fmt::vformat(instruction.text, arguments);
    for (int i = 0; instruction.opcode == sound_list_opcode && i < value; ++i) {
        const int sound_id = operands.read_operand<std::uint8_t>();
        text += fmt::format(" ({}, {})", sound_id, operands.read_operand<std::uint8_t>());
    }
    return text;
}

} // namespace

bool Disassembler::is_empty_block(std::size_t offset) const {
    return offset < code_offset_ || offset - code_offset_ >= code_.size() ||
           code_[offset - code_offset_] == end_opcode;
}

std::string Disassembler::format_program(std::size_t offset) {
    append_block(offset, 0);
    return std::exchange(listing_, {});
}

void Disassembler::append_block(std::size_t offset, std::size_t depth) {
    while (!is_empty_block(offset)) {
        if (is_listed_[offset - code_offset_]) {
            append_line(offset, depth, "(continues as listed above)");
            return;
        }
        if (depth > max_block_depth) {
            append_line(offset, depth, "(nested too deeply to list)");
            return;
        }
        is_listed_[offset - code_offset_] = true;
        const std::optional<std::size_t> next_offset = append_instruction(offset, depth);
        if (!next_offset) {
            append_line(offset, depth, "(truncated instruction)");
            return;
        }
        offset = *next_offset;
    }
}

std::optional<std::size_t> Disassembler::append_instruction(std::size_t offset, std::size_t depth) {
    OperandReader operands(code_.subspan(offset - code_offset_));
    const int opcode = operands.read_operand<std::uint8_t>();
    const auto instruction = std::ranges::find(instructions, opcode, &Instruction::opcode);
    if (instruction == instructions.end() ||
        (opcode >= first_european_opcode && instruction_set_ != InstructionSet::european)) {
        append_line(offset, depth, fmt::format("no effect (0x{:02X})", opcode));
        return offset + operands.size();
    }
    const std::string text = format_operands(*instruction, operands);
    // Each branch offset counts from its own byte.
    const auto read_branch_target = [&] {
        const std::size_t origin = offset + operands.size();
        return origin + operands.read_operand<std::uint8_t>();
    };
    const bool is_conditional = text.starts_with("if ");
    const std::size_t next_offset = is_conditional ? read_branch_target() : offset + operands.size();
    const std::size_t else_offset = is_conditional ? read_branch_target() : 0;
    if (operands.is_truncated()) {
        return std::nullopt;
    }
    append_line(offset, depth, text);
    if (is_conditional) {
        append_block(offset + operands.size(), depth + 1);
        if (!is_empty_block(else_offset)) {
            append_line(else_offset, depth, "else");
            append_block(else_offset, depth + 1);
        }
    }
    return next_offset;
}

void Disassembler::append_line(std::size_t offset, std::size_t depth, std::string_view text) {
    listing_ += fmt::format("  {:04X}  {:{}}{}\n", offset, "", 4 * depth, text);
}

} // namespace ac3::mission
