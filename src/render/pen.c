#include "render/pen.h"

#include "base/matrix.h"
#include "render/batcher.h"

_Static_assert(sizeof(ce_place) == 2 * sizeof(ce_row), "a place is two rows");

typedef struct moving_model {
    cei_pen_entry entry;
    ce_mat4 played, from, to;
} moving_model;

static const cei_pen_state plain_state;

cei_pen cei_pen_plain(void) {
    return (cei_pen){.sort_y = NAN, .state = &plain_state, .last_state = &plain_state};
}

cei_pen cei_pen_within(const cei_pen *outer) {
    cei_pen pen = *outer;
    pen.floor = pen.top;
    pen.began_mask = false;
    return pen;
}

cei_pen cei_pen_untransformed(const cei_pen *pen) {
    cei_pen copy = *pen;
    copy.top.transform = NULL;
    copy.state = NULL;
    return copy;
}

/* An entry that is not zeroed, or NULL if there is no memory. */
static void *append(cei_pen_log *log, cei_recorder *recorder, cei_pen_entry_kind kind,
                    size_t size) {
    cei_pen_entry *entry = cei_recorder_take(recorder, size);
    if (!entry) return NULL;
    *entry = (cei_pen_entry){kind, NULL};
    *log->end = entry;
    log->end = &entry->next;
    return entry;
}

void cei_pen_log_join(cei_pen_log *log, const cei_pen_log *part) {
    if (!part->first) return;
    *log->end = part->first;
    log->end = part->end;
}

static bool same_pose(ce_pose a, ce_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.rotation == b.rotation && a.scale.x == b.scale.x && a.scale.y == b.scale.y;
}

static float scale_of(const cei_affine *affine) {
    const float across = ce_vec2_length(affine->x_axis), down = ce_vec2_length(affine->y_axis);
    return across > down ? across : down;
}

/* Returns whether it is finite. */
static bool set_poses(cei_pen_transform *transform, ce_pose pose, ce_pose previous) {
    const cei_pen_transform *outer = transform->outer;
    transform->pose = pose;
    transform->previous = previous;
    transform->moves = !same_pose(pose, previous) || (outer && outer->moves);
    transform->before = transform->played = transform->now =
        cei_affine_of(outer ? &outer->now : NULL, pose);
    transform->scale = scale_of(&transform->now);
    if (transform->moves) {
        transform->before = cei_affine_of(outer ? &outer->before : NULL, previous);
        transform->scale = fmaxf(transform->scale, scale_of(&transform->before));
    }
    return cei_affine_is_finite(&transform->now) && cei_affine_is_finite(&transform->before);
}

ce_result cei_pen_push_transform(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder,
                                 ce_pose pose, ce_pose previous) {
    static const ce_pose flat;
    cei_pen_transform *pushed = append(log, recorder, CEI_PEN_TRANSFORM, sizeof *pushed);
    if (!pushed) return CE_ERROR_MEMORY;
    pushed->outer = pen->top.transform;
    const bool finite = set_poses(pushed, pose, previous);
    if (!finite) set_poses(pushed, flat, flat);
    recorder->moves |= pushed->moves;
    pen->top.transform = pushed;
    pen->state = NULL;
    return finite ? CE_OK : ce_fail(CEI_BAD_VALUE, "the pose is not finite");
}

ce_result cei_pen_pop_transform(cei_pen *pen) {
    if (pen->top.transform == pen->floor.transform)
        return ce_fail(CE_ERROR_STATE, "no transform was pushed");
    pen->top.transform = pen->top.transform->outer;
    pen->state = NULL;
    return CE_OK;
}

ce_result cei_pen_push_clip(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder, ce_rect area) {
    cei_pen_clip *pushed = append(log, recorder, CEI_PEN_CLIP, sizeof *pushed);
    if (!pushed) return CE_ERROR_MEMORY;
    const bool finite = isfinite(area.x + area.y + area.width + area.height);
    pushed->outer = pen->top.clip;
    pushed->transform = finite ? pen->top.transform : NULL;
    pushed->area = finite ? area : (ce_rect){-1e18f, -1e18f, 2e18f, 2e18f};
    pen->top.clip = pushed;
    pen->state = NULL;
    return finite ? CE_OK : ce_fail(CEI_BAD_VALUE, "the area is not finite");
}

ce_result cei_pen_pop_clip(cei_pen *pen) {
    if (pen->top.clip == pen->floor.clip) return ce_fail(CE_ERROR_STATE, "no clip was pushed");
    pen->top.clip = pen->top.clip->outer;
    pen->state = NULL;
    return CE_OK;
}

ce_result cei_pen_begin_mask(cei_pen *pen, size_t first_batch) {
    if (pen->makes_mask) return ce_fail(CE_ERROR_STATE, "the last mask has not been ended");
    pen->makes_mask = pen->began_mask = true;
    pen->first_mask_batch = first_batch;
    pen->state = NULL;
    return CE_OK;
}

ce_result cei_pen_end_mask(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder,
                           const ce_batch *batches, size_t count, bool inverted) {
    ce_batch *kept = count ? cei_recorder_keep(recorder, batches, count * sizeof *kept) : NULL;
    cei_pen_mask *pushed =
        kept || !count ? append(log, recorder, CEI_PEN_MASK, sizeof *pushed) : NULL;
    pen->makes_mask = pen->began_mask = false;
    pen->state = NULL;
    if (!pushed) return CE_ERROR_MEMORY;
    const ce_mask *outer = pen->top.mask ? pen->top.mask->applied : NULL;
    const int depth = outer ? outer->depth + 1 : 0;
    pushed->outer = pen->top.mask;
    pushed->batches = kept;
    pushed->mask = (ce_mask){kept, count, inverted, depth, outer, NULL};
    pushed->applied = depth < CE_MASK_LIMIT ? &pushed->mask : outer;
    pen->top.mask = pushed;
    if (depth < CE_MASK_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "at most %d masks may lie within one another", CE_MASK_LIMIT);
}

ce_result cei_pen_pop_mask(cei_pen *pen) {
    if (pen->makes_mask || pen->top.mask == pen->floor.mask)
        return ce_fail(CE_ERROR_STATE, "no mask was ended");
    pen->top.mask = pen->top.mask->outer;
    pen->state = NULL;
    return CE_OK;
}

static bool same_state(const cei_pen_state *a, const cei_pen_state *b) {
    return a->transform == b->transform && a->clip == b->clip && a->mask == b->mask;
}

ce_result cei_pen_settle(cei_pen *pen, cei_pen_log *log, cei_recorder *recorder) {
    cei_pen_state wanted = {.transform = pen->top.transform,
                            .clip = pen->top.clip,
                            .mask =
                                pen->top.mask && !pen->makes_mask ? pen->top.mask->applied : NULL};
    pen->state = same_state(&wanted, &plain_state)      ? &plain_state
                 : same_state(&wanted, pen->last_state) ? pen->last_state
                                                        : NULL;
    if (pen->state) return CE_OK;
    wanted.features =
        (wanted.transform ? CE_HAS_TRANSFORMS : 0u) | (wanted.clip ? CE_HAS_CLIPS : 0u);
    void *place = NULL;
    if (wanted.features)
        CE_TRY(cei_recorder_take_rows(recorder, &recorder->places, 2, &wanted.row, &place));
    wanted.place = place;
    cei_pen_state *kept = append(log, recorder, CEI_PEN_STATE, sizeof *kept);
    if (!kept) return CE_ERROR_MEMORY;
    wanted.entry = kept->entry;
    *kept = wanted;
    pen->state = pen->last_state = kept;
    return CE_OK;
}

ce_result cei_pen_log_model(cei_pen_log *log, cei_recorder *recorder, const ce_mat4 *model,
                            const ce_mat4 *previous, const ce_mat4 **kept) {
    if (cei_mat4_equal(model, previous)) {
        *kept = cei_recorder_keep(recorder, model, sizeof *model);
        return *kept ? CE_OK : CE_ERROR_MEMORY;
    }
    moving_model *moving = append(log, recorder, CEI_PEN_MODEL, sizeof *moving);
    if (!moving) return CE_ERROR_MEMORY;
    moving->from = *previous;
    moving->to = *model;
    recorder->moves = true;
    *kept = &moving->played;
    return CE_OK;
}

static void play_transform(cei_pen_transform *transform, float fraction) {
    if (!transform->moves) return;
    const ce_pose *from = &transform->previous, *to = &transform->pose;
    const ce_pose pose = {ce_vec2_lerp(from->position, to->position, fraction),
                          to->rotation +
                              (1 - fraction) * ce_angle_difference(to->rotation, from->rotation),
                          ce_vec2_lerp(from->scale, to->scale, fraction)};
    transform->played = cei_affine_of(transform->outer ? &transform->outer->played : NULL, pose);
    if (!cei_affine_is_finite(&transform->played)) transform->played = transform->now;
}

/* The nearest edge of a pixel within the range, which is not below zero. NaN gives its start. */
static int clamp_pixel(float pixel, int start, int end) {
    pixel += 0.5f;
    return pixel >= (float)end ? end : pixel > (float)start ? (int)pixel : start;
}

static ce_region find_clip(const cei_pen_clip *clip, const ce_mat4 *to_clip, ce_region viewport) {
    const ce_region within = clip->outer ? clip->outer->played : viewport;
    const ce_rect area = clip->area;
    if (area.width <= 0 || area.height <= 0) return (ce_region){within.x, within.y, 0, 0};
    const float *m = to_clip->m;
    ce_vec2 low = {INFINITY, INFINITY};
    ce_vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        ce_vec2 at = {area.x + (i & 1 ? area.width : 0), area.y + (i & 2 ? area.height : 0)};
        if (clip->transform) at = cei_affine_apply(&clip->transform->played, at);
        const float w = m[3] * at.x + m[7] * at.y + m[15];
        if (!(w > 0)) return within;
        const float x = (float)viewport.x +
                        (1 + (m[0] * at.x + m[4] * at.y + m[12]) / w) * (float)viewport.width / 2;
        const float y = (float)viewport.y +
                        (1 - (m[1] * at.x + m[5] * at.y + m[13]) / w) * (float)viewport.height / 2;
        low = (ce_vec2){x < low.x ? x : low.x, y < low.y ? y : low.y};
        high = (ce_vec2){x > high.x ? x : high.x, y > high.y ? y : high.y};
    }
    const int right = within.x + within.width, bottom = within.y + within.height;
    const int left = clamp_pixel(low.x, within.x, right);
    const int top = clamp_pixel(low.y, within.y, bottom);
    return (ce_region){left, top, clamp_pixel(high.x, left, right) - left,
                       clamp_pixel(high.y, top, bottom) - top};
}

static void play_state(const cei_pen_state *state, ce_region viewport) {
    if (!state->place) return;
    const cei_affine affine = state->transform ? state->transform->played : CEI_AFFINE_IDENTITY;
    const ce_region clip = state->clip ? state->clip->played : viewport;
    *state->place = (ce_place){affine.x_axis,
                               affine.y_axis,
                               affine.origin,
                               {(uint16_t)clip.x, (uint16_t)clip.y, (uint16_t)(clip.x + clip.width),
                                (uint16_t)(clip.y + clip.height)}};
}

static void play_mask(cei_pen_mask *mask, ce_pass_view *pass) {
    mask->mask.batch_count = cei_batches_drop_unusable(mask->batches, mask->mask.batch_count);
    mask->mask.next = pass->masks;
    pass->masks = &mask->mask;
}

static void play_model(moving_model *model, float fraction) {
    model->played = ce_mat4_blend(model->from, model->to, fraction);
    if (!cei_mat4_is_finite(&model->played)) model->played = model->to;
}

void cei_pen_log_play(const cei_pen_log *log, float fraction, ce_pass_view *pass) {
    const ce_mat4 to_clip = ce_mat4_multiply(pass->projection, pass->view);
    for (cei_pen_entry *entry = log->first; entry; entry = entry->next) {
        switch (entry->kind) {
        case CEI_PEN_TRANSFORM:
            play_transform((cei_pen_transform *)entry, fraction);
            break;
        case CEI_PEN_CLIP:
            ((cei_pen_clip *)entry)->played =
                find_clip((const cei_pen_clip *)entry, &to_clip, pass->viewport);
            break;
        case CEI_PEN_MASK:
            play_mask((cei_pen_mask *)entry, pass);
            break;
        case CEI_PEN_STATE:
            play_state((const cei_pen_state *)entry, pass->viewport);
            break;
        case CEI_PEN_MODEL:
            play_model((moving_model *)entry, fraction);
            break;
        }
    }
}
