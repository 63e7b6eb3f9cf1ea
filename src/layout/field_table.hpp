#pragma once

#include "core/reader.hpp"
#include <ac3/core/rgb.hpp>
#include <ac3/layout/field.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace ac3::layout {

/// An integer stored in three bytes.
struct U24 {
    std::uint32_t value = 0;
};

/// Serialisation traits for a member of type T.
template <class T>
struct FieldCodec;

template <std::integral T, FieldType Type>
struct IntegerCodec {
    static constexpr FieldType type = Type;
    static constexpr std::size_t count = 1;
    static constexpr std::size_t size = sizeof(T);
    static T load(const std::uint8_t* address) { return load_le<T>(address); }
    static void store(std::uint8_t* address, T value) { store_le(address, value); }
};

template <>
struct FieldCodec<std::uint8_t> : IntegerCodec<std::uint8_t, FieldType::u8> {};
template <>
struct FieldCodec<std::int8_t> : IntegerCodec<std::int8_t, FieldType::s8> {};
template <>
struct FieldCodec<std::uint16_t> : IntegerCodec<std::uint16_t, FieldType::u16> {};
template <>
struct FieldCodec<std::int16_t> : IntegerCodec<std::int16_t, FieldType::s16> {};
template <>
struct FieldCodec<std::uint32_t> : IntegerCodec<std::uint32_t, FieldType::u32> {};
template <>
struct FieldCodec<std::int32_t> : IntegerCodec<std::int32_t, FieldType::s32> {};

template <>
struct FieldCodec<U24> {
    static constexpr FieldType type = FieldType::u24;
    static constexpr std::size_t count = 1;
    static constexpr std::size_t size = 3;
    static U24 load(const std::uint8_t* address) {
        return {load_le<std::uint16_t>(address) | std::uint32_t{address[2]} << 16};
    }
    static void store(std::uint8_t* address, U24 number) {
        store_le(address, static_cast<std::uint16_t>(number.value));
        address[2] = static_cast<std::uint8_t>(number.value >> 16);
    }
};

/// For structs with only byte-sized members, whose layout is platform-independent.
template <class T, FieldType Type>
struct ColourCodec {
    static constexpr FieldType type = Type;
    static constexpr std::size_t count = 1;
    static constexpr std::size_t size = sizeof(T);
    static T load(const std::uint8_t* address) {
        std::array<std::uint8_t, size> bytes{};
        std::copy_n(address, size, bytes.begin());
        return std::bit_cast<T>(bytes);
    }
    static void store(std::uint8_t* address, T colour) {
        std::copy_n(std::bit_cast<std::array<std::uint8_t, size>>(colour).begin(), size, address);
    }
};

template <>
struct FieldCodec<Rgb> : ColourCodec<Rgb, FieldType::rgb> {};
template <>
struct FieldCodec<PSXRGB> : ColourCodec<PSXRGB, FieldType::rgbx> {};

template <class T, std::size_t Count>
struct FieldCodec<std::array<T, Count>> {
    static constexpr FieldType type = FieldCodec<T>::type;
    static constexpr std::size_t count = Count;
    static constexpr std::size_t size = Count * FieldCodec<T>::size;
    static std::array<T, Count> load(const std::uint8_t* address) {
        std::array<T, Count> values{};
        for (std::size_t i = 0; i < Count; ++i) {
            values[i] = FieldCodec<T>::load(address + i * FieldCodec<T>::size);
        }
        return values;
    }
    static void store(std::uint8_t* address, const std::array<T, Count>& values) {
        for (std::size_t i = 0; i < Count; ++i) {
            FieldCodec<T>::store(address + i * FieldCodec<T>::size, values[i]);
        }
    }
};

/// Maps fields to the members of `Record`. A field's type and count are deduced from the member's type.
template <class Record>
class FieldTable {
public:
    template <class T>
    FieldTable& add_field(T Record::* member, Field field) {
        field.type = FieldCodec<T>::type;
        field.count = FieldCodec<T>::count;
        const std::size_t offset = field.offset;
        add_row(
            std::move(field),
            [=](Record& to, const std::uint8_t* address) {
                to.*member = FieldCodec<T>::load(address + offset);
            },
            [=](const Record& from, std::uint8_t* address) {
                FieldCodec<T>::store(address + offset, from.*member);
            });
        return *this;
    }

    /// Adds the fields of `element_table` for each element of the array `member`, replacing `#` in each name
    /// with the element index.
    template <class Element, std::size_t Count>
    FieldTable& add_array_fields(std::array<Element, Count> Record::* member, std::size_t offset,
                                 const FieldTable<Element>& element_table) {
        for (std::size_t i = 0; i < Count; ++i) {
            const std::size_t base = offset + i * element_table.size();
            for (std::size_t row = 0; row < element_table.fields_.size(); ++row) {
                Field field = element_table.fields_[row];
                field.offset += base;
                field.name.replace(field.name.find('#'), 1, std::to_string(i));
                add_row(
                    std::move(field),
                    [=, load = element_table.loaders_[row]](Record& to, const std::uint8_t* address) {
                        load((to.*member)[i], address + base);
                    },
                    [=, store = element_table.storers_[row]](const Record& from, std::uint8_t* address) {
                        store((from.*member)[i], address + base);
                    });
            }
        }
        return *this;
    }

    [[nodiscard]] const std::vector<Field>& get_fields() const { return fields_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Throws FormatError, naming `subject`, if the record at `offset` is truncated.
    [[nodiscard]] Record read(const Reader& reader, std::uint64_t offset, std::string_view subject) const {
        const ByteSpan bytes = reader.get_slice(offset, size_, subject);
        Record record{};
        for (const Loader& load : loaders_) {
            load(record, bytes.data());
        }
        return record;
    }

    [[nodiscard]] Bytes write(const Record& record) const {
        Bytes bytes(size_);
        for (const Storer& store : storers_) {
            store(record, bytes.data());
        }
        return bytes;
    }

    /// Returns the fields with `offset` added to each offset and `prefix` prepended to each name.
    [[nodiscard]] std::vector<Field> get_fields_at(std::size_t offset, const std::string& prefix) const {
        std::vector<Field> relocated = fields_;
        for (Field& field : relocated) {
            field.offset += offset;
            field.name = prefix + field.name;
        }
        return relocated;
    }

private:
    template <class>
    friend class FieldTable;
    using Loader = std::function<void(Record&, const std::uint8_t*)>;
    using Storer = std::function<void(const Record&, std::uint8_t*)>;

    void add_row(Field field, Loader load, Storer store) {
        size_ = std::max(size_, field.offset + field.size());
        fields_.push_back(std::move(field));
        loaders_.push_back(std::move(load));
        storers_.push_back(std::move(store));
    }

    std::vector<Field> fields_;
    std::vector<Loader> loaders_;
    std::vector<Storer> storers_;
    std::size_t size_ = 0;
};

} // namespace ac3::layout
