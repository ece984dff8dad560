/* Time runs backwards while you hold R. Each update takes a snapshot of the world, the scene and
 * the game's own state, and rewinding puts them back one by one. */
#include <ce/ce.h>
#include <ce/physics.h>
#include <ce/scene.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    FLOOR = 330,
    ROWS = 12,
    BALLS = 12,
    MOMENTS = 600 /* Ten seconds. */
};

typedef struct thing {
    ce_body body;
    ce_node node;
} thing;

/* What goes back in time with the world and the scene. */
struct state {
    ce_random random;
    int thrown;
    thing balls[BALLS];
};

struct game {
    bool demo;
    ce_action fire, rewind;
    ce_physics *world;
    ce_scene *scene;
    struct state state;

    ce_snapshot *moments[MOMENTS]; /* A ring. */
    int newest, count;
    bool rewinding;
};

static const ce_rect brick = {-12, -7, 24, 14};
static const float ball_radius = 9;

static ce_result draw_brick(void *self, ce_pass *pass, const ce_node_drawing *node) {
    (void)self;
    ce_vec2 corners[] = {{-11.5f, -6.5f}, {11.5f, -6.5f}, {11.5f, 6.5f}, {-11.5f, 6.5f}};
    for (int i = 0; i < 4; i++) corners[i] = ce_pose_apply(node->pose, corners[i]);
    const ce_vec2 moved = ce_vec2_subtract(node->pose.position, node->previous.position);
    return ce_draw_polygon(pass, corners, 4,
                           &(ce_shape_style){.color = ce_color_hex(0xd9824b), .moved = moved});
}

static ce_result draw_ball(void *self, ce_pass *pass, const ce_node_drawing *node) {
    (void)self;
    const ce_vec2 moved = ce_vec2_subtract(node->pose.position, node->previous.position);
    return ce_draw_circle(pass, node->pose.position, ball_radius,
                          &(ce_shape_style){.color = ce_color_hex(0xe8ecf2), .moved = moved});
}

static ce_result add_thing(struct game *g, const ce_body_desc *body, const ce_node_custom *look,
                           thing *made) {
    CE_TRY(ce_body_create(g->world, body, &made->body));
    CE_TRY(ce_node_create(g->scene, NULL, &made->node));
    ce_node_set_content(g->scene, made->node, &(ce_node_content){.custom = look});
    return ce_body_bind(g->world, made->body, g->scene, made->node);
}

static ce_result build_wall(struct game *g) {
    const ce_vec2 ground[] = {{0, -HEIGHT}, {0, FLOOR}, {WIDTH, FLOOR}, {WIDTH, -HEIGHT}};
    CE_TRY(ce_terrain_create(g->world, &(ce_terrain_piece){ground, 4, .line = true}, 1, NULL));
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < 4 - row % 2; i++) {
            const ce_body_desc body = {
                .position = {390 + 25.0f * i + 12.5f * (row % 2), FLOOR - 7 - 14.0f * row},
                .collider.shape = ce_physics_box(brick.width, brick.height)};
            CE_TRY(add_thing(g, &body, &(ce_node_custom){.draw = draw_brick, .bounds = brick},
                             &(thing){0}));
        }
    }
    return CE_OK;
}

static ce_result start(void *self, ce_context *context) {
    struct game *g = self;
    CE_TRY(ce_action_create(context, &(ce_action_desc){.name = "fire", .keys = {CE_KEY_SPACE}},
                            &g->fire));
    CE_TRY(ce_action_create(context, &(ce_action_desc){.name = "rewind", .keys = {CE_KEY_R}},
                            &g->rewind));
    CE_TRY(ce_physics_create(context, NULL, &g->world));
    CE_TRY(ce_scene_create(context, NULL, &g->scene));
    g->state.random.state = g->demo ? 1 : ce_context_get_seed(context);

    const ce_snapshot_part parts[] = {ce_snapshot_of_physics(g->world),
                                      ce_snapshot_of_scene(g->scene),
                                      ce_snapshot_of_bytes(&g->state, sizeof g->state)};
    for (int i = 0; i < MOMENTS; i++)
        CE_TRY(ce_snapshot_create(context, parts, CE_COUNT_OF(parts), &g->moments[i]));
    return build_wall(g);
}

/* The oldest ball makes way. Rewinding brings it back, with its handles. */
static ce_result fire(struct game *g) {
    static const ce_physics_material iron = {.friction = 0.5f, .bounce = 0.2f, .density = 12};
    thing *ball = &g->state.balls[g->state.thrown++ % BALLS];
    CE_TRY(ce_body_destroy(g->world, ball->body));
    CE_TRY(ce_node_destroy(g->scene, ball->node));
    const ce_body_desc body = {.position = {30, 290},
                               .velocity = {800, ce_random_between(&g->state.random, -380, -180)},
                               .collider = {ce_physics_circle(ball_radius), &iron},
                               .fast = true};
    return add_thing(g, &body, &(ce_node_custom){.draw = draw_ball, .bounds = {-9, -9, 18, 18}},
                     ball);
}

static ce_result update(void *self, ce_tick *tick) {
    struct game *g = self;
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    const bool was_rewinding = g->rewinding;
    g->rewinding = g->demo ? tick->index / 90 % 2 : ce_action_held(tick->input, g->rewind);
    ce_physics_set_paused(g->world, g->rewinding);
    ce_scene_set_paused(g->scene, g->rewinding);

    if (g->rewinding) {
        if (was_rewinding && g->count > 1) {
            g->newest = (g->newest + MOMENTS - 1) % MOMENTS;
            g->count--;
        }
        return g->count ? ce_snapshot_restore(g->moments[g->newest]) : CE_OK;
    }
    g->newest = (g->newest + 1) % MOMENTS;
    if (g->count < MOMENTS) g->count++;
    CE_TRY(ce_snapshot_save(g->moments[g->newest]));
    const bool fires = g->demo ? tick->index % 12 == 5 : ce_action_pressed(tick->input, g->fire);
    return fires ? fire(g) : CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const struct game *g = self;
    ce_camera camera = ce_camera_at((ce_vec2){WIDTH / 2.0f, HEIGHT / 2.0f});
    camera.resolution = (ce_vec2){WIDTH, HEIGHT};
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera});
    const ce_shape_style sky = {.color = ce_color_hex(g->rewinding ? 0x2a2550 : 0x1d2738)};
    ce_draw_rectangle(pass, (ce_rect){0, 0, WIDTH, FLOOR}, &sky);
    ce_draw_rectangle(pass, (ce_rect){0, FLOOR, WIDTH, HEIGHT - FLOOR},
                      &(ce_shape_style){.color = ce_color_hex(0x3d5a45)});
    CE_TRY(ce_draw_scene(pass, g->scene, NULL));

    const ce_rect past = {12, FLOOR + 12, (WIDTH - 24.0f) * (float)g->count / MOMENTS, 6};
    ce_draw_rectangle(pass, past, &(ce_shape_style){.color = ce_color_hex(0xf2d350)});
    return ce_draw_text(pass, "Space: fire     Hold R: rewind", (ce_vec2){12, 10}, NULL);
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_simulation = start, .update = update, .prepare_render_frame = prepare};
    static struct game game;
    const ce_flag demo = {"--demo", "fires and rewinds by itself", .toggle = &game.demo};
    const ce_app_desc app = {.context = {.title = "Rewind", .width = 1280, .height = 720},
                             .runtime.timing.mode = CE_TIMING_FIXED,
                             .flags = &demo,
                             .flag_count = 1};
    return ce_main(argc, argv, &app, &hooks, &game);
}
