#include "resource/parameter.h"

#include "base/memory.h"
#include "resource/texture.h"

#include <string.h>

ce_parameter(ce_parameter_float)(const char *name, float value) {
    return (ce_parameter){name, CE_PARAMETER_FLOAT, .floats = {value}};
}

ce_parameter ce_parameter_vec2(const char *name, ce_vec2 value) {
    return (ce_parameter){name, CE_PARAMETER_VEC2, .floats = {value.x, value.y}};
}

ce_parameter ce_parameter_vec3(const char *name, ce_vec3 value) {
    return (ce_parameter){name, CE_PARAMETER_VEC3, .floats = {value.x, value.y, value.z}};
}

ce_parameter ce_parameter_vec4(const char *name, float x, float y, float z, float w) {
    return (ce_parameter){name, CE_PARAMETER_VEC4, .floats = {x, y, z, w}};
}

ce_parameter ce_parameter_int(const char *name, int32_t value) {
    return (ce_parameter){name, CE_PARAMETER_INT, .integer = value};
}

ce_parameter ce_parameter_mat4(const char *name, ce_mat4 value) {
    ce_parameter parameter = {.name = name, .type = CE_PARAMETER_MAT4};
    memcpy(parameter.floats, value.m, sizeof value.m);
    return parameter;
}

ce_parameter ce_parameter_color(const char *name, ce_color value) {
    const float alpha = (float)value.a / 255;
    return ce_parameter_vec4(name, (float)value.r / 255 * alpha, (float)value.g / 255 * alpha,
                             (float)value.b / 255 * alpha, alpha);
}

ce_parameter ce_parameter_texture(const char *name, ce_texture texture, const ce_sampler *sampler) {
    return (ce_parameter){name, CE_PARAMETER_TEXTURE, .texture = texture,
                          .has_sampler = sampler != NULL,
                          .sampler = sampler ? *sampler : (ce_sampler){0}};
}

ce_parameter ce_parameter_array(const char *name, ce_parameter_type type, const void *elements,
                                size_t length) {
    /* One with no elements is still an array, whose first is zero. */
    return (ce_parameter){name, type, .elements = length > 0 ? elements : NULL,
                          .length = length > UINT32_MAX ? UINT32_MAX
                                    : length > 0        ? (uint32_t)length
                                                        : 1};
}

ce_parameter ce_parameter_required(const char *name, ce_parameter_type type) {
    return (ce_parameter){name, type, .required = true};
}

ce_result cei_parameter_blame(const ce_parameter *parameter, ce_result result) {
    if (result == CE_OK) return CE_OK;
    return ce_fail(result, "the parameter '%s': %s", parameter->name, ce_error_message());
}

static ce_result check_one(const ce_parameter *parameter) {
    const char *name = parameter->name;
    if (!name || !name[0] || strlen(name) >= CEI_NAME_SIZE)
        return ce_fail(CE_ERROR_ARGUMENT, "a parameter needs a name of 1 to %d bytes, and has '%s'",
                       CEI_NAME_SIZE - 1, name ? name : "");
    if (strncmp(name, "ce_", 3) == 0)
        return ce_fail(
            CE_ERROR_ARGUMENT,
            "the parameter '%s' cannot be set: names that start with ce_ are the engine's", name);
    if ((unsigned)parameter->type > CE_PARAMETER_TEXTURE)
        return ce_fail(CE_ERROR_ARGUMENT, "the parameter '%s' has the unknown type %d", name,
                       (int)parameter->type);
    if (parameter->length > 0 && parameter->type == CE_PARAMETER_TEXTURE)
        return ce_fail(CE_ERROR_ARGUMENT, "the parameter '%s' is an array of textures", name);
    if (parameter->length > CE_ARRAY_PARAMETER_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the parameter '%s' has %lu elements, and the limit is %d",
                       name, (unsigned long)parameter->length, CE_ARRAY_PARAMETER_LIMIT);
    if (!parameter->has_sampler) return CE_OK;
    return cei_parameter_blame(parameter, cei_sampler_check(parameter->sampler));
}

ce_result cei_parameters_check(const ce_parameter *parameters, size_t count) {
    if (count > CE_PARAMETER_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "there are %zu parameters, and the limit is %d", count,
                       CE_PARAMETER_LIMIT);
    if (count > 0 && !parameters) return ce_fail(CE_ERROR_ARGUMENT, "the parameters are NULL");
    for (size_t i = 0; i < count; i++) {
        CE_TRY(check_one(&parameters[i]));
        for (size_t j = 0; j < i; j++) {
            if (strcmp(parameters[i].name, parameters[j].name) == 0)
                return ce_fail(CE_ERROR_ARGUMENT, "the parameter '%s' is given twice",
                               parameters[i].name);
        }
    }
    return CE_OK;
}

const char *cei_parameter_type_name(ce_parameter_type type) {
    static const char *const names[] = {"float", "vec2", "vec3",     "vec4",
                                        "int",   "mat4", "sampler2D"};
    return names[type];
}

ce_result cei_parameter_check_type(const ce_pipeline_view *pipeline, size_t index,
                                   ce_parameter_type type, uint32_t length) {
    static const char *const names[] = {"a float", "a vec2", "a vec3",   "a vec4",
                                        "an int",  "a mat4", "a texture"};
    const ce_parameter *declared = &pipeline->desc.parameters[index];
    if (declared->type != type || (declared->length > 0) != (length > 0))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the parameter '%s' of the pipeline '%s' is %s%s, and was given %s%s",
                       declared->name, pipeline->desc.label, names[declared->type],
                       declared->length ? " array" : "", names[type], length ? " array" : "");
    if (length <= declared->length) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT,
                   "the parameter '%s' of the pipeline '%s' has %lu elements, and was given %lu",
                   declared->name, pipeline->desc.label, (unsigned long)declared->length,
                   (unsigned long)length);
}

ce_result cei_parameter_find(const ce_pipeline_view *pipeline, const ce_parameter *parameter,
                             size_t *index) {
    if (parameter->required)
        return ce_fail(CE_ERROR_ARGUMENT, "the parameter '%s' has no value", parameter->name);
    for (*index = 0; pipeline && *index < pipeline->desc.parameter_count; ++*index) {
        if (strcmp(pipeline->desc.parameters[*index].name, parameter->name) == 0)
            return cei_parameter_check_type(pipeline, *index, parameter->type, parameter->length);
    }
    return ce_fail(CE_ERROR_NOT_FOUND, "the pipeline '%s' has no parameter '%s'",
                   pipeline ? pipeline->desc.label : "built-in", parameter->name);
}

/* All its bytes are set, so that values can be compared whole. */
ce_value cei_parameter_value(const ce_parameter *parameter, const ce_texture_view *texture) {
    ce_value value = {{0}};
    if (texture) {
        value.binding =
            cei_binding_of(texture, parameter->has_sampler ? &parameter->sampler : NULL);
    } else if (parameter->type == CE_PARAMETER_TEXTURE) {
        value.binding = (ce_texture_binding){NULL, parameter->sampler};
    } else if (parameter->type == CE_PARAMETER_INT) {
        value.integer = parameter->integer;
    } else {
        memcpy(value.floats, parameter->floats, sizeof value.floats);
    }
    return value;
}

void cei_parameter_copy_array(const ce_parameter *parameter, void *to, size_t size) {
    memset(to, 0, size);
    if (parameter->elements) memcpy(to, parameter->elements, cei_parameter_array_size(parameter));
}

bool cei_values_equal(const ce_pipeline_view *pipeline, const ce_value *a, const ce_value *b) {
    for (size_t i = 0; a != b && i < pipeline->desc.parameter_count; i++) {
        const ce_parameter *declared = &pipeline->desc.parameters[i];
        if (pipeline->packed[i] >= 0) continue;
        const void *const sides[] = {declared->length ? a[i].elements : &a[i],
                                     declared->length ? b[i].elements : &b[i]};
        const size_t size = declared->length ? cei_parameter_array_size(declared)
                            : declared->type == CE_PARAMETER_TEXTURE
                                ? sizeof(ce_texture_binding)
                                : cei_parameter_words(declared->type) * sizeof(float);
        if (memcmp(sides[0], sides[1], size) != 0) return false;
    }
    return true;
}

static ce_result keep_array(const cei_table *table, cei_setting *setting,
                            const ce_parameter *declared, const ce_parameter *parameter) {
    const size_t size = cei_parameter_array_size(declared);
    if (!setting->elements) setting->elements = ce_resize(table->allocator, NULL, size);
    if (!setting->elements) return CE_ERROR_MEMORY;
    cei_parameter_copy_array(parameter, setting->elements, size);
    setting->value.elements = setting->elements;
    setting->set = true;
    return CE_OK;
}

ce_result cei_setting_assign(cei_table *table, cei_setting *setting, const ce_parameter *declared,
                             const ce_parameter *parameter) {
    if (declared->length > 0) return keep_array(table, setting, declared, parameter);
    cei_resource *texture = NULL;
    if (parameter->type == CE_PARAMETER_TEXTURE)
        CE_TRY(cei_parameter_blame(
            parameter,
            cei_table_pin_or_proxy(table, &cei_texture_type, parameter->texture.id, &texture)));
    cei_settings_drop(table, setting, 1);
    const cei_grid *grid = texture && !cei_resource_is_proxy(texture) ? texture->payload : NULL;
    *setting =
        (cei_setting){true, parameter->has_sampler,
                      cei_parameter_value(parameter, grid ? grid->texture : NULL), texture, NULL};
    return CE_OK;
}

ce_result cei_setting_copy(cei_table *table, cei_setting *copy, const ce_parameter *declared,
                           const cei_setting *setting) {
    if (setting->elements) {
        const ce_parameter array =
            ce_parameter_array(declared->name, declared->type, setting->elements, declared->length);
        return keep_array(table, copy, declared, &array);
    }
    *copy = *setting;
    if (copy->texture) cei_resource_pin_again(copy->texture);
    return CE_OK;
}

void cei_settings_drop(cei_table *table, const cei_setting *settings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (settings[i].texture) cei_table_unpin(table, settings[i].texture);
        ce_free(table->allocator, settings[i].elements);
    }
}
