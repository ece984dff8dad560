/* A playground for ce::physics, shown by its debug drawing. */
#include "yard.h"

#include <ce/ce.h>

#include <math.h>
#include <stdio.h>

static const float run_speed = 170, jump_speed = 345;

/* How late or early a jump may be pressed. */
static const float grace_seconds = 0.1f;

/* The filter group of the hero and the shots, which pass through each other. */
enum {
    HERO = 1
};

typedef struct game {
    ce_physics *world;
    yard place;
    ce_camera camera;
    ce_character hero;
    float facing;
    float jump_wish; /* For how much longer a press counts. */
    int coins;
    ce_joint grab;
    ce_body shots[16];
    size_t shot_count;
} game;

static ce_result after_step(void *self, ce_physics *world) {
    return yard_steer(&((game *)self)->place, world);
}

static ce_result start(void *self, ce_context *context) {
    game *g = self;
    g->facing = 1;
    g->camera = ce_camera_screen();
    g->camera.resolution = (ce_vec2){COLUMNS * TILE, ROWS * TILE};
    CE_TRY(ce_physics_create(context, &(ce_physics_desc){.after_step = after_step, .self = g},
                             &g->world));
    ce_character_desc hero = ce_character_at((ce_vec2){88, 31 * TILE}, (ce_vec2){12, 22});
    hero.filter.group = HERO;
    CE_TRY(ce_character_create(g->world, &hero, &g->hero));
    return yard_build(&g->place, g->world);
}

static ce_result shoot(game *g, ce_vec2 feet) {
    ce_body *shot = &g->shots[g->shot_count++ % CE_COUNT_OF(g->shots)];
    CE_TRY(ce_body_destroy(g->world, *shot));
    const ce_body_desc desc = {.position = {feet.x + 3 * g->facing, feet.y - 14},
                               .velocity.x = 3000 * g->facing,
                               .collider = {.shape = ce_physics_circle(2), .filter.group = HERO},
                               .mass = 60,
                               .spin_damping = 2,
                               .fast = true};
    return ce_body_create(g->world, &desc, shot);
}

static ce_result control_hero(game *g, const ce_tick *tick) {
    const ce_input *input = tick->input;
    ce_character_state hero;
    CE_TRY(ce_character_get_state(g->world, g->hero, &hero));

    const float way = (float)(ce_key_held(input, CE_KEY_RIGHT) - ce_key_held(input, CE_KEY_LEFT));
    const float change = (hero.on_ground ? 1600.0f : 1000.0f) * tick->delta_seconds;
    ce_vec2 velocity = hero.velocity;
    velocity.x += fmaxf(-change, fminf(change, way * run_speed - velocity.x));
    if (way != 0) g->facing = way;

    g->jump_wish -= tick->delta_seconds;
    if (ce_key_pressed(input, CE_KEY_SPACE)) g->jump_wish = grace_seconds;
    if (g->jump_wish > 0 && hero.air_seconds < grace_seconds && velocity.y >= 0) {
        velocity.y = -jump_speed + fminf(hero.ground_velocity.y, 0);
        g->jump_wish = 0;
    }
    const bool cut_short = velocity.y < 0 && !ce_key_held(input, CE_KEY_SPACE);
    CE_TRY(ce_character_set_gravity_scale(g->world, g->hero, cut_short ? 3 : 1));
    if (ce_key_held(input, CE_KEY_DOWN)) CE_TRY(ce_character_drop(g->world, g->hero));
    if (ce_key_pressed(input, CE_KEY_X)) CE_TRY(shoot(g, hero.poses.current.position));
    return ce_character_set_velocity(g->world, g->hero, velocity);
}

static ce_result grab_at(game *g, ce_vec2 point) {
    ce_physics_part part;
    size_t count;
    CE_TRY(ce_physics_find_at(g->world, point, NULL, &part, 1, &count));
    if (!count || !part.body.id) return CE_OK;
    ce_body_state body;
    CE_TRY(ce_body_get_state(g->world, part.body, &body));
    if (body.type != CE_BODY_DYNAMIC) return CE_OK;
    return ce_joint_create(
        g->world, &(ce_joint_desc){.kind = CE_JOINT_GRAB, .body = part.body, .anchor = point},
        &g->grab);
}

static ce_result use_pointer(game *g, const ce_tick *tick) {
    const ce_input *input = tick->input;
    const ce_vec2 point =
        ce_camera_screen_to_world(&g->camera, &tick->view, ce_pointer_position(input));
    if (ce_button_pressed(input, CE_BUTTON_RIGHT))
        CE_TRY(yard_toggle_tile(&g->place, g->world, point));
    if (!ce_joint_exists(g->world, g->grab))
        return ce_button_pressed(input, CE_BUTTON_LEFT) ? grab_at(g, point) : CE_OK;
    if (ce_button_held(input, CE_BUTTON_LEFT)) return ce_joint_set_target(g->world, g->grab, point);
    return ce_joint_destroy(g->world, g->grab);
}

static ce_result collect_coins(game *g) {
    const ce_contacts contacts = ce_physics_get_contacts(g->world);
    for (size_t i = 0; i < contacts.count; i++) {
        const ce_contact *contact = &contacts.items[i];
        if (contact->a.user == COIN && contact->b.character.id &&
            ce_body_exists(g->world, contact->a.body)) {
            CE_TRY(ce_body_destroy(g->world, contact->a.body));
            g->coins++;
        }
    }
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    CE_TRY(collect_coins(self));
    CE_TRY(control_hero(self, tick));
    return use_pointer(self, tick);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_pass *pass = ce_frame_begin_pass(
        frame, &(ce_pass_desc){
                   .camera = &g->camera, .clear = true, .clear_color = ce_color_hex(0x161a24)});
    CE_TRY(ce_draw_physics(pass, g->world));

    const ce_physics_status status = ce_physics_get_status(g->world);
    char text[256];
    snprintf(text, sizeof text,
             "Arrows run and drop, Space jumps, X shoots. Drag a body, or right-click a tile.\n"
             "%d coins, %zu of %zu bodies awake, %zu edges",
             g->coins, status.awake_bodies, status.bodies, status.terrain_edges);
    ce_text_style style = ce_text_style_default();
    style.size = 14;
    return ce_draw_text(pass, text, (ce_vec2){28, 12}, &style);
}

static ce_result finish(void *self, ce_context *context) {
    (void)context;
    return ce_physics_destroy(((game *)self)->world);
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.init_simulation = start,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_simulation = finish};
    static game state;
    return ce_main(argc, argv, &(ce_app_desc){.context.title = "Physics"}, &hooks, &state);
}
