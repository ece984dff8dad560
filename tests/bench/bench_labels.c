/* The scene of labels.h, through one ce_draw_text() each. With CHANGING set to 1, every
 * label's number differs in every frame. The variable FONT may name another font file. */
#include "labels.h"
#include "stopwatch.h"

#include <stdlib.h>

typedef struct bench {
    int64_t count, changing, frames;
    int64_t frame;
    label *labels;
    ce_text_style style;
} bench;

static ce_result load(void *self, ce_context *context) {
    bench *b = self;
    b->labels = calloc((size_t)b->count + 1, sizeof *b->labels);
    if (!b->labels) return ce_fail(CE_ERROR_MEMORY, "out of memory for the labels");
    b->style = ce_text_style_default();
    b->style.size = LABEL_SIZE;
    const char *font = getenv("FONT");
    if (!font) return CE_OK;
    ce_path path;
    CE_TRY(ce_path_absolute(font, &path));
    return ce_font_load(context, path.text, NULL, &b->style.font);
}

/* The numbers change here and not in an update, so that each frame pays for them exactly once. */
static ce_result prepare(void *self, ce_frame_writer *frame) {
    bench *b = self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (int64_t i = 0; i < b->count; i++) {
        label *next = &b->labels[i];
        if (b->changing || b->frame == 0) label_write(next, i, b->frame);
        ce_draw_text(pass, next->text, (ce_vec2){next->x, next->y}, &b->style);
    }
    b->frame++;
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.init_platform = load, .prepare_render_frame = prepare};
    bench b = {0};
    const ce_flag flags[] = {
        {"LABELS", "how many", .integer = &b.count, .max = 1e6, .required = true},
        {"CHANGING", "1 to change them all in each frame", .integer = &b.changing, .max = 1,
         .required = true},
        {"FRAMES", "to time", .integer = &b.frames, .min = 1, .max = 1e9, .required = true},
    };
    ce_app_desc app = {
        .context.title = "bench_labels", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    ce_result result = ce_app_parse(argc, argv, &app);
    if (result == CE_OK) result = stopwatch_run(&app, &hooks, &b, b.frames);
    free(b.labels);
    return ce_app_report(argv[0], result);
}
