#include "archive/ulz_stream.hpp"

#include "layout/field_table.hpp"
#include <ac3/core/error.hpp>

namespace ac3::archive {
namespace {

constexpr std::uint32_t ulz_magic = 0x1A7A6C55;
constexpr std::uint32_t max_offset = 0xFFFFFF;

struct UlzHeader {
    std::uint32_t magic;
    layout::U24 decompressed_size;
    std::uint8_t version;
    layout::U24 literal_offset;
    std::uint8_t distance_bits;
    std::uint32_t pair_offset;
};

const layout::FieldTable<UlzHeader>& get_ulz_header_table() {
    static const auto table =
        layout::FieldTable<UlzHeader>()
            .add_field(&UlzHeader::magic, {0, "magic", "'Ulz' and 0x1A"})
            .add_field(&UlzHeader::decompressed_size, {4, "decodedSize", "length after decoding", "bytes"})
            .add_field(&UlzHeader::version,
                       {7, "version", "0: flag words end in a stop bit; 2: 32 flags a word"})
            .add_field(&UlzHeader::literal_offset,
                       {8, "literalOffset", "start of the literal stream", "bytes"})
            .add_field(&UlzHeader::distance_bits, {11, "bits", "width of a distance, 10 to 13"})
            .add_field(&UlzHeader::pair_offset,
                       {12, "pairOffset", "start of the pair stream; the low 24 bits count", "bytes"});
    return table;
}

ParseResult<void> check_parameters(int version, int distance_bits) {
    if (version == 1) {
        return make_parse_error("ULZ version 1 (16-bit units) is not supported; no known disc uses it");
    }
    if (version != 0 && version != 2) {
        return make_parse_error("unknown ULZ version {}; expected 0 or 2", version);
    }
    if (distance_bits < min_ulz_distance_bits || distance_bits > max_ulz_distance_bits) {
        return make_parse_error("ULZ distance width must be {} to {} bits, not {}", min_ulz_distance_bits,
                                max_ulz_distance_bits, distance_bits);
    }
    return {};
}

} // namespace

bool is_ulz(ByteSpan bytes) {
    return bytes.size() >= sizeof ulz_magic && load_le<std::uint32_t>(bytes.data()) == ulz_magic;
}

std::size_t UlzStreams::count_flag_words() const {

    std::size_t count = compression.version == 0 ? 0 : flags.size() / 4;
    while (count < flags.size() / 4 && load_le<std::uint32_t>(&flags[4 * count]) != 0) {
        ++count;
    }
    return count;
}

ParseResult<UlzStreams> split_ulz_streams(ByteSpan ulz) {
    if (!is_ulz(ulz)) {
        return make_parse_error("not ULZ data: it does not start with 'Ulz' and 0x1A");
    }
    if (ulz.size() < get_ulz_header_table().size()) {
        return std::unexpected(
            Reader(ulz).make_range_error(0, get_ulz_header_table().size(), "the ULZ header"));
    }
    const UlzHeader header = get_ulz_header_table().read(Reader(ulz), 0, "the ULZ header");
    if (const ParseResult<void> valid = check_parameters(header.version, header.distance_bits); !valid) {
        return std::unexpected(valid.error());
    }
    const std::size_t flag_offset = get_ulz_header_table().size();
    const std::size_t literal_offset = header.literal_offset.value;
    const std::size_t pair_offset = header.pair_offset & max_offset;
    if (std::max(literal_offset, pair_offset) > ulz.size()) {
        return make_parse_error("the ULZ data is truncated: stream offset {} exceeds the file size {}",
                                std::max(literal_offset, pair_offset), ulz.size());
    }
    if (literal_offset < flag_offset || pair_offset < flag_offset) {
        return make_parse_error("the ULZ data is corrupt: a stream starts inside the header");
    }
    // The literal and pair streams may be in either order; each stream ends where the next one begins.
    return UlzStreams{
        {header.version, header.distance_bits, header.decompressed_size.value},
        ulz.subspan(flag_offset, std::min(literal_offset, pair_offset) - flag_offset),
        ulz.subspan(literal_offset,
                    (pair_offset >= literal_offset ? pair_offset : ulz.size()) - literal_offset),
        ulz.subspan(pair_offset, (literal_offset > pair_offset ? literal_offset : ulz.size()) - pair_offset)};
}

ParseResult<io::CompressionLayer> parse_ulz_header(ByteSpan ulz) {
    return split_ulz_streams(ulz).transform([](const UlzStreams& streams) { return streams.compression; });
}

std::vector<layout::Field> get_ulz_fields(ByteSpan ulz) {
    const UlzStreams streams = get_or_throw(split_ulz_streams(ulz));
    std::vector<layout::Field> fields = get_ulz_header_table().get_fields();
    layout::add_payload_field(fields, ulz, streams.flags, "flags",
                              "from bit 31 down: 1 takes a literal, 0 a pair");
    layout::add_payload_field(fields, ulz, streams.literals, "literals", "bytes that are copied as they are");
    layout::add_payload_field(fields, ulz, streams.pairs, "pairs",
                              "length - 3 above distance - 1, in 16 bits each");
    std::ranges::sort(fields, {}, &layout::Field::offset);
    return fields;
}

UlzBuilder::UlzBuilder(int version, int distance_bits)
    : version_(version), distance_bits_(distance_bits), flags_per_word_(get_flags_per_word(version)) {
    get_or_throw(check_parameters(version, distance_bits));
}

void UlzBuilder::flush_flag_word() {
    const std::uint32_t stop_bit = version_ == 0 ? 1U << (31 - flag_count_) : 0;
    append_le(flags_, word_ | stop_bit);
    word_ = 0;
    flag_count_ = 0;
}

Bytes UlzBuilder::finish() {
    if (flag_count_ > 0) {
        flush_flag_word();
    }
    append_le<std::uint32_t>(flags_, 0);
    pad_to_multiple(literals_, 4);
    pairs_.resize(divide_round_up(pairs_.size(), 2) * 2);
    const std::size_t literal_offset = get_ulz_header_table().size() + flags_.size();
    const std::size_t pair_offset = literal_offset + literals_.size();
    if (pair_offset > max_offset) {
        throw LimitError("cannot compress the data: the ULZ pair stream offset exceeds the limit of {}",
                         max_offset);
    }
    Bytes file = get_ulz_header_table().write({ulz_magic,
                                               {static_cast<std::uint32_t>(decompressed_size_)},
                                               static_cast<std::uint8_t>(version_),
                                               {static_cast<std::uint32_t>(literal_offset)},
                                               static_cast<std::uint8_t>(distance_bits_),
                                               static_cast<std::uint32_t>(pair_offset)});
    file.reserve(pair_offset + 2 * pairs_.size());
    append_bytes(file, flags_);
    append_bytes(file, literals_);
    file.resize(pair_offset + 2 * pairs_.size());
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        store_le(&file[pair_offset + 2 * i], pairs_[i]);
    }
    return file;
}

} // namespace ac3::archive
