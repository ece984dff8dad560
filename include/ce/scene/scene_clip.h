/** @file
 * Playing sprite clips as animations of nodes. Part of ce::scene. Call these on the simulation
 * thread. */
#ifndef CE_SCENE_CLIP_H
#define CE_SCENE_CLIP_H

#include <ce/assets/clip.h>
#include <ce/scene/scene_animation.h>

CE_EXTERN_C_BEGIN

/** The most frames that a clip can show over all its repeats, and the most events that it can
 * produce. */
#define CE_CLIP_ANIMATION_LIMIT 1000000

/** Produces an event each time that a frame is entered. */
typedef struct ce_frame_cue {
    int frame; /**< Counted from the clip's first frame, which is 0. */
    const char *name;
} ce_frame_cue;

/** A clip's root motion, in the sheet's pixels. Set at most one of `pivot`, `slice` and
 * `frames`. */
typedef struct ce_clip_travel {
    /** While each frame shows, moves the node as far as the pivot moves from that frame to the
     * next. */
    bool pivot;
    /** Like `pivot`, but uses the pivot of this slice, or its centre if it has no pivot. */
    const char *slice;
    const ce_vec2 *frames; /**< How far the node moves during each frame, from first to last. */

    /** The distance of the whole clip, or of one loop if it loops forever. If only this is set, the
     * node moves at a constant speed. With `pivot` or `slice`, the last frame covers whatever
     * distance remains. If this is unset, the last frame keeps the speed of the frame before it
     * when the clip repeats, and stands still when the clip ends. */
    ce_vec2 distance;
    /** Moves the node only when the frame changes, so that a planted foot stays on its pixel. */
    bool stepped;
} ce_clip_travel;

typedef struct ce_clip_animation_desc {
    const ce_clip *clip;
    const ce_frame_cue *cues; /**< In any order. */
    size_t cue_count;
    ce_clip_travel travel;
} ce_clip_animation_desc;

/** Creates an animation for ce_node_play() that sets the node's sprite to each frame of a clip. If
 * the node already has a sprite, its tint, material, flips and pose are kept. A fade blends only
 * the root motion, and the picture changes when the fade starts.
 *
 * The animation copies everything in `desc` and keeps the sheet alive. When an asset store reloads
 * the sheet, the animation switches to the new version of its tag, and nodes continue from the same
 * time. */
ce_result ce_animation_create_clip(ce_scene *scene, const ce_clip_animation_desc *desc,
                                   ce_animation **animation);

/** Sets the signs of a node's scale from CE_FLIP_ bits. This mirrors its picture about the pivot,
 * along with its children and its root motion. */
ce_result ce_node_set_flips(ce_scene *scene, ce_node node, unsigned flips);

CE_EXTERN_C_END

#endif
