/* The statistics file and the trace, as another JSON reader sees them. */
#include "support/rig.h"
#include "support/scratch.h"
#include "task/tracer.h"

#include <GL/glcorearb.h>
#include <jansson.h>

#define AWKWARD "a \"quote\" \\ %s \n\x01 \xC3\xA9"

static ce_result job(void *self, ce_context *context) {
    (void)self;
    char name[] = AWKWARD " \xFF";
    const ce_zone zone = ce_zone_begin(context, name);
    ce_zone_end(&zone);
    memset(name, 0, sizeof name);
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    char name[81] = "";
    for (size_t i = 0; i < 40; i++) memcpy(name + 2 * i, "\xC3\xA9", 3);
    const ce_zone zone = ce_zone_begin(tick->context, name);
    const ce_result result =
        ce_job_submit(tick->context, (ce_group){0}, &(ce_work){job, self}, NULL);
    ce_zone_end(&zone);
    return result;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    return ce_draw_circle(ce_frame_begin_pass(frame, &(ce_pass_desc){AWKWARD}), (ce_vec2){9, 9}, 5,
                          NULL);
}

static json_t *load(const char *path) {
    json_error_t error;
    json_t *root = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!root) fail_msg("line %d: %s", error.line, error.text);
    return root;
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double number_of(const json_t *object, const char *key) {
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

/* How many spans of the name lie on tracks of the role. */
static int count_spans(const json_t *events, const char *role, const char *name) {
    int count = 0;
    for (size_t i = 1; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const json_t *track = json_array_get(events, (size_t)number_of(event, "tid"));
        assert_true(number_of(track, "tid") == number_of(event, "tid"));
        count += strcmp(text_of(event, "name"), name) == 0 &&
                 strcmp(text_of(json_object_get(track, "args"), "name"), role) == 0;
    }
    return count;
}

/* Perfetto drops a span that lies only partly within another. */
static void assert_nested(const json_t *events) {
    for (size_t i = 0; i < json_array_size(events) * json_array_size(events); i++) {
        const json_t *a = json_array_get(events, i / json_array_size(events));
        const json_t *b = json_array_get(events, i % json_array_size(events));
        if (!json_object_get(a, "ts") || !json_object_get(b, "ts") ||
            number_of(a, "tid") != number_of(b, "tid"))
            continue;
        const double a_end = number_of(a, "ts") + number_of(a, "dur"), b_start = number_of(b, "ts");
        assert_false(number_of(a, "ts") < b_start && b_start < a_end - 1e-4 &&
                     b_start + number_of(b, "dur") > a_end + 1e-4);
    }
}

static uint64_t gpu_now;

/* The renderer takes no stamps from llvmpipe, so the test stands in for a GPU. */
static PFNGLGETSTRINGPROC real_get_string;

static const GLubyte *APIENTRY get_string(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"a GPU" : real_get_string(name);
}

static void APIENTRY read_stamp(GLuint query, GLenum what, GLuint64 *stamp) {
    (void)query, (void)what;
    *stamp = gpu_now += 500;
}

static ce_graphics_function replace_stamps(const char *name, ce_graphics_function real) {
    if (strcmp(name, "glGetString") == 0) {
        real_get_string = (PFNGLGETSTRINGPROC)real;
        return (ce_graphics_function)get_string;
    }
    return strcmp(name, "glGetQueryObjectui64v") == 0 ? (ce_graphics_function)read_stamp : real;
}

static void a_run_reports_every_track_and_every_time(void **state) {
    const ce_path trace = test_scratch_path("trace.json"), stats = test_scratch_path("stats.json");
    rig_begin(&(rig_desc){
        .opengl = true,
        .runtime = {test_mode(state), .stats_path = stats.text, .trace_path = trace.text},
        .hooks = {.update = update, .prepare_render_frame = prepare},
        .replace_gl = replace_stamps});
    rig.keeps_pictures = true;
    rig_step(10);
    rig_end();

    json_t *root = load(trace.text);
    const json_t *events = json_object_get(root, "traceEvents");
    const char *simulation = test_mode(state) == CE_RUN_CONCURRENT ? "simulation" : "platform";
    char cut[63] = "";
    for (size_t i = 0; i < 31; i++) memcpy(cut + 2 * i, "\xC3\xA9", 3);
    assert_int_equal(count_spans(events, simulation, "update"), 10);
    assert_int_equal(count_spans(events, simulation, cut), 10);
    assert_int_equal(count_spans(events, "platform", "present"), 10);
    assert_int_equal(count_spans(events, "worker", "default"), 10);
    assert_int_equal(count_spans(events, "worker", AWKWARD " \uFFFD"), 10);
    assert_in_range(count_spans(events, "GPU", AWKWARD), 7, 10);
    assert_nested(events);
    json_decref(root);

    root = load(stats.text);
    assert_true(number_of(root, "frames_presented") == 10 && number_of(root, "draw_calls") == 10);
    assert_int_equal(json_object_size(json_object_get(root, "batch_breaks")), CE_BREAK_COUNT);
    assert_non_null(text_of(root, "bound_by"));
    for (ce_measure measure = 0; measure < CE_MEASURE_COUNT; measure++) {
        const json_t *spread =
            json_object_get(json_object_get(root, "times"), ce_measure_name(measure));
        assert_in_range(number_of(spread, "count"), 7, 10);
        assert_true(number_of(spread, "median_ns") <= number_of(spread, "p99_ns"));
    }
    assert_true(
        number_of(json_object_get(json_object_get(root, "gpu_passes"), AWKWARD), "mean_ns") == 500);
    json_decref(root);
}

static void a_long_trace_keeps_its_latest_spans(void **state) {
    (void)state;
    cei_tracer tracer = {0};
    cei_tracer_init(&tracer, NULL);
    cei_tracer_add(&tracer, "while it is off", ce_time_now(), ce_time_now());
    assert_null(tracer.spans.items);
    cei_tracer_start(&tracer);
    for (int64_t i = 0; i < CEI_TRACE_LIMIT + 7; i++)
        cei_tracer_add(&tracer, "", tracer.start_ns + i, tracer.start_ns + i);
    assert_int_equal(tracer.spans.count, CEI_TRACE_LIMIT);
    assert_int_equal(tracer.spans.items[tracer.oldest].start_ns, 7);
    cei_tracer_deinit(&tracer);
}

static void a_trace_that_cannot_be_written_fails_the_run(void **state) {
    (void)state;
    const ce_path path = test_scratch_path("absent/trace.json");
    assert_ok(rig_create(&(rig_desc){.runtime = {.tick_limit = 1, .trace_path = path.text}}));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_NOT_FOUND, "saving the trace");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_run_reports_every_track_and_every_time),
        cmocka_unit_test(a_long_trace_keeps_its_latest_spans),
        cmocka_unit_test(a_trace_that_cannot_be_written_fails_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
