/* What loading textures adds to frames. It times platform's maintenance, where the store uploads,
 * from each frame to the next, and gives that as a multiple of the budget. The time is the thread's
 * own, so a busy machine adds none. For comparison it then uploads as many with no budget. Give
 * --headless where there is no display. */
#include <ce/assets.h>
#include <ce/ce.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define BUDGET_NS (2 * CE_MILLISECOND)

enum {
    FRAME_LIMIT = 100000
};

typedef struct bench {
    int64_t count, side;
    ce_assets *assets;
    int64_t turn_start_ns, frame_ns, times_ns[FRAME_LIMIT];
    size_t frames;
    int64_t at_once_ns;
} bench;

static ce_result invent(void *self, const ce_allocator *allocator, const char *path, size_t limit,
                        ce_bytes *bytes) {
    (void)path, (void)limit;
    const size_t side = (size_t)((const bench *)self)->side;
    const uint8_t low = (uint8_t)side, high = (uint8_t)(side >> 8);
    const size_t size = 18 + 3 * side * side;
    *bytes = (ce_bytes){ce_allocate(allocator, size + 1), size, *allocator};
    if (!bytes->data) return CE_ERROR_MEMORY;
    memcpy(bytes->data, (uint8_t[18]){[2] = 2, [12] = low, high, low, high, 24}, 18);
    return CE_OK;
}

static int64_t thread_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * CE_SECOND + now.tv_nsec;
}

static ce_result begin_turn(void *self, ce_context *context) {
    (void)context;
    ((bench *)self)->turn_start_ns = thread_time();
    return CE_OK;
}

static ce_result end_turn(void *self, ce_context *context) {
    bench *b = self;
    (void)context;
    b->frame_ns += thread_time() - b->turn_start_ns;
    return CE_OK;
}

static ce_result end_frame(void *self, const ce_graphics_access *access) {
    bench *b = self;
    (void)access;
    /* Frames in which the workers had nothing ready would flatter it. */
    if (b->frame_ns > BUDGET_NS / 20 && b->frames < FRAME_LIMIT)
        b->times_ns[b->frames++] = b->frame_ns;
    b->frame_ns = 0;
    return CE_OK;
}

static ce_result load(void *self, ce_context *context) {
    bench *b = self;
    const ce_service_desc services[] = {{.order = -1, .self = b, .maintain = begin_turn},
                                        {.order = 1, .self = b, .maintain = end_turn},
                                        {.self = b, .draw_over = end_frame}};
    for (size_t i = 0; i < CE_COUNT_OF(services); i++)
        CE_TRY(ce_service_attach(context, &services[i], NULL));
    const ce_assets_desc desc = {.files = {invent, b}, .upload_budget_ns = BUDGET_NS};
    CE_TRY(ce_assets_create(context, &desc, &b->assets));
    for (int i = 0; i < b->count; i++) {
        char path[16];
        snprintf(path, sizeof path, "%d", i);
        CE_TRY(ce_assets_load_texture(b->assets, path, NULL, &(ce_texture){0}));
    }
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    const bench *b = self;
    if (ce_assets_get_progress(b->assets).pending > 0) return CE_OK;
    ce_tick_stop(tick);
    return ce_assets_wait(b->assets);
}

static ce_result upload_at_once(bench *b, ce_context *context) {
    ce_upload_batch *batch = NULL;
    ce_bytes file = {0};
    CE_TRY(ce_upload_batch_open(context, &batch));
    ce_result result = invent(b, ce_context_get_allocator(context), "", 0, &file);
    for (int i = 0; i < b->count && result == CE_OK; i++)
        result = ce_texture_decode(context, file.data, file.size, NULL, &(ce_texture){0});
    ce_bytes_free(&file);
    ce_upload_batch_close(batch);
    const int64_t start = thread_time();
    if (result == CE_OK) result = ce_upload_batch_advance(batch, NULL, &(bool){false});
    b->at_once_ns = thread_time() - start;
    ce_upload_batch_destroy(batch);
    return result;
}

static int compare(const void *a, const void *b) {
    const int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static double budgets(int64_t time_ns) {
    return (double)time_ns / BUDGET_NS;
}

static ce_result report(void *self, ce_context *context) {
    bench *b = self;
    if (b->frames == 0) return CE_OK;
    CE_TRY(upload_at_once(b, context));
    qsort(b->times_ns, b->frames, sizeof *b->times_ns, compare);
    printf("frames=%zu median=%.2f p95=%.2f longest=%.2f at_once=%.1f\n", b->frames,
           budgets(b->times_ns[b->frames / 2]), budgets(b->times_ns[b->frames * 95 / 100]),
           budgets(b->times_ns[b->frames - 1]), budgets(b->at_once_ns));
    return CE_OK;
}

static int64_t real_time(void *self) {
    (void)self;
    return ce_time_now();
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .deinit_platform = report};
    static bench b = {.count = 500, .side = 256};
    const ce_flag flags[] = {
        {"--count", "how many textures", .integer = &b.count, .min = 1, .max = 100000},
        {"--side", "their size", .integer = &b.side, .min = 1, .max = CE_IMAGE_MAX_SIDE}};
    const ce_app_desc app = {.context = {.width = 320, .height = 180, .clock.now = real_time},
                             .flags = flags,
                             .flag_count = CE_COUNT_OF(flags)};
    return ce_main(argc, argv, &app, &hooks, &b);
}
