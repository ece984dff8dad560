#include "programs/desktop.h"
#include "programs/picture.h"
#include "support/scratch.h"
#include "support/test.h"

#include <jansson.h>

/* At this size a pixel is two units of the page, and the places below hold. */
#define SIZE "420x260"

enum {
    COLOR_SIMULATED = 0xffc857,
    COLOR_MEASURED = 0x5fe0a0,
    COLOR_EMPTY_LANE = 0x1e2230,
    FIRST_LANE_Y = 37,
    SECOND_LANE_Y = 65,
    PLOT_X = 56,
    PLOT_WIDTH = 354
};

static const char lab[] = PROGRAMS "/frame_lab";
static const ce_region tabs = {0, 0, 130, 28};
static const ce_region timeline = {0, 30, 420, 136};
static const ce_region second_knob = {10, 190, 196, 6};

static ce_image shoot(const char *size, const char *ticks, const char *const flags[6]) {
    const ce_path shot = test_scratch_path("lab.png");
    assert_quiet_success(process_run(
        (command){.arguments = WORDS(lab, "--headless", "--size", size, "--step-ms", "250",
                                     "--ticks", ticks, "--screenshot", shot.text, flags[0],
                                     flags[1], flags[2], flags[3], flags[4], flags[5])}));
    return picture_load(shot.text);
}

#define FLAGS(...) ((const char *const[6]){__VA_ARGS__})

/* Bars are bright, and all else in a lane is dark. */
static double busy_part(const ce_image *picture, int y) {
    int busy = 0;
    for (int x = PLOT_X; x < PLOT_X + PLOT_WIDTH; x++)
        busy += (picture_color_at(picture, x, y) >> 8 & 255) > 0x70;
    return (double)busy / PLOT_WIDTH;
}

/* 5 + 15 ms miss a refresh at 60 Hz, so one in flight makes a frame every 33.3 ms, and three make
 * one every 16.7. The picture spans 100 ms. */
static void the_bars_fill_their_lanes_as_the_model_says(void **state) {
    (void)state;
    for (int frames = 3; frames <= 6; frames += 3) {
        ce_image picture = shoot(SIZE, "1",
                                 FLAGS("--model-cpu-ms", "5", "--model-gpu-ms", "15",
                                       "--model-in-flight", frames == 3 ? "1" : "3"));
        assert_near(busy_part(&picture, FIRST_LANE_Y), frames * 0.05, 0.025);
        assert_near(busy_part(&picture, SECOND_LANE_Y), frames * 0.15, 0.025);
        ce_image_free(&picture);
    }
}

static void the_page_fits_a_tall_window_and_a_wide_one(void **state) {
    (void)state;
    for (int wide = 0; wide < 2; wide++) {
        ce_image picture = shoot(wide ? "900x200" : "300x700", "1", FLAGS(NULL));
        const ce_region panels = picture_find(&picture, COLOR_EMPTY_LANE);
        assert_in_range(panels.x, 5, 10);
        assert_in_range(picture.width - panels.x - panels.width, 5, 10);
        assert_true(panels.y > 5 && panels.y + panels.height < picture.height - 10);
        ce_image_free(&picture);
    }
}

/* However busy the machine, an update with a load takes that long at least. */
static void a_real_load_is_measured_and_drawn(void **state) {
    (void)state;
    const ce_path path = test_scratch_path("lab.json");
    ce_image picture =
        shoot(SIZE, "6", FLAGS("--measured", "--load-ms", "30", "--stats", path.text));
    assert_true(picture_count(&picture, tabs, COLOR_MEASURED) > 300);
    assert_int_equal(picture_find(&picture, COLOR_SIMULATED).width, 0);
    assert_true(busy_part(&picture, FIRST_LANE_Y) > 0);
    ce_image_free(&picture);

    json_t *stats = json_load_file(path.text, 0, NULL);
    double mean = 0;
    assert_int_equal(json_unpack(stats, "{s{s{sF}}}", "times", "update", "mean_ns", &mean), 0);
    assert_true(mean >= 30e6);
    json_decref(stats);
}

static void await_change(uint64_t hash, const char *awaited) {
    for (const double deadline = deadline_start(); picture_hash(desktop_look(), timeline) == hash;)
        deadline_rest(deadline, awaited);
}

static void await_color(ce_region region, uint32_t color, const char *awaited) {
    for (const double deadline = deadline_start(); !picture_count(desktop_look(), region, color);)
        deadline_rest(deadline, awaited);
}

/* A window and a screenshot may round a colour differently. */
static bool same_timeline(const ce_image *first, const ce_image *second) {
    const int row = 4 * timeline.width;
    for (int i = row * timeline.y; i < row * (timeline.y + timeline.height); i++) {
        if (abs(first->pixels[i] - second->pixels[i]) > 2) return false;
    }
    return true;
}

static void await_model(const char *cpu, const char *gpu, const char *in_flight) {
    ce_image picture =
        shoot(SIZE, "1",
              FLAGS("--model-cpu-ms", cpu, "--model-gpu-ms", gpu, "--model-in-flight", in_flight));
    for (const double deadline = deadline_start(); !same_timeline(desktop_look(), &picture);)
        deadline_rest(deadline, "the timeline that the flags give");
    ce_image_free(&picture);
}

static void keys_and_drags_set_the_model(void **state) {
    (void)state;
    desktop_launch(WORDS(lab, "--size", SIZE));
    await_color(tabs, COLOR_SIMULATED, "the first picture");
    desktop_send(WORDS("key", "Right", "Down", "Left", "3"));
    await_model("10", "11", "3");

    const uint64_t with_vsync = picture_hash(desktop_look(), timeline);
    desktop_tap("v");
    await_change(with_vsync, "vsync to go off");
    desktop_tap("v");

    /* From the first slider, off its row and past its end. A move after that drags nothing. */
    desktop_send(WORDS("mousemove", "100", "180", "mousedown", "1", "mousemove", "300", "90",
                       "mouseup", "1", "mousemove", "80", "180", "key", "1"));
    await_model("40", "11", "1");
    desktop_tap("Escape");
    assert_quiet_success(desktop_finish());
}

static void the_measured_view_moves_until_it_is_frozen(void **state) {
    (void)state;
    desktop_launch(WORDS(lab, "--size", SIZE, "--concurrent"));
    await_color(tabs, COLOR_SIMULATED, "the first picture");
    desktop_tap("Tab");
    await_color(tabs, COLOR_MEASURED, "the measured view");
    await_change(picture_hash(desktop_look(), timeline), "newer frames");

    /* The second row's grip lights up after the freeze, so the picture is still by then. */
    desktop_send(WORDS("key", "space", "Down"));
    await_color(second_knob, COLOR_MEASURED, "the second knob");
    const uint64_t frozen = picture_hash(desktop_look(), timeline);
    ce_time_sleep(600 * CE_MILLISECOND);
    assert_true(picture_hash(desktop_look(), timeline) == frozen);
    desktop_tap("space");
    await_change(frozen, "the picture to move again");

    desktop_send(WORDS("mousemove", "30", "17", "click", "1"));
    await_color(tabs, COLOR_SIMULATED, "the simulated view");
    desktop_close_window();
    assert_quiet_success(desktop_finish());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bars_fill_their_lanes_as_the_model_says),
        cmocka_unit_test(the_page_fits_a_tall_window_and_a_wide_one),
        cmocka_unit_test(a_real_load_is_measured_and_drawn),
        cmocka_unit_test_teardown(keys_and_drags_set_the_model, desktop_clear),
        cmocka_unit_test_teardown(the_measured_view_moves_until_it_is_frozen, desktop_clear),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
