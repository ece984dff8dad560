/* Blends what a node plays into the poses of its rig. */
#include "animator.h"

float *cei_pose_channel(ce_pose *pose, ce_track_channel channel) {
    float *const channels[] = {[CE_TRACK_X] = &pose->position.x,
                               [CE_TRACK_Y] = &pose->position.y,
                               [CE_TRACK_ROTATION] = &pose->rotation,
                               [CE_TRACK_SCALE_X] = &pose->scale.x,
                               [CE_TRACK_SCALE_Y] = &pose->scale.y};
    return channels[channel];
}

/* A running mean, in which angles meet the short way round. */
static void mix(cei_mean *mean, ce_track_channel channel, float sample, float weight) {
    if (!(weight > 0)) return;
    if (mean->weight == 0) mean->value = sample;
    mean->weight += weight;
    const float way = channel == CE_TRACK_ROTATION ? ce_angle_difference(mean->value, sample)
                                                   : sample - mean->value;
    mean->value += way * (weight / mean->weight);
}

void cei_play_freeze(cei_animator *animator, const cei_play *play) {
    const cei_animation_source *source = &play->source;
    for (size_t i = 0; i < source->channel_count; i++) {
        cei_posed_value *value = &animator->values.items[play->values.items[i]];
        mix(&value->frozen, value->channel, source->kind->sample(source->self, i, play->time_ns),
            play->weight);
    }
}

static void mix_play(cei_animator *animator, const cei_play *play, float weight) {
    const cei_animation_source *source = &play->source;
    for (size_t i = 0; i < source->channel_count; i++) {
        cei_posed_value *value = &animator->values.items[play->values.items[i]];
        mix(&value->blend, value->channel, source->kind->sample(source->self, i, play->time_ns),
            weight);
        value->held = value->sampled = true;
        value->jumps |=
            weight > 0 && source->kind->jumps(source->self, i, play->before_ns, play->time_ns);
    }
}

static void apply(ce_scene *scene, const cei_posed_value *value) {
    cei_scene_node *node = cei_node_of(scene, value->node);
    if (!node || (node->driven && value->channel <= CE_TRACK_ROTATION)) return;
    /* An ease may overshoot the largest float. */
    if (!isfinite(value->blend.value)) return;
    ce_pose pose = node->local.now;
    *cei_pose_channel(&pose, value->channel) = value->blend.value;
    cei_node_put(scene, node, pose);
    if (!value->jumps) return;
    *cei_pose_channel(&node->local.previous, value->channel) = value->blend.value;
    cei_node_touch(scene, node);
}

void cei_animator_pose(ce_scene *scene, cei_animator *animator) {
    const double progress = cei_animator_progress(animator);
    const bool cuts = animator->fade_ns == 0 && animator->play_count > 1;
    if (progress == 1) cei_animator_end_fade(animator);
    for (size_t i = 0; i < animator->values.count; i++) {
        cei_posed_value *value = &animator->values.items[i];
        if (progress == 1) value->frozen.weight = 0;
        value->blend =
            (cei_mean){value->frozen.value, value->frozen.weight * (float)(1 - progress)};
        value->sampled = value->blend.weight > 0;
        value->jumps = cuts;
    }
    for (size_t i = 0; i < animator->play_count; i++)
        mix_play(animator, &animator->plays[i], (float)cei_play_weight(animator, i, progress));
    for (size_t i = 0; i < animator->values.count; i++) {
        cei_posed_value *value = &animator->values.items[i];
        if (!value->held) continue;
        mix(&value->blend, value->channel, value->rest, 1 - value->blend.weight);
        apply(scene, value);
        value->held = value->sampled;
    }
    const cei_play *play = &animator->plays[animator->play_count - 1];
    if (play->source.kind->show)
        play->source.kind->show(play->source.self, scene, cei_node_of(scene, animator->node),
                                play->time_ns);
}

void cei_animators_pose(ce_scene *scene) {
    for (size_t i = 0; i < scene->playing.count;) {
        cei_animator *animator = scene->playing.items[i];
        cei_animator_pose(scene, animator);
        const cei_play *play = &animator->plays[0];
        if (animator->play_count == 1 && play->started && play->time_ns == play->source.end_ns) {
            cei_animator_rest(scene, animator);
        } else {
            i++;
        }
    }
}
