/* Advances what nodes play, and gives out the events and the root motion of the step. */
#include "animator.h"

#include "base/trig.h"

ce_result cei_scene_emit(ce_scene *scene, ce_node node, const char *name, int64_t time_ns) {
    if (scene->events.count == CE_ANIMATION_EVENT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT,
                       "a step has at most %d animation events, and '%s' is one more",
                       CE_ANIMATION_EVENT_LIMIT, name);
    CE_TRY(CE_RESERVE(scene->allocator, &scene->events, scene->events.count + 1));
    ce_animation_event *event = &scene->events.items[scene->events.count++];
    *event = (ce_animation_event){node, .seconds = (double)time_ns / 1e9};
    ce_copy_name(event->name, sizeof event->name, name);
    return CE_OK;
}

const ce_animation_event *ce_scene_get_events(const ce_scene *scene, size_t *count) {
    if (count) *count = scene && !scene->frozen ? scene->events.count : 0;
    return scene ? scene->events.items : NULL;
}

/* Moves every play on, within the fade or after it, and adds up their travel. */
static void advance_plays(cei_animator *animator, int64_t delta_ns, cei_distance *travel) {
    const double before = cei_animator_progress(animator);
    if (animator->faded_ns < animator->fade_ns) animator->faded_ns += delta_ns;
    const double progress = (before + cei_animator_progress(animator)) / 2;
    /* A frozen pose goes nowhere, so the plays that fade out take its share. */
    double fading = 0;
    for (size_t i = 0; i + 1 < animator->play_count; i++) fading += animator->plays[i].weight;
    for (size_t i = 0; i < animator->play_count; i++) {
        cei_play *play = &animator->plays[i];
        const cei_animation_source *source = &play->source;
        const int64_t from_ns = play->time_ns;
        play->time_ns = delta_ns < source->end_ns - from_ns ? from_ns + delta_ns : source->end_ns;
        if (!source->kind->travel) continue;
        const cei_distance from = source->kind->travel(source->self, from_ns);
        const cei_distance to = source->kind->travel(source->self, play->time_ns);
        double weight = cei_play_weight(animator, i, progress);
        if (i + 1 < animator->play_count && fading > 0) weight /= fading;
        travel->x += weight * (to.x - from.x);
        travel->y += weight * (to.y - from.y);
    }
}

static ce_result advance(ce_scene *scene, cei_animator *animator, int64_t step_ns,
                         cei_distance *travel) {
    const double scaled = (double)step_ns * animator->speed + animator->spare_ns;
    const int64_t delta_ns = (int64_t)fmin(scaled, 0x1p62);
    animator->spare_ns = scaled - floor(scaled);
    for (size_t i = 0; i < animator->play_count; i++)
        animator->plays[i].before_ns = animator->plays[i].time_ns;
    if (delta_ns == 0) return CE_OK;

    const int64_t fade_left_ns = animator->fade_ns - animator->faded_ns;
    const int64_t fading_ns = delta_ns < fade_left_ns ? delta_ns : fade_left_ns;
    if (fading_ns > 0) advance_plays(animator, fading_ns, travel);
    if (delta_ns > fading_ns) advance_plays(animator, delta_ns - fading_ns, travel);

    cei_play *play = &animator->plays[animator->play_count - 1];
    const int64_t from_ns = play->started ? play->before_ns : play->before_ns - 1;
    play->started = true;
    if (!play->source.kind->emit) return CE_OK;
    return play->source.kind->emit(play->source.self, scene, animator->node, from_ns,
                                   play->time_ns);
}

/* `start` plus the travel along the pose's axes. What the floats cannot hold is kept for the next
 * step, so that no number of steps drifts. */
static ce_vec2 add_travel(cei_animator *animator, ce_vec2 start, const ce_pose *pose,
                          cei_distance travel) {
    const double across = travel.x * pose->scale.x, down = travel.y * pose->scale.y;
    const cei_turn turn = cei_turn_of(pose->rotation);
    const double x = start.x + (across * turn.cosine - down * turn.sine + animator->spare.x);
    const double y = start.y + (across * turn.sine + down * turn.cosine + animator->spare.y);
    const ce_vec2 end = {(float)x, (float)y};
    if (!cei_vec2_is_finite(end)) return start;
    animator->spare = (cei_distance){x - end.x, y - end.y};
    return end;
}

static ce_result take_travel(ce_scene *scene, cei_animator *animator, cei_distance travel) {
    cei_scene_node *node = cei_node_of(scene, animator->node);
    if (animator->mover.request) {
        CE_TRY(CE_RESERVE(scene->allocator, &scene->requests, scene->requests.count + 1));
        const ce_pose *world = &cei_node_resolve(scene, node)->poses.now;
        scene->requests.items[scene->requests.count++] = (cei_travel_request){
            animator->node, add_travel(animator, (ce_vec2){0, 0}, world, travel)};
    } else if (!node->driven) {
        ce_pose pose = node->local.now;
        pose.position = add_travel(animator, pose.position, &pose, travel);
        cei_node_put(scene, node, pose);
    }
    return CE_OK;
}

/* They come after the walk over the animators, because they may start, stop and destroy those. */
static ce_result call_movers(ce_scene *scene, const ce_tick *tick) {
    for (size_t i = 0; i < scene->requests.count; i++) {
        const cei_travel_request request = scene->requests.items[i];
        const cei_scene_node *node = cei_node_of(scene, request.node);
        const ce_mover mover = node ? node->animator->mover : (ce_mover){0};
        if (mover.request) CE_TRY(mover.request(mover.self, request.node, request.travel, tick));
    }
    return CE_OK;
}

ce_result cei_animators_advance(ce_scene *scene, const ce_tick *tick) {
    scene->requests.count = 0;
    for (size_t i = 0; i < scene->playing.count; i++) {
        cei_distance travel = {0, 0};
        CE_TRY(advance(scene, scene->playing.items[i], tick->delta_ns, &travel));
        if (travel.x != 0 || travel.y != 0)
            CE_TRY(take_travel(scene, scene->playing.items[i], travel));
    }
    scene->calling_movers = true;
    const ce_result result = call_movers(scene, tick);
    scene->calling_movers = false;
    return result;
}
