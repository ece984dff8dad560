/* Its text is not shaped. */
#include "peers/peer.h"

#include <raylib.h>

/* raylib sizes a font by its line, which in DejaVu Sans is this many pixels at an em of 16. */
enum {
    LINE_HEIGHT = 19
};

static Texture2D images[SWARM_MOST_TEXTURES];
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

const peer this_peer = {open_window, begin_frame, EndDrawing, add_texture,
                        draw_discs,  open_font,   draw_labels};
