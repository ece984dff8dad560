#include "programs/desktop.h"
#include "programs/picture.h"
#include "support/scratch.h"
#include "support/test.h"

#include <jansson.h>

#define SIZE "320x240"

static const char storm[] = PROGRAMS "/sprite_storm";

/* All but the bar, whose figures differ from run to run. */
static const ce_region field = {0, 0, 320, 210};

typedef struct shot {
    uint64_t hash;
    int blue;
    int64_t sprites; /* With the bar's glyphs. */
} shot;

/* The first texture is orange, whatever the tint. */
static int count_blue(const ce_image *picture) {
    int blue = 0;
    for (int i = 0; i < field.width * field.height; i++) {
        const uint32_t color = picture_color_at(picture, i % field.width, i / field.width);
        blue += (color & 255) > (color >> 16) + 40;
    }
    return blue;
}

static shot shoot(const char *count, const char *flag, const char *other_flag) {
    const ce_path png = test_scratch_path("storm.png"), json = test_scratch_path("storm.json");
    assert_quiet_success(process_run((command){
        .arguments = WORDS(storm, "--headless", "--size", SIZE, "--ticks", "2", "--screenshot",
                           png.text, "--stats", json.text, "--sprites", count, flag, other_flag)}));
    ce_image picture = picture_load(png.text);
    json_t *stats = json_load_file(json.text, 0, NULL);
    const shot result = {picture_hash(&picture, field), count_blue(&picture),
                         json_integer_value(json_object_get(stats, "sprites"))};
    json_decref(stats);
    ce_image_free(&picture);
    return result;
}

static void draws_as_many_as_asked_with_one_texture_or_eight(void **state) {
    (void)state;
    const shot few = shoot("100", NULL, NULL), more = shoot("900", "--eight-textures", NULL);
    /* "8 textures" has one letter more than "1 texture". */
    assert_int_equal(more.sprites - few.sprites, 2 * (800 + 1));
    assert_int_equal(few.blue, 0);
    assert_true(more.blue > 1000);
}

static void parallel_recording_draws_the_same_picture(void **state) {
    (void)state;
    assert_true(shoot("20000", NULL, NULL).hash ==
                shoot("20000", "--parallel", "--concurrent").hash);
}

static void refuses_a_count_out_of_range(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        const outcome result =
            process_run((command){.arguments = WORDS(storm, "--sprites", i ? "-1" : "4000001")});
        assert_int_equal(result.exit_code, 2);
        assert_contains(result.errors, "--sprites");
    }
}

static int count_lit(const ce_image *picture) {
    return field.width * field.height - picture_count(picture, field, 0x000000);
}

static void await_count(int (*count)(const ce_image *), int least, int most, const char *awaited) {
    for (const double deadline = deadline_start();; deadline_rest(deadline, awaited)) {
        const int found = count(desktop_look());
        if (found >= least && found <= most) return;
    }
}

static void launch(const char *const *arguments) {
    desktop_launch(arguments);
    for (const double deadline = deadline_start(); !picture_find(desktop_look(), 0x1e2230).width;)
        deadline_rest(deadline, "the bar");
}

/* A disc lights from 30 to 64 pixels. */
static void keys_and_buttons_change_the_storm(void **state) {
    (void)state;
    launch(WORDS(storm, "--size", SIZE, "--sprites", "0"));
    desktop_tap("o");
    await_count(count_lit, 10000, INT32_MAX, "the overlay");
    desktop_tap("o");
    await_count(count_lit, 0, 0, "the overlay to go");

    for (int i = 0; i < 7; i++) desktop_tap("Up");
    await_count(count_lit, 33 * 64, 64 * 64, "64 sprites");
    assert_int_equal(count_blue(desktop_look()), 0);
    desktop_tap("t");
    await_count(count_blue, 100, INT32_MAX, "other textures");
    for (int i = 0; i < 7; i++) desktop_tap("Down");
    await_count(count_lit, 0, 0, "no sprites");

    desktop_send(WORDS("mousemove", "160", "100", "click", "1"));
    await_count(count_lit, 100, INT32_MAX, "poured sprites");
    desktop_send(WORDS("mousedown", "3"));
    await_count(count_lit, 0, 0, "them to drain");
    desktop_send(WORDS("mouseup", "3", "key", "Escape"));
    assert_quiet_success(desktop_finish());
}

/* Without gliding there would be one picture a step. */
static void with_fixed_steps_the_sprites_glide(void **state) {
    (void)state;
    launch(WORDS(storm, "--size", SIZE, "--sprites", "20", "--fixed", "--step-ms", "500"));
    const int64_t start = ce_time_now();
    uint64_t last = 0;
    int64_t pictures = 0;
    for (const double deadline = deadline_start();
         pictures < 8 + 2 * (ce_time_now() - start) / CE_SECOND;) {
        const uint64_t hash = picture_hash(desktop_look(), field);
        pictures += hash != last;
        last = hash;
        deadline_rest(deadline, "more pictures than steps");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_as_many_as_asked_with_one_texture_or_eight),
        cmocka_unit_test(parallel_recording_draws_the_same_picture),
        cmocka_unit_test(refuses_a_count_out_of_range),
        cmocka_unit_test_teardown(keys_and_buttons_change_the_storm, desktop_clear),
        cmocka_unit_test_teardown(with_fixed_steps_the_sprites_glide, desktop_clear),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
