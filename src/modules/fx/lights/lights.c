#include "modules/fx/lights/lit.h"

#include <ce/context.h>

/* The share of a cone's angle that is at full brightness. */
#define CONE_CORE 0.65f

static const char *find_fault(const ce_light *light) {
    if (!isfinite(light->position.x + light->position.y + light->moved.x + light->moved.y +
                  light->radius + light->boost + light->cone + light->direction + light->turned +
                  light->size + light->height))
        return "it has a value that is not finite";
    if (light->radius < 0 || light->boost < 0 || light->cone < 0 || light->size < 0 ||
        light->height < 0)
        return "its radius, boost, cone, size or height is negative";
    return NULL;
}

static cei_light place(const ce_light *light, const cei_affine to_texels[2]) {
    const float scale = sqrtf(fabsf(cei_affine_area(&to_texels[0])));
    const float radius = light->radius * scale;
    cei_light placed = {.radius = radius,
                        .size =
                            light->size > 0 ? fminf(light->size * scale, radius / 4) : radius / 32,
                        .height = light->height > 0 ? light->height * scale : radius / 4,
                        .cone = light->cone < 2 * CE_PI ? light->cone : 0,
                        .color = cei_fx_rgb(light->color, (float)light->color.a / 255 *
                                                              (1 + ce_clamp(light->boost, 0, 15))),
                        .no_shadows = light->no_shadows};
    for (int i = 0; i < 2; i++) {
        const ce_vec2 at = i ? ce_vec2_subtract(light->position, light->moved) : light->position;
        placed.position.at[i] = cei_affine_apply(&to_texels[i], at);
        if (placed.cone == 0) continue;
        const ce_vec2 way = ce_vec2_from_angle(light->direction - (i ? light->turned : 0));
        placed.direction[i] = ce_vec2_angle(cei_affine_turn(&to_texels[i], way));
    }
    if (placed.cone == 0) return placed;
    placed.direction[1] =
        placed.direction[0] + ce_angle_difference(placed.direction[0], placed.direction[1]);
    return placed;
}

/* The even texels in view that are within `radius` of `a` or `b`, or between those. Returns how
 * many there are. */
static int find_span(float a, float b, float radius, float seen, int *first) {
    const float low = ce_clamp((a < b ? a : b) - radius, 0, seen);
    const float high = ce_clamp((a > b ? a : b) + radius, 0, seen);
    const int end = (int)high + ((float)(int)high < high);
    *first = (int)low / 2 * 2;
    return (end + 1) / 2 * 2 - *first;
}

static bool find_texels(const cei_lit *lit, cei_light *light) {
    const ce_vec2 *at = light->position.at;
    const float radius = light->radius;
    if (!(radius > 1e-3f && radius < CEI_LIT_FARTHEST &&
          fabsf(at[0].x) + fabsf(at[0].y) + fabsf(at[1].x) + fabsf(at[1].y) < CEI_LIT_FARTHEST))
        return false;
    ce_region *texels = &light->texels;
    texels->width = find_span(at[0].x, at[1].x, radius, lit->seen_width, &texels->x);
    texels->height = find_span(at[0].y, at[1].y, radius, lit->seen_height, &texels->y);
    return texels->width > 0 && texels->height > 0;
}

static ce_result keep_light(const cei_lit *lit, const cei_light *light) {
    cei_light_lists *lists = cei_lit_lists(lit);
    if (lists->lights.count == CE_LIGHT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a pass shows at most %d lights", CE_LIGHT_LIMIT);
    CE_TRY(CE_RESERVE(ce_context_get_allocator(lit->fx->context), &lists->lights,
                      lists->lights.count + 1));
    lists->lights.items[lists->lights.count++] = *light;
    return CE_OK;
}

static ce_result add_light(const cei_lit *lit, ce_pass *pass, const ce_light *light) {
    if (!light) return ce_fail(CE_ERROR_ARGUMENT, "the light is NULL");
    const char *fault = find_fault(light);
    if (fault)
        return ce_pass_skip_draw(pass, ce_fail(CE_ERROR_ARGUMENT, "drawing a light: %s", fault));
    cei_affine to_texels[2];
    cei_lit_get_transforms(lit, pass, to_texels);
    cei_light placed = place(light, to_texels);
    if (light->color.a == 0 || !find_texels(lit, &placed)) return CE_OK;
    ce_mutex_lock(&lit->fx->lists_lock);
    const ce_result result = keep_light(lit, &placed);
    ce_mutex_unlock(&lit->fx->lists_lock);
    return result;
}

ce_result ce_draw_light(ce_pass *pass, const ce_light *light) {
    cei_lit *lit = NULL;
    CE_TRY(cei_lit_of(pass, __func__, &lit));
    return ce_pass_fail(pass, "drawing a light", add_light(lit, pass, light));
}

ce_result cei_instance_queue_flush(cei_instance_queue *queue) {
    queue->mesh.instances = queue->items[0];
    queue->mesh.previous_instances = queue->moves ? queue->items[1] : NULL;
    queue->mesh.instance_count = queue->count;
    queue->count = 0;
    queue->moves = false;
    return queue->mesh.instance_count ? ce_draw_mesh(queue->pass, &queue->mesh) : CE_OK;
}

ce_result cei_instance_queue_advance(cei_instance_queue *queue) {
    const float *now = queue->items[0][queue->count].model.m;
    const float *before = queue->items[1][queue->count].model.m;
    for (size_t i = 0; i < 16 && !queue->moves; i++) queue->moves = now[i] != before[i];
    return ++queue->count < CE_COUNT_OF(queue->items[0]) ? CE_OK : cei_instance_queue_flush(queue);
}

/* As fx_light.vert.glsl reads it. Only the model is interpolated, so what moves goes there. */
static ce_instance instance_of(const cei_light *light, const cei_shadow_atlas *atlas) {
    const ce_vec2 at = light->position.at[0];
    const ce_region texels = light->texels;
    float rim = 0, slope = 0;
    if (light->cone > 0) {
        rim = cosf(light->cone / 2);
        slope = 1 / fmaxf(cosf(CONE_CORE * light->cone / 2) - rim, 1e-6f);
    }
    const ce_vec2 in_atlas = {
        (light->tile.x - (float)texels.x * atlas->scale) / (float)atlas->width,
        (light->tile.y - (float)texels.y * atlas->scale) / (float)atlas->height};
    // clang-format off
    return (ce_instance){
        {{at.x, at.y, light->direction[0], 0,
          light->radius, slope, light->cone > 0 ? -rim * slope : 1, 0,
          light->color.x, light->color.y, light->color.z, 0,
          in_atlas.x, in_atlas.y, ce_clamp(light->height, 0, CEI_LIT_FARTHEST), 1}},
        {light->has_tile ? 255 : 0, 0, 0, 255},
        {(float)texels.x, (float)texels.y,
         (float)(texels.x + texels.width), (float)(texels.y + texels.height)}};
    // clang-format on
}

static ce_result draw_panels(const cei_lit *lit, const cei_shadow_atlas *atlas, ce_pass *pass,
                             int panels) {
    const cei_light_lists *lists = cei_lit_lists(lit);
    const ce_parameter parameters[] = {
        ce_parameter_texture("shadows", atlas->texture, NULL),
        ce_parameter_vec2("to_atlas", (ce_vec2){atlas->scale / (float)atlas->width,
                                                atlas->scale / (float)atlas->height}),
        ce_parameter_float("panel_height", panels > 1 ? (float)lit->height / 2 : 0)};
    cei_instance_queue queue = {pass, .mesh = cei_fx_mesh(&lit->fx->programs, CEI_FX_LIGHT,
                                                          parameters, CE_COUNT_OF(parameters))};
    for (size_t i = 0; i < lists->lights.count; i++) {
        const cei_light *light = &lists->lights.items[i];
        ce_instance now = instance_of(light, atlas);
        ce_instance before = now;
        before.model.m[0] = light->position.at[1].x;
        before.model.m[1] = light->position.at[1].y;
        before.model.m[2] = light->direction[1];
        for (; now.color.g < panels; now.color.g++) {
            queue.items[0][queue.count] = now;
            queue.items[1][queue.count] = before;
            CE_TRY(cei_instance_queue_advance(&queue));
        }
    }
    return cei_instance_queue_flush(&queue);
}

/* The render graph leaves the relief out unless a normal map reads it. In a game that has none, it
 * is not even recorded. */
ce_result cei_lit_draw_lights(const cei_lit *lit, const cei_shadow_atlas *atlas) {
    CE_TRY(draw_panels(lit, atlas, lit->light_pass, 1));
    if (!atomic_load(&lit->fx->has_normal_maps)) return CE_OK;
    return draw_panels(lit, atlas, lit->relief_pass, 3);
}
