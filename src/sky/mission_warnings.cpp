#include "sky/mission_warnings.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ac3::sky {
namespace {

using mission::SkyMode;

std::vector<std::string_view> list_missing_textures(const FrameContext& context) {
    const SkyTextures& textures = context.textures;
    const bool no_cloud_textures =
        std::ranges::all_of(textures.cloud_palettes, [](const CloudTextures& cloud_textures) {
            return std::ranges::all_of(cloud_textures.near_textures, &SkyTexture::is_blank);
        });
    std::vector<std::string_view> names;
    for (const auto& [name, missing] :
         {std::pair("the sun", context.has_sun() && textures.disc.is_blank()),
          std::pair("the cloud ring", context.has_ring() && context.get_ring_texture().is_blank()),
          std::pair("the cloud layers", context.has_layers() && no_cloud_textures),
          std::pair("the sprite field", context.has_effect(Effect::sprite_field) && textures.tile.is_blank()),
          std::pair("the ceiling", context.has_background(SkyMode::underground) && textures.tile.is_blank()),
          std::pair("the planet", context.has_background(SkyMode::space) && textures.planet.is_blank()),
          std::pair("the tunnel",
                    context.has_background(SkyMode::electrosphere) && textures.tile.is_blank())}) {
        if (missing) {
            names.emplace_back(name);
        }
    }
    return names;
}

} // namespace

std::vector<std::string> collect_mission_warnings(const MissionSkyData& data, const View& view) {
    const FrameContext context(data, view);
    std::vector<std::string> warnings;
    if (!data.diagnostics.empty()) {
        warnings.push_back(fmt::format("The sky is drawn without {}, starting with {}.",
                                       format_count(data.diagnostics.size(), "corrupt node"),
                                       data.diagnostics[0].path));
    }
    if (context.has_background(SkyMode::none)) {
        warnings.emplace_back("The game draws no background in this mode, so it is black here.");
    }
    if (!data.has_cloud_file && (context.has_stars() || context.has_ring() || context.has_layers() ||
                                 context.has_effect(Effect::rain) || context.has_effect(Effect::snow))) {
        warnings.emplace_back("The cloud file is missing, so stars, clouds and weather have no settings.");
    }
    if (const auto names = list_missing_textures(context); !names.empty()) {
        warnings.push_back(
            fmt::format("Textures are missing for {}.{}", fmt::join(names, ", "),
                        data.has_cloud_file ? "" : " Open the disc or the whole mission to get them."));
    }
    if (view.style == Style::dome) {
        return warnings;
    }
    if (context.has_flare() && std::ranges::any_of(context.textures.ghost_textures, &SkyTexture::is_blank)) {
        warnings.emplace_back(
            "Soft discs replace the missing lens flare textures, which come from record 0.");
    }
    if ((context.has_effect(Effect::snow) && context.textures.snowflake.is_blank()) ||
        (context.has_effect(Effect::speed_streaks) && context.textures.speed_streak.is_blank())) {
        warnings.emplace_back("Soft discs replace the effect's missing texture, which comes from record 0.");
    }
    return warnings;
}

} // namespace ac3::sky
