/* Pipelines as a kind of asset. */
#include "modules/assets/store/store.h"

#include "base/check.h"
#include "base/hash_table.h"

#include <string.h>

enum {
    SHADER_LIMIT = 1 << 20
};

typedef struct options {
    ce_pipeline_desc desc;
    ce_parameter parameters[CE_PARAMETER_LIMIT];
} options;

static void pack_shader(cei_option_packer *packer, ce_shader *shader) {
    cei_pack_text(packer, &shader->path);
    cei_pack_text(packer, &shader->text);
    CEI_PACK(packer, shader->line);
}

static void pack_parameter(cei_option_packer *packer, ce_parameter *parameter) {
    cei_pack_text(packer, &parameter->name);
    CEI_PACK(packer, parameter->type);
    CEI_PACK(packer, parameter->required);
    CEI_PACK(packer, parameter->has_sampler);
    CEI_PACK(packer, parameter->floats);
    CEI_PACK(packer, parameter->integer);
    CEI_PACK(packer, parameter->texture);
    CEI_PACK(packer, parameter->sampler);
    CEI_PACK(packer, parameter->length);
    /* An array's defaults only tell requests apart, since the contract keeps them. */
    const size_t words = parameter->type == CE_PARAMETER_MAT4   ? 16
                         : parameter->type <= CE_PARAMETER_VEC4 ? (size_t)parameter->type + 1
                                                                : 1;
    const bool has_defaults = parameter->elements && parameter->length <= CE_ARRAY_PARAMETER_LIMIT;
    uint64_t defaults = cei_hash_bytes(
        0, parameter->elements, has_defaults ? parameter->length * words * sizeof(float) : 0);
    CEI_PACK(packer, defaults);
}

static void pack_layout(cei_option_packer *packer, ce_vertex_layout *layout) {
    CEI_PACK(packer, layout->stride);
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT; i++) {
        cei_pack_text(packer, &layout->attributes[i].name);
        if (!layout->attributes[i].name) break;
        CEI_PACK(packer, layout->attributes[i].format);
        CEI_PACK(packer, layout->attributes[i].offset);
    }
}

static void pack(cei_option_packer *packer, options *given) {
    ce_pipeline_desc *desc = &given->desc;
    cei_pack_text(packer, &desc->label);
    pack_shader(packer, &desc->fragment);
    pack_shader(packer, &desc->vertex);
    pack_layout(packer, &desc->layout);
    CEI_PACK(packer, desc->kind);
    CEI_PACK(packer, desc->blend);
    CEI_PACK(packer, desc->depth);
    CEI_PACK(packer, desc->topology);
    CEI_PACK(packer, desc->cull);
    CEI_PACK(packer, desc->parameter_count);
    for (size_t i = 0; i < desc->parameter_count; i++)
        pack_parameter(packer, &given->parameters[i]);
}

static ce_result read_shader(const ce_asset_request *request, ce_shader *shader, ce_bytes *file) {
    if (shader->text || !shader->path) return CE_OK;
    ce_path path;
    CE_TRY(ce_path_resolve(NULL, shader->path, &path));
    CE_TRY(ce_file_source_read(request->context, &request->files, path.text, SHADER_LIMIT, file));
    shader->text = file->data ? (const char *)file->data : "";
    shader->line = 1;
    if (strlen(shader->text) == file->size) return CE_OK;
    return ce_fail(CE_ERROR_FORMAT, "'%s' has zero bytes in it: save it as UTF-8", shader->path);
}

static ce_result load(const ce_asset_request *request, void **value) {
    options given = {0};
    pack(&(cei_option_packer){.next = request->options}, &given);
    /* The contract has the defaults. By now the game may have released a texture among them. */
    for (size_t i = 0; i < given.desc.parameter_count; i++) given.parameters[i].required = true;
    given.desc.parameters = given.parameters;
    ce_bytes vertex = {0}, fragment = {0};
    ce_pipeline pipeline = {0};
    ce_result result = read_shader(request, &given.desc.vertex, &vertex);
    if (result == CE_OK) result = read_shader(request, &given.desc.fragment, &fragment);
    if (result == CE_OK) result = ce_pipeline_create(request->context, &given.desc, &pipeline);
    ce_bytes_free(&vertex);
    ce_bytes_free(&fragment);
    CE_TRY(result);
    return cei_resource_value_create(request->context, CE_PROXY_PIPELINE, pipeline.id, value);
}

ce_result ce_assets_load_pipeline(ce_assets *assets, const ce_pipeline_desc *desc,
                                  ce_pipeline *pipeline) {
    static const ce_asset_kind kind = {"pipeline", load, cei_resource_value_destroy};
    CEI_REQUIRE(pipeline);
    pipeline->id = 0;
    CE_TRY(cei_store_check_caller(assets, __func__));
    CEI_REQUIRE(desc);
    if (desc->parameter_count > CE_PARAMETER_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "there are %zu parameters, and the limit is %d",
                       desc->parameter_count, CE_PARAMETER_LIMIT);
    if (desc->parameter_count > 0) CEI_REQUIRE(desc->parameters);
    options given = {.desc = *desc};
    for (size_t i = 0; i < desc->parameter_count; i++) given.parameters[i] = desc->parameters[i];
    cei_option_packer packer = {.allocator = assets->store->allocator};
    pack(&packer, &given);
    const cei_asset_key request = {&kind, desc->fragment.path ? desc->fragment.path : "unnamed",
                                   .is_resource = true, .proxy_kind = CE_PROXY_PIPELINE,
                                   .contract = desc};
    return cei_assets_request_packed(assets, request, &packer, &pipeline->id);
}
