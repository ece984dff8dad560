#include "player.h"

#include "support/scratch.h"

#include <math.h>

struct game game;
bool by_touch;
static int way_held;

/* The hero as the screen shows it, which is a step later than its update saw it. */
static struct hero hero_now(void) {
    struct hero hero = game.level->hero;
    ce_character_state state;
    assert_ok(ce_character_get_state(game.level->world, hero.character, &state));
    hero.feet = state.poses.current.position;
    hero.velocity = state.velocity;
    hero.on_ground = state.on_ground;
    return hero;
}

#define HERO (hero_now())

void player_begin(rig_desc desc, const char *saves, const char *assets) {
    game = (struct game){0};
    ce_path folder = test_scratch_path(saves);
    assert_ok(ce_app_parse(3, (char *[]){"lantern", "--saves", folder.text}, &(ce_app_desc){0}));
    way_held = 0;
    by_touch = false;
    desc.hooks = game_hooks;
    desc.game = &game;
    if (!desc.context.asset_folder)
        desc.context.asset_folder = assets ? assets : PROGRAMS "/assets/lantern";
    desc.context.hot_reload = assets != NULL;
    desc.runtime.timing.mode = CE_TIMING_FIXED;
    rig_begin(&desc);
    test_await((rig_step(1), game.screen != SCREEN_LOADING));
    rig_step(1);
}

void tap(ce_control control) {
    ce_test_tap(&rig.test, control);
    rig_step(2);
}

void tap_screen(ce_vec2 place) {
    ce_test_touch(&rig.test, 0, place);
    ce_test_lift(&rig.test, 0);
    rig_step(2);
}

/* Presses or lets go of one of the hero's keys, or does the same with a finger of its own. */
static void work(ce_key key, bool down) {
    if (!by_touch) {
        assert_ok((down ? ce_test_press : ce_test_release)(&rig.test, key));
        return;
    }
    const ce_vec2 size = ce_runtime_get_status(rig.runtime).view.size;
    const ce_vec2 place = key == CE_KEY_SPACE ? (ce_vec2){size.x - 64, size.y - 104}
                          : key == CE_KEY_X
                              ? (ce_vec2){size.x - 148, size.y - 60}
                              : (ce_vec2){key == CE_KEY_LEFT ? 40 : 160, size.y - 100};
    assert_ok(down ? ce_test_touch(&rig.test, key, place) : ce_test_lift(&rig.test, key));
}

void choose(const char *label) {
    if (by_touch) {
        ce_rect area;
        assert_true(ce_ui_find(game.ui, ce_translate(game.words, label), &area));
        tap_screen((ce_vec2){area.x + area.width / 2, area.y + area.height / 2});
        return;
    }
    for (int i = 0; strcmp(ce_ui_get_focused_label(game.ui), say(&game, label)) != 0; i++) {
        if (i == 20) fail_msg("screen %d has no '%s'", game.screen, say(&game, label));
        tap(CE_KEY_DOWN);
    }
    tap(CE_KEY_ENTER);
}

void start_as(const char *name) {
    choose("Play");
    assert_int_equal(game.screen, SCREEN_NAME);
    ce_test_type(&rig.test, name);
    rig_step(1);
    if (by_touch) choose("Start");
    if (!by_touch) tap(CE_KEY_ENTER);
    assert_int_equal(game.screen, SCREEN_PLAY);
    rig_step(2);
}

static float ahead_to(float x) {
    return x * 16 + 8 - HERO.feet.x;
}

static void step(int way, int *steps) {
    if (way != way_held && way_held) work(way_held < 0 ? CE_KEY_LEFT : CE_KEY_RIGHT, false);
    if (way != way_held && way) work(way < 0 ? CE_KEY_LEFT : CE_KEY_RIGHT, true);
    way_held = way;
    rig_step(1);
    if (HERO.falls > 0 || ++*steps > 1200)
        fail_msg("%s in level %d at %.1f, %.1f", HERO.falls ? "hurt" : "stuck", game.level_number,
                 (HERO.feet.x - 8) / 16, HERO.feet.y / 16);
}

static void press_dash(void) {
    work(CE_KEY_X, true);
    work(CE_KEY_X, false);
}

static void clear_the_way(int way) {
    for (size_t i = 0; i < game.level->things.all.count; i++) {
        const struct thing *thing = &game.level->things.all.items[i];
        const ce_vec2 to = ce_vec2_subtract(thing->position, HERO.feet);
        if ((thing->kind == KIND_BEETLE || thing->kind == KIND_RUBBLE) && !thing->used &&
            fabsf(to.y) < 4 && to.x * (float)way > 0 && fabsf(to.x) < 26 && !HERO.dashing)
            press_dash();
    }
}

/* Lets go early enough to stop there. */
static int way_to(float x) {
    const float left = ahead_to(x) - HERO.velocity.x * fabsf(HERO.velocity.x) / 1800;
    return left > 3 ? 1 : left < -3 ? -1 : 0;
}

void run_past(float x) {
    const int way = ahead_to(x) > 0 ? 1 : -1;
    for (int steps = 0; ahead_to(x) * (float)way > 0 && !game.level->won; step(way, &steps))
        clear_the_way(way);
}

void stand_at(float x) {
    for (int steps = 0; way_to(x) || HERO.velocity.x != 0 || !HERO.on_ground;) {
        clear_the_way(way_to(x));
        step(way_to(x), &steps);
    }
    step(0, &(int){0});
}

static void fly_to(float x, bool dashes) {
    int steps = 0;
    while (HERO.on_ground) step(way_to(x), &steps);
    while (!HERO.on_ground) {
        if (dashes && HERO.has_dash && HERO.velocity.y > 0 && fabsf(ahead_to(x)) > 50) press_dash();
        step(way_to(x), &steps);
    }
}

void fall_to(float x) {
    fly_to(x, false);
}

static void leap(float x, bool dashes) {
    work(CE_KEY_SPACE, true);
    step(way_to(x), &(int){0});
    fly_to(x, dashes);
    work(CE_KEY_SPACE, false);
}

void jump_to(float x) {
    leap(x, false);
}

void dash_to(float x) {
    leap(x, true);
}

void wait_for(enum kind kind, float x, float y) {
    for (int steps = 0;; step(0, &steps)) {
        for (size_t i = 0; i < game.level->things.all.count; i++) {
            const struct thing *thing = &game.level->things.all.items[i];
            const ce_vec2 to = ce_vec2_subtract(thing->position, (ce_vec2){x * 16 + 8, y * 16});
            if (thing->kind == kind && ce_vec2_length(to) < 3) return;
        }
    }
}

void push(void) {
    int steps = 0;
    for (float before = -1e9f; HERO.feet.x > before + 0.5f;) {
        before = HERO.feet.x;
        for (int i = 0; i < 20; i++) step(1, &steps);
    }
}
