#include "text/stage.h"

#define SAMPLE "Wavy fig, \u05E2\u05D5\u05DC\u05DD ดาว 灯 \U0001F98A \u0633\u0644\u0627\u0645 42"

static const ce_vec2 corner = {10, 10};
static stage_picture first, second;

static void show_layout(stage *s, const ce_camera *camera, ce_vec2 position,
                        stage_picture *picture) {
    assert_ok(ce_draw_text_layout(stage_begin(s, camera), s->layout, position, NULL));
    assert_ok(stage_end(s));
    stage_paint(s, picture);
}

static void a_layout_draws_as_the_one_call_does_and_borrows_nothing(void **state) {
    stage *s = *state;
    char text[] = SAMPLE;
    ce_text_style style = ce_text_style_default();
    style.width = 150;
    style.align = CE_TEXT_ALIGN_CENTER;
    style.outline = 2;
    style.shadow_offset = (ce_vec2){3, 3};
    assert_ok(ce_draw_text(stage_begin(s, NULL), text, corner, &style));
    assert_ok(stage_end(s));
    stage_paint(s, &first);
    stage_set(s, text, &style);
    memset(text, 0, sizeof text);
    show_layout(s, NULL, corner, &second);
    assert_memory_equal(&first, &second, sizeof first);
}

static void another_paint_changes_its_colour_and_not_its_size(void **state) {
    stage *s = *state;
    stage_set(s, "H", NULL);
    show_layout(s, NULL, corner, &first);
    ce_text_style paint = style_of_size(99);
    paint.color = ce_color_hex(0x102030);
    assert_ok(ce_draw_text_layout(stage_begin(s, NULL), s->layout, corner, &paint));
    assert_ok(stage_end(s));
    stage_paint(s, &second);
    const ce_color tint = stage_glyph_at(s, 0).tint;
    assert_memory_equal(&tint, &paint.color, sizeof tint);
    assert_memory_equal(&first, &second, sizeof first);
}

static void replacing_a_layout_leaves_its_frame_intact(void **state) {
    stage *s = *state;
    stage_set(s, SAMPLE, NULL);
    show_layout(s, NULL, corner, &first);
    stage_set(s, "other", NULL);
    stage_paint(s, &second);
    assert_memory_equal(&first, &second, sizeof first);
    show_layout(s, NULL, corner, &second);
    assert_int_equal(s->frame.sprites, 5);
}

static void null_stale_and_foreign_handles_are_errors(void **state) {
    stage *s = *state, *other = stage_create();
    stage_set(other, "a", NULL);
    stage_set(s, "a", NULL);
    const ce_text_layout stale = s->layout;
    const ce_text_layout font = {stage_font(s, DEJAVU_FOLDER "DejaVuSerif.ttf").id};
    stage_set(s, "b", NULL);
    ce_text_layout_info info;
    assert_fails(ce_text_layout_get_info(s->context, stale, &info), CE_ERROR_STALE_HANDLE,
                 "text layout");
    assert_fails(ce_text_layout_release(s->context, stale), CE_ERROR_STALE_HANDLE, "text layout");
    assert_fails(ce_text_layout_get_info(s->context, font, &info), CE_ERROR_FOREIGN_HANDLE,
                 "of a font");
    ce_pass *pass = stage_begin(s, NULL);
    assert_fails(ce_draw_text_layout(pass, other->layout, corner, NULL), CE_ERROR_FOREIGN_HANDLE,
                 "not from this context");
    s->resources->problems->strict = true;
    assert_fails(ce_draw_text_layout(pass, (ce_text_layout){0}, corner, NULL), CE_ERROR_NULL_HANDLE,
                 "null");
    assert_fails(stage_end(s), CE_ERROR_FOREIGN_HANDLE, "drawing text");
    stage_destroy(other);
}

static void of_a_long_text_only_the_part_in_view_is_drawn(void **state) {
    stage *s = *state;
    ce_text_style style = style_of_size(16);
    style.line_height = 1.25f;
    char *text = repeated("", "Wavy fig 42\n", 240);
    stage_set(s, text, &style);
    show_layout(s, NULL, (ce_vec2){0, -47}, &first);
    free(text);

    text = repeated("", "Wavy fig 42\n", 600000);
    stage_set(s, text, &style);
    show_layout(s, NULL, (ce_vec2){0, -47 - 20 * 1000}, &second);
    assert_memory_equal(&first, &second, sizeof first);
    assert_true(s->frame.sprites < 400);
    free(text);

    text = repeated("", "0", 600000);
    stage_show(s, NULL, text, (ce_vec2){-50000, 0}, 20);
    assert_in_range(s->frame.sprites, STAGE_WIDTH / 13, 100);
    free(text);
}

/* A thread with a frame of its own, of the serial that all share, as if it had one pass of it. */
typedef struct worker {
    ce_thread thread;
    stage *stage;
    ce_texture canvas;
    atomic_bool done;
    uint64_t seed;
    ce_result result;
} worker;

static ce_result draw_texts(worker *self, ce_pass *pass) {
    stage *s = self->stage;
    for (int i = 0; i < 20; i++) {
        char text[512];
        random_hard_text(&self->seed, 12, text);
        ce_text_style style = style_of_size((float)(10 + test_random(&self->seed, 20)));
        style.width = 100;
        if (i == 0)
            CE_TRY(ce_font_load(s->context, NOTO_FOLDER "NotoSansThai-Regular.ttf", NULL,
                                &style.font));
        ce_text_layout layout;
        CE_TRY(ce_text_layout_create(s->context, text, CE_TEXT_TERMINATED, &style, &layout));
        CE_TRY(ce_draw_text(pass, text, corner, &style));
        CE_TRY(ce_font_release(s->context, style.font));
        CE_TRY(ce_draw_text_layout(pass, layout, corner, NULL));
        CE_TRY(ce_text_layout_release(s->context, layout));
    }
    return CE_OK;
}

static void work(void *data) {
    worker *self = data;
    for (int round = 0; round < 20 && self->result == CE_OK; round++) {
        ce_pass *pass = NULL;
        self->result = ce_paint_begin(self->stage->context, self->canvas, NULL, &pass);
        if (self->result == CE_OK) self->result = draw_texts(self, pass);
        if (self->result == CE_OK) self->result = ce_paint_end(pass);
    }
    self->done = true;
}

static void threads_paint_text_while_frames_begin_and_pages_are_evicted(void **state) {
    stage *s = *state;
    assert_ok(ce_text_set_atlas(s->context, &(ce_text_atlas_desc){1 << 16, 64}));
    stage_set(s, SAMPLE, NULL);
    show_layout(s, NULL, corner, &first);
    static worker workers[3];
    for (size_t i = 0; i < 3; i++) {
        workers[i].stage = s;
        workers[i].seed = i % 2;
        assert_ok(ce_canvas_create(s->context, &(ce_target_desc){.width = 8, .height = 8},
                                   &workers[i].canvas));
        assert_ok(ce_thread_start(&workers[i].thread, "painter", work, &workers[i]));
    }
    for (int last = 0; last < 2; last += workers[0].done && workers[1].done && workers[2].done) {
        show_layout(s, NULL, corner, &second);
        assert_memory_equal(&first, &second, sizeof first);
    }
    for (size_t i = 0; i < 3; i++) ce_thread_join(&workers[i].thread);
    assert_int_equal(workers[0].result | workers[1].result | workers[2].result, CE_OK);
    assert_int_equal(s->paintings, 60);
    assert_true(s->text->atlas.epoch > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_layout_draws_as_the_one_call_does_and_borrows_nothing),
        stage_test(another_paint_changes_its_colour_and_not_its_size),
        stage_test(replacing_a_layout_leaves_its_frame_intact),
        stage_test(null_stale_and_foreign_handles_are_errors),
        stage_test(of_a_long_text_only_the_part_in_view_is_drawn),
        stage_test(threads_paint_text_while_frames_begin_and_pages_are_evicted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
