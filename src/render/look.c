#include "render/look.h"

#include "resource/material.h"

#include <string.h>

/* A look while it is put together. */
typedef struct draft {
    const cei_generation *generation;
    size_t count;
    ce_value values[CE_PARAMETER_LIMIT];
    bool set[CE_PARAMETER_LIMIT];
    const cei_setting *settings[CE_PARAMETER_LIMIT]; /* That gave the value, or NULL. */
} draft;

static const ce_pipeline_view *pipeline_of(const cei_generation *generation) {
    return generation && generation->pipeline ? &generation->pipeline->view : NULL;
}

/* Another thread may change the material between reading its generation and pinning that. */
static ce_result pin_generation(cei_recorder *recorder, cei_material *material, cei_pin **pin) {
    for (;;) {
        const uint64_t handle = material->generation;
        const ce_result result = cei_recorder_pin(recorder, &cei_generation_type, handle, pin);
        if (result != CE_ERROR_STALE_HANDLE || handle == material->generation) return result;
    }
}

static void take_settings(draft *look, const cei_setting *settings) {
    for (size_t i = 0; i < look->count; i++) {
        if (!settings[i].set) continue;
        look->values[i] = settings[i].value;
        look->settings[i] = &settings[i];
        look->set[i] = true;
    }
}

static ce_result take_from_pass(draft *look, const cei_pass_setup *setup) {
    const ce_pipeline_view *pipeline = pipeline_of(look->generation);
    for (size_t i = 0; i < look->count; i++) {
        for (size_t j = 0; j < setup->parameter_count; j++) {
            const cei_pass_parameter *given = &setup->parameters[j];
            if (strcmp(given->name, pipeline->desc.parameters[i].name) != 0) continue;
            CE_TRY(cei_parameter_check_type(pipeline, i, given->type));
            look->values[i] = given->value;
            look->settings[i] = NULL;
            look->set[i] = true;
        }
    }
    return CE_OK;
}

static ce_result take_from_draw(draft *look, ce_pass *pass, const cei_look_request *request) {
    CE_TRY(cei_parameters_check(request->parameters, request->parameter_count));
    for (size_t i = 0; i < request->parameter_count; i++) {
        const ce_parameter *given = &request->parameters[i];
        size_t index = 0;
        CE_TRY(cei_parameter_find(pipeline_of(look->generation), given, &index));
        cei_texture *texture = NULL;
        if (given->type == CE_PARAMETER_TEXTURE)
            CE_TRY(
                cei_parameter_blame(given, cei_pass_pin_texture(pass, given->texture, &texture)));
        look->values[index] = cei_parameter_value(given, texture ? &texture->view : NULL);
        look->settings[index] = NULL;
        look->set[index] = true;
    }
    return CE_OK;
}

static ce_result read_texture(ce_pass *pass, const cei_setting *setting, ce_value *value) {
    if (setting && !value->binding.texture) {
        cei_version version;
        CE_TRY(cei_recorder_follow(pass->recorder, setting->texture, &version));
        value->binding = cei_binding_of(((const cei_grid *)version.entry->payload)->texture,
                                        setting->has_sampler ? &value->binding.sampler : NULL);
    }
    return value->binding.texture ? cei_pass_read(pass, value->binding.texture) : CEI_SKIP;
}

static ce_result fill(draft *look, ce_pass *pass, const cei_look_request *request) {
    const ce_pipeline_view *pipeline = pipeline_of(look->generation);
    look->count = pipeline ? pipeline->desc.parameter_count : 0;
    memset(look->set, 0, sizeof look->set);
    if (pipeline) {
        take_settings(look, look->generation->pipeline->defaults);
        CE_TRY(take_from_pass(look, pass->setup));
        take_settings(look, look->generation->settings);
    }
    CE_TRY(take_from_draw(look, pass, request));
    for (size_t i = 0; pipeline && i < look->count; i++) {
        const ce_parameter *declared = &pipeline->desc.parameters[i];
        if (!look->set[i])
            return ce_fail(
                CE_ERROR_ARGUMENT,
                "the pipeline '%s' needs the parameter '%s', and no pass, material or draw gave it",
                pipeline->desc.label, declared->name);
        if (declared->type == CE_PARAMETER_TEXTURE)
            CE_TRY(read_texture(pass, look->settings[i], &look->values[i]));
    }
    return CE_OK;
}

/* Draws with equal values get the same look, and so share a batch. */
static ce_result build(ce_pass *pass, const cei_generation *generation,
                       const cei_look_request *request, const cei_look **built) {
    draft look;
    look.generation = generation;
    CE_TRY(fill(&look, pass, request));
    cei_version shader = {0};
    if (pipeline_of(generation))
        CE_TRY(cei_recorder_follow(pass->recorder, generation->pipeline_entry, &shader));
    const cei_look head = {shader.entry ? &((const cei_pipeline *)shader.entry->payload)->view
                                        : NULL,
                           generation && generation->has_sampler ? &generation->sampler : NULL};
    const size_t size = look.count * sizeof *look.values;
    const cei_look *last = pass->last_look;
    if (!last || last->pipeline != head.pipeline || last->sampler != head.sampler ||
        memcmp(last->values, look.values, size) != 0) {
        cei_look *kept = cei_arena_take(&pass->recorder->arena, pass->frame->render->allocator,
                                        sizeof head + size);
        if (!kept) return CE_ERROR_MEMORY;
        *kept = head;
        memcpy(kept->values, look.values, size);
        pass->last_look = kept;
    }
    *built = pass->last_look;
    return CE_OK;
}

static ce_result find(ce_pass *pass, const cei_look_request *request, const cei_look **look) {
    const cei_resource *material = request->fallback;
    cei_pin *pin = NULL;
    if (request->material.id) {
        CE_TRY(cei_recorder_pin(pass->recorder, &cei_material_type, request->material.id, &pin));
        material = pin->entry;
    }
    if (!material) return request->parameter_count ? build(pass, NULL, request, look) : CE_OK;
    CE_TRY(pin_generation(pass->recorder, material->payload, &pin));
    if (request->parameter_count > 0) return build(pass, pin->entry->payload, request, look);
    if (pin->look_stamp != pass->look_stamp) {
        const uint64_t generation = pin->handle;
        CE_TRY(build(pass, pin->entry->payload, request, look));
        /* Following a proxy may have moved it. */
        pin = cei_recorder_place(pass->recorder, generation);
        pin->look = *look;
        pin->look_stamp = pass->look_stamp;
    }
    *look = pin->look;
    return CE_OK;
}

ce_result cei_look_check_constraints(const ce_pass *pass, const ce_batch_state *state) {
    const cei_pass_setup *setup = pass->setup;
    const ce_pass_constraints *asked = &setup->constraints;
    const bool tests_depth = state->pipeline && state->pipeline->desc.depth != CE_DEPTH_NONE;
    const char *cause = NULL;
    if (asked->blends && !(asked->blends & 1u << state->blend)) {
        cause = "does not allow its blend";
    } else if (asked->topologies && !(asked->topologies & 1u << state->topology)) {
        cause = "does not allow its topology";
    } else if (asked->depth_tested && !tests_depth) {
        cause = "requires a depth test";
    } else if (tests_depth && !setup->depth) {
        cause = "has no depth buffer";
    }
    if (!cause) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the pipeline '%s' does not fit the pass '%s', which %s",
                   state->pipeline ? state->pipeline->desc.label : "built-in", setup->label, cause);
}

ce_result cei_look_resolve(ce_pass *pass, const cei_look_request *request, ce_batch_state *state,
                           const ce_sampler **sampler) {
    const cei_look *look = NULL;
    CE_TRY(find(pass, request, &look));
    *sampler = look ? look->sampler : NULL;
    if (look && look->pipeline) {
        const ce_pipeline_desc *desc = &look->pipeline->desc;
        if (desc->kind != request->kind)
            return ce_fail(CE_ERROR_ARGUMENT, "the pipeline '%s' is for %s", desc->label,
                           desc->kind == CE_PIPELINE_MESH ? "meshes" : "sprites");
        state->pipeline = look->pipeline;
        state->values = desc->parameter_count ? look->values : NULL;
        state->blend = desc->blend;
        state->topology = desc->topology;
    }
    return cei_look_check_constraints(pass, state);
}
