#include "theatre.h"

test_theatre theatre;
ce_scene *scene;

static ce_result init(void *self, ce_context *context) {
    (void)self;
    CE_TRY(ce_scene_create(context, &(ce_scene_desc){theatre.snap}, &scene));
    return theatre.init ? theatre.init(context) : CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    return theatre.update ? theatre.update(tick) : CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    if (theatre.follower) theatre.camera = ce_follower_get_camera(theatre.follower);
    if (theatre.draw_before) theatre.draw_before(frame);
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &theatre.camera,
                                                               .clear = theatre.draw_before,
                                                               .sort = theatre.sort});
    CE_TRY(ce_draw_scene(pass, scene, &theatre.draw));
    if (theatre.draw_after) theatre.draw_after(pass);
    return CE_OK;
}

static ce_result deinit(void *self, ce_context *context) {
    (void)self, (void)context;
    ce_scene *ended = scene;
    scene = NULL;
    return ce_scene_destroy(ended);
}

void theatre_set(const test_theatre *settings) {
    theatre = settings ? *settings : (test_theatre){0};
    if (theatre.camera.zoom == 0) theatre.camera = ce_camera_screen();
    theatre.draw.counts = &theatre.counts;
    theatre.rig.runtime.timing.mode = theatre.variable ? CE_TIMING_VARIABLE : CE_TIMING_FIXED;
    theatre.rig.runtime.timing.step_ns = theatre.step_ns ? theatre.step_ns : 10000000;
    theatre.rig.hooks = (ce_game_vtable){.init_simulation = init,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_simulation = deinit};
}

void theatre_begin(const test_theatre *settings) {
    theatre_set(settings);
    rig_begin(&theatre.rig);
}

void theatre_end_failed(ce_result result) {
    assert_int_equal(ce_runtime_end(rig.runtime), result);
    rig_destroy();
}

ce_node add_node(ce_node_desc desc) {
    ce_node node;
    assert_ok(ce_node_create(scene, &desc, &node));
    return node;
}

ce_pose local_of(ce_node node) {
    ce_pose pose;
    assert_ok(ce_node_get_pose(scene, node, &pose));
    return pose;
}

ce_pose world_of(ce_node node) {
    ce_pose pose;
    assert_ok(ce_node_get_world_pose(scene, node, &pose));
    return pose;
}

ce_pose shown_of(ce_node node) {
    ce_pose pose;
    assert_ok(ce_node_get_shown_pose(scene, node, &pose, NULL));
    return pose;
}

ce_pose previous_of(ce_node node) {
    ce_pose pose;
    assert_ok(ce_node_get_shown_pose(scene, node, NULL, &pose));
    return pose;
}

ce_animation *add_animation(ce_animation_desc desc) {
    ce_animation *animation = NULL;
    assert_ok(ce_animation_create(scene, &desc, &animation));
    return animation;
}

float between(uint64_t *seed, float low, float high) {
    return low + (high - low) * ((float)test_random(seed, 1000001) / 1e6f);
}

ce_vec2 any_point(uint64_t *seed, float reach) {
    const float x = between(seed, -reach, reach);
    return (ce_vec2){x, between(seed, -reach, reach)};
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 1099511628211u;
    return hash;
}
