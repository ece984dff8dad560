/* Content that the game draws. */
#include "content.h"

static ce_result draw(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing) {
    const ce_node_custom *kept = content->data;
    return kept->draw(kept->self, pass, &drawing->shared);
}

static const cei_content_kind kind = {.bound = cei_content_sweep, .draw = draw};

ce_result cei_content_make_custom(ce_scene *scene, const ce_node_custom *custom,
                                  cei_content *content) {
    if (!custom->draw) return ce_fail(CE_ERROR_ARGUMENT, "its draw function is NULL");
    content->kind = &kind;
    content->needs_owner = !custom->any_thread;
    return cei_content_keep(scene, custom, sizeof *custom, custom->bounds, content);
}
