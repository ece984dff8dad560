/* Random graphs against an order that is worked out the slow way. */
#include "render/graph.h"

#include "support/test.h"

enum {
    MOST_PASSES = 12,
    MOST_TARGETS = 6
};

typedef struct sample {
    cei_graph_pass passes[MOST_PASSES];
    cei_target_shape shapes[MOST_TARGETS];
    size_t count, targets;
    bool needs[MOST_PASSES][MOST_PASSES]; /* By any number of steps. */
} sample;

static bool reads(const sample *s, size_t pass, uint64_t target) {
    return target != CEI_SCREEN && cei_target_set_has(&s->passes[pass].reads, target);
}

static sample make_sample(uint64_t *seed) {
    sample s = {.count = test_random(seed, MOST_PASSES + 1)};
    s.targets = 1 + test_random(seed, MOST_TARGETS);
    const bool wild = test_random(seed, 4) == 0;
    for (size_t i = 0; i < s.targets; i++)
        s.shapes[i] = (cei_target_shape){1 + (test_random(seed, 4) == 0), 1};
    for (size_t i = 0; i < s.count; i++) {
        const uint32_t writes = test_random(seed, (uint32_t)s.targets + 1);
        s.passes[i].writes = writes == s.targets ? CEI_SCREEN : writes;
        for (size_t target = 0; target < (wild ? s.targets : writes); target++) {
            if (target != writes && test_random(seed, 4) == 0)
                cei_target_set_add(&s.passes[i].reads, target);
        }
    }
    for (size_t a = 0; a < s.count; a++) {
        for (size_t b = 0; b < s.count; b++)
            s.needs[a][b] = reads(&s, a, s.passes[b].writes) ||
                            (b < a && s.passes[a].writes == s.passes[b].writes);
    }
    for (size_t via = 0; via < s.count; via++) {
        for (size_t a = 0; a < s.count; a++) {
            for (size_t b = 0; b < s.count; b++)
                s.needs[a][b] |= s.needs[a][via] && s.needs[via][b];
        }
    }
    return s;
}

static bool is_written(const sample *s, size_t target) {
    for (size_t i = 0; i < s->count; i++) {
        if (s->passes[i].writes == target) return true;
    }
    return false;
}

static cei_graph_fault_kind expected_fault(const sample *s) {
    bool cycle = false;
    for (size_t i = 0; i < s->count; i++) {
        cycle |= s->needs[i][i];
        for (size_t target = 0; target < s->targets; target++) {
            if (reads(s, i, target) && !is_written(s, target)) return CEI_GRAPH_UNWRITTEN;
        }
    }
    return cycle ? CEI_GRAPH_CYCLE : CEI_GRAPH_SOUND;
}

static size_t expected_order(const sample *s, size_t order[MOST_PASSES]) {
    bool left[MOST_PASSES] = {0};
    size_t count = 0;
    for (size_t a = 0; a < s->count; a++) {
        for (size_t b = 0; b < s->count; b++)
            left[b] |= s->passes[a].writes == CEI_SCREEN && (a == b || s->needs[a][b]);
    }
    for (size_t a = 0; a < s->count;) {
        bool ready = left[a];
        for (size_t b = 0; b < s->count; b++) ready &= !(left[b] && s->needs[a][b]);
        if (ready) left[order[count++] = a] = false;
        a = ready ? 0 : a + 1;
    }
    return count;
}

/* Plays the plan, and sees that every read finds its own target. Returns how many targets took over
 * another's memory. */
static int check_storage(const sample *s, const cei_plan *plan) {
    int holders[MOST_TARGETS];
    int shared = 0;
    for (size_t i = 0; i < MOST_TARGETS; i++) holders[i] = -1;
    for (const cei_step *step = plan->steps.items; step < plan->steps.items + plan->steps.count;
         step++) {
        const uint64_t writes = s->passes[step->pass].writes;
        if (writes != CEI_SCREEN) {
            int *holder = &holders[plan->storages.items[writes]];
            assert_int_equal(step->first_write, *holder != (int)writes);
            if (*holder >= 0) assert_int_equal(s->shapes[*holder].width, s->shapes[writes].width);
            shared += step->first_write && *holder >= 0;
            *holder = (int)writes;
        }
        for (size_t target = 0; target < s->targets; target++) {
            if (reads(s, step->pass, target))
                assert_int_equal(holders[plan->storages.items[target]], target);
        }
    }
    return shared;
}

static void random_graphs_compile_as_the_reference_says(void **state) {
    (void)state;
    uint64_t seed = 3;
    int seen[3] = {0};
    int shared = 0;
    for (int round = 0; round < 20000; round++) {
        sample s = make_sample(&seed);
        cei_plan plan = {{(cei_step[MOST_PASSES]){{0}}}, {(uint16_t[MOST_TARGETS]){0}}};
        const cei_graph_fault fault =
            cei_graph_compile(&(cei_graph){{s.passes, s.count}, {s.shapes, s.targets}}, &plan);
        assert_int_equal(fault.kind, expected_fault(&s));
        seen[fault.kind]++;
        if (fault.kind != CEI_GRAPH_SOUND) {
            assert_true(reads(&s, fault.pass, fault.target));
            assert_true(fault.kind == CEI_GRAPH_CYCLE ? s.needs[fault.pass][fault.pass]
                                                      : !is_written(&s, fault.target));
            continue;
        }
        size_t order[MOST_PASSES] = {0};
        assert_int_equal(plan.steps.count, expected_order(&s, order));
        for (size_t i = 0; i < plan.steps.count; i++)
            assert_int_equal(plan.steps.items[i].pass, order[i]);
        shared += check_storage(&s, &plan);
    }
    assert_true(seen[CEI_GRAPH_SOUND] > 5000 && seen[CEI_GRAPH_CYCLE] > 300 &&
                seen[CEI_GRAPH_UNWRITTEN] > 300 && shared > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_compile_as_the_reference_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
