#include "resource/parameter.h"

#include "resource/texture.h"

#include <string.h>

ce_parameter ce_parameter_float(const char *name, float value) {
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

ce_result cei_parameter_check_type(const ce_pipeline_view *pipeline, size_t index,
                                   ce_parameter_type type) {
    static const char *const names[] = {"a float", "a vec2", "a vec3",   "a vec4",
                                        "an int",  "a mat4", "a texture"};
    const ce_parameter *declared = &pipeline->desc.parameters[index];
    if (declared->type == type) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT,
                   "the parameter '%s' of the pipeline '%s' is %s, and was given %s",
                   declared->name, pipeline->desc.label, names[declared->type], names[type]);
}

ce_result cei_parameter_find(const ce_pipeline_view *pipeline, const ce_parameter *parameter,
                             size_t *index) {
    if (parameter->required)
        return ce_fail(CE_ERROR_ARGUMENT, "the parameter '%s' has no value", parameter->name);
    for (*index = 0; pipeline && *index < pipeline->desc.parameter_count; ++*index) {
        if (strcmp(pipeline->desc.parameters[*index].name, parameter->name) == 0)
            return cei_parameter_check_type(pipeline, *index, parameter->type);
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

ce_result cei_setting_assign(cei_table *table, cei_setting *setting,
                             const ce_parameter *parameter) {
    cei_resource *texture = NULL;
    if (parameter->type == CE_PARAMETER_TEXTURE)
        CE_TRY(cei_parameter_blame(
            parameter,
            cei_table_pin_or_proxy(table, &cei_texture_type, parameter->texture.id, &texture)));
    cei_setting_unpin_all(table, setting, 1);
    const cei_grid *grid = texture && !cei_resource_is_proxy(texture) ? texture->payload : NULL;
    *setting = (cei_setting){true, parameter->has_sampler,
                             cei_parameter_value(parameter, grid ? grid->texture : NULL), texture};
    return CE_OK;
}

void cei_setting_unpin_all(cei_table *table, const cei_setting *settings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (settings[i].texture) cei_table_unpin(table, settings[i].texture);
    }
}
