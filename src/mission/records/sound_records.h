// The records of a sound bank. See records.hpp.

struct SoundBankHeader {
    u8 first_id;     // sound id of the first entry
    u8 sound_count;  // number of entries
    u16 data_offset; // of the samples, in 4-byte words
    u32 spu_address; // where the samples are loaded in sound RAM
    u32 data_size;   // of the samples, in bytes
};

struct SoundEntry {
    u8 voice;         // 0 to 23, or 0xFF for any
    u8 unknown_01[3]; // not always 0
    s16 volume_left;  // volume register
    s16 volume_right; // volume register
    u16 note;         // semitones in the high byte, 128ths of a semitone in the low byte
    u16 base_note;    // the note that plays at 44100 Hz
    u16 adsr1;        // envelope register
    u16 adsr2;        // envelope register
    u32 address;      // of the sample in sound RAM
};
