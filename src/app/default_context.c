#include <ce/adapter/backends.h>

#include "base/check.h"

static ce_result add_adapters(const ce_context_desc *desc, ce_adapters *adapters) {
    const ce_backend backend = desc ? desc->backend : CE_BACKEND_WINDOW;
    if (backend == CE_BACKEND_NULL) return ce_adapters_add_null(desc, adapters);
    CE_TRY(backend == CE_BACKEND_HEADLESS ? ce_adapters_add_headless(desc, adapters)
                                          : ce_adapters_add_glfw(desc, adapters));
    return ce_adapters_add_opengl(desc, adapters);
}

ce_result ce_context_create(const ce_context_desc *desc, ce_context **context) {
    CEI_REQUIRE(context);
    *context = NULL;
    ce_adapters adapters = {0};
    const ce_result result = add_adapters(desc, &adapters);
    if (result == CE_OK) return ce_context_create_with(desc, &adapters, context);
    ce_adapters_destroy(&adapters);
    return result;
}
