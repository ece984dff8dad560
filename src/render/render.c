#include "render/render.h"

void cei_render_init(cei_render *render, cei_resources *resources) {
    cei_frame_tools *tools = &render->tools;
    tools->resources = resources;
    tools->storages.resources = resources;
    cei_blocks_init(&tools->blocks, resources->table.allocator);
    cei_rounds_init(&tools->rounds);
    cei_paintings_init(&render->paintings, tools, &render->renderer);
    cei_readbacks_init(&render->readbacks, resources, &render->renderer);
}

void cei_render_deinit(cei_render *render) {
    cei_frame_tools *tools = &render->tools;
    cei_readbacks_deinit(&render->readbacks);
    cei_paintings_deinit(&render->paintings);
    cei_planner_deinit(&tools->planner, tools->resources->table.allocator);
    cei_rounds_deinit(&tools->rounds);
    cei_blocks_deinit(&tools->blocks);
}

void cei_render_start(cei_render *render, ce_renderer renderer, ce_renderer_limits limits,
                      int slots, int frames_in_flight) {
    render->renderer = renderer;
    if (limits.lends_blocks) render->tools.blocks.lender = renderer;
    render->tools.blocks.frames = (size_t)(limits.lends_blocks ? slots + frames_in_flight : slots);
    cei_resources_start(render->tools.resources, &renderer.vtable->provider, renderer.self,
                        limits.max_texture_side);
}

/* A driver only queues what is drawn, so the time that paintings take shows in waiting for them.
 * The frames before them are waited for first, because a slow frame must hold nobody up. */
static ce_result upload(cei_render *render, uint64_t shown_serial) {
    const ce_renderer *renderer = &render->renderer;
    const bool awaits =
        render->awaits_paintings && cei_resources_will_draw(render->tools.resources, shown_serial);
    if (awaits) CE_TRY(renderer->vtable->finish(renderer->self));
    cei_resources_set_uploading(render->tools.resources, true);
    ce_result result = cei_resources_upload(render->tools.resources, shown_serial);
    if (awaits && result == CE_OK) result = renderer->vtable->finish(renderer->self);
    cei_resources_set_uploading(render->tools.resources, false);
    return result;
}

static ce_result maintain(cei_render *render, uint64_t shown_serial, ce_gpu_progress progress) {
    render->tools.resources->turnover = 0;
    CE_TRY(upload(render, shown_serial));
    CE_TRY(cei_readbacks_poll(&render->readbacks));
    cei_storages_collect(&render->tools.storages, progress);
    cei_table_collect(&render->tools.resources->table, progress);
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
    cei_resources_stop(render->tools.resources);
    cei_readbacks_stop(&render->readbacks);
    cei_storages_clear(&render->tools.storages);
    cei_blocks_clear(&render->tools.blocks);
}
