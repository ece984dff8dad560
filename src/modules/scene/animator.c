/* Starts, fades and stops what a node plays. */
#include "animator.h"
#include "keyframes.h"

#include <string.h>

static const cei_animation_source_kind stillness = {0};
static const cei_animation_source no_source = {.kind = &stillness};

static ce_result provide_animator(ce_scene *scene, ce_node handle, cei_animator **animator) {
    cei_scene_node *node = NULL;
    CE_TRY(cei_node_edit(scene, handle, &node));
    if (!node->animator) {
        cei_animator *spare = scene->spare_animators;
        if (spare) scene->spare_animators = spare->next_spare;
        node->animator = spare ? spare : ce_allocate(scene->allocator, sizeof *node->animator);
        if (!node->animator) return CE_ERROR_MEMORY;
        cei_animator_reset(node->animator, handle, (ce_mover){0});
    }
    *animator = node->animator;
    return CE_OK;
}

/* The later plays move down, and its room goes to the end. */
static void drop_play(cei_animator *animator, size_t place) {
    const cei_play dropped = animator->plays[place];
    if (dropped.source.kind->drop) dropped.source.kind->drop(dropped.source.self);
    for (size_t i = place; i + 1 < animator->play_count; i++)
        animator->plays[i] = animator->plays[i + 1];
    animator->plays[--animator->play_count] = dropped;
}

void cei_animator_end_fade(cei_animator *animator) {
    while (animator->play_count > 1) drop_play(animator, 0);
    animator->fade_ns = animator->faded_ns = 0;
}

void cei_animator_rest(ce_scene *scene, cei_animator *animator) {
    if (!animator->place) return;
    cei_animator *last = scene->playing.items[--scene->playing.count];
    scene->playing.items[animator->place - 1] = last;
    last->place = animator->place;
    animator->place = 0;
}

void cei_animator_clear(cei_animator *animator) {
    while (animator->play_count > 0) drop_play(animator, animator->play_count - 1);
}

void cei_animator_reset(cei_animator *animator, ce_node node, ce_mover mover) {
    const cei_animator still = {node, mover, .speed = 1, .plays = {{.source = no_source}},
                                .play_count = 1};
    cei_animator_copy(animator, &still);
}

void cei_animator_end(ce_scene *scene, cei_animator *animator) {
    cei_animator_clear(animator);
    for (size_t i = 0; i < CE_COUNT_OF(animator->plays); i++)
        ce_free(scene->allocator, animator->plays[i].values.items);
    ce_free(scene->allocator, animator->values.items);
}

void cei_animator_free(ce_scene *scene, cei_animator *animator) {
    if (!animator) return;
    cei_animator_rest(scene, animator);
    cei_animator_clear(animator);
    animator->next_spare = scene->spare_animators;
    scene->spare_animators = animator;
}

void cei_animators_free_spare(ce_scene *scene) {
    for (cei_animator *spare; (spare = scene->spare_animators);) {
        scene->spare_animators = spare->next_spare;
        cei_animator_end(scene, spare);
        ce_free(scene->allocator, spare);
    }
}

ce_result cei_animator_make_room(ce_scene *scene, cei_animator *to, const cei_animator *from) {
    for (size_t i = 0; i < from->play_count; i++)
        CE_TRY(CE_RESERVE(scene->allocator, &to->plays[i].values,
                          from->plays[i].source.channel_count));
    return CE_RESERVE(scene->allocator, &to->values, from->values.count);
}

void cei_animator_copy(cei_animator *to, const cei_animator *from) {
    for (size_t i = 0; i < from->play_count; i++) {
        const cei_animation_source *source = &from->plays[i].source;
        if (source->self && source->kind->hold) source->kind->hold(source->self);
    }
    cei_animator_clear(to);
    const cei_animator room = *to;
    *to = *from;
    for (size_t i = 0; i < CE_COUNT_OF(to->plays); i++) {
        const size_t count = i < from->play_count ? from->plays[i].source.channel_count : 0;
        to->plays[i].values = room.plays[i].values;
        if (count)
            memcpy(to->plays[i].values.items, from->plays[i].values.items,
                   count * sizeof(uint32_t));
    }
    to->values = room.values;
    to->values.count = from->values.count;
    if (to->values.count)
        memcpy(to->values.items, from->values.items, to->values.count * sizeof(cei_posed_value));
}

/* The entry of a node that is gone is used again, unless a play may still refer to it. */
static ce_result find_value(ce_scene *scene, cei_animator *animator, ce_node node,
                            ce_track_channel channel, uint32_t *found) {
    size_t place = animator->values.count;
    for (size_t i = 0; i < animator->values.count; i++) {
        const cei_posed_value *value = &animator->values.items[i];
        if (value->node.id == node.id && value->channel == channel) {
            *found = (uint32_t)i;
            return CE_OK;
        }
        if (!value->held && !cei_node_of(scene, value->node)) place = i;
    }
    CE_TRY(CE_RESERVE(scene->allocator, &animator->values, place + 1));
    if (place == animator->values.count) animator->values.count++;
    animator->values.items[place] = (cei_posed_value){.node = node, .channel = channel};
    *found = (uint32_t)place;
    return CE_OK;
}

static ce_result bind_channels(ce_scene *scene, cei_animator *animator, cei_play *play) {
    const cei_animation_source *source = &play->source;
    CE_TRY(CE_RESERVE(scene->allocator, &play->values, source->channel_count));
    for (size_t i = 0; i < animator->values.count; i++) animator->values.items[i].sampled = false;
    for (size_t i = 0; i < source->channel_count; i++) {
        const cei_source_channel *channel = &source->channels[i];
        ce_node node = animator->node;
        if (channel->node) CE_TRY(ce_node_find(scene, animator->node, channel->node, &node));
        CE_TRY(find_value(scene, animator, node, channel->channel, &play->values.items[i]));
        cei_posed_value *value = &animator->values.items[play->values.items[i]];
        cei_scene_node *target = cei_node_of(scene, node);
        if (value->sampled)
            return ce_fail(CE_ERROR_ARGUMENT, "two tracks set one channel of '%s'",
                           cei_node_label(target));
        value->sampled = true;
        if (!value->held) value->rest = *cei_pose_channel(&target->local.now, channel->channel);
    }
    return CE_OK;
}

/* The blend as it is now becomes what the next play fades from. With too many plays the faintest
 * ends, and leaves its share as a still pose. */
static void begin_fade(cei_animator *animator, int64_t fade_ns) {
    cei_play *plays = animator->plays;
    const double progress = cei_animator_progress(animator);
    size_t faintest = 0;
    for (size_t i = 0; i < animator->play_count; i++) {
        plays[i].weight = (float)cei_play_weight(animator, i, progress);
        if (plays[i].weight < plays[faintest].weight) faintest = i;
    }
    for (size_t i = 0; i < animator->values.count; i++)
        animator->values.items[i].frozen.weight *= (float)(1 - progress);
    animator->play_count++;
    animator->fade_ns = fade_ns;
    animator->faded_ns = 0;
    if (animator->play_count <= CEI_PLAY_LIMIT) return;
    cei_play_freeze(animator, &plays[faintest]);
    drop_play(animator, faintest);
}

/* There is room for it among those playing. */
static void wake(ce_scene *scene, cei_animator *animator) {
    if (!animator->place) {
        scene->playing.items[scene->playing.count++] = animator;
        animator->place = scene->playing.count;
    }
    cei_animator_pose(scene, animator);
}

ce_result cei_node_play(ce_scene *scene, ce_node handle, const cei_animation_source *source,
                        const ce_play_desc *desc) {
    const ce_play_desc given = desc ? *desc : (ce_play_desc){0};
    int64_t fade_ns = 0, start_ns = 0;
    CE_TRY(cei_animation_time(given.fade_seconds, "the fade", &fade_ns));
    CE_TRY(cei_animation_time(given.start_seconds, "the start", &start_ns));
    cei_animator *animator = NULL;
    CE_TRY(provide_animator(scene, handle, &animator));
    cei_play *play = &animator->plays[animator->play_count];
    if (play[-1].source.self == source->self && !given.restart) return CE_OK;

    CE_TRY(CE_RESERVE(scene->allocator, &scene->playing, scene->playing.count + 1));
    play->source = *source;
    play->time_ns = play->before_ns = start_ns < source->end_ns ? start_ns : source->end_ns;
    play->started = false;
    const ce_result bound = bind_channels(scene, animator, play);
    if (bound != CE_OK)
        return ce_fail(bound, "playing '%s': %s", source->label, ce_error_message());

    if (source->kind->hold) source->kind->hold(source->self);
    /* An empty node gets its sprite now, so that the game can tint it in this update. */
    cei_scene_node *node = cei_node_of(scene, handle);
    if (source->kind->show && !node->content.kind)
        source->kind->show(source->self, scene, node, play->time_ns);
    begin_fade(animator, fade_ns);
    wake(scene, animator);
    return CE_OK;
}

ce_result cei_animator_follow(ce_scene *scene, cei_animator *animator) {
    if (!animator) return CE_OK;
    bool any = false;
    for (size_t i = 0; i < animator->play_count; i++) {
        cei_play *play = &animator->plays[i];
        const ce_animation *animation = play->source.self;
        if (play->source.kind != &cei_keyframes_source || !animation->recipe) continue;
        const int64_t end_ns = cei_animation_end(animation);
        const bool finished = play->time_ns == play->source.end_ns && !animation->loops;
        if (finished || play->time_ns > end_ns) play->time_ns = play->before_ns = end_ns;
        play->source.end_ns = end_ns;
        play->source.channels = animation->channels;
        any = true;
    }
    /* A node that was given other content after its clip had ended keeps that. */
    if (!any || (!animator->place && cei_node_of(scene, animator->node)->content.sprite.sheet.id !=
                                         animator->shown_pixels.id))
        return CE_OK;
    CE_TRY(CE_RESERVE(scene->allocator, &scene->playing, scene->playing.count + 1));
    wake(scene, animator);
    return CE_OK;
}

ce_result ce_node_stop(ce_scene *scene, ce_node node, double fade_seconds) {
    CEI_SCENE_TRY(scene, cei_node_play(scene, node, &no_source,
                                       &(ce_play_desc){.fade_seconds = fade_seconds}));
    return CE_OK;
}

ce_result ce_node_set_speed(ce_scene *scene, ce_node node, double speed) {
    if (!(speed >= 0 && speed <= CE_ANIMATION_SPEED_LIMIT))
        return cei_scene_keep(scene, ce_fail(CE_ERROR_ARGUMENT,
                                             "%s: the speed is %g, and must be from 0 to %d",
                                             __func__, speed, CE_ANIMATION_SPEED_LIMIT));
    cei_animator *animator = NULL;
    CEI_SCENE_TRY(scene, provide_animator(scene, node, &animator));
    animator->speed = speed;
    return CE_OK;
}

ce_result ce_node_set_mover(ce_scene *scene, ce_node node, const ce_mover *mover) {
    if (mover) CEI_REQUIRE(mover->request);
    cei_animator *animator = NULL;
    CE_TRY(provide_animator(scene, node, &animator));
    animator->mover = mover ? *mover : (ce_mover){0};
    return CE_OK;
}

ce_result ce_node_get_play_info(const ce_scene *scene, ce_node node, ce_play_info *info) {
    CEI_REQUIRE(info);
    *info = (ce_play_info){.frame = -1};
    cei_scene_node *found = NULL;
    CE_TRY(cei_node_read(scene, node, &found));
    const cei_animator *animator = found->animator;
    if (!animator) return CE_OK;
    const cei_play *play = &animator->plays[animator->play_count - 1];
    if (play->source.kind == &cei_keyframes_source) info->animation = play->source.self;
    if (info->animation && info->animation->pictures)
        info->frame = cei_animation_picture(info->animation, play->time_ns)->frame;
    info->seconds = (double)play->time_ns / 1e9;
    info->fading = cei_animator_progress(animator) < 1;
    info->finished = play->source.self && play->time_ns == play->source.end_ns;
    return CE_OK;
}
