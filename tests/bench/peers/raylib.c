/* Its text is not shaped. */
#include "peers/peer.h"

#include <raylib.h>
#include <stdlib.h>

/* raylib sizes a font by its line, which in DejaVu Sans is this many pixels at an em of 16. */
enum {
    LINE_HEIGHT = 19
};

static Texture2D images[MIXED_MOST_TEXTURES];
static Font font;

static bool open_window(void) {
    SetTraceLogLevel(LOG_ERROR);
    InitWindow(SWARM_WIDTH, SWARM_HEIGHT, "raylib");
    return IsWindowReady();
}

static void begin_frame(void) {
    BeginDrawing();
    ClearBackground(BLACK);
}

static void add_texture(int index, uint8_t pixels[SWARM_TEXTURE_BYTES]) {
    const Image image = {.data = pixels,
                         .width = SWARM_TEXTURE_SIDE,
                         .height = SWARM_TEXTURE_SIDE,
                         .mipmaps = 1,
                         .format = PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    images[index] = LoadTextureFromImage(image);
}

static void draw_discs(const disc *discs, size_t count, int textures, float size) {
    const Rectangle whole = {.width = SWARM_TEXTURE_SIDE, .height = SWARM_TEXTURE_SIDE};
    const Vector2 centre = {size / 2, size / 2};
    int texture = 0;
    for (const disc *d = discs; d < discs + count; d++) {
        const Color tint = {d->tint[0], d->tint[1], d->tint[2], d->tint[3]};
        DrawTexturePro(images[texture], whole, (Rectangle){d->x, d->y, size, size}, centre,
                       RAD2DEG * d->angle, tint);
        if (++texture == textures) texture = 0;
    }
}

static bool open_font(const char *path, size_t labels) {
    (void)labels;
    font = LoadFontEx(path, LINE_HEIGHT, NULL, 0);
    return font.baseSize == LINE_HEIGHT;
}

static void draw_labels(const label *labels, size_t count, bool changed) {
    (void)changed;
    for (const label *l = labels; l < labels + count; l++)
        DrawTextEx(font, l->text, (Vector2){l->x, l->y}, LINE_HEIGHT, 0, WHITE);
}

enum {
    NAME_HEIGHT = 12
};

static mixed_names names;
static Shader flash;
static const disc **order;

static bool open_mixed(const char *path, size_t count) {
    mixed_write_names(&names);
    font = LoadFontEx(path, NAME_HEIGHT, NULL, 0);
    /* The font has a white corner, which lets shapes and text share a batch. */
    SetShapesTexture(font.texture, (Rectangle){(float)font.texture.width - 2,
                                               (float)font.texture.height - 2, 1, 1});
    /* The flash travels in the tint's alpha, so that the batch holds. */
    flash = LoadShaderFromMemory(
        NULL, "#version 330\n"
              "in vec2 fragTexCoord;\n"
              "in vec4 fragColor;\n"
              "uniform sampler2D texture0;\n"
              "out vec4 color;\n"
              "void main() {\n"
              "    color = texture(texture0, fragTexCoord);\n"
              "    color.rgb = mix(color.rgb * fragColor.rgb, vec3(1), fragColor.a);\n"
              "}\n");
    order = calloc(count + 1, sizeof *order);
    return order && font.baseSize == NAME_HEIGHT;
}

static int compare_y(const void *first, const void *second) {
    const float a = (*(const disc *const *)first)->y, b = (*(const disc *const *)second)->y;
    return (a > b) - (a < b);
}

static void draw_body(Texture2D image, const disc *d, Color tint) {
    DrawTexturePro(image, (Rectangle){0, 0, SWARM_TEXTURE_SIDE, SWARM_TEXTURE_SIDE},
                   (Rectangle){d->x, d->y, MIXED_SIZE, MIXED_SIZE},
                   (Vector2){MIXED_SIZE / 2.0f, MIXED_SIZE / 2.0f}, RAD2DEG * d->angle, tint);
}

static void draw_thing(mixed_scene scene, const disc *d, size_t index) {
    const Color tint = {d->tint[0], d->tint[1], d->tint[2],
                        scene == MIXED_FLASH ? (uint8_t)(255 * mixed_amount(index)) : d->tint[3]};
    const Vector2 at = {d->x, d->y};
    const char *name = names.each[index % MIXED_NAMES];
    if (scene != MIXED_SHAPES && scene != MIXED_PANELS)
        draw_body(images[index & (mixed_texture_count(scene) - 1)], d, tint);
    if (scene == MIXED_UNITS) {
        DrawRectangleRec((Rectangle){at.x - 6, at.y - 8, 12, 2}, DARKGRAY);
        DrawRectangleRec((Rectangle){at.x - 6, at.y - 8, 1 + 11 * mixed_amount(index), 2}, GREEN);
        DrawTextEx(font, name, (Vector2){at.x, at.y + 4}, NAME_HEIGHT, 0, WHITE);
    } else if (scene == MIXED_GLOW) {
        BeginBlendMode(BLEND_ADDITIVE);
        draw_body(images[0], d, tint);
        EndBlendMode();
    } else if (scene == MIXED_PANELS) {
        BeginScissorMode((int)at.x, (int)at.y, 30, 14);
        DrawRectangleRec((Rectangle){at.x, at.y, 30, 14}, tint);
        DrawTextEx(font, name, at, NAME_HEIGHT, 0, WHITE);
        EndScissorMode();
    } else if (scene == MIXED_SHAPES) {
        if (index % 3 == 0) DrawCircleV(at, 4, tint);
        if (index % 3 == 1) DrawRectangleV(at, (Vector2){8, 8}, tint);
        if (index % 3 == 2) DrawLineEx(at, (Vector2){at.x + 8, at.y + 5}, 2, tint);
    }
}

/* The order is kept from frame to frame, so it is nearly sorted already. */
static void draw_mixed(mixed_scene scene, const disc *discs, size_t count) {
    for (size_t i = 0; i < count && !order[count - 1]; i++) order[i] = &discs[i];
    if (scene == MIXED_SORTED) qsort(order, count, sizeof *order, compare_y);
    if (scene == MIXED_FLASH) BeginShaderMode(flash);
    for (size_t i = 0; i < count; i++) draw_thing(scene, order[i], (size_t)(order[i] - discs));
    if (scene == MIXED_FLASH) EndShaderMode();
}

const peer this_peer = {open_window, begin_frame, EndDrawing, add_texture, draw_discs,
                        open_font,   draw_labels, open_mixed, draw_mixed};
