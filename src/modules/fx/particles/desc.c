#include "modules/fx/particles/desc.h"

#include <string.h>

#define MOST CEI_PARTICLE_MOST
#define HOUR 3600
#define MOST_TURN (1000 * CE_PI)
#define FIELD(name, form) #name, offsetof(ce_particle_desc, name), CEI_FIELD_##form

const cei_particle_field cei_particle_fields[] = {
    {FIELD(rate, FLOAT), 0, MOST, {0}, NULL},
    {FIELD(delay_seconds, FLOAT), 0, HOUR, {0}, NULL},
    {FIELD(duration_seconds, FLOAT), 0, HOUR, {0}, NULL},
    {FIELD(repeat_seconds, FLOAT), 0, HOUR, {0}, NULL},
    {FIELD(life_seconds, RANGE), 0, HOUR, {0.5f, 1}, NULL},
    {FIELD(extent, VEC2), 0, MOST, {0}, NULL},
    {FIELD(offset, VEC2), -MOST, MOST, {0}, NULL},
    {FIELD(direction, VEC2), -MOST, MOST, {0}, NULL},
    {FIELD(spread, FLOAT), 0, 2 * CE_PI, {0}, "spread_degrees"},
    {FIELD(speed, RANGE), -MOST, MOST, {0}, NULL},
    {FIELD(inherit, FLOAT), -100, 100, {0}, NULL},
    {FIELD(gravity, VEC2), -MOST, MOST, {0}, NULL},
    {FIELD(drag, FLOAT), 0, 1000, {0}, NULL},
    {FIELD(sway, FLOAT), 0, MOST, {0}, NULL},
    {FIELD(sway_seconds, FLOAT), 0.01f, HOUR, {1}, NULL},
    {FIELD(rotation, RANGE), -MOST_TURN, MOST_TURN, {0}, "rotation_degrees"},
    {FIELD(spin, RANGE), -MOST_TURN, MOST_TURN, {0}, "spin_degrees"},
    {FIELD(size, RANGE), 0, MOST, {0}, NULL},
    {FIELD(fade_in, FLOAT), 0, 1, {0}, NULL},
    {FIELD(fade_out, FLOAT), 0, 1, {0}, NULL},
    {FIELD(brightness, FLOAT), 0, 1000, {1}, NULL},
    {FIELD(trail_seconds, FLOAT), 0, HOUR, {0}, NULL},
    {NULL, 0, CEI_FIELD_FLOAT, 0, 0, {0}, NULL}};

static ce_result check_number(const char *name, double value, double least, double most) {
    if (value >= least && value <= most) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "`%s` is %.9g, and must be from %.9g to %.9g", name, value,
                   least, most);
}

static ce_result resolve_field(ce_particle_desc *desc, const cei_particle_field *field) {
    const size_t count = field->form == CEI_FIELD_FLOAT ? 1 : 2;
    float values[2] = {0};
    memcpy(values, (char *)desc + field->offset, count * sizeof *values);
    if (values[0] == 0 && values[1] == 0) memcpy(values, field->fallback, sizeof values);
    if (field->form == CEI_FIELD_RANGE && values[0] > 0 && values[1] == 0) values[1] = values[0];
    for (size_t i = 0; i < count; i++)
        CE_TRY(check_number(field->name, values[i], field->least, field->most));
    if (field->form == CEI_FIELD_RANGE && values[0] > values[1])
        return ce_fail(CE_ERROR_ARGUMENT, "`%s` has its min above its max", field->name);
    memcpy((char *)desc + field->offset, values, count * sizeof *values);
    return CE_OK;
}

static ce_result check_keys(const char *name, const void *keys, const char *count_name,
                            size_t count) {
    if (!keys != !count)
        return ce_fail(CE_ERROR_ARGUMENT, "set both `%s` and `%s`, or neither", name, count_name);
    return check_number(count_name, (double)count, 0, CE_PARTICLE_KEY_LIMIT);
}

static ce_result check_choices(const ce_particle_desc *desc) {
    CE_TRY(check_number("shape", desc->shape, 0, CE_PARTICLE_RING));
    CE_TRY(check_number("look", desc->look, 0, CE_PARTICLE_CIRCLE));
    CE_TRY(check_number("play", desc->play, 0, CE_PARTICLE_PLAY_RANDOM));
    CE_TRY(check_number("scale_ease", desc->scale_ease, 0, CE_EASE_COUNT - 1));
    CE_TRY(check_number("color_ease", desc->color_ease, 0, CE_EASE_COUNT - 1));
    if (desc->blend == CE_BLEND_ALPHA || desc->blend == CE_BLEND_ADD) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "`blend` must be CE_BLEND_ALPHA or CE_BLEND_ADD");
}

ce_result cei_particle_desc_resolve(ce_particle_desc *desc) {
    for (const cei_particle_field *field = cei_particle_fields; field->name; field++)
        CE_TRY(resolve_field(desc, field));
    CE_TRY(check_number("count", desc->count, 0, CE_PARTICLE_LIMIT));
    if (desc->count == 0 && desc->rate == 0) desc->count = CEI_DEFAULT_BURST;
    CE_TRY(check_choices(desc));
    CE_TRY(check_keys("colors", desc->colors, "color_count", desc->color_count));
    CE_TRY(check_keys("scales", desc->scales, "scale_count", desc->scale_count));
    for (size_t i = 0; desc->scales && i < desc->scale_count; i++)
        CE_TRY(check_number("scales", desc->scales[i], 0, CEI_PARTICLE_MOST_SCALE));
    if (desc->clip && desc->texture.id)
        return ce_fail(CE_ERROR_ARGUMENT, "it has both a `texture` and a `clip`");
    if (desc->clip && ce_clip_frame(desc->clip, (ce_clip_cursor){0}) < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the frames of `clip` are not in its sheet");
    return CE_OK;
}
