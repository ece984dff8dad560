/* Makes the animation of a clip again when a store has reloaded its sheet. */
#include "animator.h"
#include "keyframes.h"

#include <string.h>

/* A copy of what the game described, in one block. The travel of frames and the names follow. */
typedef struct cei_clip_recipe {
    ce_clip_animation_desc desc;
    ce_clip clip; /* Its sheet is held. */
    ce_frame_cue cues[];
} cei_clip_recipe;

static size_t size_of(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

static const void *append(char **end, const void *bytes, size_t size) {
    if (!bytes) return NULL;
    *end += size;
    return memcpy(*end - size, bytes, size);
}

ce_result cei_clip_remember(ce_animation *animation, const ce_clip_animation_desc *desc) {
    const ce_clip *clip = desc->clip;
    const size_t frames_size =
        desc->travel.frames ? (size_t)(clip->last - clip->first + 1) * sizeof(ce_vec2) : 0;
    size_t size = frames_size + size_of(clip->name) + size_of(desc->travel.slice);
    for (size_t i = 0; i < desc->cue_count; i++)
        size += sizeof(ce_frame_cue) + size_of(desc->cues[i].name);
    cei_clip_recipe *kept = ce_allocate(animation->scene->allocator, sizeof *kept + size);
    if (!kept) return CE_ERROR_MEMORY;

    char *end = (char *)(kept->cues + desc->cue_count);
    kept->desc = (ce_clip_animation_desc){&kept->clip, kept->cues, desc->cue_count, desc->travel};
    kept->desc.travel.frames = append(&end, desc->travel.frames, frames_size);
    kept->desc.travel.slice = append(&end, desc->travel.slice, size_of(desc->travel.slice));
    kept->clip = *clip;
    kept->clip.name = append(&end, clip->name, size_of(clip->name));
    for (size_t i = 0; i < desc->cue_count; i++) {
        const ce_frame_cue *cue = &desc->cues[i];
        kept->cues[i] = (ce_frame_cue){cue->frame, append(&end, cue->name, size_of(cue->name))};
    }
    ce_animation_sheet_hold(clip->sheet);
    animation->recipe = kept;
    return CE_OK;
}

void cei_clip_forget(ce_animation *animation) {
    if (animation->recipe) ce_animation_sheet_let_go(animation->recipe->clip.sheet);
    ce_free(animation->scene->allocator, animation->recipe);
}

static const ce_clip *find_tag(const ce_animation_sheet *sheet, const char *name) {
    return name && !name[0] ? &sheet->all : ce_animation_sheet_find_clip(sheet, name);
}

/* What the game changed in its copy of a tag stays, and the rest follows the tag. */
static ce_result move_clip(ce_clip *clip, const ce_animation_sheet *sheet) {
    const ce_clip *old = find_tag(clip->sheet, clip->name), *now = find_tag(sheet, clip->name);
    clip->sheet = sheet;
    if (!old) return CE_OK;
    if (!now)
        return ce_fail(CE_ERROR_NOT_FOUND, "its sheet no longer has the tag '%s'", clip->name);
    clip->last += clip->last == old->last ? now->last - old->last : now->first - old->first;
    clip->first += now->first - old->first;
    if (clip->direction == old->direction) clip->direction = now->direction;
    if (clip->repeat == old->repeat) clip->repeat = now->repeat;
    return CE_OK;
}

/* Swaps all but what makes each the animation that the game and the scene know. */
static void swap_content(ce_animation *a, ce_animation *b) {
    const size_t start = offsetof(ce_animation, length_ns), size = sizeof *a - start;
    const ce_animation old = *a;
    memcpy((char *)a + start, (const char *)b + start, size);
    memcpy((char *)b + start, (const char *)&old + start, size);
}

static ce_result remake(ce_animation *animation, const ce_animation_sheet *sheet) {
    const cei_clip_recipe *recipe = animation->recipe;
    ce_clip clip = recipe->clip;
    CE_TRY(move_clip(&clip, sheet));
    ce_clip_animation_desc desc = recipe->desc;
    desc.clip = &clip;
    if (desc.travel.frames && clip.last - clip.first != recipe->clip.last - recipe->clip.first)
        return ce_fail(CE_ERROR_FORMAT, "its travel is given for another number of frames");
    ce_animation *fresh = NULL;
    CE_TRY(ce_animation_create_clip(animation->scene, &desc, &fresh));
    swap_content(animation, fresh);
    cei_animation_free(fresh);
    return CE_OK;
}

ce_result cei_clips_follow(ce_scene *scene) {
    bool any = false;
    for (ce_animation *one = scene->animations; one; one = one->next) {
        if (!one->recipe) continue;
        const ce_animation_sheet *sheet = one->recipe->clip.sheet;
        if (ce_animation_sheet_get_latest(sheet) == sheet) continue;
        const ce_result result = remake(one, ce_animation_sheet_get_latest(sheet));
        any |= result == CE_OK;
        if (result != CE_OK)
            CE_TRY(ce_report_problem(scene->context,
                                     ce_fail(result, "the animation '%s' stays as it was: %s",
                                             one->label, ce_error_message())));
    }
    scene->clip_remakes += any;
    for (size_t i = 1; any && i < scene->nodes.count; i++)
        CE_TRY(cei_animator_follow(scene, scene->nodes.items[i].animator));
    return CE_OK;
}
