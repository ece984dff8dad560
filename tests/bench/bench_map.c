/* The same 1280x720 view of a 64x64 map and of a 4096x4096 one, both full of 32-pixel tiles. Frames
 * alternate between the two, so that they share whatever else the machine does. It prints the
 * median time of recording each, and of the whole frame. Give --headless where there is no display.
 */
#include <ce/assets.h>
#include <ce/ce.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 32,
    FRAMES = 200 /* Of each map. */
};

static const int sides[2] = {64, 4096};

typedef struct bench {
    const char *orientation;
    const ce_map *maps[2];
    ce_map_instance *instances[2];
    int64_t load_ns[2], record_ns[2][FRAMES], frame_ns[2][FRAMES];
    ce_map_counts counts[2];
    int frame;
    int64_t frame_start;
} bench;

static void write_map(const bench *b, int side, char *text, size_t *size) {
    char *at =
        text +
        sprintf(
            text,
            "<map orientation='%.20s' width='%d' height='%d' tilewidth='32' tileheight='32'>"
            "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='tiles'/></tileset>"
            "<layer><data encoding='csv'>",
            b->orientation, side, side);
    for (int i = 0; i < side * side; i++) {
        *at++ = (char)('1' + (i % side * 3 + i / side * 5) % 8);
        *at++ = ',';
    }
    *size = (size_t)(at - text) + (size_t)sprintf(at, "</data></layer></map>");
}

/* Makes the files up: "0" and "1" are the maps, and "tiles" is a TGA of 8 tiles. */
static ce_result invent(void *self, const ce_allocator *allocator, const char *path, size_t limit,
                        ce_bytes *bytes) {
    (void)limit;
    const int side = sides[path[0] == '1'];
    const size_t image_size = 18 + 8 * TILE * TILE * 3;
    *bytes = (ce_bytes){ce_allocate(allocator, image_size + 2 * (size_t)side * (size_t)side),
                        image_size, *allocator};
    if (!bytes->data) return CE_ERROR_MEMORY;
    if (path[0] == 't') {
        for (size_t i = 0; i < image_size; i++) bytes->data[i] = (uint8_t)(i * 7);
        memcpy(bytes->data, (uint8_t[18]){[2] = 2, [13] = 1, [14] = TILE, [16] = 24}, 18);
    } else {
        write_map(self, side, (char *)bytes->data, &bytes->size);
    }
    return CE_OK;
}

static ce_result load(void *self, ce_context *context) {
    bench *b = self;
    for (int i = 0; i < 2; i++) {
        const int64_t start = ce_time_now();
        CE_TRY(
            ce_map_load(context, i ? "1" : "0", &(ce_map_desc){.files = {invent, b}}, &b->maps[i]));
        b->load_ns[i] = ce_time_now() - start;
        CE_TRY(ce_map_instance_create(b->maps[i], &b->instances[i]));
    }
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    if (((bench *)self)->frame > 2 * FRAMES) ce_tick_stop(tick);
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    bench *b = self;
    const int64_t start = ce_time_now();
    const int number = b->frame++, which = number % 2;
    if (number > 0 && number <= 2 * FRAMES)
        b->frame_ns[!which][(number - 1) / 2] = start - b->frame_start;
    b->frame_start = start;
    if (number >= 2 * FRAMES) return CE_OK;

    const ce_rect middle = ce_map_cell_bounds(b->maps[which], sides[which] / 2, sides[which] / 2);
    const ce_camera camera =
        ce_camera_at((ce_vec2){middle.x + (float)(number - which) / 8, middle.y});
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera});
    const ce_result result =
        ce_draw_map(pass, b->instances[which], &(ce_map_draw_desc){.counts = &b->counts[which]});
    b->record_ns[which][number / 2] = ce_time_now() - start;
    return result;
}

static int compare(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static double median_us(int64_t *times) {
    qsort(times, FRAMES, sizeof *times, compare);
    const int64_t median = times[FRAMES / 2];
    return (double)median / 1e3;
}

static ce_result report(void *self, ce_context *context) {
    bench *b = self;
    (void)context;
    for (int i = 0; i < 2; i++) {
        ce_map_instance_destroy(b->instances[i]);
        ce_map_release(b->maps[i]);
        if (b->frame > 2 * FRAMES)
            printf("side=%d load_ms=%.1f sprites=%d record_us=%.1f frame_us=%.0f\n", sides[i],
                   (double)b->load_ns[i] / 1e6, (int)(b->counts[i].sprites / FRAMES),
                   median_us(b->record_ns[i]), median_us(b->frame_ns[i]));
    }
    if (b->frame > 2 * FRAMES)
        printf("record_ratio=%.2f frame_ratio=%.2f\n",
               median_us(b->record_ns[1]) / median_us(b->record_ns[0]),
               median_us(b->frame_ns[1]) / median_us(b->frame_ns[0]));
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.init_platform = load,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_platform = report};
    static bench b = {.orientation = "orthogonal"};
    const ce_flag flags[] = {
        {"ORIENTATION", "as Tiled names it; the default is orthogonal", .text = &b.orientation}};
    const ce_app_desc app = {
        .context.no_vsync = true, .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    return ce_main(argc, argv, &app, &hooks, &b);
}
