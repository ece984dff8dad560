/** @file
 * Sprite clips as animations of nodes. Part of ce::scene. Simulation. */
#ifndef CE_SCENE_CLIP_H
#define CE_SCENE_CLIP_H

#include <ce/assets/clip.h>
#include <ce/scene/scene_animation.h>

CE_EXTERN_C_BEGIN

/** The most frames that a clip shows over all its repeats, and the most events that it gives. */
#define CE_CLIP_ANIMATION_LIMIT 1000000

/** An event for each time that a frame is entered. */
typedef struct ce_frame_cue {
    int frame; /**< Counted from the clip's first, which is 0. */
    const char *name;
} ce_frame_cue;

/** A clip's root motion, in the sheet's pixels. Set at most one of the first three. */
typedef struct ce_clip_travel {
    /** While a frame shows, the node goes as far as the pivot does from that frame to the next. */
    bool pivot;
    const char *slice;     /**< The same for this slice's pivot, or with none its centre. */
    const ce_vec2 *frames; /**< How far it goes while each shows, from the first to the last. */

    /** Of the whole clip, or of one loop if it plays for ever. Alone, it is covered at an even
     * pace. With a pivot or a slice, the last frame makes up the rest. Without it, that frame keeps
     * the pace of the one before if the clip starts over, and stands still if it ends. */
    ce_vec2 distance;
    /** The node moves only as the frame changes, so a planted foot stays on its pixel. */
    bool stepped;
} ce_clip_travel;

typedef struct ce_clip_animation_desc {
    const ce_clip *clip;
    const ce_frame_cue *cues; /**< In any order. */
    size_t cue_count;
    ce_clip_travel travel;
} ce_clip_animation_desc;

/** Makes an animation for ce_node_play(), which gives the node each frame as its sprite. A sprite
 * that the node has keeps its tint, material, flips and pose. A fade blends root motion, and the
 * picture changes at its start. It copies all of `desc` and keeps the sheet alive. When a store
 * reloads the sheet, the animation follows its tag, and nodes play on from the same time. */
ce_result ce_animation_create_clip(ce_scene *scene, const ce_clip_animation_desc *desc,
                                   ce_animation **animation);

/** Sets the signs of the node's scale from CE_FLIP_ bits. That mirrors its picture about the pivot,
 * with its children and its root motion. */
ce_result ce_node_set_flips(ce_scene *scene, ce_node node, unsigned flips);

CE_EXTERN_C_END

#endif
