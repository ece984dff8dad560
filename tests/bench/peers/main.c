/* Times a peer as stopwatch.c times Cadence. All of them draw with OpenGL. */
#include "peers/peer.h"

#include <ce/clock.h>

#include <GL/gl.h>

#include <stdlib.h>
#include <string.h>

enum {
    WARM_UP_FRAMES = 5,
    UNSUPPORTED = 3
};

static struct {
    size_t count;
    int textures;
    float size;
    bool changing;
    mixed_scene mixed;
    disc *discs;
    label *labels;
} scene;

static void draw_discs(int64_t frame) {
    (void)frame;
    swarm_step(scene.discs, scene.count);
    this_peer.draw_discs(scene.discs, scene.count, scene.textures, scene.size);
}

static void draw_labels(int64_t frame) {
    const bool changed = scene.changing || frame == 0;
    for (size_t i = 0; changed && i < scene.count; i++)
        label_write(&scene.labels[i], (int64_t)i, frame);
    this_peer.draw_labels(scene.labels, scene.count, changed);
}

static void draw_mixed(int64_t frame) {
    (void)frame;
    swarm_step(scene.discs, scene.count);
    this_peer.draw_mixed(scene.mixed, scene.discs, scene.count);
}

static int time_frames(void (*draw)(int64_t frame), int64_t frames) {
    int64_t start_ns = 0;
    for (int64_t frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
        if (frame == WARM_UP_FRAMES) {
            glFinish();
            start_ns = ce_time_now();
        }
        this_peer.begin_frame();
        draw(frame);
        this_peer.end_frame();
    }
    glFinish();
    printf("ms_per_frame=%.3f\n", (double)(ce_time_now() - start_ns) / 1e6 / (double)frames);
    return 0;
}

static int complain(const char *program, const char *cause, int code) {
    fprintf(stderr, "%s: %s\n", program, cause);
    return code;
}

static void add_textures(size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t pixels[SWARM_TEXTURE_BYTES];
        swarm_paint((int)(i % SWARM_MOST_TEXTURES), pixels);
        this_peer.add_texture((int)i, pixels);
    }
}

static const char *font_path(void) {
    return getenv("FONT") ? getenv("FONT") : DEFAULT_FONT;
}

static int run_sprites(char **argv) {
    scene.textures = (int)strtol(argv[3], NULL, 10);
    scene.size = strtof(argv[4], NULL);
    if (scene.textures < 1 || scene.textures > SWARM_MOST_TEXTURES)
        return complain(argv[0], "TEXTURES goes from 1 to 8", 2);
    scene.discs = swarm_create(scene.count);
    if (!scene.discs) return complain(argv[0], "out of memory", 1);
    add_textures((size_t)scene.textures);
    return time_frames(draw_discs, strtol(argv[5], NULL, 10));
}

static int run_labels(char **argv) {
    if (!this_peer.open_font) return UNSUPPORTED;
    scene.changing = strcmp(argv[3], "0") != 0;
    scene.labels = calloc(scene.count + 1, sizeof *scene.labels);
    if (!scene.labels || !this_peer.open_font(font_path(), scene.count))
        return complain(argv[0], "cannot load the font", 1);
    return time_frames(draw_labels, strtol(argv[4], NULL, 10));
}

static int run_mixed(char **argv) {
    if (!this_peer.open_mixed) return UNSUPPORTED;
    scene.mixed = mixed_find(argv[2]);
    if (scene.mixed == MIXED_SCENES) return complain(argv[0], "there is no such scene", 2);
    scene.count = strtoul(argv[3], NULL, 10);
    scene.discs = swarm_create(scene.count);
    add_textures(mixed_texture_count(scene.mixed));
    if (!scene.discs || !this_peer.open_mixed(font_path(), scene.count))
        return complain(argv[0], "cannot load the font, or out of memory", 1);
    return time_frames(draw_mixed, strtol(argv[4], NULL, 10));
}

int main(int argc, char **argv) {
    const bool sprites = argc == 6 && strcmp(argv[1], "sprites") == 0;
    const bool labels = argc == 5 && strcmp(argv[1], "labels") == 0;
    const bool mixed = argc == 5 && strcmp(argv[1], "mixed") == 0;
    if (!sprites && !labels && !mixed && !(argc == 2 && strcmp(argv[1], "renderer") == 0))
        return complain(argv[0],
                        "give: sprites SPRITES TEXTURES SIZE FRAMES, labels LABELS CHANGING "
                        "FRAMES, mixed SCENE COUNT FRAMES, or renderer",
                        2);
    if (!this_peer.open()) return complain(argv[0], "cannot open a window with OpenGL", 1);
    if (mixed) return run_mixed(argv);
    if (!sprites && !labels) return puts((const char *)glGetString(GL_RENDERER)) < 0;
    scene.count = strtoul(argv[2], NULL, 10);
    return sprites ? run_sprites(argv) : run_labels(argv);
}
