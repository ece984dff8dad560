/* Visits every state that the real slot code can reach, with its two callers taking their steps in
 * every order. The model beside it knows only what the calls returned. */
#include "runtime/slots.h"
#include "support/test.h"

typedef struct world {
    cei_slots slots;
    int writing, rendering, recycling, reclaimed; /* The slot that each holds. */
    int newest;                                   /* The one published last, until it is taken. */
    int age[CEI_SLOT_COUNT];   /* How many frames were published after its own. */
    int dirty[CEI_SLOT_COUNT]; /* Written, and not recycled since. */
    int shown_age;             /* Of the last frame taken. */
} world;

enum {
    OLDEST = 3, /* Ages stop here, so that the states are finite. */
    MOST_STATES = 20000
};

static void assert_unowned(const world *w, int slot) {
    assert_in_range(slot, 0, w->slots.count - 1);
    assert_true(slot != w->writing && slot != w->rendering && slot != w->recycling &&
                slot != w->reclaimed);
}

static void acquire(world *w) {
    if (w->writing != CEI_NO_SLOT || w->reclaimed != CEI_NO_SLOT) return;
    int clean = 0;
    for (int i = 0; i < w->slots.count; i++) clean += !w->dirty[i];
    const int slot = cei_slots_acquire(&w->slots);
    /* The writer never waits: it is refused only when every slot really is in use. */
    assert_int_equal(slot != CEI_NO_SLOT, clean > 0);
    if (slot == CEI_NO_SLOT) return;
    assert_unowned(w, slot);
    assert_false(w->dirty[slot]);
    w->dirty[slot] = true;
    w->writing = slot;
}

static void publish(world *w) {
    if (w->writing == CEI_NO_SLOT) return;
    assert_int_equal(cei_slots_publish(&w->slots, w->writing), w->newest != CEI_NO_SLOT);
    for (int i = 0; i < CEI_SLOT_COUNT; i++) w->age[i] += w->age[i] < OLDEST;
    w->shown_age += w->shown_age < OLDEST;
    w->age[w->writing] = 0;
    w->newest = w->writing;
    w->writing = CEI_NO_SLOT;
}

static void reclaim_and_publish(world *w) {
    if (w->writing == CEI_NO_SLOT) return;
    const int slot = cei_slots_reclaim(&w->slots);
    assert_int_equal(slot, w->newest);
    if (slot != CEI_NO_SLOT) assert_unowned(w, slot);
    w->reclaimed = slot;
    w->newest = CEI_NO_SLOT;
    publish(w);
}

static void end_reclaiming(world *w) {
    if (w->reclaimed == CEI_NO_SLOT) return;
    cei_slots_end_recycling(&w->slots, w->reclaimed);
    w->dirty[w->reclaimed] = false;
    w->reclaimed = CEI_NO_SLOT;
}

static void abandon(world *w) {
    if (w->writing == CEI_NO_SLOT) return;
    cei_slots_abandon(&w->slots, w->writing);
    w->age[w->writing] = OLDEST;
    w->writing = CEI_NO_SLOT;
}

static void take(world *w) {
    const int slot = cei_slots_take(&w->slots);
    assert_int_equal(slot, w->newest);
    if (slot == CEI_NO_SLOT) return;
    assert_unowned(w, slot);
    assert_true(w->dirty[slot] && w->age[slot] < w->shown_age);
    w->shown_age = w->age[slot];
    w->rendering = slot;
    w->newest = CEI_NO_SLOT;
}

static void drop(world *w) {
    cei_slots_drop(&w->slots);
    w->rendering = CEI_NO_SLOT;
}

static void begin_recycling(world *w) {
    if (w->recycling != CEI_NO_SLOT) return;
    const int slot = cei_slots_begin_recycling(&w->slots);
    if (slot == CEI_NO_SLOT) return;
    assert_unowned(w, slot);
    assert_true(w->dirty[slot] && slot != w->newest);
    w->recycling = slot;
}

static void end_recycling(world *w) {
    if (w->recycling == CEI_NO_SLOT) return;
    cei_slots_end_recycling(&w->slots, w->recycling);
    w->dirty[w->recycling] = false;
    w->recycling = CEI_NO_SLOT;
}

static void recycle_all(world *w) {
    for (int i = 0; i <= CEI_SLOT_COUNT; i++) {
        begin_recycling(w);
        end_recycling(w);
    }
}

static void assert_no_slot_is_lost(world w) {
    abandon(&w);
    end_reclaiming(&w);
    recycle_all(&w);
    /* With three slots, a platform that has recycled always leaves the writer one. */
    if (w.slots.count > 1)
        assert_int_not_equal(cei_slots_find(&w.slots, CEI_SLOT_FREE), CEI_NO_SLOT);
    take(&w);
    drop(&w);
    recycle_all(&w);
    for (int i = 0; i < w.slots.count; i++) assert_int_equal(w.slots.states[i], CEI_SLOT_FREE);
}

/* Returns a bit for each state that some slot was seen in. */
static unsigned explore(int slot_count) {
    static void (*const steps[])(world *) = {
        acquire,       publish,         abandon,       take,
        drop,          begin_recycling, end_recycling, reclaim_and_publish,
        end_reclaiming};
    static world found[MOST_STATES];
    found[0] = (world){{.count = slot_count}, CEI_NO_SLOT, CEI_NO_SLOT,        CEI_NO_SLOT,
                       CEI_NO_SLOT,           CEI_NO_SLOT, .shown_age = OLDEST};
    size_t count = 1;
    unsigned seen = 0;
    for (size_t i = 0; i < count; i++) {
        assert_no_slot_is_lost(found[i]);
        seen |= 1u << found[i].slots.states[slot_count - 1];
        for (size_t step = 0; step < CE_COUNT_OF(steps); step++) {
            assert_true(count < MOST_STATES);
            found[count] = found[i];
            steps[step](&found[count]);
            size_t same = 0;
            while (memcmp(&found[same], &found[count], sizeof(world)) != 0) same++;
            count += same == count;
        }
    }
    print_message("%d states with %d slots\n", (int)count, slot_count);
    return seen;
}

static void every_reachable_state_is_sound(void **state) {
    (void)state;
    const unsigned all = (2u << CEI_SLOT_RECYCLING) - 1;
    assert_int_equal(explore(CEI_SLOT_COUNT), all);
    assert_int_equal(explore(1), all);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_reachable_state_is_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
