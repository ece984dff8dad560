#include "yard.h"

#include <ce/trig.h>

#include <math.h>
#include <string.h>

/* J and L are slopes, _ is a step, - is one-way, > is a conveyor, and o is a coin. */
static const char plan[ROWS][COLUMNS + 1] = {
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                           o o            #",
    "#                                                          #",
    "######L                                 #########          #",
    "#######L                                                   #",
    "#   #########                      ---                     #",
    "#                                                          #",
    "#             o                ---                         #",
    "#   o                  o                                   #",
    "#                                                          #",
    "#######              #####>>>>>>###                        #",
    "#                     ###                                  #",
    "#                                                          #",
    "#---                                                       #",
    "#  o                                                       #",
    "#                                                          #",
    "# ---                               o                      #",
    "#                                                          #",
    "#                                                          #",
    "#---      oo                                               #",
    "#                                                          #",
    "#        J##L                                              #",
    "#       J####L  __                                         #",
    "############################################################",
    "############################################################",
};

/* Returns false for a cell with no ground. */
static bool shape_tile(char kind, int column, int row, ce_vec2 points[4]) {
    if (kind == ' ' || kind == 'o') return false;
    const float left = (float)column * TILE, top = (float)row * TILE + (kind == '_' ? 12 : 0);
    const float right = left + TILE, bottom = (float)(row + 1) * TILE;
    points[0] = (ce_vec2){left, kind == 'J' ? bottom : top};
    points[1] = (ce_vec2){right, kind == 'L' ? bottom : top};
    points[2] = (ce_vec2){right, bottom};
    points[3] = (ce_vec2){left, bottom};
    return true;
}

/* A larger map would have a terrain for each chunk. */
static ce_result lay_tiles(const yard *place, ce_physics *world) {
    static const ce_physics_material belt = {.friction = 1, .surface_speed = 60};
    static ce_terrain_piece pieces[ROWS * COLUMNS];
    static ce_vec2 points[ROWS * COLUMNS][4];
    size_t count = 0;
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const char kind = place->tiles[i / COLUMNS][i % COLUMNS];
        if (!shape_tile(kind, i % COLUMNS, i / COLUMNS, points[i])) continue;
        pieces[count++] = (ce_terrain_piece){.points = points[i],
                                             .point_count = 4,
                                             .one_way = kind == '-',
                                             .material = kind == '>' ? &belt : NULL};
    }
    return ce_terrain_replace(world, place->terrain, pieces, count);
}

ce_result yard_toggle_tile(yard *place, ce_physics *world, ce_vec2 point) {
    const float column = floorf(point.x / TILE), row = floorf(point.y / TILE);
    if (column < 1 || column > COLUMNS - 2 || row < 0 || row > ROWS - 2) return CE_OK;
    char *tile = &place->tiles[(int)row][(int)column];
    *tile = *tile == ' ' || *tile == 'o' ? '#' : ' ';
    return lay_tiles(place, world);
}

static ce_result add(ce_physics *world, ce_body_type type, ce_vec2 position, ce_physics_shape shape,
                     ce_body *body) {
    return ce_body_create(
        world, &(ce_body_desc){.type = type, .position = position, .collider.shape = shape}, body);
}

static ce_result add_coins(ce_physics *world) {
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const int row = i / COLUMNS, column = i % COLUMNS;
        if (plan[row][column] != 'o') continue;
        const ce_body_desc coin = {.type = CE_BODY_STATIC,
                                   .position = {(column + 0.5f) * TILE, (row + 0.5f) * TILE},
                                   .collider = {.shape = ce_physics_circle(4), .sensor = true},
                                   .user = COIN};
        CE_TRY(ce_body_create(world, &coin, NULL));
    }
    return CE_OK;
}

static ce_result add_crates(ce_physics *world) {
    const ce_physics_shape crate = ce_physics_box(16, 16);
    for (int i = 0; i < 20; i++)
        CE_TRY(add(world, CE_BODY_DYNAMIC, (ce_vec2){832, 488 - 16.0f * i}, crate, NULL));
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i < 5 - row; i++) {
            const ce_vec2 at = {680 + 17.0f * i + 8.5f * row, 488 - 16.0f * row};
            CE_TRY(add(world, CE_BODY_DYNAMIC, at, crate, NULL));
        }
    }
    for (int i = 0; i < 4; i++)
        CE_TRY(add(world, CE_BODY_DYNAMIC, (ce_vec2){424, 260 - 60.0f * i}, crate, NULL));
    const ce_physics_material rubber = {.friction = 0.8f, .bounce = 0.7f, .density = 0.3f};
    const ce_body_desc ball = {.position = {102, 90},
                               .collider = {.shape = ce_physics_circle(9), .material = &rubber},
                               .spin_damping = 0.5f};
    return ce_body_create(world, &ball, NULL);
}

static ce_result add_bridge(ce_physics *world) {
    enum {
        PLANKS = 14
    };
    const float start = 7 * TILE, top = 18 * TILE + 2;
    ce_body before = {0};
    for (int i = 0; i <= PLANKS; i++) {
        const ce_vec2 from = {start + TILE * i, top + 0.3f * i * (PLANKS - i)};
        const ce_vec2 to = {from.x + TILE, top + 0.3f * (i + 1) * (PLANKS - i - 1)};
        ce_body plank = {0};
        if (i < PLANKS) {
            const ce_body_desc desc = {
                .collider.shape = ce_physics_segment(from, to, 2), .mass = 200, .damping = 1};
            CE_TRY(ce_body_create(world, &desc, &plank));
        }
        const ce_joint_desc hinge = {
            .body = plank.id ? plank : before, .other = plank.id ? before : plank, .anchor = from};
        CE_TRY(ce_joint_create(world, &hinge, NULL));
        before = plank;
    }
    return CE_OK;
}

static ce_result add_machines(ce_physics *world) {
    ce_body plank, mill, weight;
    CE_TRY(add(world, CE_BODY_DYNAMIC, (ce_vec2){400, 478}, ce_physics_box(128, 5), &plank));
    CE_TRY(ce_joint_create(world, &(ce_joint_desc){.body = plank, .anchor = {400, 478}}, NULL));
    CE_TRY(add(world, CE_BODY_DYNAMIC, (ce_vec2){450, 460}, ce_physics_box(12, 12), NULL));

    CE_TRY(add(world, CE_BODY_DYNAMIC, (ce_vec2){500, 380}, ce_physics_box(90, 6), &mill));
    CE_TRY(
        ce_collider_create(world, mill, &(ce_collider_desc){.shape = ce_physics_box(6, 90)}, NULL));
    const ce_joint_desc axle = {
        .body = mill, .anchor = {500, 380}, .motor_speed = 1, .motor_torque = 1e8f};
    CE_TRY(ce_joint_create(world, &axle, NULL));

    CE_TRY(add(world, CE_BODY_DYNAMIC, (ce_vec2){760, 290}, ce_physics_circle(14), &weight));
    const ce_joint_desc rope = {
        .kind = CE_JOINT_ROPE, .body = weight, .anchor = {760, 290}, .other_anchor = {712, 192}};
    return ce_joint_create(world, &rope, NULL);
}

static ce_physics_pose lift_at(float seconds) {
    return (ce_physics_pose){.position = {904, 330 + 160 * ce_cos(seconds * 0.6f)}};
}

static ce_physics_pose ferry_at(float seconds) {
    return (ce_physics_pose){.position = {350 + 100 * ce_sin(seconds * 0.8f), 200}};
}

ce_result yard_build(yard *place, ce_physics *world) {
    memcpy(place->tiles, plan, sizeof plan);
    CE_TRY(ce_terrain_create(world, NULL, 0, &place->terrain));
    CE_TRY(lay_tiles(place, world));
    ce_body_desc platform = {.type = CE_BODY_KINEMATIC,
                             .position = lift_at(0).position,
                             .collider = {.shape = ce_physics_box(56, 6), .one_way = true}};
    CE_TRY(ce_body_create(world, &platform, &place->lift));
    platform.position = ferry_at(0).position;
    CE_TRY(ce_body_create(world, &platform, &place->ferry));
    CE_TRY(add_coins(world));
    CE_TRY(add_crates(world));
    CE_TRY(add_bridge(world));
    return add_machines(world);
}

ce_result yard_steer(const yard *place, ce_physics *world) {
    const ce_physics_status status = ce_physics_get_status(world);
    const float seconds = (float)status.steps * status.step_seconds;
    CE_TRY(ce_body_move_to(world, place->lift, lift_at(seconds)));
    return ce_body_move_to(world, place->ferry, ferry_at(seconds));
}
