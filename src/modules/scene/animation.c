/* Checks and copies keyframed animations. */
#include "keyframes.h"

#include <string.h>

ce_result cei_animation_time(double seconds, const char *what, int64_t *ns) {
    if (!(seconds >= 0 && seconds <= CE_ANIMATION_SECONDS_LIMIT))
        return ce_fail(CE_ERROR_ARGUMENT, "%s is %g seconds, and must be from 0 to %d", what,
                       seconds, CE_ANIMATION_SECONDS_LIMIT);
    *ns = llround(seconds * 1e9);
    return CE_OK;
}

static void *allocate_items(const ce_animation *animation, size_t count, size_t size) {
    return ce_allocate(animation->scene->allocator,
                       count > SIZE_MAX / 2 / size ? SIZE_MAX / 2 : count * size);
}

static ce_result copy_keys(ce_animation *animation, const ce_track *given, cei_curve *track) {
    if (!given->keys || given->key_count == 0) return ce_fail(CE_ERROR_ARGUMENT, "it has no keys");
    track->keys = allocate_items(animation, given->key_count, sizeof *track->keys);
    if (!track->keys) return CE_ERROR_MEMORY;
    track->count = given->key_count;
    for (size_t i = 0; i < track->count; i++) {
        cei_keyframe *key = &track->keys[i];
        *key = (cei_keyframe){0, given->keys[i].value, given->keys[i].ease};
        CE_TRY(cei_animation_time(given->keys[i].seconds, "the time of a key", &key->time_ns));
        if (i > 0 && key->time_ns <= key[-1].time_ns)
            return ce_fail(CE_ERROR_ARGUMENT, "key %zu is not later than the one before", i);
        if (!isfinite(key->value)) return ce_fail(CE_ERROR_ARGUMENT, "key %zu is not finite", i);
        if ((unsigned)key->ease >= CE_EASE_COUNT)
            return ce_fail(CE_ERROR_ARGUMENT, "the ease of key %zu is unknown", i);
        track->holds |= key->ease == CE_EASE_HOLD;
        if (key->time_ns > animation->length_ns) animation->length_ns = key->time_ns;
    }
    return CE_OK;
}

static ce_result add_track(ce_animation *animation, const ce_track *given) {
    if ((unsigned)given->channel > CE_TRACK_TRAVEL_Y)
        return ce_fail(CE_ERROR_ARGUMENT, "the channel %d is unknown", (int)given->channel);
    if (given->channel >= CE_TRACK_TRAVEL_X) {
        cei_curve *travel = &animation->travel[given->channel - CE_TRACK_TRAVEL_X];
        if (given->node)
            return ce_fail(CE_ERROR_ARGUMENT, "only the playing node travels, and not '%s'",
                           given->node);
        if (travel->keys) return ce_fail(CE_ERROR_ARGUMENT, "an earlier one has that channel");
        return copy_keys(animation, given, travel);
    }
    const size_t place = animation->track_count++;
    char *node = given->node ? ce_copy_string(animation->scene->allocator, given->node) : NULL;
    if (given->node && !node) return CE_ERROR_MEMORY;
    animation->channels[place] = (cei_source_channel){node, given->channel};
    return copy_keys(animation, given, &animation->tracks[place]);
}

static ce_result add_tracks(ce_animation *animation, const ce_animation_desc *desc) {
    animation->channels = allocate_items(animation, desc->track_count, sizeof(cei_source_channel));
    animation->tracks = allocate_items(animation, desc->track_count, sizeof(cei_curve));
    if (!animation->channels || !animation->tracks) return CE_ERROR_MEMORY;
    bool placed = false;
    for (size_t i = 0; i < desc->track_count; i++) {
        const ce_result result = add_track(animation, &desc->tracks[i]);
        if (result != CE_OK) return ce_fail(result, "track %zu: %s", i, ce_error_message());
        placed |= !desc->tracks[i].node && desc->tracks[i].channel <= CE_TRACK_Y;
    }
    if (placed && (animation->travel[0].keys || animation->travel[1].keys))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "it sets the position of the node that travels: key a child's instead");
    return CE_OK;
}

static ce_result add_cues(ce_animation *animation, const ce_animation_desc *desc) {
    animation->cues = allocate_items(animation, desc->cue_count, sizeof(cei_cue));
    if (!animation->cues) return CE_ERROR_MEMORY;
    animation->cue_count = desc->cue_count;
    for (size_t i = 0; i < desc->cue_count; i++) {
        const ce_animation_cue *given = &desc->cues[i];
        cei_cue *cue = &animation->cues[i];
        CE_TRY(cei_animation_time(given->seconds, "the time of a cue", &cue->time_ns));
        if (i > 0 && cue->time_ns < cue[-1].time_ns)
            return ce_fail(CE_ERROR_ARGUMENT, "cue %zu is earlier than the one before", i);
        if (!given->name || strlen(given->name) >= sizeof cue->name)
            return ce_fail(CE_ERROR_ARGUMENT, "cue %zu needs a name of up to %zu bytes", i,
                           sizeof cue->name - 1);
        ce_copy_name(cue->name, sizeof cue->name, given->name);
        if (cue->time_ns > animation->length_ns) animation->length_ns = cue->time_ns;
    }
    return CE_OK;
}

static ce_result build(ce_animation *animation, const ce_animation_desc *desc) {
    if ((!desc->tracks && desc->track_count) || (!desc->cues && desc->cue_count))
        return ce_fail(CE_ERROR_ARGUMENT, "its tracks or its cues are NULL");
    if (desc->track_count > CE_ANIMATION_TRACK_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it has more than %d tracks", CE_ANIMATION_TRACK_LIMIT);
    CE_TRY(add_tracks(animation, desc));
    CE_TRY(add_cues(animation, desc));
    int64_t length_ns = 0;
    CE_TRY(cei_animation_time(desc->seconds, "its length", &length_ns));
    if (length_ns > 0 && length_ns < animation->length_ns)
        return ce_fail(CE_ERROR_ARGUMENT, "it is %.9g seconds long, and has a key or cue at %.9g",
                       desc->seconds, (double)animation->length_ns / 1e9);
    if (length_ns > 0) animation->length_ns = length_ns;
    animation->loops = desc->loops && animation->length_ns > 0;
    return CE_OK;
}

ce_result ce_animation_create(ce_scene *scene, const ce_animation_desc *desc,
                              ce_animation **animation) {
    CEI_REQUIRE(animation);
    *animation = NULL;
    CEI_REQUIRE(desc);
    CE_TRY(cei_scene_check_edit(scene));
    ce_animation *made = ce_allocate(scene->allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_animation){scene, scene->animations, &scene->animations, .users = 1, .owned = true};
    if (made->next) made->next->link = &made->next;
    scene->animations = made;
    ce_copy_name(made->label, sizeof made->label, desc->label ? desc->label : "unnamed");

    const ce_result result = build(made, desc);
    if (result == CE_OK) {
        *animation = made;
        return CE_OK;
    }
    ce_fail(result, "the animation '%s': %s", made->label, ce_error_message());
    cei_animation_free(made);
    return result;
}

void cei_animation_free(ce_animation *animation) {
    const ce_allocator *allocator = animation->scene->allocator;
    *animation->link = animation->next;
    if (animation->next) animation->next->link = animation->link;
    for (size_t i = 0; i < animation->track_count; i++) {
        ce_free(allocator, animation->channels[i].node);
        ce_free(allocator, animation->tracks[i].keys);
    }
    for (size_t i = 0; i < 2; i++) ce_free(allocator, animation->travel[i].keys);
    ce_free(allocator, animation->channels);
    ce_free(allocator, animation->tracks);
    ce_free(allocator, animation->cues);
    ce_free(allocator, animation->pictures);
    cei_holds_drop(&animation->scene->holds, &animation->pixels.id, 1);
    cei_clip_forget(animation);
    ce_free(allocator, animation);
}

void cei_animation_drop(ce_animation *animation) {
    if (--animation->users == 0) cei_animation_free(animation);
}

void ce_animation_release(ce_animation *animation) {
    if (!animation) return;
    animation->owned = false;
    cei_animation_drop(animation);
}
