/* Draws come out in the order that they should, however they are batched, sorted or recorded. */
#include "backend/easel.h"

#include <GL/glcorearb.h>
#include <limits.h>
#include <math.h>

enum {
    TEXTURES = 40,
    COUNT = 600,
    SIDE = 6
};

typedef struct item {
    int x, y, texture, material, layer;
    size_t index;
} item;

static struct {
    ce_color colors[TEXTURES];
    ce_texture textures[TEXTURES];
    ce_material materials[3];
    item items[COUNT];
    ce_sort sort;
    bool parallel;
    const int *layers; /* The three that draw_items() uses, from the lowest. */
    float top;         /* The world's y at the top of the screen. */
} scene;

static const int layer_sets[][3] = {
    {-1000000000, 0, 1000000000}, {-1, 0, 1}, {INT_MIN, -1, INT_MAX}, {-3000, -2, -1}};

static void set_up(const rig_desc *desc) {
    easel_begin(desc);
    uint64_t seed = 4;
    for (int i = 0; i < TEXTURES; i++) {
        scene.colors[i] = easel_any_color(&seed);
        scene.colors[i].a = (uint8_t)(100 + 3 * i);
        scene.textures[i] = rig_texture(SIDE, SIDE, scene.colors[i]);
    }
    scene.materials[0] = easel_blending(CE_BLEND_ALPHA);
    scene.materials[1] = easel_blending(CE_BLEND_MULTIPLY);
    scene.materials[2] = easel_material(
        &(ce_pipeline_desc){.fragment.text = "vec4 shade() { return ce_sample(ce_uv).bgra; }"});
    for (size_t i = 0; i < COUNT; i++) {
        item *it = &scene.items[i];
        it->x = (int)test_random(&seed, 64 - SIDE);
        it->y = (int)test_random(&seed, 48 - SIDE);
        it->texture = (int)test_random(&seed, TEXTURES);
        it->material = i % 100 < 50 ? (int)(i / 100 % 3) : (int)test_random(&seed, 3);
        it->layer = (int)test_random(&seed, 3) - 1;
        it->index = i;
    }
    scene.sort = CE_SORT_NONE;
    scene.parallel = false;
    scene.layers = layer_sets[0];
    scene.top = -24; /* Half of the sprites have a y below zero. */
}

static ce_result draw_items(void *data, ce_pass *pass, size_t begin, size_t end) {
    (void)data;
    for (const item *it = scene.items + begin; it < scene.items + end; it++) {
        ce_sprite sprite = ce_sprite_at(scene.textures[it->texture],
                                        (ce_vec2){(float)it->x, (float)it->y + scene.top});
        sprite.origin = (ce_vec2){0, 0};
        sprite.material = scene.materials[it->material];
        ce_pass_set_layer(pass, scene.layers[it->layer + 1]);
        ce_draw_sprite(pass, &sprite);
    }
    return CE_OK;
}

static void paint_items(ce_frame_writer *frame, void *data) {
    ce_camera camera = ce_camera_screen();
    camera.position.y = scene.top;
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera, .sort = scene.sort});
    draw_items(data, pass, 0, scene.parallel ? 0 : COUNT);
    if (scene.parallel) ce_pass_record_parallel(pass, COUNT, draw_items, data);
}

static int compare_items(const void *first, const void *second) {
    const item *a = first, *b = second;
    if (scene.sort != CE_SORT_NONE && a->layer != b->layer) return a->layer - b->layer;
    if (scene.sort == CE_SORT_Y && a->y != b->y) return a->y - b->y;
    return a->index < b->index ? -1 : 1;
}

static uint8_t blend(const item *it, int channel, uint8_t under) {
    const ce_color color = scene.colors[it->texture];
    const double alpha = color.a / 255.0;
    const double over = round(
        (const uint8_t[]){color.r, color.g, color.b}[it->material == 2 ? 2 - channel : channel] *
        alpha);
    return (uint8_t)lround((it->material == 1 ? over * under / 255 : over) + under * (1 - alpha));
}

static void assert_painted_in_order(void) {
    static item order[COUNT];
    static ce_color expected[64 * 48];
    memcpy(order, scene.items, sizeof order);
    qsort(order, COUNT, sizeof *order, compare_items);
    memset(expected, 0, sizeof expected);
    for (const item *it = order; it < order + COUNT; it++) {
        for (int i = 0; i < SIDE * SIDE; i++) {
            ce_color *pixel = &expected[(it->y + i / SIDE) * 64 + it->x + i % SIDE];
            *pixel = (ce_color){blend(it, 0, pixel->r), blend(it, 1, pixel->g),
                                blend(it, 2, pixel->b), 255};
        }
    }
    easel_assert_same(expected, 2);
}

static void sprites_of_40_textures_and_3_materials_keep_their_order(void **state) {
    set_up(&(rig_desc){.runtime.mode = test_mode(state)});
    easel_show(paint_items, NULL);
    assert_painted_in_order();
    assert_true(ce_runtime_get_stats(rig.runtime).draw_calls < COUNT / 2);
    rig_end();
}

static void a_pass_sorts_by_layer_or_by_y_and_keeps_ties(void **state) {
    (void)state;
    set_up(NULL);
    for (int i = 0; i < 4; i++) {
        scene.sort = i % 2 ? CE_SORT_LAYER : CE_SORT_Y;
        scene.parallel = i / 2;
        easel_show(paint_items, NULL);
        assert_painted_in_order();
    }
    rig_end();
}

/* The sort drops the bits that all heights share, and how many those are depends on the place. */
static void the_order_is_the_same_for_any_layers_and_heights(void **state) {
    (void)state;
    set_up(NULL);
    scene.sort = CE_SORT_Y;
    static const float tops[] = {1, 1000, 4096, -3000};
    for (size_t i = 0; i < CE_COUNT_OF(tops) * CE_COUNT_OF(layer_sets); i++) {
        scene.top = tops[i % CE_COUNT_OF(tops)];
        scene.layers = layer_sets[i / CE_COUNT_OF(tops)];
        easel_show(paint_items, NULL);
        assert_painted_in_order();
    }
    rig_end();
}

static ce_result draw_one_of_each(void *data, ce_pass *pass, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        const item *it = &scene.items[i];
        const ce_vec2 at = {(float)it->x + 0.3f, (float)it->y - 24};
        const ce_shape_style style = {scene.colors[it->texture], .moved = {(float)(i % 2), 0}};
        ce_pass_set_layer(pass, it->layer);
        ce_pass_push_clip(pass, (ce_rect){at.x - 2, at.y - 2, 9, 9});
        if (i % 4 == 0) ce_draw_circle(pass, at, 4, &style);
        if (i % 4 == 1)
            ce_draw_polygon(pass, (ce_vec2[]){at, {at.x + 9, at.y}, {at.x, at.y + 7}}, 3, &style);
        if (i % 40 == 2) ce_draw_text(pass, (const char[]){(char)('a' + i % 26), 0}, at, NULL);
        ce_pass_pop_clip(pass);
        if (i % 4 == 3) draw_items(data, pass, i, i + 1);
    }
    return CE_OK;
}

static ce_result draw_ten(void *ten, ce_pass *part, size_t begin, size_t end) {
    const size_t first = 10 * *(const size_t *)ten;
    return draw_one_of_each(NULL, part, first + begin, first + end);
}

static ce_result draw_in_tens(void *data, ce_pass *part, size_t begin, size_t end) {
    (void)data;
    for (size_t ten = begin; ten < end; ten++)
        CE_TRY(ce_pass_record_parallel(part, 10, draw_ten, &ten));
    return CE_OK;
}

static void paint_mixture(ce_frame_writer *frame, void *data) {
    ce_camera camera = ce_camera_screen();
    camera.position.y = -24;
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera, .sort = scene.sort});
    draw_items(data, pass, 0, 50);
    ce_pass_push_clip(pass, (ce_rect){3, -20, 55, 40});
    if (scene.parallel) {
        ce_pass_record_parallel(pass, COUNT / 10, draw_in_tens, data);
        ce_pass_record_parallel(pass, 3, draw_items, data);
    } else {
        draw_one_of_each(data, pass, 0, COUNT);
        draw_items(data, pass, 0, 3);
    }
    ce_pass_pop_clip(pass);
    draw_items(data, pass, 50, 100);
}

static void recording_in_parallel_gives_the_same_pixels_with_1_2_and_8_workers(void **state) {
    static const int workers[] = {1, 2, 8};
    for (size_t i = 0; i < CE_COUNT_OF(workers); i++) {
        set_up(&(rig_desc){.context.worker_count = workers[i],
                           .runtime = {test_mode(state), {CE_TIMING_FIXED}}});
        for (ce_sort sort = CE_SORT_NONE; sort <= CE_SORT_Y; sort += 2) {
            scene.sort = sort;
            scene.parallel = false;
            easel_show(paint_mixture, NULL);
            ce_color *in_order = easel_keep();
            scene.parallel = true;
            for (int round = 0; round < 3; round++) {
                easel_show(paint_mixture, NULL);
                easel_assert_same(in_order, 0);
            }
            free(in_order);
        }
        rig_end();
    }
}

static void paint_many(ce_frame_writer *frame, void *data) {
    const int shade = *(const int *)data;
    ce_pass *passes[] = {ce_frame_begin_pass(frame, NULL), ce_frame_begin_pass(frame, NULL)};
    for (int i = 0; i < 12 * 64 * 48; i++) {
        const div_t at = div(i % (64 * 48), 64);
        ce_sprite sprite =
            ce_sprite_at(scene.textures[0], (ce_vec2){(float)at.rem + 0.5f, (float)at.quot + 0.5f});
        sprite.tint = (ce_color){(uint8_t)at.rem, (uint8_t)shade, (uint8_t)(i / (64 * 48)), 255};
        ce_draw_sprite(passes[at.rem < 20], &sprite);
    }
}

static void frames_of_several_blocks_stay_whole_as_blocks_are_used_again(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    scene.textures[0] = rig_texture(1, 1, WHITE);
    long long requests = 0;
    size_t lent = 0;
    for (int shade = 0; shade < 8; shade++) {
        if (shade == 4) requests = rig.heap.requests, lent = rig.lent_bytes;
        easel_show(paint_many, &shade);
        for (int i = 0; i < 64 * 48; i++)
            assert_pixel(i % 64, i / 64, ((ce_color){i % 64, (uint8_t)shade, 11, 255}), 0);
    }
    assert_int_equal(rig.heap.requests, requests);
    assert_int_equal(rig.lent_bytes, lent);
    rig_end();
}

static PFNGLBUFFERDATAPROC real_buffer_data;
static size_t arena_bytes;

static void APIENTRY count_arena(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    arena_bytes += (size_t)size;
    real_buffer_data(target, size, data, usage);
}

static ce_graphics_function replace_buffer_data(const char *name, ce_graphics_function real) {
    if (strcmp(name, "glBufferData") != 0) return real;
    real_buffer_data = (PFNGLBUFFERDATAPROC)real;
    return (ce_graphics_function)count_arena;
}

static void paint_specks(ce_frame_writer *frame, void *count) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    const ce_sprite sprite = ce_sprite_at(scene.textures[0], (ce_vec2){-9, -9});
    for (size_t i = 0; i < *(const size_t *)count; i++) ce_draw_sprite(pass, &sprite);
}

static void a_sprite_takes_at_most_200_bytes_over_all_slots_and_arenas(void **state) {
    (void)state;
    size_t count = 100000;
    easel_begin(&(rig_desc){.runtime.mode = CE_RUN_CONCURRENT, .replace_gl = replace_buffer_data});
    scene.textures[0] = rig_texture(1, 1, WHITE);
    for (int i = 0; i < 6; i++) easel_show(paint_specks, &count);
    assert_in_range(((size_t)rig.heap.live_bytes + rig.lent_bytes + arena_bytes) / count, 3 * 32,
                    200);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(sprites_of_40_textures_and_3_materials_keep_their_order),
        cmocka_unit_test(a_pass_sorts_by_layer_or_by_y_and_keeps_ties),
        cmocka_unit_test(the_order_is_the_same_for_any_layers_and_heights),
        in_both_modes(recording_in_parallel_gives_the_same_pixels_with_1_2_and_8_workers),
        in_both_modes(frames_of_several_blocks_stay_whole_as_blocks_are_used_again),
        cmocka_unit_test(a_sprite_takes_at_most_200_bytes_over_all_slots_and_arenas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
