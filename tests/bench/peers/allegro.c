/* With drawing held, which is how it batches. Its text is not shaped. */
#include "peers/peer.h"

#include <allegro5/allegro.h>
#include <allegro5/allegro_ttf.h>

#include <string.h>

static ALLEGRO_BITMAP *images[SWARM_MOST_TEXTURES];
static ALLEGRO_FONT *font;

static bool open_window(void) {
    enum {
        VSYNC_OFF = 2
    };
    if (!al_init()) return false;
    al_set_new_display_option(ALLEGRO_VSYNC, VSYNC_OFF, ALLEGRO_SUGGEST);
    return al_create_display(SWARM_WIDTH, SWARM_HEIGHT) != NULL;
}

static void begin_frame(void) {
    al_clear_to_color(al_map_rgb_f(0, 0, 0));
    al_hold_bitmap_drawing(true);
}

static void end_frame(void) {
    al_hold_bitmap_drawing(false);
    al_flip_display();
}

static void add_texture(int index, uint8_t pixels[SWARM_TEXTURE_BYTES]) {
    enum {
        ROW = SWARM_TEXTURE_BYTES / SWARM_TEXTURE_SIDE
    };
    ALLEGRO_BITMAP *image = images[index] =
        al_create_bitmap(SWARM_TEXTURE_SIDE, SWARM_TEXTURE_SIDE);
    const ALLEGRO_LOCKED_REGION *locked =
        al_lock_bitmap(image, ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, ALLEGRO_LOCK_WRITEONLY);
    for (ptrdiff_t row = 0; row < SWARM_TEXTURE_SIDE; row++)
        memcpy((uint8_t *)locked->data + row * locked->pitch, pixels + row * ROW, ROW);
    al_unlock_bitmap(image);
}

static void draw_discs(const disc *discs, size_t count, int textures, float size) {
    const float centre = SWARM_TEXTURE_SIDE / 2.0f;
    const float scale = size / SWARM_TEXTURE_SIDE;
    int texture = 0;
    for (const disc *d = discs; d < discs + count; d++) {
        const ALLEGRO_COLOR tint = al_map_rgba(d->tint[0], d->tint[1], d->tint[2], d->tint[3]);
        al_draw_tinted_scaled_rotated_bitmap(images[texture], tint, centre, centre, d->x, d->y,
                                             scale, scale, d->angle, 0);
        if (++texture == textures) texture = 0;
    }
}

static bool open_font(const char *path, size_t labels) {
    (void)labels;
    if (al_init_font_addon() && al_init_ttf_addon()) font = al_load_ttf_font(path, LABEL_SIZE, 0);
    return font != NULL;
}

static void draw_labels(const label *labels, size_t count, bool changed) {
    (void)changed;
    for (const label *l = labels; l < labels + count; l++)
        al_draw_text(font, al_map_rgb_f(1, 1, 1), l->x, l->y, 0, l->text);
}

const peer this_peer = {open_window, begin_frame, end_frame,  add_texture,
                        draw_discs,  open_font,   draw_labels};
