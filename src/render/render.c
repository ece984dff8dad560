#include "render/render.h"

#include "render/painting.h"
#include "render/readback.h"

void cei_render_init(cei_render *render, cei_resources *resources) {
    render->allocator = resources->table.allocator;
    render->resources = resources;
    render->storages.resources = resources;
    cei_blocks_init(&render->blocks, render->allocator);
    ce_mutex_init(&render->mutex);
}

void cei_render_deinit(cei_render *render) {
    cei_paintings_free(render);
    cei_blocks_deinit(&render->blocks);
    ce_free(render->allocator, render->graph.passes.items);
    ce_free(render->allocator, render->graph.targets.items);
    ce_free(render->allocator, render->planned_graph.passes.items);
    ce_free(render->allocator, render->planned_graph.targets.items);
    ce_free(render->allocator, render->plan.steps.items);
    ce_free(render->allocator, render->plan.storages.items);
    ce_mutex_deinit(&render->mutex);
}

void cei_render_set_writing(cei_render *render, bool writing) {
    ce_mutex_lock(&render->mutex);
    render->writing = writing;
    render->round += writing;
    render->paintings_this_round = 0;
    ce_mutex_unlock(&render->mutex);
}

void cei_render_start(cei_render *render, ce_renderer renderer, ce_renderer_limits limits,
                      int slots, int frames_in_flight) {
    render->renderer = renderer;
    if (limits.lends_blocks) render->blocks.lender = renderer;
    render->blocks.frames = (size_t)(limits.lends_blocks ? slots + frames_in_flight : slots);
    cei_resources_start(render->resources, &renderer.vtable->provider, renderer.self,
                        limits.max_texture_side);
}

/* A driver only queues what is drawn, so the time that paintings take shows in waiting for them.
 * The frames before them are waited for first, because a slow frame must hold nobody up. */
static ce_result upload(cei_render *render, uint64_t shown_serial) {
    const ce_renderer *renderer = &render->renderer;
    const bool awaits =
        render->awaits_paintings && cei_resources_will_draw(render->resources, shown_serial);
    if (awaits) CE_TRY(renderer->vtable->finish(renderer->self));
    cei_resources_set_uploading(render->resources, true);
    ce_result result = cei_resources_upload(render->resources, shown_serial);
    if (awaits && result == CE_OK) result = renderer->vtable->finish(renderer->self);
    cei_resources_set_uploading(render->resources, false);
    return result;
}

static ce_result maintain(cei_render *render, uint64_t shown_serial, ce_gpu_progress progress) {
    render->resources->turnover = 0;
    CE_TRY(upload(render, shown_serial));
    CE_TRY(cei_readbacks_poll(render));
    cei_storages_collect(&render->storages, progress);
    cei_table_collect(&render->resources->table, progress);
    return CE_OK;
}

ce_result cei_render_maintain(cei_render *render, uint64_t shown_serial, ce_gpu_progress progress) {
    render->shown_serial = shown_serial;
    render->maintaining = true;
    const ce_result result = maintain(render, shown_serial, progress);
    render->maintaining = false;
    return result;
}

void cei_render_stop(cei_render *render) {
    cei_resources_stop(render->resources);
    render->readbacks = NULL;
    cei_storages_clear(&render->storages);
    cei_blocks_clear(&render->blocks);
}
