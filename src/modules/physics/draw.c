/* Debug drawing. */
#include "joint.h"

#include <ce/shape.h>

typedef struct painter {
    const ce_physics *world;
    ce_pass *pass;
    ce_result result;
} painter;

static ce_color color_of(const cei_collider *collider) {
    const cei_body *body = collider->body;
    if (collider->sensor) return ce_color_hex(0xf2d350);
    if (body->character) return ce_color_hex(0xf27ab8);
    if (collider->one_way) return ce_color_hex(0x5fd6c9);
    if (body->type == CE_BODY_STATIC) return ce_color_hex(0x8fd16a);
    if (body->type == CE_BODY_KINEMATIC) return ce_color_hex(0x6aa7f2);
    return ce_color_hex(cpBodyIsSleeping(&body->cp) ? 0x9199a8 : 0xf29b54);
}

/* A point of a body, from where it is to where it is drawn. */
static ce_vec2 drawn_point(const ce_physics_poses *poses, cpVect point) {
    const cpVect arm = cpvsub(point, cei_vector(poses->current.position));
    const cpVect turn = cpvforangle(poses->drawn.rotation - poses->current.rotation);
    return cei_vec2(cpvadd(cei_vector(poses->drawn.position), cpvrotate(arm, turn)));
}

enum {
    ARC_POINTS = 6
};

/* Returns how many points the outline has. */
static size_t trace(const cei_hull *hull, const ce_physics_poses *poses, ce_vec2 *points) {
    size_t count = 0;
    for (int i = 0; i < hull->count; i++) {
        const cpVect from = cei_hull_normal(hull, (i + hull->count - 1) % hull->count);
        const cpVect to = cei_hull_normal(hull, i);
        const double angle = acos(cpfclamp(cpvdot(from, to), -1, 1));
        for (int j = 0; j < (hull->radius > 0 ? ARC_POINTS : 1); j++) {
            const cpVect out = cpvrotate(from, cpvforangle(angle * j / (ARC_POINTS - 1)));
            points[count++] =
                drawn_point(poses, cpvadd(hull->points[i], cpvmult(out, hull->radius)));
        }
    }
    return count;
}

static ce_result draw_collider(const painter *paint, const cei_collider *collider) {
    const ce_physics_poses poses = cei_track_get(paint->world, &collider->body->track);
    const ce_shape_style line = {
        .color = color_of(collider),
        .stroke = 1,
        .moved = ce_vec2_subtract(poses.drawn.position, poses.drawn_before.position)};
    ce_shape_style fill = {.color = line.color, .moved = line.moved};
    fill.color.a = 64;
    cei_hull hull;
    cei_collider_get_hull(collider, &hull);

    if (hull.count == 1) {
        const ce_vec2 centre = drawn_point(&poses, hull.points[0]);
        const float radius = (float)hull.radius;
        const ce_vec2 spoke = ce_vec2_rotate((ce_vec2){radius, 0}, poses.drawn.rotation);
        CE_TRY(ce_draw_circle(paint->pass, centre, radius, &fill));
        CE_TRY(ce_draw_circle(paint->pass, centre, radius, &line));
        return ce_draw_line(paint->pass, centre, ce_vec2_add(centre, spoke), &line);
    }
    ce_vec2 points[CE_PHYSICS_CORNER_LIMIT * ARC_POINTS] = {0};
    const size_t count = trace(&hull, &poses, points);
    if (count == 2) return ce_draw_line(paint->pass, points[0], points[1], &line);
    CE_TRY(ce_draw_polygon(paint->pass, points, count, &fill));
    return ce_draw_polygon(paint->pass, points, count, &line);
}

static void draw_item(void *self, void *item) {
    painter *paint = self;
    if (paint->result == CE_OK) paint->result = draw_collider(paint, item);
}

static ce_result draw_joint(const painter *paint, const cei_joint *joint, cpBB area) {
    const cei_body *bodies[] = {(const cei_body *)joint->other, (const cei_body *)joint->body};
    ce_vec2 ends[2];
    ce_shape_style style = {.color = ce_color_hex(0xe8ecf2)};
    for (int i = 0; i < 2; i++) {
        const ce_physics_poses poses = cei_track_get(paint->world, &bodies[i]->track);
        ends[i] = drawn_point(&poses, cpTransformPoint(bodies[i]->cp.transform, joint->anchors[i]));
        style.moved = ce_vec2_subtract(poses.drawn.position, poses.drawn_before.position);
        if (cpBBContainsVect(cei_bounds_grow(area, 2), cei_vector(ends[i])))
            CE_TRY(ce_draw_circle(paint->pass, ends[i], 2, &style));
    }
    const cpBB bounds = cpBBExpand(cpBBNewForCircle(cei_vector(ends[0]), 1), cei_vector(ends[1]));
    if (!cpBBIntersects(bounds, area)) return CE_OK;
    return ce_draw_line(paint->pass, ends[0], ends[1], &style);
}

ce_result ce_draw_physics(ce_pass *pass, const ce_physics *world) {
    CEI_REQUIRE_AS(world, "the world");
    CEI_REQUIRE_AS(pass, "the pass");
    const ce_rect seen = ce_camera_bounds(ce_pass_get_camera(pass), ce_pass_get_view(pass));
    /* Bodies are drawn a little behind where the trees have them. */
    const cpBB bounds =
        cei_bounds_grow(cpBBNew(seen.x, seen.y, seen.x + seen.width, seen.y + seen.height), 64);

    painter paint = {world, pass, CE_OK};
    cei_physics_query(world, bounds, draw_item, &paint);
    const cei_handle_table *joints = &world->tables[CEI_JOINT];
    for (size_t i = 0; i < joints->count && paint.result == CE_OK; i++) {
        const cei_joint *joint = joints->items[i].item;
        if (joint) paint.result = draw_joint(&paint, joint, bounds);
    }
    return paint.result;
}
