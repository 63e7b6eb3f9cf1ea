#include "mission/script/events.hpp"

#include "mission/script/disassembler.hpp"

#include <fmt/format.h>

#include <map>

namespace ac3::mission {
namespace {

constexpr std::size_t timed_programs_per_phase = 16;

/// Calls `visit(offset, name)` for each program offset of `events`, which may be const.
template <class EventsType, class Visitor>
void visit_event_entries(EventsType& events, const Visitor& visit) {
    auto& header = events.header;
    const auto visit_array = [&](auto& offsets, std::string_view name_format) {
        for (std::size_t i = 0; i < std::size(offsets); ++i) {
            visit(offsets[i], fmt::format(fmt::runtime(name_format), i));
        }
    };
    visit(header.initial, "mission start");
    visit(header.second_initial, "second initial event");
    visit_array(header.phase_start, "start of phase {}");
    visit_array(header.phase_end, "end of phase {}");
    visit_array(header.targets_destroyed, "targets destroyed in phase {}");
    visit_array(header.protected_lost, "protected units lost in phase {}");
    for (std::size_t i = 0; i < std::size(header.timed); ++i) {
        visit(header.timed[i],
              fmt::format("tick {} of phase {}", header.timed_ticks[i], i / timed_programs_per_phase));
    }
    visit_array(header.signal, "signal {}");
    visit_array(header.cutscene_start, "start of cutscene {}");
    visit_array(header.cutscene_end, "end of cutscene {}");
    visit_array(header.movie_start, "start of movie {}");
    visit_array(header.movie_end, "end of movie {}");
    visit_array(header.sequence_start, "start of sequence {}");
    visit_array(header.sequence_end, "end of sequence {}");
    for (auto& binding : events.bindings) {
        visit(binding.program, binding.kind == 1
                                   ? fmt::format("unit {} destroyed", binding.unit)
                                   : fmt::format("event {} of unit {}", binding.kind, binding.unit));
    }
}

} // namespace

std::int16_t Events::add_program(ByteSpan program) {
    const auto offset = static_cast<std::int16_t>(get_code_offset() + code.size());
    append_bytes(code, program);
    return offset;
}

Events make_empty_events(std::size_t binding_count) {
    Events events{.bindings = std::vector<record::EventBinding>(binding_count)};
    const std::int16_t empty_program = events.add_program(Bytes{end_opcode});
    visit_event_entries(events, [&](std::int16_t& offset, std::string_view) { offset = empty_program; });
    return events;
}

ParseResult<Events> parse_events(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    Events events{reader.read_record<record::EventHeader>(0, "header")};
    events.bindings = reader.read_array<record::EventBinding>(
        sizeof(events.header), static_cast<std::uint32_t>(events.header.binding_count), "bindings");
    events.code = reader.read_remaining<std::uint8_t>(events.get_code_offset(), "programs", "bytecode");
    return reader.finish(std::move(events));
}

Bytes write_events(const Events& events) {
    record::EventHeader header = events.header;
    header.binding_count = static_cast<std::int32_t>(events.bindings.size());
    Bytes bytes;
    append_record(bytes, header);
    append_records(bytes, events.bindings);
    append_bytes(bytes, events.code);
    return bytes;
}

std::string format_event_listing(const Events& events, InstructionSet instruction_set) {
    Disassembler disassembler(events.code, events.get_code_offset(), instruction_set);
    std::map<std::size_t, std::string> headings_by_offset;
    visit_event_entries(events, [&](std::int16_t offset, std::string_view name) {
        if (offset >= 0 && !disassembler.is_empty_block(offset)) {
            headings_by_offset[offset] += fmt::format("on {}:\n", name);
        }
    });
    std::string listing;
    for (const auto& [offset, headings] : headings_by_offset) {
        listing += headings + disassembler.format_program(offset);
    }
    return listing;
}

} // namespace ac3::mission
