/* Where cells are, in each orientation. */
#include "modules/assets/map/content.h"

static bool zigzags(const ce_map *map) {
    return map->orientation == CE_MAP_STAGGERED || map->orientation == CE_MAP_HEXAGONAL;
}

cei_lattice cei_lattice_of(const ce_map *map, int rows) {
    const int width = map->cell_width, height = map->cell_height;
    if (!zigzags(map))
        return (cei_lattice){
            width, height, width, height,
            map->orientation == CE_MAP_ISOMETRIC ? (int)fmin((double)rows * width / 2, 1e9) : 0};
    const int side_x = map->stagger_x ? map->hex_side : 0, side_y = map->hex_side - side_x;
    const int slope_x = (width - side_x) / 2, slope_y = (height - side_y) / 2;
    return (cei_lattice){2 * slope_x + side_x, 2 * slope_y + side_y, slope_x + side_x,
                         slope_y + side_y, 0};
}

cei_point cei_oblique_point(const ce_map *map, double columns, double rows) {
    return (cei_point){columns * map->cell_width + rows * map->skew_x,
                       rows * map->cell_height + columns * map->skew_y};
}

cei_point cei_oblique_cells(const ce_map *map, double x, double y) {
    const double area = map->cell_width * map->cell_height - map->skew_x * map->skew_y;
    return (cei_point){(x * map->cell_height - y * map->skew_x) / area,
                       (y * map->cell_width - x * map->skew_y) / area};
}

cei_point cei_cell_corner(const cei_map_content *content, int x, int y) {
    const ce_map *map = &content->map;
    const cei_lattice *cell = &content->lattice;
    const double across = x, down = y;
    if (map->orientation == CE_MAP_ORTHOGONAL)
        return (cei_point){across * cell->width, down * cell->height};
    if (map->orientation == CE_MAP_OBLIQUE) {
        const cei_point foot = cei_oblique_point(map, across, down + 1);
        return (cei_point){foot.x, foot.y - cell->height};
    }
    if (map->orientation == CE_MAP_ISOMETRIC)
        return (cei_point){(across - down - 1) * cell->width / 2 + cell->origin_x,
                           (across + down) * cell->height / 2};
    if (map->stagger_x)
        return (cei_point){across * cell->column,
                           down * cell->height + (cei_is_shifted(map, x) ? cell->row : 0)};
    return (cei_point){across * cell->width + (cei_is_shifted(map, y) ? cell->column : 0),
                       down * cell->row};
}

static ce_rect whole_rect(double x, double y, double width, double height) {
    return (ce_rect){(float)floor(x), (float)floor(y), (float)floor(width), (float)floor(height)};
}

ce_rect cei_cells_bounds(const cei_map_content *content, ce_region cells) {
    const ce_map *map = &content->map;
    const cei_lattice *cell = &content->lattice;
    const double x = cells.x, y = cells.y, columns = cells.width, rows = cells.height;
    if (map->orientation == CE_MAP_ORTHOGONAL)
        return whole_rect(x * cell->width, y * cell->height, columns * cell->width,
                          rows * cell->height);
    if (map->orientation == CE_MAP_OBLIQUE) {
        const cei_point start = cei_oblique_point(map, x, y);
        const double lean_x = rows * map->skew_x, lean_y = columns * map->skew_y;
        return whole_rect(start.x + fmin(lean_x, 0), start.y + fmin(lean_y, 0),
                          columns * cell->width + fabs(lean_x), rows * cell->height + fabs(lean_y));
    }
    if (map->orientation == CE_MAP_ISOMETRIC)
        return whole_rect(trunc((x - y - rows) * cell->width / 2) + cell->origin_x,
                          (x + y) * cell->height / 2, (columns + rows) * cell->width / 2,
                          (columns + rows) * cell->height / 2);
    if (map->stagger_x)
        return whole_rect(x * cell->column, y * cell->height,
                          (columns - 1) * cell->column + cell->width,
                          rows * cell->height + (columns > 1 ? cell->row : 0));
    return whole_rect(x * cell->width, y * cell->row,
                      columns * cell->width + (rows > 1 ? cell->column : 0),
                      (rows - 1) * cell->row + cell->height);
}

bool cei_has_room(const ce_map *map, int x, int y) {
    if (!map->infinite) return x >= 0 && y >= 0 && x < map->cells.width && y < map->cells.height;
    return x >= -CE_MAP_COORDINATE_LIMIT && x < CE_MAP_COORDINATE_LIMIT &&
           y >= -CE_MAP_COORDINATE_LIMIT && y < CE_MAP_COORDINATE_LIMIT;
}

ce_rect ce_map_cell_bounds(const ce_map *map, int x, int y) {
    if (!map) return (ce_rect){0, 0, 0, 0};
    const cei_map_content *content = cei_content_of(map);
    if (map->orientation == CE_MAP_OBLIQUE)
        return cei_cells_bounds(content, (ce_region){x, y, 1, 1});
    const cei_point corner = cei_cell_corner(content, x, y);
    return (ce_rect){(float)corner.x, (float)corner.y, (float)content->lattice.width,
                     (float)content->lattice.height};
}

/* How much of a cell's bounds each slanted edge cuts off, along each axis. */
static ce_vec2 slope_of(const ce_map *map) {
    const cei_lattice *cell = &cei_content_of(map)->lattice;
    if (map->orientation == CE_MAP_ISOMETRIC)
        return (ce_vec2){(float)cell->width / 2, (float)cell->height / 2};
    return (ce_vec2){(float)(cell->width - cell->column), (float)(cell->height - cell->row)};
}

size_t ce_map_cell_outline(const ce_map *map, int x, int y, ce_vec2 corners[6]) {
    if (!map || !corners) return 0;
    if (map->orientation == CE_MAP_OBLIQUE) {
        for (int i = 0; i < 4; i++) {
            const cei_point corner =
                cei_oblique_point(map, (double)x + (i == 1 || i == 2), (double)y + (i >= 2));
            corners[i] = (ce_vec2){(float)corner.x, (float)corner.y};
        }
        return 4;
    }
    const ce_rect box = ce_map_cell_bounds(map, x, y);
    const ce_vec2 cut = slope_of(map);
    const float width = box.width, height = box.height;
    const ce_vec2 octagon[8] = {{0, cut.y},
                                {cut.x, 0},
                                {width - cut.x, 0},
                                {width, cut.y},
                                {width, height - cut.y},
                                {width - cut.x, height},
                                {cut.x, height},
                                {0, height - cut.y}};
    size_t count = 0;
    for (size_t i = 0; i < 8 && count < 6; i++) {
        const ce_vec2 corner = octagon[i], next = octagon[(i + 1) % 8];
        if (corner.x != next.x || corner.y != next.y)
            corners[count++] = (ce_vec2){box.x + corner.x, box.y + corner.y};
    }
    return count;
}

static int whole(double cells) {
    return (int)fmin(fmax(floor(cells), -2.0 * CE_MAP_COORDINATE_LIMIT),
                     2.0 * CE_MAP_COORDINATE_LIMIT);
}

/* By how much a cell would have to grow about its centre to touch the point. */
static double remoteness(const ce_map *map, ce_vec2 point, int x, int y) {
    const cei_map_content *content = cei_content_of(map);
    const cei_point corner = cei_cell_corner(content, x, y);
    const double half_width = content->lattice.width / 2.0,
                 half_height = content->lattice.height / 2.0;
    const double across = fabs(point.x - corner.x - half_width) / half_width;
    const double down = fabs(point.y - corner.y - half_height) / half_height;
    const ce_vec2 cut = slope_of(map);
    return map->stagger_x ? fmax(down, across + down * cut.x / half_width)
                          : fmax(across, down + across * cut.y / half_height);
}

static void find_in_zigzag(const ce_map *map, ce_vec2 point, int *x, int *y) {
    const cei_lattice *cell = &cei_content_of(map)->lattice;
    const int near_x = whole((double)point.x / (map->stagger_x ? cell->column : cell->width));
    const int near_y = whole((double)point.y / (map->stagger_x ? cell->height : cell->row));
    *x = near_x;
    *y = near_y;
    for (int i = 1; i < 4; i++) {
        const int other_x = near_x - i % 2, other_y = near_y - i / 2;
        if (remoteness(map, point, other_x, other_y) >= remoteness(map, point, *x, *y)) continue;
        *x = other_x;
        *y = other_y;
    }
}

bool ce_map_cell_at(const ce_map *map, ce_vec2 point, int *x, int *y) {
    if (!map || !x || !y) return false;
    const cei_lattice *cell = &cei_content_of(map)->lattice;
    const double across = ((double)point.x - cell->origin_x) / cell->width;
    const double down = (double)point.y / cell->height;
    const bool slanted = map->orientation == CE_MAP_ISOMETRIC;
    *x = whole(slanted ? down + across : across);
    *y = whole(slanted ? down - across : down);
    if (map->orientation == CE_MAP_OBLIQUE) {
        const cei_point cells = cei_oblique_cells(map, point.x, point.y);
        *x = whole(cells.x);
        *y = whole(cells.y);
    }
    if (zigzags(map)) find_in_zigzag(map, point, x, y);
    return cei_has_room(map, *x, *y);
}
