#include "modules/fx/common/targets.h"

#include <ce/context.h>
#include <ce/pass_extension.h>

enum {
    MOST_IDLE_FRAMES = 60
};

static bool are_alike(const ce_target_desc *a, const ce_target_desc *b) {
    return a->label == b->label && a->width == b->width && a->height == b->height &&
           a->scale == b->scale && a->high_range == b->high_range;
}

ce_result cei_fx_targets_take(cei_fx_targets *targets, ce_target_desc desc, ce_texture *target) {
    size_t index = 0;
    while (index < targets->all.count && (targets->all.items[index].idle_frames == 0 ||
                                          !are_alike(&targets->all.items[index].desc, &desc)))
        index++;
    if (index == targets->all.count) {
        desc.filter = CE_FILTER_LINEAR;
        CE_TRY(CE_RESERVE(ce_context_get_allocator(targets->context), &targets->all, index + 1));
        CE_TRY(ce_target_create(targets->context, &desc, target));
        targets->all.items[targets->all.count++] = (cei_fx_target){desc, *target, 0};
    }
    targets->all.items[index].idle_frames = 0;
    *target = targets->all.items[index].texture;
    return CE_OK;
}

ce_result cei_fx_targets_take_like(cei_fx_targets *targets, const ce_pass *pass, const char *label,
                                   ce_texture *target) {
    const ce_texture model = ce_pass_get_target(pass);
    ce_target_desc desc = {.label = label};
    if (model.id) {
        ce_vec2 size;
        CE_TRY(ce_texture_get_size(targets->context, model, &size));
        desc.width = (int)size.x;
        desc.height = (int)size.y;
        if (desc.width == 0)
            desc.scale =
                ce_pass_get_view(pass)->scale / ce_frame_get_view(ce_pass_get_frame(pass))->scale;
    }
    return cei_fx_targets_take(targets, desc, target);
}

void cei_fx_targets_end_frame(cei_fx_targets *targets) {
    size_t kept = 0;
    for (size_t i = 0; i < targets->all.count; i++) {
        cei_fx_target target = targets->all.items[i];
        if (++target.idle_frames > MOST_IDLE_FRAMES) {
            ce_texture_release(targets->context, target.texture);
        } else {
            targets->all.items[kept++] = target;
        }
    }
    targets->all.count = kept;
}

void cei_fx_targets_deinit(cei_fx_targets *targets) {
    for (size_t i = 0; i < targets->all.count; i++)
        ce_texture_release(targets->context, targets->all.items[i].texture);
    ce_free(ce_context_get_allocator(targets->context), targets->all.items);
}
