// The records of the tile map's patches, of meshes and of aircraft parameters. See records.hpp.

struct TilePatchEntry {
    u16 marker;         // 0 ends the patch and is not an entry
    u8 column;          // of the map cell, from the west
    u8 row;             // of the map cell, from the south
    s16 initial_tile;   // tile number at the start of the mission; 0 leaves the cell unchanged
    s16 destroyed_tile; // tile number after the ground object is destroyed
};

struct TileHeader {
    u16 zero_00;         // always 0
    s16 radius;          // 4387 in every tile
    u32 vertex_offset;   // 24, the size of this header
    u32 zero_08;         // always 0
    u32 flat_offset;     // of the list of flat-shaded polygons
    u32 gouraud_offset;  // of the list of Gouraud-shaded polygons
    s16 lowest_y;        // the largest y of any vertex; Y points down
    s16 highest_y;       // the smallest y of any vertex
};

struct ObjectHeader {
    u16 zero_00;         // always 0
    s16 radius;          // for culling; at least the largest absolute coordinate
    u32 vertex_offset;   // 36, the size of this header
    u32 zero_08;         // always 0
    u32 flat_offset;     // of the list of flat-shaded polygons
    u32 gouraud_offset;  // of the list of Gouraud-shaded polygons
    u32 zero_14;         // always 0
    s16 bounds[6];       // maximum and minimum x, then y, then z of the vertices
};

struct LodHeader {
    u16 zero_00;           // always 0
    s16 radius;            // the largest absolute coordinate, in quarter world units
    u32 vertex_offsets[3]; // of the vertices in whole, half and quarter world units; all 28 for one block
    u32 normal_offset;     // 0 in a prelit model, 0xFFFFFFFF in a morph target
    u32 triangle_offset;   // of the list of triangles
    u32 quad_offset;       // of the list of quads
};

struct VertexGroup {
    s16 xy[6];   // x and y of each of three vertices
    s16 z[3];    // z of each of the three vertices
    s16 filler;  // for alignment
};

struct TextureFields {
    u8 uv0[2]; // texel of corner 0
    u16 clut;  // VRAM position of the palette: x / 16 + 64 y
    u8 uv1[2]; // texel of corner 1
    u16 page;  // texture page, blend mode and depth
    u8 uv2[2]; // texel of corner 2
    u8 uv3[2]; // texel of corner 3
};

struct StaticFace {
    u8 surface;                // surface type for collision; 1 is water
    u8 shape;                  // 0 planar quad, 1 triangle, 2 non-planar quad
    u16 zero_02;               // always 0
    u16 normal_offsets[2];     // byte offsets in slot 6 of the normals of the two triangles
    u8 vertex_byte_offsets[8]; // for each corner, the offsets of its x and its z in the vertex groups
    u8 indices[4];             // vertex of each corner; a triangle repeats the third
};

struct FlatPolygon {
    struct StaticFace face;
    struct TextureFields texture;
    PSXRGB colour; // 128 leaves the texel unchanged; the fourth byte is the GPU command 0x2C
};

struct GouraudPolygon {
    struct StaticFace face;
    struct TextureFields texture;
    PSXRGB colours[4]; // of each corner; the fourth byte is the GPU command 0x3C
};

struct PrelitTriangle {
    u32 zero_00;       // always 0
    u8 indices[4];     // vertex of each corner, then 0
    PSXRGB colours[3]; // of each corner; the fourth byte is the GPU command 0x34
    struct TextureFields texture;
};

struct PrelitQuad {
    u32 zero_00;       // always 0
    u8 indices[4];     // vertex of each corner
    PSXRGB colours[4]; // of each corner; the fourth byte is the GPU command 0x3C
    struct TextureFields texture;
};

struct LitPolygon {
    u32 zero_00;          // always 0
    u8 indices[4];        // vertex of each corner; a triangle uses three
    u8 normal_indices[4]; // normal of each corner
    struct TextureFields texture;
};
