/* Debug drawing. */
#include "outlines.h"

#include <ce/shape.h>

typedef struct painter {
    const ce_physics *world;
    ce_pass *pass;
    ce_result result;
} painter;

static ce_color color_of(const cei_fixture *fixture) {
    const cei_body *body = fixture->body;
    if (fixture->surface->sensor) return ce_color_hex(0xf2d350);
    if (body->character) return ce_color_hex(0xf27ab8);
    if (fixture->surface->one_way) return ce_color_hex(0x5fd6c9);
    if (body->type == CE_BODY_STATIC) return ce_color_hex(0x8fd16a);
    if (body->type == CE_BODY_KINEMATIC) return ce_color_hex(0x6aa7f2);
    return ce_color_hex(cei_body_is_asleep(body) ? 0x9199a8 : 0xf29b54);
}

static ce_result draw_fixture(const painter *paint, const cei_fixture *fixture) {
    const ce_physics_poses poses = cei_track_get(&paint->world->steps, &fixture->body->track);
    const ce_shape_style line = {
        .color = color_of(fixture),
        .stroke = 1,
        .moved = ce_vec2_subtract(poses.drawn.position, poses.drawn_before.position)};
    ce_shape_style fill = {.color = line.color, .moved = line.moved};
    fill.color.a = 64;
    cei_hull hull;
    cei_fixture_get_hull(&paint->world->space, fixture, &hull);

    if (hull.count == 1) {
        const ce_vec2 centre = cei_shown_point(&poses, poses.drawn, hull.points[0]);
        const float radius = (float)hull.radius;
        const ce_vec2 spoke = ce_vec2_rotate((ce_vec2){radius, 0}, poses.drawn.rotation);
        CE_TRY(ce_draw_circle(paint->pass, centre, radius, &fill));
        CE_TRY(ce_draw_circle(paint->pass, centre, radius, &line));
        return ce_draw_line(paint->pass, centre, ce_vec2_add(centre, spoke), &line);
    }
    ce_vec2 points[CEI_TRACE_LIMIT] = {0};
    const size_t count = cei_trace_hull(&hull, &poses, poses.drawn, points);
    if (count == 2) return ce_draw_line(paint->pass, points[0], points[1], &line);
    CE_TRY(ce_draw_polygon(paint->pass, points, count, &fill));
    return ce_draw_polygon(paint->pass, points, count, &line);
}

static void draw_item(void *self, const cei_fixture *fixture) {
    painter *paint = self;
    if (paint->result == CE_OK) paint->result = draw_fixture(paint, fixture);
}

static ce_result draw_joint(const painter *paint, const cei_joint *joint, cei_bounds area) {

    ce_vec2 ends[2];
    ce_shape_style style = {.color = ce_color_hex(0xe8ecf2)};
    for (int i = 0; i < 2; i++) {
        const cei_body *body = &paint->world->bodies.slots.items[joint->bodies[i]];
        const ce_physics_poses poses = cei_track_get(&paint->world->steps, &body->track);
        ends[i] = cei_shown_point(&poses, poses.drawn, cei_body_to_world(body, joint->anchors[i]));
        style.moved = ce_vec2_subtract(poses.drawn.position, poses.drawn_before.position);
        if (cei_bounds_contain(cei_bounds_grow(area, 2), cei_vector(ends[i])))
            CE_TRY(ce_draw_circle(paint->pass, ends[i], 2, &style));
    }
    const cei_bounds bounds =
        cei_bounds_include(cei_bounds_around(cei_vector(ends[0]), 1), cei_vector(ends[1]));
    if (!cei_bounds_overlap(bounds, area)) return CE_OK;
    return ce_draw_line(paint->pass, ends[0], ends[1], &style);
}

ce_result ce_draw_physics(ce_pass *pass, const ce_physics *world) {
    CEI_REQUIRE_AS(world, "the world");
    CEI_REQUIRE_AS(pass, "the pass");
    const ce_rect seen = ce_camera_bounds(ce_pass_get_camera(pass), ce_pass_get_view(pass));
    const cei_bounds bounds = cei_bounds_of_shown(seen);

    painter paint = {world, pass, CE_OK};
    cei_space_search(&world->space, &(cei_search){.bounds = bounds}, CEI_ALL, draw_item, &paint);
    for (size_t i = 1; i < world->joints.slots.count && paint.result == CE_OK; i++) {
        if (CEI_SLOT_IS_LIVE(&world->joints.slots, i))
            paint.result = draw_joint(&paint, &world->joints.slots.items[i], bounds);
    }
    return paint.result;
}
