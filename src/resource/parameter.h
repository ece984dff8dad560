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
} cei_setting;

/* Checks the list as a whole, and each name, type and sampler. */
ce_result cei_parameters_check(const ce_parameter *parameters, size_t count);

/* Finds a parameter's place in a pipeline's contract, and checks its type. */
ce_result cei_parameter_find(const ce_pipeline_view *pipeline, const ce_parameter *parameter,
                             size_t *index);

ce_result cei_parameter_check_type(const ce_pipeline_view *pipeline, size_t index,
                                   ce_parameter_type type);

/* `texture` is the parameter's, if it is one and has loaded. */
ce_value cei_parameter_value(const ce_parameter *parameter, const ce_texture_view *texture);

/* Puts the name before the thread's message. */
ce_result cei_parameter_blame(const ce_parameter *parameter, ce_result result);

ce_result cei_setting_assign(cei_table *table, cei_setting *setting, const ce_parameter *parameter);
void cei_setting_unpin_all(cei_table *table, const cei_setting *settings, size_t count);

#endif
