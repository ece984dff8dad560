#include "render/shading.h"

#include "resource/material.h"

#include <string.h>

/* A shading while it is put together. */
typedef struct shading_draft {
    const cei_generation *generation;
    const ce_pipeline_view *contract; /* NULL is the built-in one. */
    size_t count;
    uint32_t missing;
    ce_value values[CE_PARAMETER_LIMIT];
    const cei_setting *settings[CE_PARAMETER_LIMIT]; /* That gave the value, or NULL. */
} shading_draft;

void cei_resolver_begin(cei_resolver *resolver, const cei_writing *writing,
                        const cei_pass_setup *setup, cei_recorder *recorder) {
    *resolver =
        (cei_resolver){writing, setup, recorder, cei_frame_memory_take_stamps(recorder->memory),
                       .reads = {resolver->reads.items, 0, resolver->reads.capacity}};
}

ce_result cei_resolver_read(cei_resolver *resolver, const ce_texture_view *texture) {
    cei_texture *read = cei_texture_of(texture);
    if (read == resolver->setup->target)
        return ce_fail(CE_ERROR_ARGUMENT, "the pass '%s' reads '%s', which it is writing",
                       resolver->setup->label, read->label);
    if (!read->is_target) return CE_OK;
    if (resolver->writing->is_painting)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "a painting cannot read the target '%s', which lives only within a frame",
                       read->label);
    for (size_t i = 0; i < resolver->reads.count; i++) {
        if (resolver->reads.items[i] == read) return CE_OK;
    }
    /* These are enough for planning to find that there are too many. */
    if (resolver->reads.count > CE_FRAME_TARGET_LIMIT) return CE_OK;
    CE_TRY(CE_RESERVE(resolver->recorder->table->allocator, &resolver->reads,
                      resolver->reads.count + 1));
    resolver->reads.items[resolver->reads.count++] = read;
    return CE_OK;
}

/* Another thread may change the material between reading its generation and pinning that. */
static ce_result pin_generation(cei_recorder *recorder, cei_material *material, cei_pin **pin) {
    for (;;) {
        const uint64_t handle = material->generation;
        const ce_result result = cei_recorder_pin(recorder, &cei_generation_type, handle, pin);
        if (result != CE_ERROR_STALE_HANDLE || handle == material->generation) return result;
    }
}

static void set_value(shading_draft *draft, size_t index, ce_value value,
                      const cei_setting *setting) {
    draft->values[index] = value;
    draft->settings[index] = setting;
    draft->missing &= ~(UINT32_C(1) << index);
}

static void take_settings(shading_draft *draft, const cei_setting *settings) {
    for (size_t i = 0; i < draft->count; i++) {
        if (settings[i].set) set_value(draft, i, settings[i].value, &settings[i]);
    }
}

/* Copies it, as long as the contract has it. */
static ce_result take_array(shading_draft *draft, cei_recorder *recorder, size_t index,
                            const ce_parameter *given) {
    const size_t size = cei_parameter_array_size(&draft->contract->desc.parameters[index]);
    void *elements = cei_recorder_take(recorder, size);
    if (!elements) return CE_ERROR_MEMORY;
    cei_parameter_copy_array(given, elements, size);
    set_value(draft, index, (ce_value){.elements = elements}, NULL);
    return CE_OK;
}

static ce_result take_from_pass(shading_draft *draft, const cei_resolver *resolver) {
    const cei_pass_setup *setup = resolver->setup;
    for (size_t i = 0; i < draft->count; i++) {
        const ce_parameter *declared = &draft->contract->desc.parameters[i];
        for (size_t j = 0; j < setup->parameter_count; j++) {
            const cei_pass_parameter *given = &setup->parameters[j];
            if (strcmp(given->name, declared->name) != 0) continue;
            CE_TRY(cei_parameter_check_type(draft->contract, i, given->type, given->length));
            set_value(draft, i, given->value, NULL);
            if (given->length == declared->length) continue;
            const ce_parameter array =
                ce_parameter_array(given->name, given->type, given->value.elements, given->length);
            CE_TRY(take_array(draft, resolver->recorder, i, &array));
        }
    }
    return CE_OK;
}

static ce_result take_from_draw(shading_draft *draft, cei_recorder *recorder,
                                const cei_shading_request *request) {
    CE_TRY(cei_parameters_check(request->parameters, request->parameter_count));
    for (size_t i = 0; i < request->parameter_count; i++) {
        const ce_parameter *given = &request->parameters[i];
        size_t index = 0;
        CE_TRY(cei_parameter_find(draft->contract, given, &index));
        cei_texture *texture = NULL;
        if (given->type == CE_PARAMETER_TEXTURE)
            CE_TRY(cei_parameter_blame(
                given, cei_recorder_pin_texture(recorder, given->texture, &texture)));
        set_value(draft, index, cei_parameter_value(given, texture ? &texture->view : NULL), NULL);
        if (given->length > 0) CE_TRY(take_array(draft, recorder, index, given));
    }
    return CE_OK;
}

static ce_result read_texture(cei_resolver *resolver, const cei_setting *setting, ce_value *value) {
    if (setting && !value->binding.texture) {
        cei_version version;
        CE_TRY(cei_recorder_follow(resolver->recorder, setting->texture, &version));
        value->binding = cei_binding_of(((const cei_grid *)version.entry->payload)->texture,
                                        setting->has_sampler ? &value->binding.sampler : NULL);
    }
    return value->binding.texture ? cei_resolver_read(resolver, value->binding.texture) : CEI_SKIP;
}

static ce_result fill(shading_draft *draft, cei_resolver *resolver,
                      const cei_shading_request *request) {
    const cei_pipeline *contract = draft->generation ? draft->generation->pipeline : NULL;
    draft->contract = contract ? &contract->view : NULL;
    draft->count = contract ? contract->view.desc.parameter_count : 0;
    draft->missing = (uint32_t)((UINT64_C(1) << draft->count) - 1);
    memset(draft->values, 0, draft->count * sizeof *draft->values);
    if (!contract) {
        /* It has no parameters, so any that is given fails. */
        CE_TRY(cei_parameters_check(request->parameters, request->parameter_count));
        return request->parameter_count
                   ? cei_parameter_find(NULL, request->parameters, &(size_t){0})
                   : CE_OK;
    }
    take_settings(draft, contract->defaults);
    CE_TRY(take_from_pass(draft, resolver));
    take_settings(draft, draft->generation->settings);
    CE_TRY(take_from_draw(draft, resolver->recorder, request));
    for (size_t i = 0; i < draft->count; i++) {
        if (contract->contract[i].type != CE_PARAMETER_TEXTURE || draft->missing >> i & 1) continue;
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): what is not missing has a setting.
        CE_TRY(read_texture(resolver, draft->settings[i], &draft->values[i]));
    }
    return CE_OK;
}

/* Draws in a row with equal values get the same rows, and so need no style of their own. */
static inline ce_result keep_rows(cei_resolver *resolver, const ce_row *rows, uint32_t count) {
    bool same = count == resolver->last_row_count;
    for (size_t i = 0; same && i < count; i++)
        for (size_t j = 0; same && j < 4; j++)
            same = rows[i].words[j] == resolver->last_rows[i].words[j];
    if (same) return CE_OK;
    cei_recorder *recorder = resolver->recorder;
    void *room = NULL;
    CE_TRY(cei_recorder_take_rows(recorder, &recorder->rows, count, &resolver->last_row, &room));
    ce_row *kept = room;
    for (size_t i = 0; i < count; i++) kept[i] = rows[i];
    resolver->last_rows = kept;
    resolver->last_row_count = count;
    return CE_OK;
}

static ce_result pack_values(cei_resolver *resolver, const shading_draft *draft,
                             cei_shading *shading) {
    const ce_pipeline_view *pipeline = shading->pipeline;
    if (!pipeline || pipeline->packed_rows == 0) return CE_OK;
    ce_row rows[CE_PACKED_ROW_LIMIT] = {0};
    for (size_t i = 0; i < draft->count; i++) {
        const int word = (int)pipeline->packed[i];
        if (word >= 0)
            memcpy(&rows[word / 4].words[word % 4], &draft->values[i],
                   cei_parameter_words(pipeline->desc.parameters[i].type) * sizeof(float));
    }
    CE_TRY(keep_rows(resolver, rows, pipeline->packed_rows));
    shading->row = resolver->last_row;
    shading->rows = resolver->last_rows;
    return CE_OK;
}

static ce_result build(cei_resolver *resolver, const cei_generation *generation,
                       const cei_shading_request *request, const cei_shading **built) {
    shading_draft draft;
    draft.generation = generation;
    CE_TRY(fill(&draft, resolver, request));
    cei_version shader = {0};
    if (generation && generation->pipeline)
        CE_TRY(cei_recorder_follow(resolver->recorder, generation->pipeline_entry, &shader));
    cei_shading head = {shader.entry ? &((const cei_pipeline *)shader.entry->payload)->view : NULL,
                        generation && generation->has_sampler ? &generation->sampler : NULL,
                        .missing = draft.missing};
    CE_TRY(pack_values(resolver, &draft, &head));
    const cei_shading *last = resolver->last;
    if (!last || last->pipeline != head.pipeline || last->sampler != head.sampler ||
        last->row != head.row || last->missing || head.missing ||
        (head.pipeline && !cei_values_equal(head.pipeline, last->values, draft.values))) {
        const size_t size = draft.count * sizeof *draft.values;
        cei_shading *kept = cei_recorder_take(resolver->recorder, sizeof head + size);
        if (!kept) return CE_ERROR_MEMORY;
        *kept = head;
        memcpy(kept->values, draft.values, size);
        resolver->last = kept;
    }
    *built = resolver->last;
    return CE_OK;
}

static ce_result find(cei_resolver *resolver, const cei_shading_request *request,
                      const cei_shading **shading) {
    const cei_resource *material = request->fallback;
    cei_pin *pin = NULL;
    if (request->material.id) {
        CE_TRY(
            cei_recorder_pin(resolver->recorder, &cei_material_type, request->material.id, &pin));
        material = pin->entry;
    }
    if (!material)
        return request->parameter_count ? build(resolver, NULL, request, shading) : CE_OK;
    CE_TRY(pin_generation(resolver->recorder, material->payload, &pin));
    if (request->parameter_count > 0) return build(resolver, pin->entry->payload, request, shading);
    if (pin->shading_stamp != resolver->stamp) {
        const uint64_t generation = pin->handle;
        CE_TRY(build(resolver, pin->entry->payload, request, shading));
        /* Following a proxy may have moved it. */
        pin = cei_recorder_find(resolver->recorder, generation);
        pin->shading = *shading;
        pin->shading_stamp = resolver->stamp;
    }
    *shading = pin->shading;
    return CE_OK;
}

static ce_result check_constraints(const cei_pass_setup *setup, const ce_pipeline_view *pipeline,
                                   ce_blend blend) {
    const ce_pass_constraints *asked = &setup->constraints;
    const bool tests_depth = pipeline && pipeline->desc.depth != CE_DEPTH_NONE;
    const ce_topology topology = pipeline ? pipeline->desc.topology : CE_TOPOLOGY_TRIANGLES;
    const char *cause = NULL;
    if (asked->blends && !(asked->blends & 1u << blend)) {
        cause = "does not allow its blend";
    } else if (asked->topologies && !(asked->topologies & 1u << topology)) {
        cause = "does not allow its topology";
    } else if (asked->depth_tested && !tests_depth) {
        cause = "requires a depth test";
    } else if (tests_depth && !setup->depth) {
        cause = "has no depth buffer";
    }
    if (!cause) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the pipeline '%s' does not fit the pass '%s', which %s",
                   pipeline ? pipeline->desc.label : "built-in", setup->label, cause);
}

static ce_result check_pipeline(const cei_shading *shading, const cei_shading_request *request) {
    const ce_pipeline_desc *desc = &shading->pipeline->desc;
    for (size_t i = 0; !request->partial && i < desc->parameter_count; i++) {
        if (shading->missing >> i & 1)
            return ce_fail(
                CE_ERROR_ARGUMENT,
                "the pipeline '%s' needs the parameter '%s', and no pass, material or draw gave it",
                desc->label, desc->parameters[i].name);
    }
    if (desc->kind == request->kind) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the pipeline '%s' is for %s", desc->label,
                   desc->kind == CE_PIPELINE_MESH ? "meshes" : "sprites");
}

ce_result cei_shading_resolve(cei_resolver *resolver, const cei_shading_request *request,
                              const cei_shading **shading, ce_blend *blend) {
    *shading = NULL;
    CE_TRY(find(resolver, request, shading));
    const ce_pipeline_view *pipeline = *shading ? (*shading)->pipeline : NULL;
    if (pipeline) CE_TRY(check_pipeline(*shading, request));
    *blend = pipeline && request->blend == CE_BLEND_ALPHA ? pipeline->desc.blend : request->blend;
    return check_constraints(resolver->setup, pipeline, *blend);
}

/* Names are short, so this beats a call. */
static bool same_name(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

/* The parameter's place in the contract, or -1 unless it fits a packed one. */
static int find_packed(const ce_pipeline_view *pipeline, const ce_parameter *given) {
    if (!given->name || given->required || given->has_sampler || given->length) return -1;
    for (size_t i = 0; i < pipeline->desc.parameter_count; i++) {
        const ce_parameter *declared = &pipeline->desc.parameters[i];
        if (pipeline->packed[i] >= 0 && declared->type == given->type &&
            same_name(declared->name, given->name))
            return (int)i;
    }
    return -1;
}

bool cei_shading_packs(const cei_shading *shading, const ce_parameter *parameters, size_t count) {
    bool packs = shading && shading->rows;
    for (size_t i = 0; packs && i < count; i++)
        packs = find_packed(shading->pipeline, &parameters[i]) >= 0;
    return packs;
}

int cei_shading_find_float(const cei_shading *shading, const ce_parameter *given) {
    if (!shading || !shading->rows || given->type != CE_PARAMETER_FLOAT) return -1;
    const int index = find_packed(shading->pipeline, given);
    if (index < 0 || (shading->missing & ~(UINT32_C(1) << index))) return -1;
    return shading->pipeline->packed[index];
}

ce_result cei_shading_vary(cei_resolver *resolver, const cei_shading *shading,
                           const ce_parameter *parameters, size_t count, uint32_t *row) {
    *row = 0;
    if (!shading || !shading->rows || !parameters) return CE_OK;
    const ce_pipeline_view *pipeline = shading->pipeline;
    ce_row rows[CE_PACKED_ROW_LIMIT];
    for (size_t i = 0; i < CE_PACKED_ROW_LIMIT && i < pipeline->packed_rows; i++)
        rows[i] = shading->rows[i];
    uint32_t seen = 0;
    for (const ce_parameter *given = parameters; given < parameters + count; given++) {
        const int index = find_packed(pipeline, given);
        if (index < 0 || seen >> index & 1) return CE_OK;
        seen |= UINT32_C(1) << index;
        uint32_t *words = &rows[pipeline->packed[index] / 4].words[pipeline->packed[index] % 4];
        if (given->type == CE_PARAMETER_INT) {
            *words = (uint32_t)given->integer;
            continue;
        }
        for (size_t i = 0; i < 4 && i <= given->type; i++) words[i] = cei_bits_of(given->floats[i]);
    }
    if (shading->missing & ~seen) return CE_OK;
    CE_TRY(keep_rows(resolver, rows, pipeline->packed_rows));
    *row = resolver->last_row;
    return CE_OK;
}
