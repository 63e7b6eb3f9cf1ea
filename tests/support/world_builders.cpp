#include "support/world_builders.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <ranges>

namespace ac3::test {
namespace {

std::uint8_t generate_byte(Random& random, std::size_t bound = 256) {
    return static_cast<std::uint8_t>(random.generate_below(bound));
}

std::vector<glm::i16vec3> generate_vectors(Random& random, std::size_t count) {
    std::vector<glm::i16vec3> vectors(count);
    for (glm::i16vec3& vector : vectors) {
        for (int axis = 0; axis < 3; ++axis) {
            vector[axis] = static_cast<std::int16_t>(static_cast<int>(random.generate_below(8001)) - 4000);
        }
    }
    return vectors;
}

mission::Polygon generate_polygon(Random& random, const mission::Model& model) {
    const bool is_static = model.format != mission::ModelFormat::lod;
    mission::Polygon polygon{.clut = static_cast<std::uint16_t>(random.generate_below(0x8000)),
                             .page = generate_byte(random),
                             .is_triangle = random.generate_below(2) == 0,
                             .is_gouraud = !is_static || random.generate_below(2) == 0};
    const std::size_t first_index = random.generate_below(model.vertices.size());
    for (std::size_t corner = 0; corner < 4; ++corner) {
        polygon.indices[corner] = static_cast<std::uint8_t>((first_index + corner) % model.vertices.size());
        polygon.uvs[corner] = {generate_byte(random), generate_byte(random)};
        if (model.shading == mission::Shading::lit) {
            polygon.normal_indices[corner] = generate_byte(random, model.normals.size());
        } else if (polygon.is_gouraud || corner == 0) {
            std::ranges::fill(std::span(polygon.colours).subspan(corner),
                              Rgb{generate_byte(random), generate_byte(random), generate_byte(random)});
        }
    }
    if (polygon.is_triangle) {
        polygon.indices[3] = polygon.indices[2];
        polygon.uvs[3] = polygon.uvs[2];
        polygon.colours[3] = polygon.colours[2];
        polygon.normal_indices[3] = polygon.normal_indices[2];
    }
    if (is_static) {
        polygon.surface = generate_byte(random, 7);
        polygon.shape =
            polygon.is_triangle ? mission::PolygonShape::triangle : mission::PolygonShape::planar_quad;
        polygon.normal_offsets.fill(static_cast<std::uint16_t>(8 * random.generate_below(100)));
    }
    return polygon;
}

mission::ScriptVariant generate_variant(Random& random) {
    namespace record = mission::record;
    const auto fill_table = [&]<class T>(std::vector<T>& table) {
        table = generate_records<T>(random, random.generate_below(5));
    };
    mission::ScriptVariant variant;
    mission::UnitTables& tables = variant.tables;
    mission::Radio radio;
    mission::Events events{.header = generate_records<record::EventHeader>(random, 1).front(),
                           .code = random.generate_bytes(4 * random.generate_below(40))};
    std::apply([&](auto&... table) { (fill_table(table), ...); },
               std::tie(tables.formations, tables.links, tables.aircraft, tables.attributes,
                        tables.behaviours, tables.pilot_skills, tables.missiles, tables.guns,
                        tables.ground_objects, tables.ground_weapons, tables.ground_motions,
                        tables.ground_animations, tables.paths[0], tables.paths[15], tables.tracks[1],
                        tables.tracks[3], variant.performance, events.bindings, radio.messages,
                        radio.timeline));
    for (record::PathPoint& point : tables.paths | std::views::join) {
        point.manoeuvre &= 0x7F;
    }
    events.header.initial = static_cast<std::int16_t>(events.get_code_offset());
    variant.events = events;
    variant.settings = {generate_records<record::Settings>(random, 1).front()};
    if (random.generate_below(3) != 0) {
        variant.settings->extension = generate_records<record::SettingsExtension>(random, 1).front();
        variant.radio = radio;
        variant.messages.emplace().at(random.generate_below(5)).at(random.generate_below(55)) = {
            {generate_byte(random), generate_byte(random), "ÉCHEC"}, {1, 2, "GO!"}};
    }
    return variant;
}

} // namespace

Bytes parse_hex_bytes(std::string_view text) {
    Bytes bytes;
    for (const std::string_view word : split_text(text, " \n")) {
        const std::optional<Bytes> word_bytes = parse_hex_pairs(word);
        if (!word_bytes) {
            throw UsageError("'{}' is not a sequence of hexadecimal pairs", word);
        }
        bytes.append_range(*word_bytes);
    }
    return bytes;
}

mission::Model generate_model(Random& random, mission::ModelFormat format, mission::Shading shading) {
    mission::Model model{.format = format,
                         .shading = shading,
                         .vertex_scale =
                             format == mission::ModelFormat::lod && random.generate_below(2) == 0 ? 4 : 1,
                         .vertices = generate_vectors(random, 4 + random.generate_below(30))};
    if (shading == mission::Shading::lit) {
        model.normals = generate_vectors(random, 1 + random.generate_below(9));
    }
    model.polygons.resize(shading == mission::Shading::morph_target ? 0 : random.generate_below(8));
    std::ranges::generate(model.polygons, [&] { return generate_polygon(random, model); });
    std::ranges::stable_partition(model.polygons, [&](const mission::Polygon& polygon) {
        return format == mission::ModelFormat::lod ? polygon.is_triangle : !polygon.is_gouraud;
    });
    return model;
}

mission::Script generate_script(Random& random) {
    mission::Script script;
    script.variants.resize(random.generate_below(2) == 0 ? 1 : mission::random_variant_count);
    std::ranges::generate(script.variants, [&] { return generate_variant(random); });
    return script;
}

mission::SoundBank generate_sound_bank(Random& random) {
    mission::SoundBank bank{generate_byte(random),
                            static_cast<std::uint32_t>(16 * random.generate_below(9000))};
    for (std::size_t count = 1 + random.generate_below(4); count > 0; --count) {
        asset::AudioClip clip{.sample_rate = static_cast<int>(4000 + random.generate_below(40'000))};
        for (const std::uint8_t level : random.generate_bytes(30 + random.generate_below(100))) {
            clip.samples.push_back(static_cast<std::int16_t>(200 * (level - 128)));
        }
        if (random.generate_below(2) == 0) {
            clip.loop_start = 28 * random.generate_below(2);
        }
        mission::add_sound(bank, clip);
    }
    return bank;
}

} // namespace ac3::test
