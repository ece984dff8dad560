/* Checking parameters, and keeping their values. */
#ifndef CEI_RESOURCE_PARAMETER_H
#define CEI_RESOURCE_PARAMETER_H

#include <ce/adapter/playback.h>

#include "resource/table.h"

enum {
    CEI_NAME_SIZE = 64
};

/* A value that a pipeline or a material keeps. All zero is none. */
typedef struct cei_setting {
    bool set;
    bool has_sampler;
    ce_value value;
    cei_resource *texture; /* Pinned. If it is a proxy, the value lacks the texture. */
    void *elements;        /* Of an array: owned, and as long as the contract's. */
} cei_setting;

/* Checks the list as a whole, and each name, type and sampler. */
ce_result cei_parameters_check(const ce_parameter *parameters, size_t count);

/* Finds a parameter's place in a pipeline's contract, and checks its type. */
ce_result cei_parameter_find(const ce_pipeline_view *pipeline, const ce_parameter *parameter,
                             size_t *index);

/* `length` is zero unless it is an array. */
ce_result cei_parameter_check_type(const ce_pipeline_view *pipeline, size_t index,
                                   ce_parameter_type type, uint32_t length);

/* As GLSL spells it. */
const char *cei_parameter_type_name(ce_parameter_type type);

/* How many floats or ints a value has. */
static inline size_t cei_parameter_words(ce_parameter_type type) {
    return type <= CE_PARAMETER_VEC4 ? (size_t)type + 1 : type == CE_PARAMETER_MAT4 ? 16 : 1;
}

/* The bytes of an array's elements, and zero for any other parameter. */
static inline size_t cei_parameter_array_size(const ce_parameter *parameter) {
    return parameter->length * cei_parameter_words(parameter->type) * sizeof(float);
}

/* Fills `size` bytes with an array's elements, and then with zeros. */
void cei_parameter_copy_array(const ce_parameter *parameter, void *to, size_t size);

/* Whether two sets of values for `pipeline` give its uniforms the same. */
bool cei_values_equal(const ce_pipeline_view *pipeline, const ce_value *a, const ce_value *b);

/* `texture` is the parameter's, if it is one and has loaded. */
ce_value cei_parameter_value(const ce_parameter *parameter, const ce_texture_view *texture);

/* Puts the name before the thread's message. */
ce_result cei_parameter_blame(const ce_parameter *parameter, ce_result result);

/* `declared` is the parameter of the contract that `parameter` fits. */
ce_result cei_setting_assign(cei_table *table, cei_setting *setting, const ce_parameter *declared,
                             const ce_parameter *parameter);

/* `copy` is zeroed. */
ce_result cei_setting_copy(cei_table *table, cei_setting *copy, const ce_parameter *declared,
                           const cei_setting *setting);
void cei_settings_drop(cei_table *table, const cei_setting *settings, size_t count);

#endif
