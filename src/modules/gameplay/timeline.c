#include "timeline.h"

#include "values.h"

#include <ce/clock.h>
#include <ce/context.h>
#include <ce/scene/scene_content.h>

#include "base/check.h"

#include <string.h>

/* With less, one update could send millions of events. */
#define SHORTEST_REPEAT_NS 10000

static ce_result to_nanoseconds(double seconds, int64_t *time) {
    if (!(seconds >= 0 && seconds <= 1e6))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "a tween's or timer's time is from 0 to a million seconds, not %g", seconds);
    /* NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative. */
    *time = (int64_t)(seconds * (double)CE_SECOND + 0.5);
    return CE_OK;
}

static bool is_in_range(ce_tween_value value) {
    return fabsf(value.number) + fabsf(value.vector.x) + fabsf(value.vector.y) <= 1e30f;
}

static ce_result make_cue(const ce_tween_step *step, int64_t start, cei_cue *cue) {
    if ((unsigned)step->kind > CE_TWEEN_TINT || (unsigned)step->ease >= CE_EASE_COUNT)
        return ce_fail(CE_ERROR_ARGUMENT, "a tween's step has an unknown kind or ease");
    if (!is_in_range(step->from) || !is_in_range(step->to))
        return ce_fail(CE_ERROR_ARGUMENT, "a tween's value is not finite, or is over 1e30");
    int64_t delay = 0, length = 0;
    CE_TRY(to_nanoseconds(step->delay_seconds, &delay));
    CE_TRY(to_nanoseconds(step->seconds, &length));
    *cue = (cei_cue){.start = start + delay,
                     .end = start + delay + length,
                     .until = INT64_MAX,
                     .shown = -1,
                     .node = step->kind >= CE_TWEEN_POSITION ? step->node : (ce_node){0},
                     .from = step->from,
                     .to = step->to,
                     .event = step->event,
                     .kind = (uint8_t)step->kind,
                     .ease = (uint8_t)step->ease,
                     .has_from = step->has_from,
                     .relative = step->relative};
    return CE_OK;
}

static void hold(ce_tween_value *held, int kind, ce_tween_value value) {
    if (kind == CE_TWEEN_FLOAT) held->number = value.number;
    if (kind == CE_TWEEN_VEC2) held->vector = value.vector;
    if (kind == CE_TWEEN_COLOR) held->color = value.color;
}

static void append(cei_timeline *timeline, cei_cues *cues, cei_cue cue) {
    const uint32_t index = cei_slot_add(&cues->table);
    uint32_t *link = &timeline->first;
    for (; *link; link = &cei_cue_at(cues, *link)->next) {
        cei_cue *earlier = cei_cue_at(cues, *link);
        if (earlier->kind != cue.kind || earlier->node.id != cue.node.id) continue;
        earlier->until = CEI_LESSER(earlier->until, cue.start);
        cue.before = *link;
    }
    *link = index + 1;
    if (!cue.before && cue.has_from) hold(&timeline->value, cue.kind, cue.from);
    cue.handle = cues->items[index].handle;
    cues->items[index] = cue;
    timeline->has_cuts |= cue.before && cue.has_from;
    timeline->event_count += cue.event != 0;
    timeline->length = CEI_GREATER(timeline->length, cue.end);
}

static ce_result lay_out(cei_timeline *timeline, cei_cues *cues, const ce_allocator *allocator,
                         const ce_tween_desc *desc) {
    CE_TRY(to_nanoseconds(desc->delay_seconds, &timeline->delay));
    timeline->time = -timeline->delay;
    int64_t start = 0;
    for (size_t i = 0; i < desc->step_count; i++) {
        if (!desc->steps[i].together) start = timeline->length;
        cei_cue cue = {0};
        CE_TRY(make_cue(&desc->steps[i], start, &cue));
        CE_TRY(cei_slot_reserve(&cues->table, allocator, sizeof cue));
        append(timeline, cues, cue);
    }
    if (desc->repeats < CE_TWEEN_FOREVER)
        return ce_fail(CE_ERROR_ARGUMENT, "a tween or timer cannot repeat %d times", desc->repeats);
    if (desc->repeats && !timeline->length)
        return ce_fail(CE_ERROR_ARGUMENT, "a tween or timer that takes no time cannot repeat");
    if (desc->repeats && timeline->event_count && timeline->length < SHORTEST_REPEAT_NS)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "a tween or timer that repeats an event must take at least 10 microseconds");
    const int64_t period = timeline->period = timeline->length * (desc->yoyo ? 2 : 1);
    timeline->rounds = desc->repeats < 0 ? INT64_MAX : (int64_t)desc->repeats + 1;
    timeline->total = period && timeline->rounds > CEI_TWEEN_TIME_LIMIT / period
                          ? INT64_MAX
                          : timeline->rounds * period;
    return CE_OK;
}

ce_result cei_timeline_make(cei_timeline *timeline, cei_cues *cues, const ce_allocator *allocator,
                            const ce_tween_desc *desc) {
    *timeline = (cei_timeline){0};
    const ce_result result = lay_out(timeline, cues, allocator, desc);
    if (result != CE_OK) cei_timeline_free(timeline, cues);
    return result;
}

void cei_timeline_free(cei_timeline *timeline, cei_cues *cues) {
    while (timeline->first) {
        const uint32_t index = timeline->first - 1;
        timeline->first = cues->items[index].next;
        cei_slot_remove(&cues->table, index);
    }
}

int64_t cei_timeline_count_ends(const cei_timeline *timeline, const cei_cue *cue, int64_t time) {
    if (time < cue->end) return 0;
    const int64_t count = timeline->period ? (time - cue->end) / timeline->period + 1 : 1;
    return CEI_LESSER(count, timeline->rounds);
}

static ce_result read_node(ce_scene *scene, const cei_cue *cue, ce_tween_value *value) {
    if (cue->kind == CE_TWEEN_TINT) {
        ce_sprite sprite;
        CE_TRY(ce_node_get_sprite(scene, cue->node, &sprite));
        value->color = sprite.tint;
        return CE_OK;
    }
    ce_pose pose;
    CE_TRY(ce_node_get_pose(scene, cue->node, &pose));
    value->number = pose.rotation;
    value->vector = cue->kind == CE_TWEEN_SCALE ? pose.scale : pose.position;
    return CE_OK;
}

static ce_result write_node(ce_scene *scene, const cei_cue *cue, ce_tween_value value) {
    if (cue->kind == CE_TWEEN_SCALE) return ce_node_set_scale(scene, cue->node, value.vector);
    if (cue->kind == CE_TWEEN_TINT) {
        ce_sprite sprite;
        CE_TRY(ce_node_get_sprite(scene, cue->node, &sprite));
        sprite.tint = value.color;
        return ce_node_set_sprite(scene, cue->node, &sprite);
    }
    ce_node_info info;
    CE_TRY(ce_node_get_info(scene, cue->node, &info));
    if (info.driven)
        return ce_fail(CE_ERROR_STATE, "the node '%s' is driven, as by a body", info.name);
    return cue->kind == CE_TWEEN_POSITION ? ce_node_set_position(scene, cue->node, value.vector)
                                          : ce_node_set_rotation(scene, cue->node, value.number);
}

/* Relative steps that lead back to the start may miss it by a rounding error. */
static bool are_apart(float a, float b) {
    return fabsf(a - b) > 1e-5f * (1 + fabsf(a));
}

static bool differ(int kind, ce_tween_value a, ce_tween_value b) {
    if (kind == CE_TWEEN_FLOAT) return are_apart(a.number, b.number);
    if (kind == CE_TWEEN_COLOR) return memcmp(&a.color, &b.color, sizeof a.color) != 0;
    return are_apart(a.vector.x, b.vector.x) || are_apart(a.vector.y, b.vector.y);
}

/* Puts a node at the start of its first step, with no interpolation from where it was. */
static ce_result jump_to_start(ce_scene *scene, const cei_cue *cue) {
    ce_tween_value now = {0};
    CE_TRY(read_node(scene, cue, &now));
    if (!differ(cue->kind, now, cue->from)) return CE_OK;
    CE_TRY(write_node(scene, cue, cue->from)); /* This refuses a driven node. */
    return ce_node_teleport(scene, cue->node, cue->from.vector);
}

static ce_result begin(cei_cue *cue, const cei_cues *cues, ce_scene *scene) {
    cue->begun = true;
    cei_cue *before = cei_cue_at(cues, cue->before);
    /* A delay can hold a step back until the next of its channel has started. */
    if (before && !before->begun) CE_TRY(begin(before, cues, scene));
    if (!cue->has_from && before) cue->from = before->to;
    if (!cue->has_from && !before && cue->node.id) CE_TRY(read_node(scene, cue, &cue->from));
    if (cue->has_from && !before && cue->kind == CE_TWEEN_POSITION)
        CE_TRY(jump_to_start(scene, cue));
    if (!cue->relative) return CE_OK;
    cue->to.number += cue->from.number;
    cue->to.vector = ce_vec2_add(cue->to.vector, cue->from.vector);
    return CE_OK;
}

/* Exact at both ends. */
static float blend(float from, float to, double amount) {
    return (float)(from * (1 - amount) + to * amount);
}

static ce_tween_value value_at(const cei_cue *cue, double fraction) {
    const double amount = ce_ease_apply((ce_ease)cue->ease, fraction);
    const ce_tween_value *from = &cue->from, *to = &cue->to;
    if (cue->kind == CE_TWEEN_COLOR || cue->kind == CE_TWEEN_TINT)
        return (ce_tween_value){.color = ce_color_lerp(from->color, to->color, (float)amount)};
    return (ce_tween_value){blend(from->number, to->number, amount),
                            .vector = {blend(from->vector.x, to->vector.x, amount),
                                       blend(from->vector.y, to->vector.y, amount)}};
}

/* `place` is the time within one pass. */
static ce_result show_cue(cei_timeline *timeline, const cei_cues *cues, cei_cue *cue, int64_t place,
                          ce_scene *scene) {
    /* A first step with its own start shows that at once, so that a delayed pop-in is hidden. */
    const bool is_due = timeline->time >= cue->start || (cue->has_from && !cue->before);
    if (!cue->begun && is_due) CE_TRY(begin(cue, cues, scene));
    if (!cue->begun || place >= cue->until || (cue->before && place < cue->start)) {
        cue->shown = -1;
        return CE_OK;
    }
    const double fraction = place >= cue->end ? 1
                            : place <= cue->start
                                ? 0
                                : (double)(place - cue->start) / (double)(cue->end - cue->start);
    if (fraction == cue->shown) return CE_OK;
    cue->shown = fraction;
    if (cue->node.id) return write_node(scene, cue, value_at(cue, fraction));
    hold(&timeline->value, cue->kind, value_at(cue, fraction));
    return CE_OK;
}

static int64_t place_of(const cei_timeline *timeline, int64_t time) {
    const int64_t period = timeline->period;
    const int64_t place = time >= timeline->total ? period : time < period ? time : time % period;
    return place > timeline->length ? period - place : place;
}

void cei_timeline_show(cei_timeline *timeline, cei_cues *cues, ce_context *context,
                       ce_scene *scene) {
    const int64_t place = place_of(timeline, timeline->time);
    for (cei_cue *cue = cei_cue_at(cues, timeline->first); cue; cue = cei_cue_at(cues, cue->next)) {
        if (cue->kind == CE_TWEEN_WAIT || cue->broken) continue;
        if (cue->node.id && !ce_node_exists(scene, cue->node)) continue;
        const ce_result result = show_cue(timeline, cues, cue, place, scene);
        cue->broken = result != CE_OK;
        if (cue->broken)
            ce_report_problem(
                context, ce_fail(result, "a tween cannot change its node: %s", ce_error_message()));
    }
}

/* `was` and `place` are times within one pass. */
static bool has_jumped(const cei_cues *cues, const cei_cue *cue, int64_t was, int64_t place,
                       bool has_restarted) {
    if (cue->before && (was < cue->start) != (place < cue->start) &&
        differ(cue->kind, cue->from, cei_cue_at(cues, cue->before)->to))
        return true;
    if (!has_restarted || cue->until != INT64_MAX) return false;
    const cei_cue *first = cue;
    while (first->before) first = cei_cue_at(cues, first->before);
    return differ(cue->kind, first->from, cue->to);
}

void cei_timeline_mark_jumps(cei_timeline *timeline, const cei_cues *cues, ce_scene *scene,
                             int64_t before) {
    const int64_t time = timeline->time;
    if (!timeline->has_cuts && time < timeline->period) return;
    const int64_t was = place_of(timeline, before), place = place_of(timeline, time);
    const bool has_restarted = timeline->period == timeline->length && time >= timeline->period &&
                               time < timeline->total && place < time - before;
    if (!timeline->has_cuts && !has_restarted) return;
    for (const cei_cue *cue = cei_cue_at(cues, timeline->first); cue;
         cue = cei_cue_at(cues, cue->next)) {
        if (cue->kind == CE_TWEEN_WAIT || cue->kind > CE_TWEEN_POSITION || !cue->begun ||
            cue->broken || !has_jumped(cues, cue, was, place, has_restarted))
            continue;
        hold(&timeline->previous, cue->kind, timeline->value);
        ce_node_info info;
        ce_pose pose;
        if (cue->node.id && ce_node_exists(scene, cue->node) &&
            ce_node_get_info(scene, cue->node, &info) == CE_OK && !info.driven &&
            ce_node_get_pose(scene, cue->node, &pose) == CE_OK)
            ce_node_teleport(scene, cue->node, pose.position);
    }
}
