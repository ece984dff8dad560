/* The outlines of a layer. Square cells that are filled give only the border around them all, in
 * long edges, so that buried tiles cast nothing. */
#include <ce/assets/map_outlines.h>

#include "base/check.h"
#include "modules/assets/map/content.h"

typedef enum filling {
    EMPTY,
    FILLED,
    SHAPED
} filling;

enum {
    KNOWN_BITS = 6,
    POINT_LIMIT = 256 /* A longer outline is handed over in pieces. */
};

typedef struct outline_search {
    const ce_map_instance *instance;
    const ce_map *map;
    const ce_map_layer *layer;
    const char *only;
    ce_vec2 offset;
    ce_outline_visitor visit;
    void *self;
    struct {
        ce_cell cell;
        filling filling;
    } known[1 << KNOWN_BITS];
} outline_search;

static const ce_placement as_it_is = {.x_axis = {1, 0}, .y_axis = {0, 1}};

static bool is_solid(const ce_properties *properties) {
    return ce_properties_get_bool(properties, "solid", true) &&
           !ce_properties_get_bool(properties, "sensor", false);
}

static bool fills_tile(const ce_map_object *shape, const ce_tile *tile, const ce_map *grid) {
    return grid->orientation == CE_MAP_ORTHOGONAL && shape->kind == CE_MAP_OBJECT_RECTANGLE &&
           shape->rotation == 0 && shape->position.x == 0 && shape->position.y == 0 &&
           shape->size.x == (float)grid->cell_width && shape->size.y == (float)grid->cell_height &&
           tile->source.width == grid->cell_width && tile->source.height == grid->cell_height &&
           tile->tileset->offset.x == 0 && tile->tileset->offset.y == 0 &&
           is_solid(&shape->properties);
}

static filling learn_filling(const outline_search *search, const ce_tile *tile) {
    if (!tile || !is_solid(&tile->properties) ||
        !ce_map_is_named(search->only, tile->class_name, &tile->properties))
        return EMPTY;
    if (tile->shape_count == 0) return FILLED;
    return tile->shape_count == 1 && fills_tile(tile->shapes, tile, search->layer->grid) ? FILLED
                                                                                         : SHAPED;
}

static filling filling_of(outline_search *search, ce_cell cell) {
    const uint32_t slot = cell * 0x9E3779B1u >> (32 - KNOWN_BITS);
    if (search->known[slot].cell != cell) {
        search->known[slot].cell = cell;
        search->known[slot].filling = learn_filling(search, ce_map_get_tile(search->map, cell));
    }
    return search->known[slot].filling;
}

/* Neighbouring pieces share a point, and those of a polygon end where it began. */
static ce_result visit_object(const outline_search *search, ce_placement outer,
                              const ce_map_object *object) {
    ce_vec2 corners[CE_MAP_ROUND_CORNERS], points[POINT_LIMIT];
    const ce_outline own = ce_map_object_outline(object, corners);
    if (own.count == 0 || !is_solid(&object->properties)) return CE_OK;
    const bool whole = own.count <= POINT_LIMIT;
    const size_t total = own.count + (!whole && own.kind == CE_OUTLINE_POLYGON);
    for (size_t first = 0; first + 1 < total; first += POINT_LIMIT - 1) {
        const size_t count = total - first < POINT_LIMIT ? total - first : POINT_LIMIT;
        for (size_t i = 0; i < count; i++) {
            const ce_vec2 point =
                ce_placement_apply(object->placement, own.points[(first + i) % own.count]);
            points[i] = ce_vec2_add(search->offset, ce_placement_apply(outer, point));
        }
        CE_TRY(
            search->visit(search->self, &(ce_outline){points, count,
                                                      .kind = whole ? own.kind : CE_OUTLINE_LINE}));
    }
    return CE_OK;
}

static ce_result visit_shapes(const outline_search *search, ce_placement placement,
                              const ce_tile *tile) {
    for (size_t i = 0; i < tile->shape_count; i++)
        CE_TRY(visit_object(search, placement, &tile->shapes[i]));
    return CE_OK;
}

static ce_result visit_objects(const outline_search *search) {
    for (size_t i = 0; i < search->layer->object_count; i++) {
        const ce_map_object *object = &search->layer->objects[i];
        if (!ce_map_is_named(search->only, object->class_name, &object->properties)) continue;
        if (!object->tile || object->tile->shape_count == 0) {
            CE_TRY(visit_object(search, as_it_is, object));
        } else if (is_solid(&object->properties)) {
            CE_TRY(visit_shapes(search, ce_map_place_object(search->map, object), object->tile));
        }
    }
    return CE_OK;
}

static ce_cell cell_in(const ce_cell *chunk, int x, int y) {
    return chunk[(y & (CEI_SIDE - 1)) * CEI_SIDE + (x & (CEI_SIDE - 1))];
}

/* The run is in the cell's chunk, or in the one beside it. */
static bool is_filled(outline_search *search, const cei_cell_run *run, int x, int y) {
    const bool near = cei_chunk_start(x) == cei_chunk_start(run->x) &&
                      cei_chunk_start(y) == cei_chunk_start(run->y);
    const ce_cell cell = near ? cell_in(run->cells, x, y)
                              : ce_map_instance_get_cell(search->instance, search->layer, x, y);
    return cell && filling_of(search, cell) == FILLED;
}

/* Clockwise from the top: the way out of each side of a cell. Its edge runs the next way. */
static const int ways[5][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static bool is_open(outline_search *search, const cei_cell_run *run, int x, int y, int side) {
    return cei_chunk_start(x) == cei_chunk_start(run->x) &&
           cei_chunk_start(y) == cei_chunk_start(run->y) && is_filled(search, run, x, y) &&
           !is_filled(search, run, x + ways[side][0], y + ways[side][1]);
}

static ce_vec2 corner_of(const outline_search *search, int x, int y, int corner) {
    const ce_rect cell = ce_map_cell_bounds(search->layer->grid, x + (corner == 1 || corner == 2),
                                            y + (corner == 2 || corner == 3));
    return ce_vec2_add(search->offset, (ce_vec2){cell.x, cell.y});
}

/* An edge goes on as far as its chunk does, and is visited from the cell where it starts. */
static ce_result visit_sides(outline_search *search, const cei_cell_run *run, int x, int y) {
    for (int side = 0; side < 4; side++) {
        const int *along = ways[side + 1];
        if (!is_open(search, run, x, y, side) ||
            is_open(search, run, x - along[0], y - along[1], side))
            continue;
        int last_x = x, last_y = y;
        while (is_open(search, run, last_x + along[0], last_y + along[1], side)) {
            last_x += along[0];
            last_y += along[1];
        }
        const ce_vec2 ends[] = {corner_of(search, x, y, side),
                                corner_of(search, last_x, last_y, side + 1)};
        CE_TRY(search->visit(search->self, &(ce_outline){ends, 2, .kind = CE_OUTLINE_BORDER}));
    }
    return CE_OK;
}

static ce_result visit_cell(outline_search *search, const cei_cell_run *run, int x, int y) {
    const ce_map *grid = search->layer->grid;
    const ce_cell cell = cell_in(run->cells, x, y);
    const filling kind = cell ? filling_of(search, cell) : EMPTY;
    if (kind == EMPTY) return CE_OK;
    if (kind == SHAPED)
        return visit_shapes(search, ce_map_place_cell(grid, x, y, cell),
                            ce_map_get_tile(search->map, cell));
    if (grid->orientation == CE_MAP_ORTHOGONAL) return visit_sides(search, run, x, y);
    ce_vec2 corners[6];
    const size_t count = ce_map_cell_outline(grid, x, y, corners);
    for (size_t i = 0; i < count; i++) corners[i] = ce_vec2_add(search->offset, corners[i]);
    return search->visit(search->self, &(ce_outline){corners, .count = count});
}

static ce_result visit_run(void *self, cei_cell_run run) {
    for (int i = 0; i < run.count; i++)
        CE_TRY(visit_cell(self, &run, run.x + i * run.step_x, run.y + i * run.step_y));
    return CE_OK;
}

/* Whole chunks, so that every edge that touches the area starts within them. */
static cei_box whole_chunks(const cei_lattice *cell, cei_box box) {
    const double width = CEI_SIDE * (double)cell->width, height = CEI_SIDE * (double)cell->height;
    return (cei_box){floor(box.left / width) * width, floor(box.top / height) * height,
                     (floor(box.right / width) + 1) * width - 1,
                     (floor(box.bottom / height) + 1) * height - 1};
}

static ce_result visit_tiles(outline_search *search, ce_rect area) {
    const cei_map_content *grid = cei_content_of(search->layer->grid);
    size_t index = 0;
    cei_layer_index(search->map, search->layer, &index);
    const cei_box reach = cei_box_unite(cei_instance_reach(search->instance, index),
                                        (cei_box){0, 0, grid->lattice.width, grid->lattice.height});
    const double left = area.x - search->offset.x, top = area.y - search->offset.y;
    cei_box box = {left - reach.right, top - reach.bottom, left + area.width - reach.left,
                   top + area.height - reach.top};
    if (grid->map.orientation == CE_MAP_ORTHOGONAL) box = whole_chunks(&grid->lattice, box);
    return cei_walk_cells(grid, ce_map_instance_get_chunks(search->instance, search->layer), box,
                          visit_run, search);
}

static ce_result find(const ce_outlines *outlines, ce_rect area, ce_outline_visitor visit,
                      void *self) {
    CEI_REQUIRE_AS(outlines->object, "the map's instance");
    CEI_REQUIRE_AS(outlines->layer, "the layer's name");
    outline_search search = {outlines->object, ce_map_instance_get_map(outlines->object),
                             .only = outlines->names, .visit = visit, .self = self};
    search.layer = ce_map_find_layer(search.map, outlines->layer);
    if (!search.layer ||
        (search.layer->kind != CE_MAP_LAYER_TILES && search.layer->kind != CE_MAP_LAYER_OBJECTS))
        return ce_fail(CE_ERROR_NOT_FOUND, "%s has no layer of tiles or objects named '%s'",
                       search.map->path, outlines->layer);
    CE_TRY(ce_map_check_names(search.layer, search.only));
    search.offset = ce_map_instance_get_look(search.instance, search.layer).offset;
    if (!isfinite(area.x + area.y + area.width + area.height + search.offset.x + search.offset.y))
        return CE_OK;
    return search.layer->kind == CE_MAP_LAYER_TILES ? visit_tiles(&search, area)
                                                    : visit_objects(&search);
}

ce_outlines ce_map_outlines(const ce_map_instance *instance, const char *layer, const char *only) {
    return (ce_outlines){find, instance, .names = only, .layer = layer};
}
