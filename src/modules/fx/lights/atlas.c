/* Packs the lights' tiles into an atlas, and draws their shadows there. */
#include "modules/fx/lights/lit.h"

enum {
    LARGEST_SIDE = 2048, /* Every GPU has textures this large. */
    LAST_STEP = 8,
    SHELF_STEP = 16, /* Tiles whose heights round up to the same multiple of this share shelves. */
    BORDER = 1
};

/* Each step doubles the area. */
static void set_size(cei_shadow_atlas *atlas, int step) {
    atlas->width = LARGEST_SIDE >> (LAST_STEP - step) / 2;
    atlas->height = LARGEST_SIDE >> (LAST_STEP - step + 1) / 2;
}

static int tile_side(int texels, float scale) {
    return (int)ceilf((float)texels * scale) + 2 * BORDER;
}

/* Returns whether all of them fit. */
static bool pack(const cei_light_lists *lists, const cei_shadow_atlas *atlas) {
    struct {
        int y, room;
    } shelves[LARGEST_SIDE / SHELF_STEP + 1] = {{0, 0}};
    int bottom = 0;
    for (size_t i = 0; i < lists->lights.count; i++) {
        cei_light *light = &lists->lights.items[i];
        if (!light->has_tile) continue;
        const int width = tile_side(light->texels.width, atlas->scale);
        const int shelf =
            (tile_side(light->texels.height, atlas->scale) + SHELF_STEP - 1) / SHELF_STEP;
        if (width > atlas->width || shelf * SHELF_STEP > atlas->height) return false;
        if (shelves[shelf].room < width) {
            shelves[shelf].y = bottom;
            shelves[shelf].room = atlas->width;
            bottom += shelf * SHELF_STEP;
            if (bottom > atlas->height) return false;
        }
        light->tile = (ce_vec2){(float)(atlas->width - shelves[shelf].room + BORDER),
                                (float)(shelves[shelf].y + BORDER)};
        shelves[shelf].room -= width;
    }
    return true;
}

/* It shrinks only when an eighth would do, so that it seldom needs a new texture. */
static void lay_out(cei_light_lists *lists, cei_shadow_atlas *atlas) {
    int step = lists->atlas_step;
    atlas->scale = 1;
    set_size(atlas, step >= 3 ? step - 3 : 0);
    if (step >= 3 && pack(lists, atlas)) step -= 2;
    for (set_size(atlas, step); !pack(lists, atlas); set_size(atlas, step)) {
        if (step < LAST_STEP) {
            step++;
        } else {
            atlas->scale *= 0.8f;
        }
    }
    lists->atlas_step = step;
}

/* No further than the texels in view, so that a far and wide light paints little. */
static float useful_radius(const cei_light *light) {
    const ce_region texels = light->texels;
    float farthest = 0;
    for (int moment = 0; moment < 2; moment++) {
        const ce_vec2 at = light->position.at[moment];
        const float x = fabsf(at.x - (float)texels.x - (float)texels.width / 2);
        const float y = fabsf(at.y - (float)texels.y - (float)texels.height / 2);
        const ce_vec2 corner = {x + (float)texels.width / 2, y + (float)texels.height / 2};
        if (ce_vec2_dot(corner, corner) > farthest) farthest = ce_vec2_dot(corner, corner);
    }
    if (farthest > light->radius * light->radius) return light->radius;
    return fmaxf(sqrtf(farthest), 4 * light->size);
}

/* The edge that stands for a circle joins the points where the light's rays touch it. */
static void find_chord(ce_vec2 center, float radius, ce_vec2 ends[2]) {
    const float squared = ce_vec2_dot(center, center);
    const float ratio = squared > radius * radius ? radius * radius / squared : 1;
    const ce_vec2 middle = ce_vec2_scale(center, 1 - ratio);
    const ce_vec2 side = ce_vec2_scale((ce_vec2){-center.y, center.x}, sqrtf(ratio * (1 - ratio)));
    ends[0] = ce_vec2_add(middle, side);
    ends[1] = ce_vec2_subtract(middle, side);
}

/* As fx_shadow.vert.glsl reads it. */
static void write_instances(const cei_light_lists *lists, const cei_shadow *shadow, float scale,
                            cei_instance_queue *queue) {
    const cei_light *light = &lists->lights.items[shadow->light];
    const ce_region texels = light->texels;
    const ce_vec2 tile = light->tile;
    const float reach = useful_radius(light) * scale + 1, radius = shadow->radius * scale;
    for (int moment = 0; moment < 2; moment++) {
        const ce_vec2 at = light->position.at[moment];
        const ce_vec2 from = ce_vec2_scale(
            ce_vec2_subtract(lists->points.items[shadow->from].at[moment], at), scale);
        ce_vec2 ends[2] = {
            from,
            ce_vec2_scale(ce_vec2_subtract(lists->points.items[shadow->to].at[moment], at), scale)};
        if (radius > 0) find_chord(from, radius, ends);
        // clang-format off
        queue->items[moment][queue->count] = (ce_instance){
            {{ends[0].x, ends[0].y, tile.x + (at.x - (float)texels.x) * scale, 0,
              ends[1].x, ends[1].y, tile.y + (at.y - (float)texels.y) * scale, 0,
              from.x, from.y, radius, 0,
              reach, light->size * scale, shadow->enters ? 1.0f : 0.0f, 1}},
            {255, 255, 255, 255},
            {tile.x - BORDER, tile.y - BORDER,
             tile.x + (float)(tile_side(texels.width, scale) - BORDER),
             tile.y + (float)(tile_side(texels.height, scale) - BORDER)}};
        // clang-format on
    }
}

ce_result cei_lit_draw_atlas(const cei_lit *lit, ce_frame_writer *frame, cei_shadow_atlas *atlas) {
    cei_light_lists *lists = cei_lit_lists(lit);
    lay_out(lists, atlas);
    CE_TRY(cei_fx_targets_take(&lit->fx->targets,
                               (ce_target_desc){"shadows", atlas->width, .height = atlas->height},
                               &atlas->texture));
    const ce_parameter depth =
        ce_parameter_float("wall_depth", ce_clamp(lit->wall_depth * atlas->scale, 1, 1e6f));
    cei_instance_queue queue = {
        ce_frame_begin_pass(frame, &(ce_pass_desc){"shadows", .target = atlas->texture}),
        .mesh = cei_fx_mesh(&lit->fx->programs, CEI_FX_SHADOW, &depth, 1)};
    for (size_t i = 0; i < lists->shadows.count; i++) {
        write_instances(lists, &lists->shadows.items[i], atlas->scale, &queue);
        CE_TRY(cei_instance_queue_advance(&queue));
    }
    return cei_instance_queue_flush(&queue);
}
