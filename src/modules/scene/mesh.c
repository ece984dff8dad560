/* Geometry on a node. */
#include "state.h"

#include <ce/mesh.h>

static ce_mat4 matrix_of(const ce_pose *pose) {
    const ce_vec2 across = cei_pose_turn(pose, (ce_vec2){1, 0});
    const ce_vec2 down = cei_pose_turn(pose, (ce_vec2){0, 1});
    return (ce_mat4){{across.x, across.y, 0, 0, down.x, down.y, 0, 0, 0, 0, 1, 0, pose->position.x,
                      pose->position.y, 0, 1}};
}

static ce_result draw(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing) {
    const ce_node_mesh *kept = content->data;
    const ce_mat4 model = matrix_of(&drawing->shared.pose);
    const ce_mat4 previous = matrix_of(&drawing->shared.previous);
    return ce_draw_mesh(pass, &(ce_mesh){.geometry = kept->geometry,
                                         .first = kept->first,
                                         .count = kept->count,
                                         .material = kept->material,
                                         .texture = kept->texture,
                                         .model = &model,
                                         .previous_model = &previous});
}

static void release(const cei_content *content, ce_scene *scene) {
    const ce_node_mesh *kept = content->data;
    cei_holds_drop(&scene->holds,
                   (uint64_t[]){kept->geometry.id, kept->material.id, kept->texture.id}, 3);
}

static const cei_content_kind kind = {.bound = cei_content_sweep, .draw = draw, .release = release};

ce_result cei_content_make_mesh(ce_scene *scene, const ce_node_mesh *mesh, cei_content *content) {
    if (!mesh->geometry.id) return ce_fail(CE_ERROR_NULL_HANDLE, "the geometry is null");
    CE_TRY(cei_content_keep(scene, mesh, sizeof *mesh, mesh->bounds, content));
    CE_TRY(cei_holds_take(&scene->holds,
                          (uint64_t[]){mesh->geometry.id, mesh->material.id, mesh->texture.id}, 3));
    content->kind = &kind;
    return CE_OK;
}
