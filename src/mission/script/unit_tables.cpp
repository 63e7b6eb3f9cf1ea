#include "mission/script/unit_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ac3::mission {
namespace {

constexpr std::size_t table_word_size = 4;
constexpr std::size_t path_table_index = 12;
constexpr std::size_t track_table_index = 13;
constexpr std::int32_t no_route = -1;

/// Describes how the routes of one point type are stored.
template <class Point>
struct RouteCodec;

template <>
struct RouteCodec<record::PathPoint> {
    static constexpr std::string_view name = "path";
    static constexpr record::PathPoint end_marker{.manoeuvre = no_index};
    /// A path's start counts points from the end of the 16 starts.
    static constexpr std::size_t start_origin = 64;
    static constexpr std::size_t start_unit = sizeof(record::PathPoint);
    static constexpr std::size_t end_marker_size = 2;
    static bool is_end_marker(const std::uint8_t* point) { return point[1] == no_index; }
};

template <>
struct RouteCodec<record::TrackKey> {
    static constexpr std::string_view name = "track";
    static constexpr record::TrackKey end_marker{.position = {-1, 0, 0}};
    /// A track's start counts bytes from the start of the table.
    static constexpr std::size_t start_origin = 0;
    static constexpr std::size_t start_unit = 1;
    static constexpr std::size_t end_marker_size = 4;
    static bool is_end_marker(const std::uint8_t* key) { return load_le<std::int32_t>(key) == -1; }
};

template <class Point>
std::vector<Point> read_route(RecordReader& reader, std::uint64_t offset, std::size_t route_index) {
    using Codec = RouteCodec<Point>;
    for (std::uint64_t end = offset; reader.has_records<std::uint8_t>(end, Codec::end_marker_size);
         end += sizeof(Point)) {
        if (Codec::is_end_marker(&reader.get_bytes()[end])) {
            const std::string name = fmt::format("{}{}", Codec::name, route_index);
            std::vector<Point> points =
                reader.read_array<Point>(offset, (end - offset) / sizeof(Point), name);
            reader.read_array<std::uint8_t>(end, std::min<std::uint64_t>(sizeof(Point), reader.size() - end),
                                            name + "End", "end marker");
            return points;
        }
    }
    reader.expect_condition(false, "a route has no end marker within the file");
    return {};
}

template <class Point, std::size_t Count>
void read_routes(RecordReader& reader, std::uint64_t table_offset,
                 std::array<std::vector<Point>, Count>& routes) {
    using Codec = RouteCodec<Point>;
    if (!reader.expect_condition(reader.has_records<std::int32_t>(table_offset, Count),
                                 "a route table lies outside the file")) {
        return;
    }
    const auto starts = reader.read_array<std::int32_t>(
        table_offset, Count, fmt::format("{}Starts", Codec::name), "position of each route, or -1");
    for (std::size_t i = 0; i < Count; ++i) {
        if (starts[i] >= 0) {
            const auto start = static_cast<std::uint64_t>(starts[i]);
            routes[i] =
                read_route<Point>(reader, table_offset + Codec::start_origin + start * Codec::start_unit, i);
        }
    }
}

template <class Point, std::size_t Count>
Bytes write_routes(const std::array<std::vector<Point>, Count>& routes) {
    using Codec = RouteCodec<Point>;
    Bytes table(Count * sizeof(std::int32_t));
    for (std::size_t i = 0; i < Count; ++i) {
        const auto start =
            static_cast<std::int32_t>((table.size() - Codec::start_origin) / Codec::start_unit);
        store_le(&table[i * sizeof(start)], routes[i].empty() ? no_route : start);
        if (!routes[i].empty()) {
            append_records(table, routes[i]);
            append_record(table, Codec::end_marker);
        }
    }
    return table;
}

/// Calls `visit(table, name, count)` for tables 0 to 11 in file order. `count` points to the header's count
/// of the table, or is null for a table without one.
template <class Tables, class Visitor>
void visit_record_tables(Tables& tables, record::UnitTableHeader& header, const Visitor& visit) {
    std::uint32_t* const uncounted = nullptr;
    visit(tables.formations, "formations", &header.formation_count);
    visit(tables.links, "links", &header.link_count);
    visit(tables.aircraft, "aircraft", &header.aircraft_count);
    visit(tables.attributes, "attributes", uncounted);
    visit(tables.behaviours, "behaviours", uncounted);
    visit(tables.pilot_skills, "pilotSkills", uncounted);
    visit(tables.missiles, "missiles", uncounted);
    visit(tables.guns, "guns", uncounted);
    visit(tables.ground_objects, "groundObjects", &header.ground_count);
    visit(tables.ground_weapons, "groundWeapons", uncounted);
    visit(tables.ground_motions, "groundMotions", uncounted);
    visit(tables.ground_animations, "groundAnimations", uncounted);
}

/// A table is empty if its successor has the same offset, and otherwise extends to the next larger offset.
std::uint64_t get_table_size(const record::UnitTableHeader& header, std::size_t index,
                             std::size_t file_size) {
    const std::uint64_t start = header.table_offsets[index] * std::uint64_t{table_word_size};
    if (start >= file_size || header.table_offsets[index + 1] == header.table_offsets[index]) {
        return 0;
    }
    std::uint64_t end = file_size;
    for (const std::uint64_t word_offset : header.table_offsets) {
        if (word_offset * table_word_size > start) {
            end = std::min(end, word_offset * table_word_size);
        }
    }
    return end - start;
}

} // namespace

ParseResult<UnitTables> parse_unit_tables(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    UnitTables tables;
    auto header = reader.read_record<record::UnitTableHeader>(0, "header");
    const auto get_offset = [&](std::size_t index) {
        return header.table_offsets[index] * std::uint64_t{table_word_size};
    };
    std::size_t index = 0;
    visit_record_tables(
        tables, header,
        [&]<class T>(std::vector<T>& table, std::string_view name, const std::uint32_t* stored_count) {
            constexpr bool is_required =
                std::is_same_v<T, record::Aircraft> || std::is_same_v<T, record::GroundObject>;
            const std::uint64_t count = stored_count != nullptr
                                            ? *stored_count & 0xFF
                                            : get_table_size(header, index, bytes.size()) / sizeof(T);
            if ((is_required && count > 0) ||
                reader.expect_condition(reader.has_records<T>(get_offset(index), count),
                                        "a unit table lies outside the file")) {
                table = reader.read_array<T>(get_offset(index), count, name);
            }
            ++index;
        });
    read_routes(reader, get_offset(path_table_index), tables.paths);
    read_routes(reader, get_offset(track_table_index), tables.tracks);
    reader.expect_condition(tables.aircraft.size() <= 32 && tables.ground_objects.size() <= 32,
                            "there are more than 32 aircraft or ground objects");
    return reader.finish(std::move(tables));
}

Bytes write_unit_tables(const UnitTables& tables) {
    record::UnitTableHeader header{};
    Bytes bytes(sizeof(header));
    std::size_t index = 0;
    const auto begin_table = [&] {
        header.table_offsets[index++] = static_cast<std::uint32_t>(bytes.size() / table_word_size);
    };
    visit_record_tables(tables, header,
                        [&](const auto& table, std::string_view, std::uint32_t* stored_count) {
                            begin_table();
                            append_records(bytes, table);
                            if (stored_count != nullptr) {
                                *stored_count = static_cast<std::uint32_t>(table.size());
                            }
                        });
    begin_table();
    append_bytes(bytes, write_routes(tables.paths));
    begin_table();
    append_bytes(bytes, write_routes(tables.tracks));
    store_header(bytes, header);
    return bytes;
}

} // namespace ac3::mission
