#pragma once

#include <ac3/core/rgb.hpp>

#include <bit>
#include <string_view>

/// The fixed-size records of the game's files. Each is declared once, in a C header that both the compiler
/// and the layout parser read, so a parser and its layout cannot disagree. A member's comment is the field's
/// description. Initialise a record with braces: its members have no default values.
namespace ac3::mission::record {

static_assert(std::endian::native == std::endian::little, "records are copied from little-endian files");

// The built-in types of the layout parser.
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using s16 = std::int16_t;
using u32 = std::uint32_t;
using s32 = std::int32_t;
using angle16384 = std::int16_t;
struct SVECTOR {
    s16 vx, vy, vz, pad;
};

#include "mission/records/model_records.h"
#include "mission/records/script_records.h"
#include "mission/records/sound_records.h"

/// The name of `T` in a layout, or empty if `T` is not a record.
template <class T>
inline constexpr std::string_view type_name;

#define AC3_DECLARE_RECORD(Type, size)                                                                       \
    static_assert(sizeof(Type) == (size));                                                                   \
    template <>                                                                                              \
    inline constexpr std::string_view type_name<Type> = #Type

AC3_DECLARE_RECORD(char, 1);
AC3_DECLARE_RECORD(u8, 1);
AC3_DECLARE_RECORD(u16, 2);
AC3_DECLARE_RECORD(u32, 4);
AC3_DECLARE_RECORD(s32, 4);
AC3_DECLARE_RECORD(SVECTOR, 8);
AC3_DECLARE_RECORD(TilePatchEntry, 8);
AC3_DECLARE_RECORD(TileHeader, 24);
AC3_DECLARE_RECORD(ObjectHeader, 36);
AC3_DECLARE_RECORD(LodHeader, 28);
AC3_DECLARE_RECORD(VertexGroup, 20);
AC3_DECLARE_RECORD(FlatPolygon, 36);
AC3_DECLARE_RECORD(GouraudPolygon, 48);
AC3_DECLARE_RECORD(PrelitTriangle, 32);
AC3_DECLARE_RECORD(PrelitQuad, 36);
AC3_DECLARE_RECORD(LitPolygon, 24);
AC3_DECLARE_RECORD(SoundBankHeader, 12);
AC3_DECLARE_RECORD(SoundEntry, 20);
AC3_DECLARE_RECORD(UnitTableHeader, 72);
AC3_DECLARE_RECORD(Formation, 12);
AC3_DECLARE_RECORD(Link, 20);
AC3_DECLARE_RECORD(Aircraft, 44);
AC3_DECLARE_RECORD(GroundObject, 36);
AC3_DECLARE_RECORD(Attribute, 16);
AC3_DECLARE_RECORD(Behaviour, 32);
AC3_DECLARE_RECORD(PilotSkill, 24);
AC3_DECLARE_RECORD(Missile, 12);
AC3_DECLARE_RECORD(Gun, 8);
AC3_DECLARE_RECORD(GroundWeapon, 24);
AC3_DECLARE_RECORD(GroundMotion, 48);
AC3_DECLARE_RECORD(GroundAnimation, 16);
AC3_DECLARE_RECORD(PathPoint, 32);
AC3_DECLARE_RECORD(TrackKey, 20);
AC3_DECLARE_RECORD(Performance, 40);
AC3_DECLARE_RECORD(EventHeader, 372);
AC3_DECLARE_RECORD(EventBinding, 4);
AC3_DECLARE_RECORD(Settings, 68);
AC3_DECLARE_RECORD(SettingsExtension, 8);
AC3_DECLARE_RECORD(RadioMessage, 4);
AC3_DECLARE_RECORD(TimelineEntry, 4);
AC3_DECLARE_RECORD(MessageHeader, 24);
AC3_DECLARE_RECORD(MessageEntry, 12);

#undef AC3_DECLARE_RECORD

template <class T>
concept Record = !type_name<T>.empty();

} // namespace ac3::mission::record
