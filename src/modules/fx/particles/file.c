#include "modules/fx/particles/file.h"

#include "modules/fx/particles/desc.h"

#include <ce/context.h>
#include <ce/memory.h>

#include <math.h>
#include <string.h>

typedef struct effect_reader {
    const ce_asset_request *request;
    cei_particle_file *file;
} effect_reader;

static void read_field(const ce_data *data, const cei_particle_field *field,
                       ce_particle_desc *desc) {
    const char *name = field->name_in_degrees ? field->name_in_degrees : field->name;
    const float unit = field->name_in_degrees ? CE_PI / 180 : 1;
    const float least = field->name_in_degrees ? roundf(field->least / unit) : field->least;
    const float most = field->name_in_degrees ? roundf(field->most / unit) : field->most;
    float values[2] = {field->fallback[0], field->fallback[1]};
    if (field->form == CEI_FIELD_FLOAT) {
        values[0] = values[1] = ce_data_get_float_within(data, name, values[0], least, most);
    } else if (field->form == CEI_FIELD_VEC2) {
        const ce_vec2 point = ce_data_get_vec2(data, name, (ce_vec2){values[0], values[1]});
        memcpy(values, &point, sizeof values);
    } else {
        const ce_data_range range =
            ce_data_get_range(data, name, (ce_data_range){values[0], values[1]});
        memcpy(values, &range, sizeof values);
    }
    if (fminf(values[0], values[1]) < least || fmaxf(values[0], values[1]) > most)
        ce_data_report(data, name, "must be from %.9g to %.9g", (double)least, (double)most);
    for (size_t i = 0; i < (field->form == CEI_FIELD_FLOAT ? 1 : 2); i++)
        memcpy((char *)desc + field->offset + i * sizeof(float), &(float){values[i] * unit},
               sizeof(float));
}

/* Lists the values of an array, or a single value in its place. Returns how many there are. */
static size_t list_values(const ce_data *list, const ce_data **values, size_t limit) {
    values[0] = list;
    if (ce_data_get_type(list, NULL) != CE_DATA_ARRAY) return list != NULL;
    const size_t count = ce_data_count(list, NULL);
    if (count > limit) {
        ce_data_report(list, NULL, "has %zu items, and may have %zu", count, limit);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = ce_data_at(list, NULL, i);
        if (ce_data_get_type(values[i], NULL) == CE_DATA_NULL)
            ce_data_report(list, NULL, "has a null among its items");
    }
    return count;
}

static void read_curves(const ce_data *data, ce_particle_desc *desc, ce_color *colors,
                        float *scales) {
    const ce_data *keys[CE_PARTICLE_KEY_LIMIT];
    desc->colors = colors;
    desc->color_count = list_values(ce_data_find(data, "colors"), keys, CE_COUNT_OF(keys));
    for (size_t i = 0; i < desc->color_count; i++)
        colors[i] = ce_data_get_color(keys[i], NULL, (ce_color){0});
    desc->color_ease = ce_data_get_ease(data, "color_ease", CE_EASE_LINEAR);
    desc->scales = scales;
    desc->scale_count = list_values(ce_data_find(data, "scales"), keys, CE_COUNT_OF(keys));
    for (size_t i = 0; i < desc->scale_count; i++)
        scales[i] = ce_data_get_float_within(keys[i], NULL, 1, 0, CEI_PARTICLE_MOST_SCALE);
    desc->scale_ease = ce_data_get_ease(data, "scale_ease", CE_EASE_LINEAR);
}

static ce_result load_texture(const ce_asset_request *request, const char *path, ce_filter filter,
                              ce_texture *texture) {
    ce_bytes bytes;
    CE_TRY(
        ce_file_source_read(request->context, &request->files, path, CE_LOAD_BYTE_LIMIT, &bytes));
    const ce_result result =
        ce_texture_decode(request->context, bytes.data, bytes.size,
                          &(ce_texture_desc){.label = path, .filter = filter}, texture);
    ce_bytes_free(&bytes);
    return result;
}

/* Makes one clip of all the cells, and gives the texture up. */
static ce_result cut_texture(ce_context *context, ce_texture *texture, ce_vec2 cell, int frame_ms,
                             const ce_animation_sheet **sheet) {
    ce_vec2 size;
    CE_TRY(ce_texture_get_size(context, *texture, &size));
    const ce_grid_clip clip = {.count = (int)(size.x / cell.x) * (int)(size.y / cell.y),
                               .frame_ms = frame_ms};
    if (clip.count == 0)
        return ce_fail(CE_ERROR_FORMAT, "it is %gx%g pixels, which is smaller than 'cell'",
                       (double)size.x, (double)size.y);
    const ce_animation_grid grid = {
        .texture = *texture,
        .cells = {.cell_width = (int)cell.x, .cell_height = (int)cell.y},
        .clips = &clip,
        .clip_count = 1};
    CE_TRY(ce_animation_sheet_create(context, &grid, sheet));
    ce_texture_release(context, *texture);
    texture->id = 0;
    return CE_OK;
}

/* Puts the place in this file before the failure of a file that it names. */
static ce_result blame(const ce_data *data, const char *name, ce_result result) {
    if (result == CE_OK || result == CE_ERROR_MEMORY || result == CE_ERROR_CANCELLED) return result;
    ce_data_report(data, name, "cannot be loaded: %s", ce_error_message());
    return result;
}

static bool is_cell_side(float side) {
    return side >= 1 && side <= CE_IMAGE_MAX_SIDE && side == floorf(side);
}

static ce_result read_texture(const effect_reader *reader, const ce_data *data, const char *path,
                              ce_filter filter, size_t index) {
    ce_particle_desc *desc = &reader->file->parts[index];
    CE_TRY(blame(data, "texture", load_texture(reader->request, path, filter, &desc->texture)));
    if (!ce_data_find(data, "cell")) return CE_OK;
    const ce_vec2 cell = ce_data_get_vec2(data, "cell", (ce_vec2){0, 0});
    if (!is_cell_side(cell.x) || !is_cell_side(cell.y)) {
        ce_data_report(data, "cell", "must be a width and a height in whole pixels");
        return CE_OK;
    }
    const int frame_ms =
        ce_data_get_int_within(data, "frame_ms", 0, 1, CE_ANIMATION_DURATION_LIMIT);
    const ce_animation_sheet **sheet = &reader->file->sheets[index];
    CE_TRY(blame(data, "texture",
                 cut_texture(reader->request->context, &desc->texture, cell, frame_ms, sheet)));
    desc->clip = &(*sheet)->all;
    return CE_OK;
}

static ce_result read_sheet(const effect_reader *reader, const ce_data *data, const char *path,
                            ce_filter filter, size_t index) {
    const ce_animation_sheet_desc desc = {.files = reader->request->files, .filter = filter};
    const ce_animation_sheet **sheet = &reader->file->sheets[index];
    CE_TRY(blame(data, "sheet",
                 ce_animation_sheet_load(reader->request->context, path, &desc, sheet)));
    const char *name = ce_data_get_text(data, "clip", NULL);
    const ce_clip *clip = name ? ce_animation_sheet_find_clip(*sheet, name) : &(*sheet)->all;
    if (!clip) ce_data_report(data, "clip", "is no clip of %s", path);
    reader->file->parts[index].clip = clip;
    return CE_OK;
}

static ce_result read_picture(const effect_reader *reader, const ce_data *data, size_t index) {
    const ce_filter filter =
        (ce_filter)ce_data_get_choice(data, "filter", 0, "nearest, linear, mipmap");
    static const char *const needs[][2] = {
        {"cell", "texture"}, {"frame_ms", "cell"}, {"clip", "sheet"}};
    for (size_t i = 0; i < CE_COUNT_OF(needs); i++) {
        if (ce_data_find(data, needs[i][0]) && !ce_data_find(data, needs[i][1]))
            ce_data_report(data, needs[i][0], "needs a '%s' beside it", needs[i][1]);
    }
    if (ce_data_find(data, "texture") && ce_data_find(data, "sheet"))
        ce_data_report(data, "sheet", "cannot be used together with 'texture'");
    ce_path path;
    if (ce_data_get_file(data, "texture", &path))
        return read_texture(reader, data, path.text, filter, index);
    if (ce_data_get_file(data, "sheet", &path))
        return read_sheet(reader, data, path.text, filter, index);
    return CE_OK;
}

static ce_result read_part(const effect_reader *reader, const ce_data *data, size_t index) {
    if (ce_data_get_type(data, NULL) != CE_DATA_OBJECT) {
        ce_data_report(data, NULL, "must be an object that describes particles");
        return CE_OK;
    }
    cei_particle_file *file = reader->file;
    ce_particle_desc *desc = &file->parts[index];
    for (const cei_particle_field *field = cei_particle_fields; field->name; field++)
        read_field(data, field, desc);
    const int count = ce_data_find(data, "rate") ? 0 : CEI_DEFAULT_BURST;
    desc->count = ce_data_get_int_within(data, "count", count, 0, CE_PARTICLE_LIMIT);
    desc->layer = ce_data_get_int(data, "layer", 0);
    desc->local = ce_data_get_bool(data, "local", false);
    desc->faces_motion = ce_data_get_bool(data, "faces_motion", false);
    desc->shape = (ce_particle_shape)ce_data_get_choice(data, "shape", 0, "box, disc, ring");
    desc->look = (ce_particle_look)ce_data_get_choice(data, "look", 0, "dot, square, circle");
    desc->play = (ce_particle_play)ce_data_get_choice(data, "play", 0, "once, loop, random");
    desc->blend =
        ce_data_get_choice(data, "blend", 0, "alpha, add") ? CE_BLEND_ADD : CE_BLEND_ALPHA;
    read_curves(data, desc, file->colors[index], file->scales[index]);
    return read_picture(reader, data, index);
}

static ce_result read_effect(void *self, const ce_data *root) {
    const effect_reader *reader = self;
    const ce_data *parts[CE_PARTICLE_PART_LIMIT] = {0};
    reader->file->count = list_values(root, parts, CE_COUNT_OF(parts));
    for (size_t i = 0; i < reader->file->count; i++) CE_TRY(read_part(reader, parts[i], i));
    ce_data_report_unread(root);
    return CE_OK;
}

static void destroy(ce_context *context, void *value) {
    cei_particle_file *file = value;
    for (size_t i = 0; i < file->count; i++) {
        ce_texture_release(context, file->parts[i].texture);
        ce_animation_sheet_destroy(file->sheets[i]);
    }
    ce_free(ce_context_get_allocator(context), file);
}

static ce_result load(const ce_asset_request *request, void **value) {
    cei_particle_file *file = ce_allocate(ce_context_get_allocator(request->context), sizeof *file);
    if (!file) return CE_ERROR_MEMORY;
    const ce_data_desc desc = {request->files, read_effect, &(effect_reader){request, file}};
    const ce_result result = ce_data_load(request->context, request->path, &desc, NULL);
    if (result == CE_OK) {
        *value = file;
    } else {
        destroy(request->context, file);
    }
    return result;
}

const ce_asset_kind cei_particle_file_kind = {"particle effect", load, destroy};
