/* A set of tweens: their lives, their owners and their events. */
#include "ranking.h"
#include "timeline.h"
#include "values.h"

#include <ce/context.h>
#include <ce/scene.h>
#include <ce/service.h>
#include <ce/task.h>

#include "base/check.h"
#include "base/hash_table.h"
#include "base/latch.h"
#include "base/memory.h"
#include "base/problems.h"
#include "base/saved.h"

/* Its address names a thread. */
static _Thread_local char this_thread;

enum {
    ORDER_BEFORE_THE_GAMES_SERVICES = -500
};

typedef struct playing {
    uint64_t handle;
    cei_timeline timeline;
    ce_node node;   /* The one that it was given, or else the only one of its steps. */
    bool has_nodes; /* Its steps have nodes other than that. */
    bool real_time, paused, ended;
    int event;
    uint64_t owner;
    uint32_t older, newer; /* Among its owner's. Each is an index plus one, or zero. */
} playing;

typedef struct owned {
    uint64_t owner;
    uint32_t newest;
} owned;

/* The events of one step in this update. They are handed out one by one, so that a timer which
 * fires a million times needs no more memory than one which fires once. */
typedef struct firing {
    ce_tween_event next;
    int64_t count, period;
    bool opens_round, is_first;
} firing;

/* All that a snapshot keeps. */
typedef struct tween_state {
    CEI_SLOT_TABLE(playing) tweens;
    cei_cues cues;
    CE_ARRAY(uint64_t) order; /* Handles, oldest first. Some may have been cancelled. */
    cei_hash_table owners;
    size_t most_firings; /* That the tweens could have in one update. These two have that room. */
    CE_ARRAY(firing) firings;
    cei_ranking due;
} tween_state;

struct ce_tweens {
    ce_context *context;
    const ce_allocator *allocator;
    const void *thread;
    ce_service service;
    ce_cleanup cleanup;
    cei_latch latch;
    cei_saved *snapshots;
    /* An empty snapshot part of the scene, if there is one. The scene clears it as it ends. */
    cei_saved_list scene;
    tween_state state;
};

static ce_scene *scene_of(const ce_tweens *tweens) {
    return tweens->scene.count ? tweens->scene.items[0]->part.self : NULL;
}

static ce_result check_thread(void *self) {
    const ce_tweens *tweens = self;
    CEI_REQUIRE_AS(tweens, "the set of tweens");
    if (tweens->thread == &this_thread || !ce_context_has_simulation(tweens->context)) return CE_OK;
    return ce_fail(CE_ERROR_THREAD, "only the simulation thread may change tweens");
}

/* Whether a call that needs no check can go on. */
static bool passes(ce_tweens *tweens, ce_result result) {
    if (result == CE_OK || !tweens) return result == CE_OK;
    if (cei_blames_values(result)) {
        ce_report_problem(tweens->context, result);
    } else {
        cei_latch_keep(&tweens->latch, result);
    }
    return false;
}

static bool has_lost_its_nodes(const ce_tweens *tweens, const playing *tween) {
    if (tween->node.id && !ce_node_exists(scene_of(tweens), tween->node)) return true;
    if (!tween->has_nodes) return false;
    const cei_cues *cues = &tweens->state.cues;
    for (const cei_cue *cue = cei_cue_at(cues, tween->timeline.first); cue;
         cue = cei_cue_at(cues, cue->next)) {
        if (cue->node.id && ce_node_exists(scene_of(tweens), cue->node)) return false;
    }
    return true;
}

/* NULL if it has been cancelled, by a call or with its nodes. */
static playing *find(const ce_tweens *tweens, ce_tween handle) {
    playing *tween = tweens ? CEI_SLOT_FIND(&tweens->state.tweens, handle.id) : NULL;
    return tween && !has_lost_its_nodes(tweens, tween) ? tween : NULL;
}

static void join_owner(tween_state *state, uint32_t index) {
    playing *tween = &state->tweens.items[index];
    owned *list = cei_hash_find(&state->owners, tween->owner, NULL);
    if (!list) list = cei_hash_add(&state->owners, tween->owner);
    tween->older = list->newest;
    if (tween->older) state->tweens.items[tween->older - 1].newer = index + 1;
    list->newest = index + 1;
}

static void leave_owner(tween_state *state, const playing *tween) {
    if (tween->older) state->tweens.items[tween->older - 1].newer = tween->newer;
    if (tween->newer) {
        state->tweens.items[tween->newer - 1].older = tween->older;
        return;
    }
    owned *list = cei_hash_find(&state->owners, tween->owner, NULL);
    list->newest = tween->older;
    if (!list->newest) cei_hash_remove(&state->owners, list);
}

static void discard(tween_state *state, playing *tween) {
    if (tween->owner) leave_owner(state, tween);
    state->most_firings -= tween->timeline.event_count + (tween->event != 0);
    cei_timeline_free(&tween->timeline, &state->cues);
    cei_slot_remove(&state->tweens.table, cei_slot_index(tween->handle));
}

/* Events come by time, then by the age of their tween, then in the order of its steps. A step at
 * the very start of a round comes after the end of the round before, which has the same time. */
static void queue(tween_state *state, uint32_t age, uint32_t index) {
    const firing *due = &state->firings.items[index];
    const int64_t key = -2 * due->next.late_ns + (due->opens_round && !due->is_first);
    cei_ranking_add(&state->due, (cei_ranked){key, age, index});
}

static void fire(tween_state *state, uint32_t age, firing due) {
    state->firings.items[state->firings.count] = due;
    queue(state, age, (uint32_t)state->firings.count++);
}

static void fire_steps(tween_state *state, uint32_t age, const playing *tween, int64_t before) {
    const cei_timeline *timeline = &tween->timeline;
    for (const cei_cue *cue = cei_cue_at(&state->cues, timeline->first); cue;
         cue = cei_cue_at(&state->cues, cue->next)) {
        if (!cue->event || timeline->time < cue->end) continue;
        const int64_t sent = cei_timeline_count_ends(timeline, cue, before);
        const int64_t count = cei_timeline_count_ends(timeline, cue, timeline->time) - sent;
        if (!count) continue;
        const ce_tween_event event = {cue->event,
                                      {tween->handle},
                                      cue->node.id ? cue->node : tween->node,
                                      tween->owner,
                                      timeline->time - (cue->end + sent * timeline->period)};
        fire(state, age, (firing){event, count, timeline->period, cue->end == 0, sent == 0});
    }
}

static void advance_one(ce_tweens *tweens, uint32_t age, playing *tween, int64_t delta_ns) {
    tween_state *state = &tweens->state;
    cei_timeline *timeline = &tween->timeline;
    /* What is due at the very start is sent with the first update. */
    const int64_t before = timeline->time - !timeline->has_advanced;
    timeline->has_advanced = true;
    const int64_t was = timeline->time;
    timeline->time += CEI_LESSER(delta_ns, CEI_TWEEN_TIME_LIMIT - timeline->time);
    cei_timeline_show(timeline, &state->cues, tweens->context, scene_of(tweens));
    cei_timeline_mark_jumps(timeline, &state->cues, scene_of(tweens), was);
    if (timeline->event_count) fire_steps(state, age, tween, before);
    tween->ended = timeline->time >= timeline->total;
    if (!tween->ended || !tween->event) return;
    const ce_tween_event event = {
        tween->event, {tween->handle}, tween->node, tween->owner, timeline->time - timeline->total};
    fire(state, age, (firing){event, .count = 1});
}

static ce_result advance(ce_tweens *tweens, int64_t game_ns, int64_t real_ns) {
    tween_state *state = &tweens->state;
    state->firings.count = state->due.count = 0;
    uint32_t kept = 0;
    for (size_t i = 0; i < state->order.count; i++) {
        const uint64_t handle = state->order.items[i];
        playing *tween = CEI_SLOT_FIND(&state->tweens, handle);
        if (!tween) continue;
        if (tween->ended || has_lost_its_nodes(tweens, tween)) {
            discard(state, tween);
            continue;
        }
        state->order.items[kept++] = handle;
        tween->timeline.previous = tween->timeline.value;
        const int64_t delta_ns = tween->real_time ? real_ns : game_ns;
        if (delta_ns > 0 && !tween->paused) advance_one(tweens, kept, tween, delta_ns);
    }
    state->order.count = kept;
    return cei_latch_take(&tweens->latch);
}

static ce_result step(void *self, ce_tick *tick) {
    return advance(self, tick->delta_ns, tick->real_delta_ns);
}

ce_result ce_tweens_advance(ce_tweens *tweens, int64_t delta_ns) {
    CE_TRY(check_thread(tweens));
    if (delta_ns < 0) return ce_fail(CE_ERROR_ARGUMENT, "tweens cannot go back in time");
    return advance(tweens, delta_ns, delta_ns);
}

bool ce_tweens_next_event(ce_tweens *tweens, ce_tween_event *event) {
    if (!passes(tweens, check_thread(tweens))) return false;
    if (!event) return passes(tweens, ce_fail(CE_ERROR_ARGUMENT, "the tween's event is NULL"));
    tween_state *state = &tweens->state;
    while (state->due.count) {
        const cei_ranked first = cei_ranking_take(&state->due);
        firing *due = &state->firings.items[first.value];
        if (!find(tweens, due->next.tween) ||
            (due->next.node.id && !ce_node_exists(scene_of(tweens), due->next.node)))
            continue;
        *event = due->next;
        due->next.late_ns -= due->period;
        due->is_first = false;
        if (--due->count) queue(state, first.tie, first.value);
        return true;
    }
    return false;
}

static ce_result check_node(const ce_tweens *tweens, ce_node node) {
    if (!tweens->scene.count)
        return ce_fail(CE_ERROR_STATE, "a tween has a node, but its ce_tweens_desc has no scene");
    if (!scene_of(tweens)) return ce_fail(CE_ERROR_STATE, "the scene of the tweens was destroyed");
    ce_node_info info;
    const ce_result result = ce_node_get_info(scene_of(tweens), node, &info);
    return result == CE_OK ? CE_OK
                           : ce_fail(result, "a tween cannot start: %s", ce_error_message());
}

static ce_result take_nodes(const ce_tweens *tweens, const ce_tween_desc *desc, playing *tween) {
    if (desc->node.id) CE_TRY(check_node(tweens, desc->node));
    ce_node shared = desc->node;
    for (size_t i = 0; i < desc->step_count; i++) {
        const ce_tween_step *given = &desc->steps[i];
        if (given->kind < CE_TWEEN_POSITION || given->kind > CE_TWEEN_TINT) continue;
        CE_TRY(check_node(tweens, given->node));
        if (!shared.id) shared = given->node;
        tween->has_nodes |= given->node.id != shared.id;
    }
    tween->node = tween->has_nodes ? desc->node : shared;
    return CE_OK;
}

static ce_result make_room(ce_tweens *tweens, const ce_tween_desc *desc) {
    tween_state *state = &tweens->state;
    size_t firings = state->most_firings + (desc->event != 0);
    for (size_t i = 0; i < desc->step_count; i++) firings += desc->steps[i].event != 0;
    CE_TRY(CE_RESERVE(tweens->allocator, &state->firings, firings));
    CE_TRY(CE_RESERVE(tweens->allocator, &state->due, firings));
    CE_TRY(CE_RESERVE(tweens->allocator, &state->order, state->order.count + 1));
    if (desc->owner) CE_TRY(cei_hash_reserve(&state->owners, tweens->allocator, sizeof(owned)));
    return cei_slot_reserve(&state->tweens.table, tweens->allocator, sizeof(playing));
}

static ce_result play(ce_tweens *tweens, const ce_tween_desc *desc, ce_tween *handle) {
    CE_TRY(check_thread(tweens));
    CEI_REQUIRE_AS(desc, "the descriptor of a tween or timer");
    if (desc->step_count) CEI_REQUIRE_AS(desc->steps, "the list of a tween's steps");
    if (desc->step_count > CE_TWEEN_STEP_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a tween has %zu steps, and the limit is %d",
                       desc->step_count, CE_TWEEN_STEP_LIMIT);
    tween_state *state = &tweens->state;
    playing made = {.real_time = desc->real_time, .event = desc->event, .owner = desc->owner};
    CE_TRY(take_nodes(tweens, desc, &made));
    CE_TRY(make_room(tweens, desc));
    CE_TRY(cei_timeline_make(&made.timeline, &state->cues, tweens->allocator, desc));
    cei_timeline_show(&made.timeline, &state->cues, tweens->context, scene_of(tweens));
    made.timeline.previous = made.timeline.value;

    const uint32_t index = cei_slot_add(&state->tweens.table);
    handle->id = made.handle = state->tweens.items[index].handle;
    state->tweens.items[index] = made;
    state->order.items[state->order.count++] = made.handle;
    state->most_firings += made.timeline.event_count + (made.event != 0);
    if (made.owner) join_owner(state, index);
    return CE_OK;
}

ce_tween ce_tween_play(ce_tweens *tweens, const ce_tween_desc *desc) {
    ce_tween handle = {0};
    passes(tweens, play(tweens, desc, &handle));
    return handle;
}

ce_tween ce_tween_start(ce_tweens *tweens, ce_tween_step step) {
    return ce_tween_play(tweens, &(ce_tween_desc){&step, .step_count = 1});
}

ce_tween ce_timer_start(ce_tweens *tweens, const ce_timer_desc *desc) {
    if (!desc) return ce_tween_play(tweens, NULL);
    const ce_tween_step wait = {.seconds = desc->seconds, .event = desc->event};
    return ce_tween_play(tweens,
                         &(ce_tween_desc){&wait, 1, desc->repeats, .real_time = desc->real_time,
                                          .node = desc->node, .owner = desc->owner});
}

void ce_tween_cancel(ce_tweens *tweens, ce_tween tween) {
    playing *found = passes(tweens, check_thread(tweens)) ? find(tweens, tween) : NULL;
    if (found) discard(&tweens->state, found);
}

void ce_tweens_cancel_owner(ce_tweens *tweens, uint64_t owner) {
    if (!passes(tweens, check_thread(tweens)) || !owner) return;
    tween_state *state = &tweens->state;
    for (const owned *list; (list = cei_hash_find(&state->owners, owner, NULL));)
        discard(state, &state->tweens.items[list->newest - 1]);
}

void ce_tween_set_paused(ce_tweens *tweens, ce_tween tween, bool paused) {
    playing *found = passes(tweens, check_thread(tweens)) ? find(tweens, tween) : NULL;
    if (found) found->paused = paused;
}

bool ce_tween_is_running(const ce_tweens *tweens, ce_tween tween) {
    const playing *found = find(tweens, tween);
    return found && !found->ended;
}

float ce_tween_get_float(const ce_tweens *tweens, ce_tween tween, float otherwise) {
    const playing *found = find(tweens, tween);
    return found ? found->timeline.value.number : otherwise;
}

ce_vec2 ce_tween_get_vec2(const ce_tweens *tweens, ce_tween tween, ce_vec2 otherwise) {
    const playing *found = find(tweens, tween);
    return found ? found->timeline.value.vector : otherwise;
}

ce_color ce_tween_get_color(const ce_tweens *tweens, ce_tween tween, ce_color otherwise) {
    const playing *found = find(tweens, tween);
    return found ? found->timeline.value.color : otherwise;
}

ce_tween_state ce_tween_get_state(const ce_tweens *tweens, ce_tween tween) {
    const playing *found = find(tweens, tween);
    if (!found) return (ce_tween_state){0};
    const cei_timeline *timeline = &found->timeline;
    const int64_t time = CEI_LESSER(timeline->time, timeline->total);
    return (ce_tween_state){timeline->value, timeline->previous, time + timeline->delay,
                            timeline->total == INT64_MAX ? INT64_MAX : timeline->total - time};
}

size_t ce_tweens_count(const ce_tweens *tweens) {
    return tweens ? tweens->state.tweens.live : 0;
}

static void free_state(tween_state *state, const ce_allocator *allocator) {
    void *blocks[] = {state->tweens.items, state->cues.items,    state->order.items,
                      state->owners.items, state->firings.items, state->due.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(allocator, blocks[i]);
}

static void destroy_left_over(void *tweens) {
    ce_tweens_destroy(tweens);
}

static ce_result start(ce_tweens *tweens, const ce_tweens_desc *desc) {
    if (desc->scene)
        CE_TRY(
            cei_saved_put(&tweens->scene, tweens->allocator, 0, ce_snapshot_of_scene(desc->scene)));
    if (desc->by_hand) return CE_OK;
    const ce_service_desc service = {"tweens", ORDER_BEFORE_THE_GAMES_SERVICES, tweens,
                                     .step = step};
    return ce_service_attach(tweens->context, &service, &tweens->service);
}

ce_result ce_tweens_create(ce_context *context, const ce_tweens_desc *desc, ce_tweens **tweens) {
    CEI_REQUIRE(tweens);
    *tweens = NULL;
    CEI_REQUIRE(context);
    if (!ce_is_owner(context, CE_OWNER_SIMULATION))
        return ce_fail(CE_ERROR_THREAD,
                       "only the simulation thread may create tweens: use init_simulation");
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_tweens *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_tweens){context, allocator, .thread = &this_thread};
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    const ce_result result = start(made, desc ? desc : &(ce_tweens_desc){0});
    if (result == CE_OK) {
        *tweens = made;
    } else {
        ce_tweens_destroy(made);
    }
    return result;
}

ce_result ce_tweens_destroy(ce_tweens *tweens) {
    if (!tweens) return CE_OK;
    CE_TRY(check_thread(tweens));
    if (ce_context_has_simulation(tweens->context))
        CE_TRY(ce_service_detach(tweens->context, tweens->service));
    ce_cleanup_remove(&tweens->cleanup);
    cei_saved_orphan(&tweens->snapshots);
    cei_saved_free(&tweens->scene, tweens->allocator);
    free_state(&tweens->state, tweens->allocator);
    ce_free(tweens->allocator, tweens);
    return CE_OK;
}

typedef struct saved_tweens {
    cei_saved head;
    tween_state state;
} saved_tweens;

static ce_result copy_lists(tween_state *to, const tween_state *from,
                            const ce_allocator *allocator) {
    to->most_firings = from->most_firings;
    CE_TRY(CEI_COPY(allocator, &to->order, &from->order));
    CE_TRY(CEI_COPY(allocator, &to->firings, &from->firings));
    CE_TRY(CEI_COPY(allocator, &to->due, &from->due));
    return cei_hash_copy(&to->owners, &from->owners, allocator);
}

static ce_result save(cei_saved *head) {
    tween_state *saved = &((saved_tweens *)head)->state;
    const tween_state *state = &((ce_tweens *)head->part.self)->state;
    CE_TRY(cei_slot_save(&saved->tweens.table, &state->tweens.table, head->allocator));
    CE_TRY(cei_slot_save(&saved->cues.table, &state->cues.table, head->allocator));
    return copy_lists(saved, state, head->allocator);
}

/* No array ever shrinks, so this needs no memory. */
static void restore(cei_saved *head, const cei_saved_list *all) {
    (void)all;
    const tween_state *saved = &((saved_tweens *)head)->state;
    ce_tweens *tweens = head->part.self;
    cei_slot_restore(&tweens->state.tweens.table, &saved->tweens.table);
    cei_slot_restore(&tweens->state.cues.table, &saved->cues.table);
    copy_lists(&tweens->state, saved, tweens->allocator);
}

static void release(cei_saved *head) {
    free_state(&((saved_tweens *)head)->state, head->allocator);
}

static cei_saved **list_of(void *self) {
    return &((ce_tweens *)self)->snapshots;
}

ce_snapshot_part ce_snapshot_of_tweens(ce_tweens *tweens) {
    static const cei_snapshot_kind kind = {
        "set of tweens", sizeof(saved_tweens), .list_of = list_of, .check = check_thread,
        .save = save,    .restore = restore,   .release = release};
    return (ce_snapshot_part){&kind, tweens, 0};
}
