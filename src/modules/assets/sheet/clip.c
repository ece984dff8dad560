/* A clip as a series of beats, each of which shows one frame. Both directions between a time and a
 * beat are worked out, never counted. */
#include <ce/assets/clip.h>

#define MILLISECOND 1000000

typedef struct rhythm {
    const ce_animation_frame *frames; /* The clip's first in the sheet. */
    int first;
    int64_t count;
    bool reversed;
    int64_t period; /* Beats until it is back at the start. */
    int64_t beats;  /* In all. */
} rhythm;

static inline bool rhythm_of(const ce_clip *clip, rhythm *r) {
    if (!clip || !clip->sheet || clip->first < 0 || (size_t)clip->last >= clip->sheet->frame_count)
        return false;
    const int64_t count = clip->last - clip->first + 1;
    const bool bounces = count > 1 && (clip->direction == CE_CLIP_PING_PONG ||
                                       clip->direction == CE_CLIP_PING_PONG_REVERSE);
    const int64_t period = bounces ? 2 * count - 2 : count;
    if (period < 1) return false;
    *r = (rhythm){.frames = &clip->sheet->frames[clip->first],
                  .first = clip->first,
                  .count = count,
                  .reversed = clip->direction == CE_CLIP_REVERSE ||
                              clip->direction == CE_CLIP_PING_PONG_REVERSE,
                  .period = period,
                  .beats =
                      clip->repeat > 0 ? clip->repeat * (count - bounces) + bounces : INT64_MAX};
    return true;
}

static int frame_on(const rhythm *r, int64_t beat) {
    const int64_t within = beat % r->period;
    const int64_t way = within < r->count ? within : r->period - within;
    return r->first + (int)(r->reversed ? r->count - 1 - way : way);
}

/* The time of the first `count` frames on the way out. */
static int64_t way_out_ms(const rhythm *r, int64_t count) {
    if (count == 0) return 0;
    const ce_animation_frame *low = &r->frames[r->reversed ? r->count - count : 0],
                             *high = low + count - 1;
    return high->start_ms + high->duration_ms - low->start_ms;
}

/* Of a beat from 0 up to and with the period. */
static int64_t start_within_ms(const rhythm *r, int64_t beat) {
    if (beat <= r->count) return way_out_ms(r, beat);
    return way_out_ms(r, r->count) + way_out_ms(r, r->count - 1) -
           way_out_ms(r, r->period + 1 - beat);
}

static int64_t start_ms(const rhythm *r, int64_t beat) {
    return beat / r->period * start_within_ms(r, r->period) + start_within_ms(r, beat % r->period);
}

static int64_t beat_at(const rhythm *r, int64_t time_ns) {
    const int64_t ms = time_ns > 0 ? time_ns / MILLISECOND : 0,
                  loop = start_within_ms(r, r->period);
    if (loop <= 0) return 0; /* Only frames that a game has filled in can take no time. */
    int64_t low = 0, high = r->period;
    while (high - low > 1) {
        const int64_t middle = (low + high) / 2;
        *(start_within_ms(r, middle) <= ms % loop ? &low : &high) = middle;
    }
    const int64_t beat = ms / loop * r->period + low;
    return beat < r->beats ? beat : r->beats - 1;
}

ce_clip_step ce_clip_advance(const ce_clip *clip, ce_clip_cursor *cursor, int64_t delta_ns) {
    ce_clip_step step = {clip, 0, 0};
    if (!cursor || delta_ns <= 0) return step;
    const int64_t before = cursor->time_ns > 0 ? cursor->time_ns : 0;
    cursor->time_ns = delta_ns > INT64_MAX - before ? INT64_MAX : before + delta_ns;
    rhythm r;
    if (!rhythm_of(clip, &r)) return step;
    step.next = before > 0 ? beat_at(&r, before) + 1 : 0;
    step.end = beat_at(&r, cursor->time_ns) + 1;
    return step;
}

bool ce_clip_step_next(ce_clip_step *step, ce_clip_crossing *crossing) {
    rhythm r;
    if (!step || !crossing || step->next >= step->end || !rhythm_of(step->clip, &r)) return false;
    const int64_t beat = step->next++;
    *crossing =
        (ce_clip_crossing){frame_on(&r, beat), beat > 0 ? frame_on(&r, beat - 1) : -1,
                           start_ms(&r, beat) * MILLISECOND, beat > 0 && beat % r.period == 0};
    return true;
}

/* The short way for a clip that loops forward forever. Its search has no branch that depends on the
 * time, since each sprite of a crowd is at a time of its own. */
static int looping_frame(const rhythm *r, int64_t time_ns) {
    const int64_t loop = way_out_ms(r, r->count);
    if (loop <= 0) return r->first;
    const int64_t ms = r->frames->start_ms + (time_ns > 0 ? time_ns / MILLISECOND : 0) % loop;
    int64_t low = 0;
    for (int64_t left = r->count; left > 1; left -= left / 2)
        low += left / 2 * (r->frames[low + left / 2].start_ms <= ms);
    return r->first + (int)low;
}

int ce_clip_frame(const ce_clip *clip, ce_clip_cursor cursor) {
    rhythm r;
    if (!rhythm_of(clip, &r)) return -1;
    if (r.count == 1) return r.first;
    if (clip->direction == CE_CLIP_FORWARD && clip->repeat <= 0)
        return looping_frame(&r, cursor.time_ns);
    return frame_on(&r, beat_at(&r, cursor.time_ns));
}

ce_sprite ce_clip_sprite(const ce_clip *clip, ce_clip_cursor cursor, ce_vec2 position,
                         unsigned flips) {
    return ce_animation_sheet_sprite(clip ? clip->sheet : NULL, ce_clip_frame(clip, cursor),
                                     position, flips);
}

int64_t ce_clip_duration_ns(const ce_clip *clip) {
    rhythm r;
    if (!rhythm_of(clip, &r)) return 0;
    const int64_t ms = start_ms(&r, clip->repeat > 0 ? r.beats : r.period);
    return ms > INT64_MAX / MILLISECOND ? INT64_MAX : ms * MILLISECOND;
}

bool ce_clip_is_finished(const ce_clip *clip, ce_clip_cursor cursor) {
    return clip && clip->repeat > 0 && cursor.time_ns >= ce_clip_duration_ns(clip);
}
