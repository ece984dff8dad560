/* Content that the game draws. */
#include "content.h"

#include "base/check.h"

static ce_result draw(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing) {
    const ce_node_custom *kept = content->data;
    return kept->draw(kept->self, pass, &drawing->shared);
}

static const cei_content_kind kind = {.bound = cei_content_sweep, .draw = draw};

ce_result cei_content_make_custom(ce_scene *scene, const ce_node_custom *custom,
                                  cei_content *content) {
    CEI_REQUIRE_AS(custom->draw, "its draw function");
    content->kind = &kind;
    content->needs_owner = !custom->any_thread;
    return cei_content_keep(scene, custom, sizeof *custom, custom->bounds, content);
}
