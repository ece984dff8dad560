/* Shows the state of every gamepad. The triggers work its motors. */
#include <ce/ce.h>

#include <stdio.h>

/* Where each button is drawn, from the middle of its pad. */
static const struct {
    ce_pad_control control;
    ce_vec2 place;
} buttons[] = {{CE_PAD_SOUTH, {100, 20}},
               {CE_PAD_EAST, {120, 0}},
               {CE_PAD_WEST, {80, 0}},
               {CE_PAD_NORTH, {100, -20}},
               {CE_PAD_DOWN, {-100, 20}},
               {CE_PAD_RIGHT, {-80, 0}},
               {CE_PAD_LEFT, {-120, 0}},
               {CE_PAD_UP, {-100, -20}},
               {CE_PAD_LEFT_BUMPER, {-60, -44}},
               {CE_PAD_RIGHT_BUMPER, {60, -44}},
               {CE_PAD_BACK, {-26, -20}},
               {CE_PAD_GUIDE, {0, -20}},
               {CE_PAD_START, {26, -20}},
               {CE_PAD_LEFT_STICK_CLICK, {-40, 28}},
               {CE_PAD_RIGHT_STICK_CLICK, {40, 28}}};

typedef struct pad {
    int player;
    ce_pad_info info;
    bool held[CE_COUNT_OF(buttons)];
    ce_vec2 axes[CE_AXIS_COUNT];
} pad;

typedef struct game {
    pad pads[CE_PLAYER_LIMIT];
    int count, columns;
} game;

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    g->columns = tick->view.size.x < 320 ? 1 : (int)(tick->view.size.x / 320);
    g->count = 0;
    for (int player = 1; player <= CE_PLAYER_LIMIT; player++) {
        if (!ce_pad_connected(tick->input, player)) continue;
        pad *p = &g->pads[g->count++];
        p->player = player;
        p->info = ce_pad_get_info(tick->input, player);
        for (size_t i = 0; i < CE_COUNT_OF(buttons); i++)
            p->held[i] = ce_pad_held(tick->input, player, buttons[i].control) ||
                         ce_pad_pressed(tick->input, player, buttons[i].control);
        for (int axis = 0; axis < CE_AXIS_COUNT; axis++)
            p->axes[axis] = ce_pad_position(tick->input, player, (ce_pad_axis)axis);
        ce_pad_rumble(tick->context, player, p->axes[CE_AXIS_LEFT_TRIGGER].x,
                      p->axes[CE_AXIS_RIGHT_TRIGGER].x, 0.1f);
    }
    return CE_OK;
}

static void draw_pad(ce_pass *pass, const pad *p, ce_vec2 middle) {
    static const char *const families[] = {"Other", "Xbox", "PlayStation", "Nintendo"};
    static const char *const batteries[] = {"unknown", "empty", "low", "medium", "full", "wired"};
    const ce_shape_style lit = {.color = {255, 200, 80, 255}},
                         outline = {.color = {130, 140, 170, 255}, .stroke = 2};
    char text[256];
    snprintf(text, sizeof text, "%d: %s\n%s, battery %s", p->player, p->info.name,
             families[p->info.family], batteries[p->info.battery]);
    ce_text_style style = ce_text_style_default();
    style.size = 14;
    ce_draw_text(pass, text, ce_vec2_add(middle, (ce_vec2){-140, -100}), &style);
    for (size_t i = 0; i < CE_COUNT_OF(buttons); i++)
        ce_draw_circle(pass, ce_vec2_add(middle, buttons[i].place), 9,
                       p->held[i] ? &lit : &outline);
    for (int side = 0; side < 2; side++) {
        const ce_vec2 stick = {middle.x + (side ? 40.0f : -40.0f), middle.y + 28};
        ce_draw_circle(pass, stick, 26, &outline);
        ce_draw_circle(pass,
                       ce_vec2_add(stick, ce_vec2_scale(p->axes[CE_AXIS_LEFT_STICK + side], 26)), 5,
                       &lit);
        const float left = middle.x + (side ? 80.0f : -130.0f),
                    pull = p->axes[CE_AXIS_LEFT_TRIGGER + side].x;
        ce_draw_rectangle(pass, (ce_rect){left, middle.y - 50, 50 * pull, 12}, &lit);
        ce_draw_rectangle(pass, (ce_rect){left, middle.y - 50, 50, 12}, &outline);
    }
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    if (g->count == 0) ce_draw_text(pass, "Plug in a gamepad.", (ce_vec2){24, 24}, NULL);
    for (int i = 0; i < g->count; i++) {
        const int column = i % g->columns, row = i / g->columns;
        draw_pad(pass, &g->pads[i], (ce_vec2){160 + 320 * (float)column, 112 + 178 * (float)row});
    }
    return CE_OK;
}

int main(int argc, char **argv) {
    static game g;
    static const ce_game_vtable hooks = {.update = update, .prepare_render_frame = prepare};
    return ce_main(argc, argv, NULL, &hooks, &g);
}
