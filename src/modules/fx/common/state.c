#include "modules/fx/common/state.h"

#include "base/check.h"

#include <ce/context.h>

static void destroy(void *self) {
    ce_fx *fx = self;
    const ce_allocator *allocator = ce_context_get_allocator(fx->context);
    ce_cleanup_remove(&fx->cleanup);
    for (size_t i = 0; i < fx->lists.capacity; i++)
        cei_light_lists_free(&fx->lists.items[i], allocator);
    ce_free(allocator, fx->lists.items);
    ce_mutex_deinit(&fx->lists_lock);
    cei_fx_targets_deinit(&fx->targets);
    cei_fx_programs_deinit(&fx->programs, fx->context);
    ce_free(allocator, fx);
}

ce_result ce_fx_create(ce_context *context, ce_fx **fx) {
    CEI_REQUIRE(fx);
    *fx = NULL;
    CEI_REQUIRE(context);
    ce_fx *made = ce_allocate(ce_context_get_allocator(context), sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->context = made->targets.context = context;
    ce_mutex_init(&made->lists_lock);
    const ce_result result = cei_fx_programs_init(&made->programs, context);
    if (result != CE_OK) {
        destroy(made);
        return result;
    }
    ce_cleanup_add(context, &made->cleanup, destroy, made);
    *fx = made;
    return CE_OK;
}

ce_result ce_fx_destroy(ce_fx *fx) {
    if (fx && fx->unfinished > 0)
        return ce_fail(CE_ERROR_STATE, "%s: the frame that is being prepared uses it", __func__);
    if (fx) destroy(fx);
    return CE_OK;
}

ce_result cei_fx_extend(ce_fx *fx, ce_pass *pass, ce_pass_finisher finish, const void *data,
                        size_t size, void **copy) {
    CE_TRY(ce_pass_extend(pass, finish, data, size, copy));
    fx->unfinished++;
    return CE_OK;
}

ce_result cei_fx_finished(ce_fx *fx, ce_result result) {
    if (--fx->unfinished > 0) return result;
    fx->lists.count = 0;
    fx->stage = NULL;
    cei_fx_targets_end_frame(&fx->targets);
    return result;
}
