#include "resource/pipeline.h"

#include <ce/file.h>

#include "base/memory.h"
#include "resource/geometry.h"
#include "resource/proxy.h"
#include "resource/sprite_shader.h"
#include "resource/uniforms.h"

#include <string.h>

enum {
    LARGEST_SHADER = 1 << 20
};

static void drop(cei_table *table, void *payload) {
    const cei_pipeline *pipeline = payload;
    cei_settings_drop(table, pipeline->defaults, CE_PARAMETER_LIMIT);
    if (pipeline->view.owner)
        pipeline->resources->provider->destroy_pipeline(pipeline->resources->renderer,
                                                        &pipeline->view);
}

static void hold_defaults(cei_table *table, const cei_pipeline *pipeline, bool held) {
    for (size_t i = 0; i < CE_PARAMETER_LIMIT; i++)
        cei_proxy_set_held(table, pipeline->defaults[i].texture, held);
}

static void disown(cei_table *table, void *pipeline) {
    hold_defaults(table, pipeline, false);
}

const cei_resource_type cei_pipeline_type = {"pipeline", drop};

static bool is_given(const ce_shader *shader) {
    return shader->path || shader->text;
}

static ce_result check_kind(const ce_pipeline_desc *desc) {
    const bool has_layout = desc->layout.stride || desc->layout.attributes[0].name;
    if (desc->kind == CE_PIPELINE_SPRITE) {
        if (!is_given(&desc->vertex) && !has_layout && !desc->topology && !desc->cull) return CE_OK;
        return ce_fail(
            CE_ERROR_ARGUMENT,
            "a vertex shader, a layout, a topology and culling need the kind CE_PIPELINE_MESH");
    }
    if (is_given(&desc->vertex) != is_given(&desc->fragment))
        return ce_fail(CE_ERROR_ARGUMENT, "a mesh pipeline needs both shaders, or neither");
    if (has_layout && !is_given(&desc->vertex))
        return ce_fail(CE_ERROR_ARGUMENT, "a layout of its own needs shaders of its own");
    return CE_OK;
}

static int count_textures(const ce_pipeline_desc *desc) {
    int textures = 0;
    for (size_t i = 0; i < desc->parameter_count; i++)
        textures += desc->parameters[i].type == CE_PARAMETER_TEXTURE;
    return textures;
}

static ce_result check(ce_pipeline_desc *desc) {
    if ((unsigned)desc->kind > CE_PIPELINE_MESH || (unsigned)desc->blend > CE_BLEND_SUBTRACT ||
        (unsigned)desc->depth > CE_DEPTH_TEST_AND_WRITE || (unsigned)desc->cull > CE_CULL_FRONT ||
        (unsigned)desc->topology > CE_TOPOLOGY_POINTS)
        return ce_fail(CE_ERROR_ARGUMENT, "its kind, blend, depth, culling or topology is unknown");
    CE_TRY(check_kind(desc));
    CE_TRY(cei_vertex_layout_resolve(&desc->layout));
    CE_TRY(cei_parameters_check(desc->parameters, desc->parameter_count));
    const int textures = count_textures(desc);
    if (textures <= CE_TEXTURE_PARAMETER_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "it has %d textures, and the limit is %d", textures,
                   CE_TEXTURE_PARAMETER_LIMIT);
}

static ce_result read_shader(const ce_allocator *allocator, ce_mounts *mounts, ce_shader *shader,
                             ce_bytes *file) {
    if (shader->path && !shader->text) {
        CE_TRY(ce_mounts_read(mounts, allocator, shader->path, LARGEST_SHADER, file));
        shader->text = (const char *)file->data;
        shader->line = 1;
        if (strlen(shader->text) != file->size)
            return ce_fail(CE_ERROR_FORMAT, "'%s' has zero bytes in it: save it as UTF-8",
                           shader->path);
    }
    if (!shader->text) return CE_OK;
    if (!shader->path) shader->path = "shader";
    if (shader->line < 1) shader->line = 1;
    if (strlen(shader->text) <= LARGEST_SHADER) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "'%s' is longer than 1 MiB", shader->path);
}

/* The renderer puts lines before the text, where a byte order mark and #version cannot follow.
 * Spaces in their place keep the line numbers. Not every driver ends a line at a lone CR. */
static void blank_preamble(char *text) {
    for (char *end = strchr(text, '\r'); end; end = strchr(end + 1, '\r')) {
        if (end[1] != '\n') *end = '\n';
    }
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) memset(text, ' ', 3);
    for (char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (*line != '#' || strncmp(line + 1 + strspn(line + 1, " \t"), "version", 7) != 0)
            continue;
        memset(line, ' ', strcspn(line, "/\r\n"));
    }
}

/* With NULL `room` it only measures. */
static char *keep_string(const char **text, char *room, size_t *used) {
    if (!*text) return NULL;
    const size_t size = strlen(*text) + 1;
    char *kept = room ? memcpy(room + *used, *text, size) : NULL;
    if (kept) *text = kept;
    *used += size;
    return kept;
}

static size_t keep_strings(ce_pipeline_desc *desc, ce_parameter *contract, char *room) {
    size_t used = 0;
    keep_string(&desc->label, room, &used);
    ce_shader *const shaders[] = {&desc->vertex, &desc->fragment};
    for (size_t i = 0; i < CE_COUNT_OF(shaders); i++) {
        keep_string(&shaders[i]->path, room, &used);
        char *text = keep_string(&shaders[i]->text, room, &used);
        if (!text) continue;
        blank_preamble(text);
        cei_uniforms_drop_values(text);
    }
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT; i++)
        keep_string(&desc->layout.attributes[i].name, room, &used);
    for (size_t i = 0; i < desc->parameter_count; i++) keep_string(&contract[i].name, room, &used);
    return used;
}

static ce_result add(cei_resources *resources, ce_pipeline_desc *desc, cei_resource **entry) {
    cei_table *table = &resources->table;
    ce_parameter contract[CE_PARAMETER_LIMIT] = {0};
    for (size_t i = 0; i < desc->parameter_count; i++) contract[i] = desc->parameters[i];
    cei_pipeline *pipeline =
        ce_allocate(table->allocator, sizeof *pipeline + keep_strings(desc, contract, NULL));
    if (!pipeline) return CE_ERROR_MEMORY;
    pipeline->resources = resources;
    pipeline->view.desc = *desc;
    pipeline->view.desc.parameters = memcpy(pipeline->contract, contract, sizeof contract);
    keep_strings(&pipeline->view.desc, pipeline->contract, pipeline->strings);
    const char *shader = pipeline->view.desc.fragment.text;
    pipeline->has_shader = shader != NULL;
    pipeline->texture_count = count_textures(desc);
    memset(pipeline->view.packed, -1, sizeof pipeline->view.packed);
    if (shader && desc->kind == CE_PIPELINE_SPRITE)
        cei_uniforms_pack(pipeline->strings + (shader - pipeline->strings), &pipeline->view);

    ce_result result = CE_OK;
    for (size_t i = 0; i < desc->parameter_count && result == CE_OK; i++) {
        if (!contract[i].required)
            result = cei_setting_assign(table, &pipeline->defaults[i], &contract[i], &contract[i]);
        pipeline->contract[i].elements = pipeline->defaults[i].elements;
    }
    if (result == CE_OK) result = cei_table_add(table, &cei_pipeline_type, pipeline, entry);
    if (result == CE_OK) {
        hold_defaults(table, pipeline, true);
        (*entry)->disown = disown;
        return CE_OK;
    }
    drop(table, pipeline);
    ce_free(table->allocator, pipeline);
    return result;
}

static ce_result compile(cei_resources *resources, cei_resource *entry) {
    ce_pipeline_view *view = &((cei_pipeline *)entry->payload)->view;
    if (view->desc.kind == CE_PIPELINE_SPRITE && view->desc.fragment.text)
        CE_TRY(cei_sprite_shader_check(&view->desc.fragment));
    cei_error_clear();
    CE_TRY(resources->provider->create_pipeline(resources->renderer, view, &view->object));
    view->owner = resources->renderer;
    return CE_OK;
}

static bool fits_built_in_shader(const ce_vertex_layout *layout) {
    const ce_vertex_layout *plain = ce_vertex_layout_default();
    bool fits = layout->stride == plain->stride;
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT; i++)
        fits &= layout->attributes[i].format == plain->attributes[i].format &&
                layout->attributes[i].offset == plain->attributes[i].offset;
    return fits;
}

/* Outside a batch nobody is there to hear of a mistake in a shader, and the handle is in use. */
static ce_result apply(cei_resources *resources, cei_upload *upload) {
    const ce_result result = compile(resources, upload->target);
    if (upload->batched || (result != CE_ERROR_FORMAT && result != CE_ERROR_ARGUMENT))
        return result;
    CE_TRY(cei_problems_report(resources->problems, result));
    cei_pipeline *pipeline = upload->target->payload;
    pipeline->view.desc.vertex.text = pipeline->view.desc.fragment.text = NULL;
    pipeline->unusable = !fits_built_in_shader(&pipeline->view.desc.layout);
    return pipeline->unusable ? CE_OK : compile(resources, upload->target);
}

static ce_result queue(cei_resources *resources, ce_pipeline_desc *desc, ce_pipeline *pipeline) {
    cei_upload *upload = NULL;
    CE_TRY(cei_upload_create_batchable(resources, 0, &upload));
    upload->long_step = desc->fragment.text != NULL;
    upload->apply = apply;
    return cei_upload_submit_creation(resources, upload, add(resources, desc, &upload->target),
                                      &pipeline->id);
}

static ce_result compile_now(cei_resources *resources, cei_resource *entry, ce_pipeline *pipeline) {
    const uint64_t handle = cei_table_handle(&resources->table, entry);
    const ce_result result = compile(resources, entry);
    if (result == CE_OK) {
        pipeline->id = handle;
    } else {
        cei_table_release(&resources->table, &cei_pipeline_type, handle);
    }
    cei_table_unpin(&resources->table, entry);
    return result;
}

ce_result cei_pipeline_create(cei_resources *resources, ce_mounts *mounts,
                              const ce_pipeline_desc *desc, bool at_once, ce_pipeline *pipeline) {
    const ce_allocator *allocator = resources->table.allocator;
    ce_pipeline_desc resolved = *desc;
    at_once &= !cei_batch_is_open(resources);
    if (!resolved.label) resolved.label = desc->fragment.path ? desc->fragment.path : "unnamed";
    ce_bytes files[2] = {0};
    cei_resource *entry = NULL;
    ce_result result = check(&resolved);
    if (result == CE_OK) result = read_shader(allocator, mounts, &resolved.vertex, &files[0]);
    if (result == CE_OK) result = read_shader(allocator, mounts, &resolved.fragment, &files[1]);
    if (result == CE_OK)
        result =
            at_once ? add(resources, &resolved, &entry) : queue(resources, &resolved, pipeline);
    ce_bytes_free(&files[0]);
    ce_bytes_free(&files[1]);
    if (result != CE_OK)
        return ce_fail(result, "the pipeline '%s': %s", resolved.label, ce_error_message());
    return entry ? compile_now(resources, entry, pipeline) : CE_OK;
}
