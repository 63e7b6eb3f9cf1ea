#pragma once

#include "mission/records/record_io.hpp"

namespace ac3::mission {

/// Child 2 of a script variant: bytecode programs and the events that run them.
struct Events {
    /// The writer ignores `binding_count`.
    record::EventHeader header{};
    std::vector<record::EventBinding> bindings;
    /// The programs, which start at get_code_offset() in the file.
    Bytes code;

    [[nodiscard]] std::size_t get_code_offset() const {
        return sizeof(header) + bindings.size() * sizeof(record::EventBinding);
    }
    /// Appends `program` and returns its offset, which stays valid while the number of bindings is unchanged.
    std::int16_t add_program(ByteSpan program);
};

/// Only the European release gives opcodes 0x4D to 0x4F a meaning.
enum class InstructionSet { japanese, european };

/// Returns events whose entries and `binding_count` bindings all select one empty program.
[[nodiscard]] Events make_empty_events(std::size_t binding_count);
[[nodiscard]] ParseResult<Events> parse_events(ByteSpan bytes, ParseLog* log = nullptr);
[[nodiscard]] Bytes write_events(const Events& events);
/// Disassembles each non-empty program once, under the names of the events that run it.
[[nodiscard]] std::string format_event_listing(const Events& events, InstructionSet instruction_set);

} // namespace ac3::mission
