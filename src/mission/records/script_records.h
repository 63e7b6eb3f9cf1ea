// The records of a mission script. See records.hpp.

// The built-in type of this name has 16 bits.
typedef s32 fixed12;

struct UnitTableHeader {
    u32 formation_count;   // the game reads only the low byte of each count
    u32 link_count;        // number of links
    u32 aircraft_count;    // at most 32, including the player's start and one unused record
    u32 ground_count;      // at most 32
    u32 table_offsets[14]; // in 4-byte words
};

struct Formation {
    u16 unknown_00;   // unknown
    u16 member_count; // at most 8
    u8 units[8];      // unit ids, the leader first
};

struct Link {
    u16 kind;         // 4 starts disabled
    u8 parent_unit;   // unit id
    u8 child_unit;    // the unit that follows the parent
    s32 offset[3];    // of the child, in the parent's frame
    u8 unknown_10[4]; // unknown
};

struct Aircraft {
    u8 side;                 // 0 friendly, 1 enemy, 2 neutral
    u8 type;                 // selects the name on the HUD
    u8 model;                // LOD group; its finest model is entry 4 x model of slot 3
    u8 performance_index;    // record of the performance table
    fixed12 position[3];     // x east, y down, z north, in world units
    u32 filler_10;           // for alignment
    angle16384 pitch;        // positive is nose up
    angle16384 heading;      // 0 is north, a quarter turn east
    angle16384 roll;         // positive is right wing down
    u16 filler_1a;           // for alignment
    u8 flags;                // 1 mission target, 2 must be protected, 4 revives once
    u8 show_phase;           // 0x11, 0x21, 0x22, 0x31 for phases 0 to 3
    u8 activate_phase;       // coded like show_phase
    u8 unknown_1f;           // unknown
    u8 attribute_index;      // record of the attributes
    u8 skill_index;          // record of the pilot skills
    u8 missile_index;        // record of the missiles, or 0xFF
    u8 gun_index;            // record of the guns, or 0xFF
    u8 behaviour_indices[8]; // records of the behaviours; 0xFF ends the list
};

struct GroundObject {
    u8 side;                // 0 friendly, 1 enemy, 2 neutral
    u8 type;                // selects the name on the HUD
    u8 model;               // entry of slot 5, or 0xFF
    u8 unknown_03;          // unknown
    fixed12 position[3];    // x east, y down, z north, in world units
    u32 filler_10;          // for alignment
    angle16384 pitch;       // the angles rotate only an aircraft model
    angle16384 heading;     // 0 is north, a quarter turn east
    angle16384 roll;        // positive is right side down
    u16 filler_1a;          // for alignment
    u8 flags;               // 1 mission target, 2 must be protected
    u8 show_phase;          // 0x11, 0x21, 0x22, 0x31 for phases 0 to 3
    u8 activate_phase;      // coded like show_phase
    u8 uses_aircraft_model; // 1: model is a LOD group
    u8 attribute_index;     // record of the attributes
    u8 weapon_index;        // record of the ground weapons, or 0xFF
    u8 motion_index;        // record of the ground motions
    u8 animation_index;     // record of the ground animations, or 0xFF
};

struct Attribute {
    s16 health;        // 10000 or more is invulnerable
    u8 unknown_02;     // unknown
    u8 pilot_label;    // 0xFF for none
    u8 unknown_04[3];  // unknown
    u8 shows_on_radar; // 0 or 1
    u8 is_lockable;    // 0 or 1
    u8 unknown_09[3];  // unknown
    s16 radii[2];      // -1 for none
};

struct Behaviour {
    u8 kind;                   // 2, 4, 9, 10 follow target_unit; 5 path; 6 track; 7, 8 special; others patrol
    u8 target_unit;            // unit id
    u8 route_index;            // of the path or track
    u8 unknown_03[5];          // unknown
    s32 patrol_centre[3];      // x, y, z
    u8 unknown_14[4];          // unknown
    s32 patrol_half_widths[2]; // extent of the patrol area
};

struct PilotSkill {
    u8 unknown_00[24]; // unknown
};

struct Missile {
    u16 kind;   // missile type
    u16 damage; // in units of health
    u32 aim;    // unit unknown
    u32 range;  // unit unknown
};

struct Gun {
    u16 kind;   // gun type
    u16 damage; // in units of health
    u32 range;  // unit unknown
};

struct GroundWeapon {
    u8 unknown_00[24]; // unknown
};

struct GroundMotion {
    u8 kind;            // 0 static, 1 straight, 2 vertical, 3 oscillating, 4 three points, 5 two points
    u8 unknown_01;      // unknown
    angle16384 heading; // of kind 1
    s32 vertical_speed; // of kinds 2 and 6
    s32 speed;          // unit unknown
    s32 points[9];      // x, y, z of three points
};

struct GroundAnimation {
    u8 unknown_00[3];  // unknown
    u8 frame_count;    // consecutive entries of the model table
    u8 unknown_04[10]; // unknown
    u8 wreck_model;    // 0xFF keeps the model, 0xFE removes it
    u8 patch_index;    // tile patch of slot 8 that is applied on destruction, or 0xFF
};

struct PathPoint {
    u8 unknown_00;        // unknown
    u8 manoeuvre;         // 0xFF ends the path and is not a point
    u8 unknown_02;        // unknown
    u8 advance_condition; // 1 distance, 2 ticks
    s32 advance_value;    // threshold of advance_condition
    fixed12 position[3];  // only some manoeuvres use it
    u32 filler_14;        // for alignment
    angle16384 pitch;     // positive is nose up
    angle16384 heading;   // 0 is north, a quarter turn east
    angle16384 roll;      // positive is right wing down
    u16 filler_1e;        // for alignment
};

struct TrackKey {
    fixed12 position[3]; // keys are 8 ticks apart; a first word of -1 ends the track
    angle16384 pitch;    // positive is nose up
    angle16384 heading;  // 0 is north, a quarter turn east
    angle16384 roll;     // positive is right wing down
    u16 filler_12;       // for alignment
};

struct Performance {
    u32 kind;          // flight model
    s32 cruise_speed;  // unit unknown
    s32 max_speed;     // unit unknown
    s32 min_speed;     // unit unknown
    s32 acceleration;  // unit unknown
    u16 turn_rates[6]; // unit unknown
    u8 unknown_20[8];  // the last record may lack these bytes
};

struct EventHeader {
    u32 unknown_00;           // unknown
    s16 initial;              // each s16 is the byte offset of a program
    s16 second_initial;       // a program of unknown use
    s16 phase_start[4];       // by phase
    s16 phase_end[4];         // by phase
    s16 targets_destroyed[4]; // by phase
    s16 protected_lost[4];    // by phase
    s16 timed[64];            // 16 programs for each phase
    s16 signal[4];            // by signal number
    u16 timed_ticks[64];      // when each timed program runs
    s16 cutscene_start[8];    // by cutscene
    s16 cutscene_end[8];      // by cutscene
    s16 movie_start[4];       // by movie
    s16 movie_end[4];         // by movie
    s16 sequence_start[4];    // by sequence: take-off, landing, refuelling
    s16 sequence_end[4];      // by sequence
    s32 binding_count;        // number of bindings that follow
};

struct EventBinding {
    u8 unit;     // unit id
    u8 kind;     // 1: the unit is destroyed
    s16 program; // byte offset
};

struct Settings {
    u32 unknown_00;          // unknown
    fixed12 ground_level;    // the negated Y of the sea or base ground
    fixed12 ceiling_y;       // limit of the high altitude warning
    fixed12 low_altitude;    // limit of the low altitude warning
    fixed12 min_x;           // west edge of the mission area
    fixed12 max_x;           // east edge of the mission area
    fixed12 min_z;           // south edge of the mission area
    fixed12 max_z;           // north edge of the mission area
    u32 unknown_20;          // unknown
    u32 phase_timeouts[4];   // in ticks, by phase
    u8 timer_modes[4];       // 1 counts down
    u32 countdown_starts[3]; // in ticks, for phases 0 to 2
};

struct SettingsExtension {
    u32 last_countdown_start; // in ticks, for phase 3
    u8 phase_messages[4];     // message shown for each phase
};

struct RadioMessage {
    u8 kind;            // 0 plays an XA stream; other kinds run a timeline
    u8 stream_index;    // in a table of the executable
    s16 timeline_index; // first timeline entry
};

struct TimelineEntry {
    s16 tick;     // -1 ends the timeline
    u8 operation; // 0 plays a sound id, 1 and 2 show a subtitle row, 4 sets the speaker
    u8 argument;  // of the operation
};

struct MessageHeader {
    u32 layout_offset;       // of a table of 4 bytes for each message
    u32 language_offsets[5]; // of each language's messages
};

struct MessageLine {
    u8 x;            // screen position
    u8 y;            // screen position
    s16 text_offset; // from the end of the language's messages
};

struct MessageEntry {
    u32 line_count; // 1 or 2
    struct MessageLine lines[2];
};
