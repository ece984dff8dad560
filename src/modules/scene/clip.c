/* Sprite clips. One is written out as keyframes and cues, so it travels, fades and gives events as
 * any animation does, and has a picture for each of its beats on top. */
#include "animator.h"
#include "keyframes.h"

#include <string.h>

typedef struct beat {
    int frame;
    int64_t start_ns, length_ns;
    bool seam; /* No frame follows on from it: the clip ends or starts over. */
    cei_distance travel;
} beat;

typedef struct score {
    ce_scene *scene;
    const ce_clip_animation_desc *desc;
    const ce_clip *clip;
    int64_t length_ns;
    CE_ARRAY(beat) beats;
    CE_ARRAY(ce_keyframe) keys;
    CE_ARRAY(ce_animation_cue) cues;
} score;

static ce_result list_beats(score *s) {
    const ce_clip *clip = s->clip;
    s->length_ns = ce_clip_duration_ns(clip);
    ce_clip_step step = ce_clip_advance(clip, &(ce_clip_cursor){0}, s->length_ns - 1);
    const size_t count = (size_t)step.end;
    if (count == 0) return ce_fail(CE_ERROR_ARGUMENT, "it has no frames of its sheet");
    if (count > CE_CLIP_ANIMATION_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it shows more than %d frames", CE_CLIP_ANIMATION_LIMIT);
    CE_TRY(CE_RESERVE(s->scene->allocator, &s->beats, count));
    const bool bounces = clip->direction >= CE_CLIP_PING_PONG && clip->first < clip->last;
    const int turn = clip->direction == CE_CLIP_FORWARD ? clip->last : clip->first;
    for (ce_clip_crossing entered; ce_clip_step_next(&step, &entered);) {
        s->beats.items[s->beats.count++] =
            (beat){entered.frame, entered.time_ns,
                   clip->sheet->frames[entered.frame].duration_ms * INT64_C(1000000),
                   .seam = (!bounces && entered.frame == turn) ||
                           (clip->repeat > 0 && step.next == step.end)};
    }
    return CE_OK;
}

static ce_result find_mark(const score *s, const ce_slice *slice, int frame, ce_vec2 *mark) {
    const ce_slice_key *key = ce_slice_at(slice, frame);
    if (slice && !key)
        return ce_fail(CE_ERROR_NOT_FOUND, "the slice '%s' is absent on frame %d of the sheet",
                       slice->name, frame);
    *mark = key ? key->pivot : s->clip->sheet->frames[frame].pivot;
    return CE_OK;
}

static cei_distance scaled(cei_distance distance, double factor) {
    return (cei_distance){distance.x * factor, distance.y * factor};
}

/* The sheet does not say how far it is from the last frame to the first. */
static ce_result close_seams(score *s, bool has_distance) {
    beat *beats = s->beats.items;
    cei_distance rest = {s->desc->travel.distance.x, s->desc->travel.distance.y};
    size_t seams = 0;
    for (size_t i = 0; i < s->beats.count; i++) {
        seams += beats[i].seam;
        rest = (cei_distance){rest.x - beats[i].travel.x, rest.y - beats[i].travel.y};
    }
    if (has_distance && !seams)
        return ce_fail(CE_ERROR_ARGUMENT, "it comes back the way it went, so it has no distance");
    for (size_t i = 0; i < s->beats.count; i++) {
        const bool ends = s->clip->repeat > 0 && i + 1 == s->beats.count;
        if (beats[i].seam && has_distance) {
            beats[i].travel = scaled(rest, 1 / (double)seams);
        } else if (beats[i].seam && i > 0 && !ends) {
            beats[i].travel = scaled(beats[i - 1].travel,
                                     (double)beats[i].length_ns / (double)beats[i - 1].length_ns);
        }
    }
    return CE_OK;
}

static ce_result follow_marks(score *s) {
    const char *name = s->desc->travel.slice;
    const ce_slice *slice = name ? ce_animation_sheet_find_slice(s->clip->sheet, name) : NULL;
    if (name && !slice) return ce_fail(CE_ERROR_NOT_FOUND, "its sheet has no slice '%s'", name);
    for (size_t i = 0; i < s->beats.count; i++) {
        beat *one = &s->beats.items[i];
        if (one->seam) continue;
        ce_vec2 from = {0}, to = {0};
        CE_TRY(find_mark(s, slice, one->frame, &from));
        CE_TRY(find_mark(s, slice, s->beats.items[(i + 1) % s->beats.count].frame, &to));
        one->travel = (cei_distance){(double)to.x - from.x, (double)to.y - from.y};
    }
    return CE_OK;
}

static ce_result measure_travel(score *s) {
    const ce_clip_travel *given = &s->desc->travel;
    const bool has_distance = given->distance.x != 0 || given->distance.y != 0;
    if (given->pivot + !!given->slice + !!given->frames > 1 || (given->frames && has_distance))
        return ce_fail(CE_ERROR_ARGUMENT, "its travel is given in more than one way");
    if (given->pivot || given->slice) {
        CE_TRY(follow_marks(s));
        return close_seams(s, has_distance);
    }
    for (size_t i = 0; i < s->beats.count; i++) {
        beat *one = &s->beats.items[i];
        const ce_vec2 way =
            given->frames ? given->frames[one->frame - s->clip->first] : given->distance;
        one->travel = scaled((cei_distance){way.x, way.y},
                             given->frames ? 1 : (double)one->length_ns / (double)s->length_ns);
    }
    return CE_OK;
}

/* The keys of x, and after them those of y. */
static ce_result write_keys(score *s) {
    const size_t count = s->beats.count + 1;
    CE_TRY(CE_RESERVE(s->scene->allocator, &s->keys, 2 * count));
    const ce_ease ease = s->desc->travel.stepped ? CE_EASE_HOLD : CE_EASE_LINEAR;
    cei_distance sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const beat *one = i + 1 < count ? &s->beats.items[i] : &(beat){.start_ns = s->length_ns};
        const double seconds = (double)one->start_ns / 1e9;
        s->keys.items[i] = (ce_keyframe){seconds, (float)sum.x, ease};
        s->keys.items[count + i] = (ce_keyframe){seconds, (float)sum.y, ease};
        sum = (cei_distance){sum.x + one->travel.x, sum.y + one->travel.y};
    }
    return CE_OK;
}

static ce_result write_cues(score *s) {
    const ce_frame_cue *cues = s->desc->cues;
    const size_t count = s->desc->cue_count;
    const int last = s->clip->last - s->clip->first;
    if (count && !cues) return ce_fail(CE_ERROR_ARGUMENT, "its cues are NULL");
    for (size_t c = 0; c < count; c++) {
        if (cues[c].frame < 0 || cues[c].frame > last)
            return ce_fail(CE_ERROR_ARGUMENT, "cue %zu is on frame %d, and its frames are 0 to %d",
                           c, cues[c].frame, last);
    }
    for (const beat *one = s->beats.items; one < s->beats.items + s->beats.count; one++) {
        for (size_t c = 0; c < count; c++) {
            if (s->clip->first + cues[c].frame != one->frame) continue;
            if (s->cues.count == CE_CLIP_ANIMATION_LIMIT)
                return ce_fail(CE_ERROR_LIMIT, "it gives more than %d events",
                               CE_CLIP_ANIMATION_LIMIT);
            CE_TRY(CE_RESERVE(s->scene->allocator, &s->cues, s->cues.count + 1));
            s->cues.items[s->cues.count++] =
                (ce_animation_cue){(double)one->start_ns / 1e9, cues[c].name};
        }
    }
    return CE_OK;
}

static ce_result write_score(score *s) {
    CE_TRY(list_beats(s));
    CE_TRY(measure_travel(s));
    CE_TRY(write_keys(s));
    return write_cues(s);
}

static ce_result add_pictures(const score *s, ce_animation *animation) {
    animation->pictures = ce_allocate(s->scene->allocator, s->beats.count * sizeof(cei_clip_frame));
    if (!animation->pictures) return CE_ERROR_MEMORY;
    animation->picture_count = s->beats.count;
    CE_TRY(cei_holds_take(&s->scene->holds, &s->clip->sheet->pixels.id, 1));
    animation->pixels = s->clip->sheet->pixels;
    for (size_t i = 0; i < s->beats.count; i++) {
        const beat *one = &s->beats.items[i];
        const ce_sprite sprite =
            ce_animation_sheet_sprite(s->clip->sheet, one->frame, (ce_vec2){0, 0}, 0);
        animation->pictures[i] =
            (cei_clip_frame){one->start_ns, one->frame, sprite.source, sprite.origin};
    }
    return CE_OK;
}

static ce_result create(score *s, ce_animation **animation) {
    const char *name = s->clip->name ? s->clip->name : "unnamed";
    const ce_result written = write_score(s);
    if (written != CE_OK) return ce_fail(written, "the clip '%s': %s", name, ce_error_message());
    const size_t count = s->beats.count + 1;
    const ce_track tracks[] = {{NULL, CE_TRACK_TRAVEL_X, s->keys.items, count},
                               {NULL, CE_TRACK_TRAVEL_Y, s->keys.items + count, count}};
    const ce_animation_desc desc = {name,          tracks,        2,
                                    s->cues.items, s->cues.count, .loops = s->clip->repeat <= 0};
    CE_TRY(ce_animation_create(s->scene, &desc, animation));
    CE_TRY(add_pictures(s, *animation));
    return cei_clip_remember(*animation, s->desc);
}

ce_result ce_animation_create_clip(ce_scene *scene, const ce_clip_animation_desc *desc,
                                   ce_animation **animation) {
    CEI_REQUIRE(animation);
    *animation = NULL;
    CEI_REQUIRE(desc);
    CEI_REQUIRE(desc->clip);
    CE_TRY(cei_scene_check_edit(scene));
    score s = {scene, desc, .clip = desc->clip};
    const ce_result result = create(&s, animation);
    ce_free(scene->allocator, s.beats.items);
    ce_free(scene->allocator, s.keys.items);
    ce_free(scene->allocator, s.cues.items);
    if (result == CE_OK) return CE_OK;
    ce_animation_release(*animation);
    *animation = NULL;
    return result;
}

const cei_clip_frame *cei_animation_picture(const ce_animation *animation, int64_t time_ns) {
    if (animation->loops) time_ns %= animation->length_ns;
    const cei_clip_frame *picture = animation->pictures;
    for (size_t count = animation->picture_count; count > 1; count -= count / 2) {
        if (picture[count / 2].time_ns <= time_ns) picture += count / 2;
    }
    return picture;
}

void cei_animation_show(const void *self, ce_scene *scene, cei_scene_node *node, int64_t time_ns) {
    const ce_animation *animation = self;
    const cei_clip_frame *picture = cei_animation_picture(animation, time_ns);
    if (!picture) return;
    cei_content *content = &node->content;
    if (content->kind != &cei_sprite_content) {
        cei_content_free(content, scene);
        *content = (cei_content){&cei_sprite_content,
                                 .sprite = ce_sprite_at((ce_texture){0}, (ce_vec2){0, 0})};
    }
    ce_sprite *sprite = &content->sprite;
    const ce_vec2 origin = {sprite->flip_x ? 1 - picture->origin.x : picture->origin.x,
                            sprite->flip_y ? 1 - picture->origin.y : picture->origin.y};
    if (sprite->sheet.id == animation->pixels.id && cei_points_equal(sprite->origin, origin) &&
        memcmp(&sprite->source, &picture->source, sizeof sprite->source) == 0)
        return;
    if (sprite->sheet.id != animation->pixels.id) {
        cei_holds_take(&scene->holds, &animation->pixels.id, 1);
        cei_holds_drop(&scene->holds, (uint64_t[]){sprite->texture.id, sprite->sheet.id}, 2);
    }
    sprite->texture.id = 0;
    sprite->sheet = node->animator->shown_pixels = animation->pixels;
    sprite->cell = 0;
    sprite->source = picture->source;
    sprite->origin = origin;
    content->box = cei_sprite_box(sprite, (ce_vec2){0, 0});
    cei_node_unplace(scene, node);
}
