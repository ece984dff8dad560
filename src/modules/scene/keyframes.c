/* Reads keyframed animations. All follows from the time, so one large step equals many small. */
#include "keyframes.h"

static int64_t loop_of(const ce_animation *animation, int64_t time_ns) {
    return animation->loops ? time_ns / animation->length_ns : 0;
}

static int64_t within_loop(const ce_animation *animation, int64_t time_ns) {
    return animation->loops ? time_ns % animation->length_ns : time_ns;
}

/* The last key that is due, or else the first. */
static const cei_keyframe *key_at(const cei_curve *track, int64_t time_ns) {
    const cei_keyframe *key = track->keys;
    for (size_t count = track->count; count > 1; count -= count / 2) {
        if (key[count / 2].time_ns <= time_ns) key += count / 2;
    }
    return key;
}

static const cei_keyframe *last_key(const cei_curve *track) {
    return &track->keys[track->count - 1];
}

static double value_at(const cei_curve *track, int64_t time_ns) {
    const cei_keyframe *key = key_at(track, time_ns);
    if (key == last_key(track)) return key->value;
    const double fraction =
        (double)(time_ns - key->time_ns) / (double)(key[1].time_ns - key->time_ns);
    return key->value + ((double)key[1].value - key->value) * ce_ease_apply(key->ease, fraction);
}

static double travel_along(const ce_animation *animation, const cei_curve *track, int64_t time_ns) {
    if (!track->keys) return 0;
    const double start = track->keys[0].value;
    return (double)loop_of(animation, time_ns) * (last_key(track)->value - start) +
           (value_at(track, within_loop(animation, time_ns)) - start);
}

static cei_distance travel(const void *self, int64_t time_ns) {
    const ce_animation *animation = self;
    return (cei_distance){travel_along(animation, &animation->travel[0], time_ns),
                          travel_along(animation, &animation->travel[1], time_ns)};
}

static size_t first_cue_after(const ce_animation *animation, int64_t time_ns) {
    size_t low = 0;
    for (size_t high = animation->cue_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (animation->cues[middle].time_ns > time_ns) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static ce_result emit(const void *self, ce_scene *scene, ce_node node, int64_t from_ns,
                      int64_t to_ns) {
    const ce_animation *animation = self;
    if (animation->cue_count == 0) return CE_OK;
    const int64_t last = loop_of(animation, to_ns);
    for (int64_t loop = loop_of(animation, from_ns < 0 ? 0 : from_ns); loop <= last; loop++) {
        const int64_t start_ns = loop * animation->length_ns;
        const size_t end = first_cue_after(animation, to_ns - start_ns);
        for (size_t i = first_cue_after(animation, from_ns - start_ns); i < end; i++) {
            const cei_cue *cue = &animation->cues[i];
            const ce_result result =
                cei_scene_emit(scene, node, cue->name, start_ns + cue->time_ns);
            if (result != CE_OK) return ce_report_problem(scene->context, result);
        }
    }
    return CE_OK;
}

static float sample(const void *self, size_t channel, int64_t time_ns) {
    const ce_animation *animation = self;
    return (float)value_at(&animation->tracks[channel], within_loop(animation, time_ns));
}

static bool passes_hold(const cei_curve *track, int64_t from_ns, int64_t to_ns) {
    if (!track->holds) return false;
    const cei_keyframe *end = key_at(track, to_ns);
    for (const cei_keyframe *key = key_at(track, from_ns); key < end; key++) {
        if (key->ease == CE_EASE_HOLD && key->value != key[1].value) return true;
    }
    return false;
}

static bool jumps(const void *self, size_t channel, int64_t from_ns, int64_t to_ns) {
    const ce_animation *animation = self;
    const cei_curve *track = &animation->tracks[channel];
    const int64_t from = within_loop(animation, from_ns), to = within_loop(animation, to_ns);
    if (loop_of(animation, from_ns) == loop_of(animation, to_ns))
        return passes_hold(track, from, to);
    float gap = last_key(track)->value - track->keys[0].value;
    if (animation->channels[channel].channel == CE_TRACK_ROTATION)
        gap = ce_angle_difference(0, gap);
    return fabsf(gap) > 1e-3f || passes_hold(track, from, animation->length_ns) ||
           passes_hold(track, 0, to);
}

static void hold(void *self) {
    ((ce_animation *)self)->users++;
}

static void drop(void *self) {
    cei_animation_drop(self);
}

const cei_animation_source_kind cei_keyframes_source = {.travel = travel,
                                                        .emit = emit,
                                                        .sample = sample,
                                                        .jumps = jumps,
                                                        .show = cei_animation_show,
                                                        .hold = hold,
                                                        .drop = drop};

static ce_result play(ce_scene *scene, ce_node node, ce_animation *animation,
                      const ce_play_desc *desc) {
    CEI_REQUIRE_AS(animation, "the animation");
    if (animation->scene != scene)
        return ce_fail(CE_ERROR_ARGUMENT, "the animation '%s' is of another scene",
                       animation->label);
    const cei_animation_source source = {.kind = &cei_keyframes_source,
                                         .self = animation,
                                         .label = animation->label,
                                         .end_ns = cei_animation_end(animation),
                                         .channels = animation->channels,
                                         .channel_count = animation->track_count};
    return cei_node_play(scene, node, &source, desc);
}

ce_result ce_node_play(ce_scene *scene, ce_node node, ce_animation *animation,
                       const ce_play_desc *desc) {
    CEI_REQUIRE(scene);
    CEI_SCENE_TRY(scene, play(scene, node, animation, desc));
    return CE_OK;
}
