#include "modules/scene/sharing.h"
#include "theatre.h"

#include "modules/scene/quadtree.h"

static char letters[64];

static ce_result draw_letter(void *letter, ce_pass *pass, const ce_node_drawing *drawing) {
    (void)pass;
    assert_fails(ce_node_destroy(scene, drawing->node), CE_ERROR_STATE, "being drawn");
    letters[strlen(letters)] = *(char *)letter;
    return CE_OK;
}

#define LETTER(letter)                \
    {                                 \
        .custom = &(ce_node_custom) { \
            draw_letter, letter, {    \
                0, 0, 10, 10          \
            }                         \
        }                             \
    }

static ce_node add_letter(char *letter, ce_node_desc desc) {
    const ce_node node = add_node(desc);
    assert_ok(ce_node_set_content(scene, node, &(ce_node_content)LETTER(letter)));
    return node;
}

static const char *step_letters(void) {
    memset(letters, 0, sizeof letters);
    rig_step(1);
    return letters;
}

static void nodes_sort_by_layer_y_rank_and_age(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node spare = add_node((ce_node_desc){0});
    add_letter("z", (ce_node_desc){.order.layer = 1});
    const ce_node first =
        add_letter("B", (ce_node_desc){.position = {0, 20}, .order.y_sort = true});
    const ce_node second =
        add_letter("D", (ce_node_desc){.position = {0, 20}, .order.y_sort = true});
    add_letter("C", (ce_node_desc){.parent = second, .position = {0, 9}, .order.rank = -1});
    add_letter("A", (ce_node_desc){.parent = first, .order.rank = -1});
    add_letter("s", (ce_node_desc){.parent = second, .order.layer = -1});
    add_letter("g", (ce_node_desc){.position = {0, 40}});
    assert_ok(ce_node_destroy(scene, spare));
    add_letter("h", (ce_node_desc){0});
    assert_string_equal(step_letters(), "sghABCDz");
    assert_ok(ce_node_move(scene, second, (ce_vec2){0, -25}));
    assert_string_equal(step_letters(), "sghCDABz");
    assert_ok(ce_node_set_hidden(scene, second, true));
    assert_ok(ce_node_set_order(scene, first, (ce_node_order){.layer = 2}));
    assert_string_equal(step_letters(), "ghzAB");
    rig_end();
}

static void levels_of_detail_stick_for_each_viewer(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node node = add_node((ce_node_desc){0});
    const ce_node_level levels[] = {{LETTER("F"), 20}, {LETTER("c"), 5}, {LETTER("!"), 6}};
    assert_ok(ce_node_set_levels(scene, node, levels, 2));
    assert_fails(ce_node_set_levels(scene, node, levels, 3), CE_ERROR_ARGUMENT, "level 2");
    const struct {
        float pixels;
        int viewer;
        const char *shown;
    } frames[] = {{20.1f, 0, "F"}, {18.1f, 0, "F"}, {10, 1, "c"},    {19, 0, "F"},
                  {17.9f, 0, "c"}, {21.9f, 0, "c"}, {22.1f, 0, "F"}, {4.6f, 0, ""},
                  {5.4f, 0, ""},   {5.6f, 0, "c"},  {4.6f, 0, "c"}};
    for (size_t i = 0; i < CE_COUNT_OF(frames); i++) {
        theatre.camera.zoom = frames[i].pixels / 10;
        theatre.draw.viewer = frames[i].viewer;
        assert_string_equal(step_letters(), frames[i].shown);
    }
    rig.expects_complaints = true;
    rig_end();
}

/* A stand-in for a tile layer with parallax, which culls itself. */
static ce_result draw_backdrop(void *kept, ce_pass *pass, const ce_node_drawing *drawing) {
    *(ce_rect *)kept = drawing->seen;
    assert_int_equal(drawing->view->pixel_width, 64);
    return ce_draw_circle(pass, ce_vec2_scale(drawing->camera->position, 0.5f), 9, NULL);
}

static void content_with_no_bounds_is_told_what_is_seen(void **state) {
    (void)state;
    theatre_begin(&(test_theatre){.camera = ce_camera_at((ce_vec2){9000, 0})});
    ce_rect seen = {0};
    const ce_node_custom backdrop = {draw_backdrop, &seen};
    assert_ok(ce_node_set_content(scene, add_node((ce_node_desc){0}),
                                  &(ce_node_content){.custom = &backdrop}));
    ce_camera_remember(&theatre.camera);
    theatre.camera.position.x += 10;
    rig_step(1);
    assert_near(seen.x, 9000 - 32 - 2, 1e-2);
    assert_near(seen.width, 64 + 10 + 4, 1e-2);
    rig_end();
}

static ce_node runner;

static ce_result run_across(ce_tick *tick) {
    return ce_node_set_position(scene, runner, (ce_vec2){tick->index < 2 ? -500 : 500, 0});
}

static void only_what_changed_or_is_near_costs_anything(void **state) {
    (void)state;
    theatre_begin(&(test_theatre){.update = run_across});
    const ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, ce_color_hex(0)), (ce_vec2){0});
    for (int y = -50; y < 50; y++) {
        for (int x = -50; x < 50; x++) {
            runner = add_node((ce_node_desc){.position = {20.0f * (float)x, 20.0f * (float)y}});
            assert_ok(ce_node_set_sprite(scene, runner, &sprite));
        }
    }
    const size_t placed[] = {10000, 1, 1, 1, 0}, drawn[] = {12, 12, 13, 12, 12};
    for (size_t i = 0; i < CE_COUNT_OF(placed); i++) {
        rig_step(1);
        assert_int_equal(theatre.counts.placed, placed[i]);
        if (i > 0) assert_int_equal(theatre.counts.drawn, drawn[i]);
        assert_in_range(theatre.counts.tested, 12, 500);
    }
    rig_end();
}

static void bad_content_is_refused_and_the_old_stays(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node node = add_node((ce_node_desc){"tree"});
    const ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, ce_color_hex(0)), (ce_vec2){0});
    ce_sprite bad = sprite;
    bad.cell = 1;
    assert_ok(ce_node_set_sprite(scene, node, &sprite));
    assert_fails(ce_node_set_sprite(scene, node, &bad), CE_ERROR_ARGUMENT,
                 "'tree': the sprite has");
    assert_fails(ce_node_set_text(scene, node, NULL, NULL), CE_ERROR_ARGUMENT, "NULL");
    assert_fails(ce_node_set_content(scene, node, &(ce_node_content){&sprite, &(ce_node_text){""}}),
                 CE_ERROR_ARGUMENT, "2 kinds");
    rig_step(1);
    assert_int_equal(theatre.counts.drawn, 1);
    assert_ok(ce_texture_release(rig.context, sprite.texture));
    assert_ok(ce_node_set_content(scene, node, NULL));
    assert_fails(ce_node_set_sprite(scene, node, &sprite), CE_ERROR_STALE_HANDLE, "released");
    assert_int_equal(ce_runtime_step(rig.runtime), CE_ERROR_STALE_HANDLE);
    rig.expects_complaints = true;
    theatre_end_failed(CE_ERROR_STALE_HANDLE);
}

static cei_aabb any_box(uint64_t *seed) {
    const ce_vec2 corner = any_point(seed, powf(10, between(seed, -8, 11)));
    const uint32_t kind = test_random(seed, 50);
    if (kind == 0) return CEI_AABB_EVERYWHERE;
    if (kind < 10) return (cei_aabb){{7, 7}, {7, 7}};
    return cei_aabb_widen((cei_aabb){corner, corner}, powf(10, between(seed, -8, 3)));
}

static void the_index_finds_what_a_search_of_all_does_at_any_scale(void **state) {
    (void)state;
    enum {
        BOXES = 1500
    };
    static cei_aabb boxes[BOXES];
    static bool present[BOXES];
    static uint32_t found[BOXES];
    cei_quadtree index;
    assert_ok(cei_quadtree_init(&index, NULL));
    assert_ok(CE_RESERVE(NULL, &index.entries, BOXES));
    uint64_t seed = 4;
    for (int round = 0; round < 300; round++) {
        for (int edit = 0; edit < 100; edit++) {
            const uint32_t i = 1 + test_random(&seed, BOXES - 1);
            present[i] = test_random(&seed, 100) < (round / 50 % 2 ? 2u : 90u);
            if (present[i]) assert_ok(cei_quadtree_place(&index, i, boxes[i] = any_box(&seed)));
            if (!present[i]) cei_quadtree_remove(&index, i);
        }
        const cei_aabb area = any_box(&seed);
        size_t count = cei_quadtree_find(&index, area, found, &(size_t){0});
        for (size_t i = 0; i < count; i++)
            assert_true(present[found[i]] && cei_aabbs_meet(&boxes[found[i]], &area));
        for (size_t i = 0; i < BOXES; i++) count -= present[i] && cei_aabbs_meet(&boxes[i], &area);
        assert_int_equal(count, 0);
    }
    for (uint32_t i = 1; i < BOXES; i++) cei_quadtree_remove(&index, i);
    assert_int_equal(index.cells.items[1].children, 0);
    cei_quadtree_free(&index);
}

static void workers_are_used_only_while_they_pay(void **state) {
    (void)state;
    cei_sharing sharing = {0};
    const double shared_costs[] = {1.2, 0.5, 0.97, 0.6, 3};
    for (size_t round = 0; round < CE_COUNT_OF(shared_costs); round++) {
        int shared = 0;
        for (int i = 0; i < CEI_SHARING_PERIOD; i++) {
            const bool shares = cei_sharing_choose(&sharing);
            const double stall = (size_t)i == round ? 50 : 0;
            cei_sharing_learn(&sharing, (shares ? shared_costs[round] : 1) + stall);
            shared += shares;
        }
        assert_int_equal(shared, round % 2 ? CEI_SHARING_PERIOD - 3 : 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_are_used_only_while_they_pay),
        cmocka_unit_test(nodes_sort_by_layer_y_rank_and_age),
        cmocka_unit_test(levels_of_detail_stick_for_each_viewer),
        cmocka_unit_test(content_with_no_bounds_is_told_what_is_seen),
        cmocka_unit_test(only_what_changed_or_is_near_costs_anything),
        cmocka_unit_test(bad_content_is_refused_and_the_old_stays),
        cmocka_unit_test(the_index_finds_what_a_search_of_all_does_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
