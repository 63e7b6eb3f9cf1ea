#include "mission/formats/format_builder.hpp"
#include "mission/formats/formats.hpp"
#include "mission/sound/sound_bank.hpp"

namespace ac3::mission {

const format::Format& get_sound_bank_format() {
    static const format::Format descriptor = [] {
        format::Format bank = make_leaf_format("sound_bank", "sound bank", parse_sound_bank);
        bank.default_label = bank.description;
        bank.asset_kind = format::AssetKind::audio;
        bank.probe_content = is_sound_bank;
        bank.get_properties = [](ByteSpan bytes) {
            const ParseResult<SoundBank> parsed = parse_sound_bank(bytes);
            return parsed ? std::vector{io::Property::make_count("sounds", parsed->entries.size()),
                                        io::Property::make_count("first sound", parsed->first_id)}
                          : std::vector<io::Property>();
        };
        bank.decode_asset = [](ByteSpan bytes, const format::DecodeContext&) {
            return asset::Asset{decode_sounds(get_or_throw(parse_sound_bank(bytes)))};
        };
        return bank;
    }();
    return descriptor;
}

} // namespace ac3::mission
