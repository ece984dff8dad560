#include "modules/fx/particles/part.h"

#include <ce/clock.h>
#include <ce/proxy.h>

#include <math.h>
#include <string.h>

enum {
    DEFAULT_SIZE = 8,
    LOOK_PICTURE = CE_PARTICLE_CIRCLE + 1 /* As the shaders have it. */
};

/* Curves */

/* Where an entry of a curve lies among its keys: between `key` and the next one. */
typedef struct blend_of_keys {
    size_t key, next;
    float fraction;
} blend_of_keys;

static size_t count_entries(size_t keys, ce_ease ease) {
    return keys < 2 ? 2 : ease == CE_EASE_LINEAR ? keys : CEI_CURVE_SIZE;
}

static blend_of_keys find_keys(size_t keys, ce_ease ease, size_t entry) {
    if (keys < 2) return (blend_of_keys){0};
    const double last = (double)(count_entries(keys, ease) - 1);
    const double place = ce_ease_apply(ease, (double)entry / last) * (double)(keys - 1);
    const size_t key = (size_t)fmin(fmax(place, 0), (double)(keys - 2));
    return (blend_of_keys){key, key + 1, (float)(place - (double)key)};
}

static void set_scales(cei_particle_part *part, const ce_particle_desc *desc) {
    const float *keys = desc->scale_count ? desc->scales : &(const float){1};
    part->scale_count = count_entries(desc->scale_count, desc->scale_ease);
    for (size_t i = 0; i < part->scale_count; i++) {
        const blend_of_keys at = find_keys(desc->scale_count, desc->scale_ease, i);
        part->scales[i] = fmaxf(0, ce_lerp(keys[at.key], keys[at.next], at.fraction));
    }
}

static void set_colors(cei_particle_part *part, const ce_particle_desc *desc) {
    static const ce_color fading[] = {{255, 255, 255, 255}, {255, 255, 255, 0}};
    const bool has_picture = desc->texture.id || desc->clip;
    const ce_color *keys = desc->color_count ? desc->colors : fading;
    const size_t count = desc->color_count ? desc->color_count : has_picture ? 1 : 2;
    part->color_count = count_entries(count, desc->color_ease);
    for (size_t i = 0; i < part->color_count; i++) {
        const blend_of_keys at = find_keys(count, desc->color_ease, i);
        const ce_color mixed = ce_color_lerp(keys[at.key], keys[at.next], at.fraction);
        memcpy(part->colors[i], ce_parameter_color("color", mixed).floats, sizeof part->colors[i]);
    }
}

/* Pictures */

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* The shader gives each of its frames the same time, so a long frame is listed several times.
 * Returns the width that a size refers to. */
static float set_clip_frames(cei_particle_part *part, ce_vec2 texture_size) {
    const ce_clip *clip = &part->clip;
    const ce_animation_frame *frames = clip->sheet->frames;
    const bool picks_one = part->desc.play == CE_PARTICLE_PLAY_RANDOM;
    const int64_t duration_ns = ce_clip_duration_ns(clip);
    const int64_t length = clip->last - clip->first + 1;
    int64_t beat_ms = 0;
    for (int i = clip->first; i <= clip->last; i++)
        beat_ms = common_divisor(frames[i].duration_ms, beat_ms);
    int64_t count = picks_one || beat_ms < 1 ? length : duration_ns / CE_MILLISECOND / beat_ms;
    if (count > CE_PARTICLE_FRAME_LIMIT) count = CE_PARTICLE_FRAME_LIMIT;

    const float width = fmaxf(1, frames[clip->first].size.x);
    for (int64_t i = 0; i < count; i++) {
        const ce_clip_cursor middle = {duration_ns / (2 * count) * (2 * i + 1)};
        const ce_animation_frame *frame =
            &frames[picks_one ? clip->first + i * length / count : ce_clip_frame(clip, middle)];
        const ce_vec2 size = {(float)frame->source.width, (float)frame->source.height};
        const ce_vec2 corner = ce_vec2_subtract(frame->trim, frame->pivot);
        part->frames[2 * i] = (ce_rect){(float)frame->source.x / texture_size.x,
                                        (float)frame->source.y / texture_size.y,
                                        size.x / texture_size.x, size.y / texture_size.y};
        part->frames[2 * i + 1] =
            (ce_rect){corner.x / width, corner.y / width, size.x / width, size.y / width};
    }
    part->frame_count = (size_t)count;
    part->clip_seconds = (float)fmax(1e-3, (double)duration_ns / CE_SECOND);
    return width;
}

static void set_reach(cei_particle_part *part) {
    const ce_particle_desc *desc = &part->desc;
    const float life = desc->life_seconds.max;
    float scale = 0, corner = 0;
    for (size_t i = 0; i < part->scale_count; i++) scale = fmaxf(scale, part->scales[i]);
    for (size_t i = 0; i < part->frame_count; i++) {
        const ce_rect area = part->frames[2 * i + 1];
        corner = fmaxf(corner, fmaxf(fabsf(area.x), fabsf(area.x + area.width)) +
                                   fmaxf(fabsf(area.y), fabsf(area.y + area.height)));
    }
    part->coast = desc->drag * life > 1 ? 1 / desc->drag : life;
    part->reach = ce_vec2_length(desc->offset) + ce_vec2_length(desc->extent) + 3 * desc->sway +
                  fmaxf(-desc->speed.min, desc->speed.max) * part->coast +
                  ce_vec2_length(desc->gravity) * life * fminf(life / 2, part->coast) +
                  part->size.max * scale * fmaxf(corner, 1);
}

/* A texture that is still loading has no size yet, and its draws are skipped. */
static ce_result measure(cei_particle_part *part, ce_context *context) {
    ce_vec2 size = {0, 0};
    if (part->texture.id) CE_TRY(ce_texture_get_size(context, part->texture, &size));
    part->half_texel = size.x > 0 ? (ce_vec2){0.5f / size.x, 0.5f / size.y} : size;
    if (size.x == 0) size = (ce_vec2){DEFAULT_SIZE, DEFAULT_SIZE};
    part->frames[0] = (ce_rect){0, 0, 1, 1};
    part->frames[1] = (ce_rect){-0.5f, -0.5f * size.y / size.x, 1, size.y / size.x};
    part->frame_count = 1;
    part->clip_seconds = 1;
    const float width = part->clip.sheet ? set_clip_frames(part, size) : size.x;
    part->size = part->desc.size.max > 0 ? part->desc.size : (ce_data_range){width, width};
    set_reach(part);
    return CE_OK;
}

static ce_result hold_picture(cei_particle_part *part, ce_context *context, ce_texture texture,
                              const ce_clip *clip) {
    if (clip) texture = ce_animation_sheet_get_texture(clip->sheet);
    if (texture.id) CE_TRY(ce_resource_hold(context, texture.id));
    const ce_clip kept = clip ? *clip : (ce_clip){0};
    ce_animation_sheet_hold(kept.sheet);
    cei_part_free(part, context);
    part->texture = texture;
    part->clip = kept;
    return CE_OK;
}

/* The sheet's own clip of that name. An empty name is all of its frames. */
static const ce_clip *find_clip(const ce_animation_sheet *sheet, const char *name) {
    return name && !name[0] ? &sheet->all : ce_animation_sheet_find_clip(sheet, name);
}

ce_result cei_part_init(cei_particle_part *part, ce_context *context,
                        const ce_particle_desc *desc) {
    *part = (cei_particle_part){.desc = *desc};
    part->desc.scales = NULL;
    part->desc.colors = NULL;
    part->desc.clip = NULL;
    set_scales(part, desc);
    set_colors(part, desc);
    const bool curves = desc->gravity.x != 0 || desc->gravity.y != 0 || desc->sway > 0;
    part->trail_segments = desc->trail_seconds == 0 ? 0 : curves ? CEI_TRAIL_SEGMENTS : 2;
    CE_TRY(hold_picture(part, context, desc->texture, desc->clip));
    if (desc->clip) {
        /* The name in a game's copy of a clip may not last. */
        const ce_clip *own = find_clip(desc->clip->sheet, desc->clip->name);
        part->clip.name = own ? own->name : NULL;
    }
    const ce_result result = cei_part_follow(part, context);
    if (result != CE_OK) cei_part_free(part, context);
    return result;
}

void cei_part_free(cei_particle_part *part, ce_context *context) {
    if (part->texture.id) ce_resource_let_go(context, part->texture.id);
    ce_animation_sheet_let_go(part->clip.sheet);
    part->texture.id = 0;
    part->clip.sheet = NULL;
}

/* What the game changed in its copy of a clip stays, and the rest follows the sheet. If the new
 * version lacks the frames, the old one stays in use. */
static ce_result follow_sheet(cei_particle_part *part, ce_context *context) {
    const ce_animation_sheet *latest = ce_animation_sheet_get_latest(part->clip.sheet);
    if (latest == part->clip.sheet) return CE_OK;
    ce_clip clip = part->clip;
    const ce_clip *old = find_clip(clip.sheet, clip.name), *now = find_clip(latest, clip.name);
    if (old && !now) return CE_OK;
    if (old && clip.first == old->first && clip.last == old->last) {
        clip.first = now->first;
        clip.last = now->last;
    }
    if (old && clip.direction == old->direction) clip.direction = now->direction;
    if (old && clip.repeat == old->repeat) clip.repeat = now->repeat;
    clip.name = now ? now->name : NULL;
    clip.sheet = latest;
    return ce_clip_frame(&clip, (ce_clip_cursor){0}) < 0
               ? CE_OK
               : hold_picture(part, context, (ce_texture){0}, &clip);
}

ce_result cei_part_follow(cei_particle_part *part, ce_context *context) {
    CE_TRY(follow_sheet(part, context));
    return measure(part, context);
}

static ce_parameter range_parameter(const char *name, ce_data_range range) {
    return ce_parameter_vec2(name, (ce_vec2){range.min, range.max});
}

void cei_part_get_parameters(const cei_particle_part *part, float snap, float sort_y,
                             ce_parameter parameters[CEI_PART_PARAMETERS]) {
    const ce_particle_desc *desc = &part->desc;
    const bool is_aimed = desc->direction.x != 0 || desc->direction.y != 0;
    const bool outwards = !is_aimed && desc->shape != CE_PARTICLE_BOX;
    const float aim = is_aimed ? ce_vec2_angle(desc->direction) : 0;
    const float cone = is_aimed || outwards ? desc->spread : 2 * CE_PI;
    const float glow = desc->brightness;
    const ce_parameter all[] = {
        range_parameter("lives", desc->life_seconds), range_parameter("speeds", desc->speed),
        range_parameter("headings", (ce_data_range){aim - cone / 2, aim + cone / 2}),
        range_parameter("sizes", part->size), range_parameter("rotations", desc->rotation),
        range_parameter("spins", desc->spin), ce_parameter_int("shape", (int32_t)desc->shape),
        ce_parameter_int("outwards", outwards),
        ce_parameter_int("faces_motion", desc->faces_motion),
        ce_parameter_int("look", part->texture.id ? LOOK_PICTURE : (int32_t)desc->look),
        ce_parameter_int("play", (int32_t)desc->play), ce_parameter_vec2("extent", desc->extent),
        ce_parameter_vec2("offset", desc->offset), ce_parameter_vec2("gravity", desc->gravity),
        ce_parameter_vec2("half_texel", part->half_texel), ce_parameter_float("drag", desc->drag),
        ce_parameter_vec2("sway", (ce_vec2){desc->sway, desc->sway_seconds}),
        ce_parameter_vec2("trail", (ce_vec2){desc->trail_seconds, (float)part->trail_segments}),
        ce_parameter_vec2("fades", (ce_vec2){desc->fade_in, desc->fade_out}),
        /* With premultiplied alpha, a colour that has no alpha is added. */
        ce_parameter_vec4("strength", glow, glow, glow, desc->blend == CE_BLEND_ADD ? 0 : 1),
        ce_parameter_float("clip_seconds", part->clip_seconds), ce_parameter_float("snap", snap),
        ce_parameter_float("sort_y", sort_y),
        ce_parameter_vec3("lengths", (ce_vec3){(float)part->color_count, (float)part->scale_count,
                                               (float)part->frame_count}),
        ce_parameter_array("colors", CE_PARAMETER_VEC4, part->colors, part->color_count),
        ce_parameter_array("scales", CE_PARAMETER_FLOAT, part->scales, part->scale_count),
        ce_parameter_array("frames", CE_PARAMETER_VEC4, part->frames, 2 * part->frame_count)};
    _Static_assert(CE_COUNT_OF(all) == CEI_PART_PARAMETERS, "the count is right");
    memcpy(parameters, all, sizeof all);
}
