/* A navigation grid's life, and the calls that read and change its cells. */
#include "nav.h"

#include "sweep.h"

#include "base/check.h"

static void destroy_left_over(void *nav) {
    ce_nav_destroy(nav);
}

static ce_nav *make(ce_context *context) {
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_nav *made = ce_allocate(allocator, sizeof *made);
    if (!made) return NULL;
    *made = (ce_nav){context, allocator, .edits = 1, .version = 1};
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    return made;
}

static ce_result hand_over(ce_nav *made, ce_result result, ce_nav **nav) {
    if (result == CE_OK) {
        *nav = made;
    } else {
        ce_nav_destroy(made);
    }
    return result;
}

static ce_result fill(ce_nav *nav, const ce_nav_desc *desc) {
    if (!cei_vec2_is_finite(desc->position))
        return ce_fail(CE_ERROR_ARGUMENT, "the navigation grid's position is not finite");
    const bool has_size = desc->cell_size.x != 0 || desc->cell_size.y != 0;
    cei_nav_cells *cells = &nav->cells;
    CE_TRY(cei_nav_cells_make(cells, nav->allocator, desc->width, desc->height,
                              has_size ? desc->cell_size : (ce_vec2){1, 1}));
    cells->origin = desc->position;
    const size_t width = (size_t)desc->width;
    for (int y = 0; y < desc->height; y++) {
        uint8_t *row = &cells->costs[cei_nav_index(cells, 0, y)];
        if (desc->costs) {
            memcpy(row, desc->costs + (size_t)y * width, width);
        } else {
            memset(row, 1, width);
        }
    }
    cei_nav_cells_measure(cells, (ce_region){0, 0, desc->width, desc->height});
    return CE_OK;
}

ce_result ce_nav_create(ce_context *context, const ce_nav_desc *desc, ce_nav **nav) {
    CEI_REQUIRE(nav);
    *nav = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(desc);
    ce_nav *made = make(context);
    return made ? hand_over(made, fill(made, desc), nav) : CE_ERROR_MEMORY;
}

ce_result ce_nav_create_from_map(ce_context *context, ce_map_instance *instance,
                                 const ce_nav_map_desc *desc, ce_nav **nav) {
    CEI_REQUIRE(nav);
    *nav = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(instance);
    CEI_REQUIRE(desc);
    ce_nav *made = make(context);
    if (!made) return CE_ERROR_MEMORY;
    ce_result result = cei_nav_layer_create(made->allocator, instance, desc, &made->layer);
    if (result == CE_OK) result = cei_nav_layer_follow(made->layer, &made->cells);
    return hand_over(made, result, nav);
}

void ce_nav_destroy(ce_nav *nav) {
    if (!nav) return;
    ce_cleanup_remove(&nav->cleanup);
    cei_saved_orphan(&nav->snapshots);
    cei_nav_layer_destroy(nav->layer);
    cei_searcher_free(&nav->searcher, nav->allocator);
    ce_free(nav->allocator, nav->waypoints.items);
    ce_free(nav->allocator, nav->cells.costs);
    ce_free(nav->allocator, nav);
}

static ce_result check_edit(const cei_nav_cells *cells, int x, int y, int cost) {
    if (!cei_nav_covers(cells, x, y))
        return ce_fail(CE_ERROR_ARGUMENT, "the cell (%d, %d) is outside the navigation grid", x, y);
    if (cost < 0 || cost > CE_NAV_COST_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "a cell's cost is from 0 to %d, not %d",
                       CE_NAV_COST_LIMIT, cost);
    return CE_OK;
}

ce_result ce_nav_set_cost(ce_nav *nav, int x, int y, int cost) {
    CEI_REQUIRE(nav);
    if (nav->layer)
        return ce_fail(CE_ERROR_STATE, "the navigation grid follows a map: change the map's cell");
    const ce_result result = check_edit(&nav->cells, x, y, cost);
    if (result != CE_OK) return ce_report_problem(nav->context, result);
    uint8_t *cell = &nav->cells.costs[cei_nav_index(&nav->cells, x, y)];
    if (*cell == cost) return CE_OK;
    *cell = (uint8_t)cost;
    nav->version = ++nav->edits;
    cei_nav_cells_measure(&nav->cells, (ce_region){x, y, 1, 1});
    return CE_OK;
}

int ce_nav_get_cost(ce_nav *nav, int x, int y) {
    if (!nav) return CE_NAV_WALL;
    cei_nav_refresh(nav);
    const cei_spot corner = nav->layer ? cei_nav_layer_corner(nav->layer) : (cei_spot){0, 0};
    const int column = cei_round_down((double)x - corner.x),
              row = cei_round_down((double)y - corner.y);
    return cei_nav_covers(&nav->cells, column, row)
               ? nav->cells.costs[cei_nav_index(&nav->cells, column, row)]
               : CE_NAV_WALL;
}

static bool can_ask(ce_nav *nav, ce_vec2 a, ce_vec2 b, float radius) {
    if (!nav) return false;
    cei_nav_refresh(nav);
    const ce_result result =
        cei_vec2_is_finite(a) && cei_vec2_is_finite(b)
            ? cei_nav_check_radius(&nav->cells, radius)
            : ce_fail(CE_ERROR_ARGUMENT, "a position or move on a navigation grid is not finite");
    if (result != CE_OK) ce_report_problem(nav->context, result);
    return result == CE_OK;
}

bool ce_nav_cast(ce_nav *nav, ce_vec2 from, ce_vec2 to, float radius, float *fraction) {
    const double hit =
        can_ask(nav, from, to, radius) ? cei_nav_cast(&nav->cells, from, to, radius) : 0;
    if (fraction) *fraction = (float)CEI_LESSER(hit, 1);
    return hit <= 1;
}

bool ce_nav_fits(ce_nav *nav, ce_vec2 position, float radius) {
    return !ce_nav_cast(nav, position, position, radius, NULL);
}

bool ce_nav_can_see(ce_nav *nav, ce_vec2 from, ce_vec2 to) {
    return !ce_nav_cast(nav, from, to, 0, NULL);
}

ce_vec2 ce_nav_move(ce_nav *nav, ce_vec2 position, float radius, ce_vec2 offset) {
    if (!can_ask(nav, position, offset, radius)) return position;
    const cei_nav_moves moves = cei_nav_plan(&nav->cells, cei_four_all(position),
                                             cei_wide_all(radius), cei_four_all(offset));
    return cei_nav_move(&nav->cells, &moves, 0);
}

/* The cells follow it. */
typedef struct saved_nav {
    cei_saved head;
    uint64_t version;
} saved_nav;

static ce_result save(cei_saved *head) {
    saved_nav *saved = (saved_nav *)head;
    const ce_nav *nav = head->part.self;
    if (saved->version != nav->version) memcpy(saved + 1, nav->cells.costs, head->part.size);
    saved->version = nav->version;
    return CE_OK;
}

static void restore(cei_saved *head, const cei_saved_list *all) {
    (void)all;
    const saved_nav *saved = (saved_nav *)head;
    ce_nav *nav = head->part.self;
    if (saved->version != nav->version) memcpy(nav->cells.costs, saved + 1, head->part.size);
    nav->version = saved->version;
}

static cei_saved **list_of(void *self) {
    return &((ce_nav *)self)->snapshots;
}

ce_snapshot_part ce_snapshot_of_nav(ce_nav *nav) {
    static const cei_snapshot_kind kind = {"navigation grid", sizeof(saved_nav), .list_of = list_of,
                                           .save = save, .restore = restore};
    if (nav && nav->layer) return ce_snapshot_of_map(cei_nav_layer_instance(nav->layer));
    return (ce_snapshot_part){&kind, nav, nav ? cei_nav_cells_bytes(&nav->cells) : 0};
}
