#include "mission/formats/format_builder.hpp"
#include "mission/formats/formats.hpp"
#include "mission/models/model_scene.hpp"
#include "mission/record_vram.hpp"
#include "mission/records/slot_reader.hpp"
#include "mission/sound/sound_bank.hpp"
#include "mission/terrain/tile_map.hpp"

#include <ac3/asset/asset.hpp>

namespace ac3::mission {
namespace {

constexpr std::array all_model_formats{ModelFormat::tile, ModelFormat::object, ModelFormat::lod};

bool is_morph_target(ByteSpan bytes) {
    return is_model(bytes, ModelFormat::lod) &&
           parse_model(bytes, ModelFormat::lod).value_or(Model()).shading == Shading::morph_target;
}

format::Format make_model_descriptor(std::string name, std::string description, ModelFormat model_format) {
    return make_leaf_format(
        std::move(name), std::move(description),
        [model_format](ByteSpan bytes, ParseLog* log) { return parse_model(bytes, model_format, log); });
}

format::Format make_drawable_model_descriptor(std::string name, const std::string& description,
                                              ModelFormat model_format) {
    format::Format descriptor = make_model_descriptor(std::move(name), description, model_format);
    descriptor.asset_kind = format::AssetKind::scene;
    descriptor.probe_content = [model_format](ByteSpan bytes) {
        return is_model(bytes, model_format) && !is_morph_target(bytes);
    };
    descriptor.decode_asset = [model_format, description](ByteSpan bytes,
                                                          const format::DecodeContext& context) {
        const Model model = get_or_throw(parse_model(bytes, model_format));
        // A model is an item of a table, which is a slot of its record.
        const std::shared_ptr<const psx::Vram> vram = find_record_vram(context, 2);
        return asset::Asset{make_model_scene(model,
                                             context.node != nullptr
                                                 ? fmt::format("{} {}", description, context.node->get_path())
                                                 : description,
                                             vram.get())};
    };
    descriptor.get_properties = [model_format](ByteSpan bytes) {
        const ParseResult<Model> model = parse_model(bytes, model_format);
        return model ? std::vector{io::Property::make_count("vertices", model->vertices.size()),
                                   io::Property::make_count("polygons", model->polygons.size())}
                     : std::vector<io::Property>();
    };
    return descriptor;
}

bool is_model_table(ByteSpan bytes, ModelFormat model_format) {
    const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
    bool has_model = false;
    for (std::size_t slot = 0; container && slot < container->get_slot_count(); ++slot) {
        const ByteSpan item = container->get_item(slot);
        if (!item.empty() && !is_model(item, model_format)) {
            return false;
        }
        has_model |= !item.empty();
    }
    return has_model;
}

format::Format make_model_table_descriptor(std::string name, const std::string& description,
                                           ModelFormat model_format) {
    format::Format descriptor =
        make_container_format(std::move(name), description, [model_format](std::size_t, std::size_t) {
            return format::Slot{.format = &get_model_format(model_format), .is_tentative = true};
        });
    descriptor.probe_content = [model_format](ByteSpan bytes) { return is_model_table(bytes, model_format); };
    descriptor.validate_content = [model_format, description](ByteSpan bytes) {
        // Each model is validated as its own node, so a valid offset table needs no parse.
        const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
        const ParseResult<ModelTable> table =
            container && container->get_slot_count() <= max_model_table_entry_count
                ? ModelTable()
                : parse_model_table(bytes, model_format);
        return table ? std::vector<std::string>()
                     : std::vector{format_parse_failure(description, table.error())};
    };
    return descriptor;
}

format::Slot get_aircraft_part_slot(std::size_t slot, std::size_t) {
    const AircraftPart part = slot < aircraft_parts.size() ? aircraft_parts[slot] : AircraftPart();
    return {.format = part.base_index ? &get_morph_target_format() : &get_model_format(ModelFormat::lod),
            .label = part.name,
            .is_tentative = true};
}

std::vector<std::string> validate_aircraft_parts(ByteSpan bytes) {
    const ParseResult<ModelTable> parts = parse_aircraft_parts(bytes);
    if (!parts) {
        return {format_parse_failure("aircraft parts", parts.error())};
    }
    std::vector<std::string> notes;
    for (const StoredModel& stored : parts->models) {
        if (!stored.model) {
            notes.push_back(fmt::format("part {} is unusable: {}", stored.slot, stored.model.error().what()));
        }
    }
    return notes;
}

ParseResult<std::uint8_t> parse_engine_count(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    return reader.finish(
        reader.read_record<std::uint8_t>(engine_count_offset, "engineCount", "number of engines"));
}

format::Slot get_aircraft_slot(std::size_t slot, std::size_t) {
    static const format::Format parts = [] {
        format::Format descriptor =
            make_container_format("aircraft_parts", "aircraft parts", get_aircraft_part_slot);
        descriptor.validate_content = validate_aircraft_parts;
        return descriptor;
    }();
    static const format::Format parameters =
        make_leaf_format("aircraft_parameters", "aircraft parameters", parse_engine_count);
    switch (slot) {
    case aircraft_slot::parts: return {&parts, "parts"};
    case aircraft_slot::parameters:
        return {.format = &parameters, .label = "parameters", .is_tentative = true};
    case aircraft_slot::textures: return {nullptr, "skin and icon"};
    default: return {.format = &get_sound_bank_format(), .label = "sound bank", .is_tentative = true};
    }
}

bool is_player_aircraft(ByteSpan bytes) {
    constexpr std::size_t max_parameters_size = 1024;
    if (bytes.size() < sizeof(std::uint32_t) ||
        load_le<std::uint32_t>(bytes.data()) != aircraft_slot::count) {
        return false;
    }
    const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
    // Avoids decompressing slot 0 of the many other containers of 4 slots.
    if (!container ||
        (get_decompressed_size(container->get_item(aircraft_slot::parameters)) > max_parameters_size &&
         !is_sound_bank(container->get_item(aircraft_slot::sounds)))) {
        return false;
    }
    constexpr std::size_t max_parts_size = std::size_t{256} << 10;
    if (get_decompressed_size(container->get_item(aircraft_slot::parts)) > max_parts_size) {
        return false;
    }
    // The exact sizes of retail parts are unmeasured, so this accepts any table in which most parts parse.
    const ParseResult<ModelTable> parts = parse_player_aircraft(bytes);
    return parts && std::ranges::count_if(parts->models, [](const StoredModel& stored) {
                        return stored.model && !stored.model->vertices.empty();
                    }) >= std::ssize(aircraft_parts) / 2;
}

} // namespace

const format::Format& get_tile_map_format() {
    static const format::Format descriptor = make_leaf_format("tile_map", "tile map", parse_tile_map);
    return descriptor;
}

const format::Format& get_tile_patch_format() {
    static const format::Format descriptor =
        make_leaf_format("tile_patches", "tile patches", parse_tile_patches);
    return descriptor;
}

const format::Format& get_normals_format() {
    static const format::Format descriptor = make_leaf_format("normals", "collision normals", parse_normals);
    return descriptor;
}

const format::Format& get_model_format(ModelFormat model_format) {
    static const std::array descriptors{
        make_drawable_model_descriptor("tile", "terrain tile", ModelFormat::tile),
        make_drawable_model_descriptor("object", "object", ModelFormat::object),
        make_drawable_model_descriptor("lod_model", "LOD model", ModelFormat::lod)};
    return descriptors.at(std::to_underlying(model_format));
}

const format::Format& get_morph_target_format() {
    static const format::Format descriptor = [] {
        format::Format target = make_model_descriptor("morph_target", "morph target", ModelFormat::lod);
        target.probe_content = is_morph_target;
        return target;
    }();
    return descriptor;
}

const format::Format& get_model_table_format(ModelFormat model_format) {
    static const std::array descriptors{
        make_model_table_descriptor("tile_table", "table of terrain tiles", ModelFormat::tile),
        make_model_table_descriptor("object_table", "table of objects", ModelFormat::object),
        make_model_table_descriptor("lod_model_table", "table of LOD models", ModelFormat::lod)};
    return descriptors.at(std::to_underlying(model_format));
}

const format::Format& get_player_aircraft_format() {
    static const format::Format descriptor = [] {
        format::Format aircraft =
            make_container_format("player_aircraft", "player aircraft", get_aircraft_slot);
        aircraft.default_label = aircraft.description;
        aircraft.asset_kind = format::AssetKind::scene;
        aircraft.probe_content = is_player_aircraft;
        aircraft.decode_asset = [](ByteSpan bytes, const format::DecodeContext& context) {
            return asset::Asset{make_aircraft_scene(get_or_throw(parse_player_aircraft(bytes)),
                                                    find_record_vram(context, 0).get())};
        };
        return aircraft;
    }();
    return descriptor;
}

std::optional<ModelFormat> find_model_format(const format::Format* format) {
    for (const ModelFormat model_format : all_model_formats) {
        if (format == &get_model_format(model_format)) {
            return model_format;
        }
    }
    return format == &get_morph_target_format() ? std::optional(ModelFormat::lod) : std::nullopt;
}

} // namespace ac3::mission
