/* A set of adapters as a whole. */
#include "context/context.h"

static const char *name_of(const char *name) {
    return name ? name : "unnamed";
}

static ce_result check_complete(const ce_adapters *adapters) {
    const ce_display_vtable *display = adapters->display.vtable;
    const ce_surface_vtable *surface = adapters->surface.vtable;
    const ce_renderer_vtable *renderer = adapters->renderer.vtable;
    if (!display || !surface || !renderer)
        return ce_fail(CE_ERROR_ARGUMENT, "the adapters have no %s",
                       !display   ? "display"
                       : !surface ? "surface"
                                  : "renderer");
    const struct {
        bool present;
        const char *name;
    } entries[] = {
        {display->poll != NULL, "display's poll"},
        {surface->present != NULL, "surface's present"},
        {surface->get_function || surface->api == CE_GRAPHICS_NONE, "surface's get_function"},
        {renderer->start != NULL, "renderer's start"},
        {renderer->stop != NULL, "renderer's stop"},
        {renderer->draw != NULL, "renderer's draw"},
        {renderer->paint != NULL, "renderer's paint"},
        {renderer->finish != NULL, "renderer's finish"},
        {renderer->provider.create_texture != NULL, "renderer's create_texture"},
        {renderer->provider.write_texture != NULL, "renderer's write_texture"},
        {renderer->provider.destroy_texture != NULL, "renderer's destroy_texture"},
        {renderer->provider.get_progress != NULL, "renderer's get_progress"},
        {renderer->provider.create_geometry != NULL, "renderer's create_geometry"},
        {renderer->provider.destroy_geometry != NULL, "renderer's destroy_geometry"},
        {renderer->provider.create_pipeline != NULL, "renderer's create_pipeline"},
        {renderer->provider.destroy_pipeline != NULL, "renderer's destroy_pipeline"},
        {!renderer->lend_block || renderer->destroy_block, "renderer's destroy_block"},
        {!renderer->begin_read || renderer->poll_read, "renderer's poll_read"},
        {!renderer->begin_read || renderer->destroy_read, "renderer's destroy_read"},
    };
    for (size_t i = 0; i < CE_COUNT_OF(entries); i++) {
        if (!entries[i].present)
            return ce_fail(CE_ERROR_ARGUMENT, "the %s is NULL", entries[i].name);
    }
    return CE_OK;
}

static ce_result check_display(const ce_display *display, const void *needed, const char *name,
                               const char *kind) {
    if (!needed || needed == display->self) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the %s %s belongs to another display than this %s one",
                   name_of(name), kind, name_of(display->vtable->name));
}

ce_result cei_adapters_check(const ce_adapters *adapters) {
    CE_TRY(check_complete(adapters));
    const ce_surface_vtable *surface = adapters->surface.vtable;
    const ce_renderer_vtable *renderer = adapters->renderer.vtable;
    if (renderer->api != CE_GRAPHICS_NONE && renderer->api != surface->api)
        return ce_fail(CE_ERROR_ARGUMENT, "the %s renderer cannot draw on the %s surface",
                       name_of(renderer->name), name_of(surface->name));
    CE_TRY(check_display(&adapters->display, adapters->surface.display, surface->name, "surface"));
    const ce_input_source *input = &adapters->input;
    if (!input->vtable) return CE_OK;
    return check_display(&adapters->display, input->display, input->vtable->name, "input");
}

void ce_adapters_destroy(ce_adapters *adapters) {
    if (!adapters) return;
    const ce_adapters old = *adapters;
    *adapters = (ce_adapters){0};
    if (old.input.vtable && old.input.vtable->destroy && !old.input.borrowed)
        old.input.vtable->destroy(old.input.self);
    if (old.renderer.vtable && old.renderer.vtable->destroy)
        old.renderer.vtable->destroy(old.renderer.self);
    if (old.surface.vtable && old.surface.vtable->destroy)
        old.surface.vtable->destroy(old.surface.self);
    if (old.display.vtable && old.display.vtable->destroy)
        old.display.vtable->destroy(old.display.self);
}
