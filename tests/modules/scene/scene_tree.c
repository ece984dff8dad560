#include "theatre.h"

enum {
    MODELS = 48,
    TOP = -1
};

/* The reference: whole matrices in double precision, multiplied anew by recursion for each read. */
typedef struct matrix {
    double a, b, c, d, x, y;
} matrix;

typedef struct model {
    ce_node node;
    bool alive, jumped;
    int parent;
    matrix local, previous;
} model;

static model models[MODELS];

static matrix matrix_of(ce_pose p) {
    const double c = cos((double)p.rotation), s = sin((double)p.rotation);
    return (matrix){c * p.scale.x, s * p.scale.x, -s * p.scale.y,
                    c * p.scale.y, p.position.x,  p.position.y};
}

static matrix times(matrix p, matrix q) {
    return (matrix){p.a * q.a + p.c * q.b,       p.b * q.a + p.d * q.b,
                    p.a * q.c + p.c * q.d,       p.b * q.c + p.d * q.d,
                    p.a * q.x + p.c * q.y + p.x, p.b * q.x + p.d * q.y + p.y};
}

static matrix inverse(matrix m) {
    const double k = 1 / (m.a * m.d - m.b * m.c);
    return (matrix){k * m.d,
                    -k * m.b,
                    -k * m.c,
                    k * m.a,
                    k * (m.c * m.y - m.d * m.x),
                    k * (m.b * m.x - m.a * m.y)};
}

static matrix model_world(int i, bool previous) {
    if (i == TOP) return (matrix){1, 0, 0, 1, 0, 0};
    const model *m = &models[i];
    return times(model_world(m->parent, previous), previous && !m->jumped ? m->previous : m->local);
}

static bool model_is_within(int i, int ancestor) {
    return i != TOP && (i == ancestor || model_is_within(models[i].parent, ancestor));
}

static void assert_matrix(ce_pose pose, matrix want) {
    const matrix got = matrix_of(pose);
    const double error =
        fabs(got.a - want.a) + fabs(got.b - want.b) + fabs(got.c - want.c) + fabs(got.d - want.d);
    assert_near(error, 0, 1e-3);
    assert_near(hypot(got.x - want.x, got.y - want.y), 0, 0.02);
}

static void check_model(int i) {
    assert_int_equal(ce_node_exists(scene, models[i].node), models[i].alive);
    if (!models[i].alive) return;
    assert_matrix(world_of(models[i].node), model_world(i, false));
    assert_matrix(previous_of(models[i].node), model_world(i, true));
    ce_node_info info;
    assert_ok(ce_node_get_info(scene, models[i].node, &info));
    assert_int_equal(info.parent.id,
                     models[i].parent == TOP ? 0 : models[models[i].parent].node.id);
    int children = 0;
    for (int j = 0; j < MODELS; j++) children += models[j].alive && models[j].parent == i;
    for (ce_node child = info.first_child; child.id; child = info.next_sibling, children--)
        assert_ok(ce_node_get_info(scene, child, &info));
    assert_int_equal(children, 0);
}

/* Scales are even but for their signs, so that matrices do not shear either. */
static ce_pose any_pose(uint64_t *seed, ce_vec2 signs) {
    const ce_vec2 position = any_point(seed, 20);
    const float rotation = between(seed, -4, 4), scale = between(seed, 0.8f, 1.25f);
    return (ce_pose){position, rotation, {copysignf(scale, signs.x), copysignf(scale, signs.y)}};
}

static void reparent(int i, int other, ce_node parent, ce_node_keep keep) {
    model *m = &models[i];
    const ce_result result = ce_node_set_parent(scene, m->node, parent, keep);
    assert_int_equal(result, model_is_within(other, i) ? CE_ERROR_ARGUMENT : CE_OK);
    if (result != CE_OK || other == m->parent) return;
    if (keep == CE_NODE_KEEP_WORLD) {
        m->previous = times(inverse(model_world(other, true)), model_world(i, true));
        m->local = times(inverse(model_world(other, false)), model_world(i, false));
    }
    m->jumped |= keep == CE_NODE_KEEP_LOCAL;
    m->parent = other;
}

static void edit_at_random(uint64_t *seed) {
    const int i = (int)test_random(seed, MODELS);
    int other = (int)test_random(seed, MODELS);
    if (!models[other].alive) other = TOP;
    const ce_node parent = other == TOP ? (ce_node){0} : models[other].node;
    model *m = &models[i];
    const uint32_t choice = test_random(seed, 40);
    if (!m->alive) {
        const ce_pose pose = any_pose(seed, any_point(seed, 1));
        *m = (model){
            add_node((ce_node_desc){NULL, parent, pose.position, pose.rotation, pose.scale}), true,
            true, other, matrix_of(pose)};
    } else if (choice == 0) {
        assert_ok(ce_node_destroy(scene, m->node));
        for (int j = 0; j < MODELS; j++)
            models[j].alive = models[j].alive && !model_is_within(j, i);
    } else if (choice < 12) {
        reparent(i, other, parent, choice % 2 ? CE_NODE_KEEP_WORLD : CE_NODE_KEEP_LOCAL);
    } else if (choice < 30) {
        const ce_pose pose = any_pose(seed, local_of(m->node).scale);
        assert_ok(ce_node_set_pose(scene, m->node, pose));
        m->local = matrix_of(pose);
        if (choice < 15) assert_ok(ce_node_teleport(scene, m->node, pose.position));
        m->jumped |= choice < 15;
    } else {
        check_model(i);
    }
}

static void random_edits_agree_with_a_recursive_reference(void **state) {
    (void)state;
    theatre_begin(NULL);
    uint64_t seed = 9;
    for (int step = 0; step < 1000; step++) {
        for (uint32_t edits = test_random(&seed, 30); edits > 0; edits--) edit_at_random(&seed);
        size_t alive = 0;
        for (int i = 0; i < MODELS; i++) {
            if (step % 2) check_model(i);
            alive += models[i].alive;
        }
        assert_int_equal(ce_scene_count_nodes(scene), alive);
        rig_step(1);
        for (int i = 0; i < MODELS; i++) {
            models[i].previous = models[i].local;
            models[i].jumped = false;
        }
    }
    rig.expects_complaints = true;
    rig_end();
}

static void a_deep_chain_needs_no_stack(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node root = add_node((ce_node_desc){0});
    ce_node leaf = root, found;
    for (int i = 0; i < 100000; i++)
        leaf = add_node((ce_node_desc){.parent = leaf, .position = {1, 0}});
    assert_at(world_of(leaf).position, 100000, 0);
    assert_ok(ce_node_move(scene, root, (ce_vec2){0, 5}));
    assert_at(world_of(leaf).position, 100000, 5);
    assert_fails(ce_node_find(scene, root, "end", &found), CE_ERROR_NOT_FOUND, "'end'");
    assert_fails(ce_node_set_parent(scene, root, leaf, CE_NODE_KEEP_WORLD), CE_ERROR_ARGUMENT,
                 "cycle");
    assert_ok(ce_node_destroy(scene, root));
    assert_int_equal(ce_scene_count_nodes(scene), 0);
    rig.expects_complaints = true;
    rig_end();
}

static void spawning_teleporting_and_flipping_do_not_glide(void **state) {
    (void)state;
    theatre_begin(NULL);
    const ce_node cart = add_node((ce_node_desc){0});
    assert_ok(ce_node_set_position(scene, cart, (ce_vec2){100, 0}));
    assert_at(previous_of(cart).position, 100, 0);
    rig_step(1);

    assert_ok(ce_node_move(scene, cart, (ce_vec2){4, 0}));
    const ce_node rider = add_node((ce_node_desc){.parent = cart, .position = {2, 0}});
    assert_at(previous_of(rider).position, 102, 0);
    assert_at(shown_of(rider).position, 106, 0);
    rig_step(1);
    assert_at(previous_of(rider).position, 106, 0);

    assert_ok(ce_node_set_scale(scene, cart, (ce_vec2){-1, 1}));
    assert_at(previous_of(rider).position, 102, 0);
    assert_at(previous_of(rider).scale, -1, 1);
    assert_ok(ce_node_teleport(scene, cart, (ce_vec2){0, 900}));
    assert_at(previous_of(rider).position, -2, 900);
    rig_end();
}

static ce_scene *other_scene;

static ce_result add_other_scene(ce_context *context) {
    return ce_scene_create(context, NULL, &other_scene);
}

static void mistakes_are_refused_and_change_nothing(void **state) {
    (void)state;
    theatre_begin(&(test_theatre){.init = add_other_scene});
    const ce_node gone = add_node((ce_node_desc){0});
    assert_ok(ce_node_destroy(scene, gone));
    const ce_node hero = add_node((ce_node_desc){"hero", .position = {1, 2}});
    const ce_node flat = add_node((ce_node_desc){"flat", .scale = {0, 1}});
    const ce_vec2 step = {1, 1};
    rig.expects_complaints = true;
    assert_fails(ce_node_move(scene, gone, step), CE_ERROR_STALE_HANDLE, "destroyed");
    assert_fails(ce_node_move(scene, (ce_node){0}, step), CE_ERROR_NULL_HANDLE, "null");
    assert_fails(ce_node_move(other_scene, hero, step), CE_ERROR_FOREIGN_HANDLE, "this scene");
    assert_fails(ce_node_move(NULL, hero, step), CE_ERROR_ARGUMENT, "NULL");
    assert_fails(ce_node_set_rotation(scene, hero, NAN), CE_ERROR_ARGUMENT, "'hero'");
    assert_fails(ce_node_create(scene, &(ce_node_desc){.parent = gone}, NULL),
                 CE_ERROR_STALE_HANDLE, "destroyed");
    assert_fails(ce_node_set_parent(scene, hero, flat, CE_NODE_KEEP_WORLD), CE_ERROR_ARGUMENT,
                 "'flat', whose scale");
    ce_scene *refused = NULL;
    assert_fails(ce_scene_create(rig.context, NULL, &refused), CE_ERROR_THREAD, "init_simulation");
    assert_at(world_of(hero).position, 1, 2);
    assert_int_equal(ce_scene_count_nodes(scene), 2);
    assert_ok(ce_runtime_end(rig.runtime));
    assert_ok(ce_scene_destroy(other_scene));
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_agree_with_a_recursive_reference),
        cmocka_unit_test(a_deep_chain_needs_no_stack),
        cmocka_unit_test(spawning_teleporting_and_flipping_do_not_glide),
        cmocka_unit_test(mistakes_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
