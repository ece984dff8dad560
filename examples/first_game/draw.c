/* Three passes, from back to front: the ground, what stands on it, and the lights above. */
#include "draw.h"

#include "island.h"

#include <math.h>

struct canvas {
    ce_pass *pass;
    const struct world *world;
    const struct art *art;
    ce_rect bounds;               /* What the camera shows. */
    int left, top, right, bottom; /* The points of the map that can reach into that. */
};

static int frame_at(double time, double frames_per_second, int frame_count) {
    return (int)fmod(time * frames_per_second, frame_count);
}

/* An angle that goes round once in `period` seconds. */
static float angle_at(double time, double period) {
    return 2 * CE_PI * (float)fmod(time / period, 1);
}

/* A number from 0 to 255 that looks random, and is always the same for a point. */
static int scatter(int column, int row) {
    const uint32_t mixed = ((uint32_t)column * 7919U + (uint32_t)row * 104729U) * 2654435761U;
    return (int)(((mixed ^ mixed >> 15) * 2654435761U) >> 24);
}

static void draw_cell(const struct canvas *canvas, ce_sheet sheet, int cell, ce_vec2 position) {
    const ce_sprite sprite = ce_sprite_cell(sheet, cell, position);
    ce_draw_sprite(canvas->pass, &sprite);
}

static void draw_moving(const struct canvas *canvas, ce_sprite sprite, ce_vec2 previous_position) {
    ce_sprite_moved_from(&sprite, previous_position);
    ce_draw_sprite(canvas->pass, &sprite);
}

/* One bit for each corner of a tile that `kind` covers. A tile lies between four points. */
static int covered_corners(int column, int row, int kind) {
    int corners = 0;
    for (int i = 0; i < 4; i++)
        if ((int)island_at(column + i % 2, row + i / 2).ground >= kind) corners |= 1 << i;
    return corners;
}

static void draw_ground(const struct canvas *canvas, int column, int row) {
    const double time = canvas->world->time;
    const int sheet_rows[] = {[GROUND_SHALLOWS] = 0,
                              [GROUND_SAND] = 1 + frame_at(time, 2.5, SURF_FRAMES),
                              [GROUND_GRASS] = 1 + SURF_FRAMES,
                              [GROUND_MEADOW] = 2 + SURF_FRAMES};
    const ce_vec2 centre =
        ce_vec2_lerp(island_position(column, row), island_position(column + 1, row + 1), 0.5f);
    for (int kind = GROUND_SHALLOWS; kind <= GROUND_MEADOW; kind++) {
        const int corners = covered_corners(column, row, kind);
        const bool hidden = covered_corners(column, row, kind + 1) == 15;
        if (corners == 0 || hidden) continue;
        draw_cell(canvas, canvas->art->ground, sheet_rows[kind] * GROUND_COLUMNS + corners, centre);
    }
}

/* Waves, shells and flowers. */
static void draw_litter(const struct canvas *canvas, int column, int row) {
    const int kind = (int)island_at(column, row).ground;
    const int luck = scatter(column, row);
    ce_vec2 position = island_position(column, row);
    position.x += (float)(scatter(column + 1, row) % 7 - 3);
    position.y += (float)(scatter(column, row + 1) % 9 - 4);
    if (kind == GROUND_SEA && luck < 90) {
        const int frame = frame_at(canvas->world->time + luck * 0.3, 3, DETAIL_COLUMNS);
        draw_cell(canvas, canvas->art->details, DETAIL_WAVE + frame, position);
    } else if (kind >= GROUND_SAND && luck < (kind == GROUND_SAND ? 90 : 160)) {
        const int first = DETAIL_LITTER + (kind - GROUND_SAND) * DETAIL_COLUMNS;
        draw_cell(canvas, canvas->art->details, first + luck % DETAIL_COLUMNS, position);
    }
}

/* `sheet_row` is 0 for the thing itself, and 1 for its shadow. */
static void draw_scenery(const struct canvas *canvas, int column, int row, int sheet_row) {
    enum scenery kind = island_at(column, row).scenery;
    if (kind == SCENERY_NONE) return;
    if (kind == SCENERY_LIGHTHOUSE && world_is_won(canvas->world)) kind = SCENERY_LIT_LIGHTHOUSE;
    ce_sprite sprite = ce_sprite_cell(canvas->art->scenery, sheet_row * SCENERY_COLUMNS + kind,
                                      island_position(column, row));
    sprite.origin.y = 0.9f; /* Where it meets the ground. */
    ce_draw_sprite(canvas->pass, &sprite);
}

static void draw_all_scenery(const struct canvas *canvas, int sheet_row) {
    for (int row = canvas->top; row <= canvas->bottom; row++)
        for (int column = canvas->left; column <= canvas->right; column++)
            draw_scenery(canvas, column, row, sheet_row);
}

static void draw_fox(const struct canvas *canvas) {
    const struct fox *fox = &canvas->world->fox;
    const double time = canvas->world->time;
    const int row = (int)(fox->facing == FACING_LEFT ? FACING_RIGHT : fox->facing);
    const int frame =
        fox->walking ? FOX_FRAMES + frame_at(time, 10, FOX_FRAMES) : frame_at(time, 3, FOX_FRAMES);
    ce_sprite sprite =
        ce_sprite_cell(canvas->art->fox, row * 2 * FOX_FRAMES + frame, fox->position);
    sprite.origin.y = 23.0f / 24;
    sprite.flip_x = fox->facing == FACING_LEFT;
    draw_moving(canvas, sprite, fox->previous_position);
}

static void draw_star(const struct canvas *canvas, ce_vec2 position, ce_vec2 previous_position) {
    const int frame = frame_at(canvas->world->time, 8, DETAIL_COLUMNS);
    const struct art *art = canvas->art;
    draw_moving(canvas, ce_sprite_at(art->glow, position), previous_position);
    draw_moving(canvas, ce_sprite_cell(art->details, DETAIL_STAR + frame, position),
                previous_position);
}

static ce_vec2 hovering(const struct star *star, double time) {
    const float height = 10 + 2 * sinf(angle_at(time, 1.8) + star->position.x);
    return (ce_vec2){star->position.x, star->position.y - height};
}

static void draw_shadows(const struct canvas *canvas) {
    const struct world *world = canvas->world;
    const ce_sheet details = canvas->art->details;
    draw_all_scenery(canvas, 1);
    for (int i = 0; i < STAR_COUNT; i++)
        if (!world->stars[i].collected)
            draw_cell(canvas, details, DETAIL_STAR_SHADOW, world->stars[i].position);
    draw_moving(canvas, ce_sprite_cell(details, DETAIL_FOX_SHADOW, world->fox.position),
                world->fox.previous_position);
}

/* Its pass sorts by y, so what stands lower covers what is behind it. */
static void draw_standing(const struct canvas *canvas) {
    const struct world *world = canvas->world;
    draw_all_scenery(canvas, 0);
    for (int i = 0; i < STAR_COUNT; i++) {
        const struct star *star = &world->stars[i];
        if (star->collected) continue;
        ce_pass_set_sort_y(canvas->pass, star->position.y); /* The spot that it hovers over. */
        draw_star(canvas, hovering(star, world->time), hovering(star, world->previous_time));
    }
    /* Of two that are level, the later is in front, so a star's glow does not veil the fox. */
    ce_pass_set_sort_y(canvas->pass, world->fox.position.y);
    draw_fox(canvas);
}

static ce_vec2 spark_position(const struct star *star, int spark, double time) {
    const float radius = 22 * (1 - expf(-6 * (float)(time - star->collected_at)));
    const ce_vec2 offset = ce_vec2_rotate((ce_vec2){radius, 0}, (float)spark * CE_PI / 5);
    return ce_vec2_add(hovering(star, star->collected_at), offset);
}

/* The sparks follow from the time since the star was collected, so they need no state. */
static void draw_burst(const struct canvas *canvas, const struct star *star) {
    const struct world *world = canvas->world;
    const double progress = (world->time - star->collected_at) / 0.6;
    if (!star->collected || progress >= 1) return;
    const int cell = DETAIL_SPARK + (int)(progress * SPARK_FRAMES);
    for (int i = 0; i < 10; i++) {
        const ce_vec2 position = spark_position(star, i, world->time);
        draw_moving(canvas, ce_sprite_cell(canvas->art->details, cell, position),
                    spark_position(star, i, world->previous_time));
    }
}

static ce_vec2 circling(ce_vec2 lamp, int index, double time) {
    const float angle = angle_at(time, 12) + 2 * CE_PI * (float)index / STAR_COUNT;
    return (ce_vec2){lamp.x + 72 * cosf(angle), lamp.y + 14 + 38 * sinf(angle)};
}

/* Night falls on all but the lighthouse, its beams turn and the stars dance around the lamp. */
static void draw_finale(const struct canvas *canvas) {
    const struct world *world = canvas->world;
    const double darkness = fmin((world->time - world->scored_at) / 2, 1);
    const ce_color night = {20, 22, 78, (uint8_t)(165 * darkness)};
    ce_draw_rectangle(canvas->pass, canvas->bounds, &(ce_shape_style){night});

    const ce_vec2 foot = island_find('L');
    const ce_vec2 lamp = {foot.x, foot.y - 52};
    for (int i = 0; i < 2; i++) {
        ce_sprite beam = ce_sprite_at(canvas->art->beam, lamp);
        beam.origin.x = 0;
        beam.tint.a = (uint8_t)(255 * darkness);
        beam.rotation = angle_at(world->time, 8) + (float)i * CE_PI;
        ce_sprite_moved_from(&beam, lamp);
        beam.previous.rotation = angle_at(world->previous_time, 8) + (float)i * CE_PI;
        ce_draw_sprite(canvas->pass, &beam);
    }
    draw_scenery(canvas, (int)foot.x / TILE_SIZE, (int)foot.y / TILE_SIZE, 0);
    const ce_sprite glow = ce_sprite_at(canvas->art->glow, lamp);
    ce_draw_sprite(canvas->pass, &glow);
    for (int i = 0; i < STAR_COUNT; i++)
        draw_star(canvas, circling(lamp, i, world->time), circling(lamp, i, world->previous_time));
}

/* The limit keeps a sliver of a window, which shows miles of sea, from costing more. */
static int point_at(float coordinate) {
    return (int)floorf(fmaxf(-100, fminf(coordinate / TILE_SIZE, 100)));
}

void draw_world(ce_frame_writer *frame, const struct world *world, const struct art *art) {
    const ce_pass_desc sea = {
        .camera = &world->camera, .clear = true, .clear_color = ce_color_hex(0x3a80b0)};
    const ce_rect bounds = ce_camera_bounds(&world->camera, ce_frame_get_view(frame));
    struct canvas canvas = {
        .pass = ce_frame_begin_pass(frame, &sea),
        .world = world,
        .art = art,
        .bounds = bounds,
        .left = point_at(bounds.x) - 1,
        .top = point_at(bounds.y),
        .right = point_at(bounds.x + bounds.width) + 2,
        .bottom = point_at(bounds.y + bounds.height) + 5, /* The tallest scenery. */
    };

    for (int row = canvas.top; row <= canvas.bottom; row++) {
        for (int column = canvas.left; column <= canvas.right; column++) {
            draw_ground(&canvas, column, row);
            draw_litter(&canvas, column, row); /* The last of the four tiles under it is drawn. */
        }
    }
    draw_shadows(&canvas);

    canvas.pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &world->camera, .sort = CE_SORT_Y});
    draw_standing(&canvas);

    canvas.pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &world->camera});
    if (world_is_won(world)) draw_finale(&canvas);
    for (int i = 0; i < STAR_COUNT; i++) draw_burst(&canvas, &world->stars[i]);
}
