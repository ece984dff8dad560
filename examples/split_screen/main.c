/* Two ships in one world, each with half of the window, and a round map between them. Steer with A
 * and D, or with the arrows. */
#include <ce/ce.h>

enum {
    TRAIL_POINTS = 48,
    ISLANDS = 40
};

#define SEA_RADIUS 700.0f

typedef struct ship {
    ce_key left, right;
    uint32_t color;
    ce_pose pose, previous;
    ce_ribbon_point trail[TRAIL_POINTS], previous_trail[TRAIL_POINTS];
    ce_camera camera;
} ship;

typedef struct game {
    ship ships[2];
    float time;
} game;

static void launch(ship *s, ce_vec2 position, float heading, ce_rect viewport) {
    s->pose = s->previous = (ce_pose){position, heading, {1, 1}};
    for (int i = 0; i < TRAIL_POINTS; i++) {
        const float age = (float)i / (TRAIL_POINTS - 1);
        s->trail[i] = s->previous_trail[i] = (ce_ribbon_point){
            position, ce_lerp(8, 30, age), ce_color_fade(ce_color_hex(0xffffff), (1 - age) / 2)};
    }
    s->camera = ce_camera_at(position);
    s->camera.resolution.y = 480;
    s->camera.viewport = viewport;
}

static ce_result init(void *self, ce_context *context) {
    (void)context;
    game *g = self;
    g->ships[0] = (ship){.left = CE_KEY_A, .right = CE_KEY_D, .color = 0xff8c42};
    g->ships[1] = (ship){.left = CE_KEY_LEFT, .right = CE_KEY_RIGHT, .color = 0xff5ca8};
    launch(&g->ships[0], (ce_vec2){-300, 80}, -0.5f, (ce_rect){0, 0, 0.5f, 1});
    launch(&g->ships[1], (ce_vec2){300, -80}, 2.2f, (ce_rect){0.5f, 0, 0.5f, 1});
    return CE_OK;
}

static void sail(ship *s, const ce_tick *tick) {
    const float turn = 2.5f * tick->delta_seconds;
    ce_pose *pose = &s->pose;
    s->previous = *pose;
    if (ce_vec2_length(pose->position) > SEA_RADIUS) {
        const float home = ce_vec2_angle(pose->position) + CE_PI;
        pose->rotation = ce_angle_approach(pose->rotation, home, turn);
    } else {
        if (ce_key_held(tick->input, s->left)) pose->rotation -= turn;
        if (ce_key_held(tick->input, s->right)) pose->rotation += turn;
    }
    pose->position = ce_pose_apply(*pose, (ce_vec2){160 * tick->delta_seconds, 0});

    for (int i = TRAIL_POINTS - 1; i >= 0; i--) {
        s->previous_trail[i] = s->trail[i];
        s->trail[i].position = i > 0 ? s->trail[i - 1].position : pose->position;
    }
    ce_camera_remember(&s->camera);
    s->camera.position = pose->position;
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    g->time += tick->delta_seconds;
    for (size_t i = 0; i < CE_COUNT_OF(g->ships); i++) sail(&g->ships[i], tick);
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    return CE_OK;
}

static void draw_sea(ce_pass *pass, float time) {
    ce_random random = {7};
    for (int i = 0; i < ISLANDS; i++) {
        const float distance = ce_random_between(&random, 100, SEA_RADIUS);
        const float angle = ce_random_between(&random, -CE_PI, CE_PI);
        const float size = ce_random_between(&random, 16, 44);
        ce_draw_ellipse(pass, ce_vec2_scale(ce_vec2_from_angle(angle), distance),
                        (ce_vec2){size * 1.5f, size},
                        &(ce_shape_style){.color = ce_color_hex(0x3f9b55),
                                          .gradient = CE_GRADIENT_RADIAL,
                                          .gradient_color = ce_color_hex(0xe8d8a0),
                                          .rotation = distance});
    }
    ce_draw_circle(
        pass, (ce_vec2){0, 0}, SEA_RADIUS,
        &(ce_shape_style){
            .color = ce_color_hex(0xffffff), .stroke = 6, .dash = 30, .dash_offset = 20 * time});
}

/* The hull and the sail are drawn in the ship's own space, where the bow points right. */
static void draw_ship(ce_pass *pass, const ship *s) {
    static const ce_vec2 hull[] = {{28, 0}, {10, 12}, {-20, 10}, {-20, -10}, {10, -12}};
    ce_draw_ribbon(pass, &(ce_ribbon){.points = s->trail,
                                      .count = TRAIL_POINTS,
                                      .previous_points = s->previous_trail});
    ce_pass_push_transform(pass, s->pose, &s->previous);
    ce_draw_polygon(pass, hull, CE_COUNT_OF(hull),
                    &(ce_shape_style){.color = ce_color_hex(s->color)});
    ce_draw_arc(pass, (ce_vec2){-12, 0}, 22, -1, 1,
                &(ce_shape_style){.color = ce_color_hex(0xffffff), .stroke = 4});
    ce_pass_pop_transform(pass);
}

static void draw_half(ce_frame_writer *frame, const game *g, const ship *own) {
    ce_pass *pass = ce_frame_begin_pass(
        frame, &(ce_pass_desc){
                   .camera = &own->camera, .clear = true, .clear_color = ce_color_hex(0x1b5f8c)});
    draw_sea(pass, g->time);
    for (size_t i = 0; i < CE_COUNT_OF(g->ships); i++) draw_ship(pass, &g->ships[i]);
}

/* The same sea again, made small by a transform and round by a mask. */
static void draw_map(ce_pass *pass, const game *g, ce_vec2 center, float radius) {
    const float scale = radius / (SEA_RADIUS * 0.9f);
    ce_draw_circle(pass, center, radius + 4, &(ce_shape_style){.color = ce_color_hex(0x10202c)});
    ce_pass_begin_mask(pass);
    ce_draw_circle(pass, center, radius, NULL);
    ce_pass_end_mask(pass, CE_MASK_INSIDE);
    ce_pass_push_transform(pass, (ce_pose){center, 0, {scale, scale}}, NULL);
    draw_sea(pass, g->time);
    for (size_t i = 0; i < CE_COUNT_OF(g->ships); i++) {
        const ce_pose pose = g->ships[i].pose;
        ce_draw_sector(pass, pose.position, 200, pose.rotation - 0.4f, pose.rotation + 0.4f,
                       &(ce_shape_style){.color = ce_color_hex(g->ships[i].color)});
    }
    ce_pass_pop_transform(pass);
    ce_pass_pop_mask(pass);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    for (size_t i = 0; i < CE_COUNT_OF(g->ships); i++) draw_half(frame, g, &g->ships[i]);

    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    const ce_rect screen = ce_camera_bounds(ce_pass_get_camera(pass), ce_pass_get_view(pass));
    const float middle = screen.width / 2, radius = screen.height / 7;
    ce_draw_line(pass, (ce_vec2){middle, 0}, (ce_vec2){middle, screen.height},
                 &(ce_shape_style){.color = ce_color_hex(0x10202c), .stroke = 4});
    draw_map(pass, g, (ce_vec2){middle, radius + 12}, radius);

    ce_text_style style = ce_text_style_default();
    style.origin = (ce_vec2){0.5f, 1};
    style.outline = 2;
    ce_draw_textf(pass, (ce_vec2){middle, screen.height - 12}, &style, "%.0f m apart",
                  (double)ce_vec2_distance(g->ships[0].pose.position, g->ships[1].pose.position));
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_simulation = init, .update = update, .prepare_render_frame = prepare};
    return ce_main(argc, argv, &(ce_app_desc){.context.title = "Split screen"}, &hooks, &(game){0});
}
