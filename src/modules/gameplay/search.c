/* A* alone would visit all that the start can reach before it gave up on a goal in a locked room.
 * So a flood from the goal runs beside it, and whichever runs out first settles the matter. To find
 * the nearest place, it tries the spots round the goal in turn, except those of locked rooms.
 *
 * Costs are whole numbers, so that equal paths tie exactly. */
#include "search.h"

enum {
    PAGE_SIDE = 16,
    STEP = 1024, /* The length of a cell's shorter side. */
    STRAIGHT_WAYS = 4
};

static const cei_spot ways[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct visit {
    int64_t cost; /* From the start. A move costs its length times the sum of its ends' costs. */
    uint32_t attempt; /* That `cost`, `way` and `closed` belong to. */
    uint8_t way;      /* By which it was reached. */
    bool closed, flooded, listed;
} visit;

typedef struct cei_search_page {
    size_t square;
    visit visits[PAGE_SIDE * PAGE_SIDE];
} cei_search_page;

typedef struct search {
    cei_searcher *memory;
    const ce_allocator *allocator;
    const cei_nav_cells *cells;
    const ce_nav_path_desc *desc;
    int span, way_count;
    int64_t lengths[CE_COUNT_OF(ways)], limit;
    size_t squares_across, searched;
    cei_spot start, goal;

    uint32_t attempt;
    size_t flood_next;
    bool connected; /* The flood has met the search. */
    cei_spot nearest;
    double nearest_gap;
} search;

typedef enum verdict {
    GOING_ON,
    ARRIVED,
    GOAL_IS_SHUT_IN,
    START_IS_SHUT_IN
} verdict;

/* Room for one more spot and its neighbours, both in the search and in the flood. */
static ce_result make_room(const search *job) {
    cei_searcher *memory = job->memory;
    CE_TRY(CE_RESERVE(job->allocator, &memory->pages, memory->pages.count + 8));
    CE_TRY(CE_RESERVE(job->allocator, &memory->open, memory->open.count + CE_COUNT_OF(ways)));
    return CE_RESERVE(job->allocator, &memory->flood, memory->flood.count + STRAIGHT_WAYS);
}

static visit *visit_at(const search *job, cei_spot spot) {
    cei_searcher *memory = job->memory;
    const size_t x = (size_t)spot.x, y = (size_t)spot.y;
    const size_t square = y / PAGE_SIDE * job->squares_across + x / PAGE_SIDE;
    uint32_t *page = &memory->directory.items[square];
    if (!*page) {
        memory->pages.items[memory->pages.count++] = (cei_search_page){.square = square};
        *page = (uint32_t)memory->pages.count;
    }
    return &memory->pages.items[*page - 1].visits[y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE];
}

static cei_spot beside(cei_spot spot, int way) {
    return (cei_spot){spot.x + ways[way].x, spot.y + ways[way].y};
}

static bool are_same(cei_spot a, cei_spot b) {
    return a.x == b.x && a.y == b.y;
}

static int cost_at(const search *job, cei_spot spot) {
    return cei_spot_cost(job->cells, job->span, spot.x, spot.y);
}

static uint32_t number_of(const search *job, cei_spot spot) {
    return (uint32_t)(spot.y * job->cells->width + spot.x);
}

static cei_spot spot_of(const search *job, uint32_t number) {
    return (cei_spot){(int)number % job->cells->width, (int)number / job->cells->width};
}

static int64_t least_cost_from(const search *job, cei_spot spot) {
    const int x = CEI_GREATER(spot.x - job->goal.x, job->goal.x - spot.x);
    const int y = CEI_GREATER(spot.y - job->goal.y, job->goal.y - spot.y);
    const int both = job->way_count > STRAIGHT_WAYS ? CEI_LESSER(x, y) : 0;
    return 2 * ((x - both) * job->lengths[0] + (y - both) * job->lengths[1] +
                both * job->lengths[STRAIGHT_WAYS]);
}

static void reach(search *job, cei_spot spot, int64_t cost, int way) {
    const int64_t rest = least_cost_from(job, spot);
    if ((job->desc->nearest ? cost : cost + rest) > job->limit) return;
    visit *seen = visit_at(job, spot);
    if (seen->attempt == job->attempt && seen->cost <= cost) return;
    *seen = (visit){cost, job->attempt, (uint8_t)way, false, seen->flooded, seen->listed};
    /* Of equal paths, the one that is closest to the goal goes on first. */
    cei_ranking_add(&job->memory->open,
                    (cei_ranked){cost + rest, (uint32_t)(rest / STEP), number_of(job, spot)});
}

static verdict search_on(search *job) {
    if (!job->memory->open.count) return START_IS_SHUT_IN;
    const cei_spot spot = spot_of(job, cei_ranking_take(&job->memory->open).value);
    visit *seen = visit_at(job, spot);
    if (seen->closed) return GOING_ON;
    seen->closed = true;
    job->searched++;
    if (are_same(spot, job->goal)) return ARRIVED;
    const double gap =
        job->desc->nearest ? cei_spot_gap(job->cells, job->span, spot, job->desc->to) : INFINITY;
    if (gap < job->nearest_gap) {
        job->nearest = spot;
        job->nearest_gap = gap;
    }
    const int own = cost_at(job, spot);
    int costs[CE_COUNT_OF(ways)];
    for (int way = 0; way < job->way_count; way++) {
        /* A diagonal move needs both of the straight ones beside it. */
        if (way >= STRAIGHT_WAYS &&
            !(costs[way % STRAIGHT_WAYS] && costs[(way + 1) % STRAIGHT_WAYS]))
            continue;
        costs[way] = cost_at(job, beside(spot, way));
        if (costs[way])
            reach(job, beside(spot, way), seen->cost + (own + costs[way]) * job->lengths[way], way);
    }
    return GOING_ON;
}

static void flood_into(search *job, cei_spot spot) {
    visit *seen = visit_at(job, spot);
    job->connected |= seen->attempt == job->attempt || are_same(spot, job->start);
    if (seen->flooded) return;
    seen->flooded = true;
    job->memory->flood.items[job->memory->flood.count++] = spot;
}

static verdict flood_on(search *job) {
    if (job->connected) return GOING_ON;
    if (job->flood_next == job->memory->flood.count) return GOAL_IS_SHUT_IN;
    const cei_spot spot = job->memory->flood.items[job->flood_next++];
    job->searched++;
    for (int way = 0; way < STRAIGHT_WAYS; way++)
        if (cost_at(job, beside(spot, way))) flood_into(job, beside(spot, way));
    return GOING_ON;
}

static ce_result start_attempt(search *job, cei_spot goal) {
    job->goal = goal;
    job->attempt++;
    job->memory->open.count = job->memory->flood.count = job->flood_next = 0;
    job->connected = false;
    job->nearest_gap = INFINITY;
    CE_TRY(make_room(job));
    reach(job, job->start, 0, 0);
    return CE_OK;
}

/* It heads for a spot that is off the grid, so it visits all that is in range. */
static ce_result try_everywhere(search *job, verdict *result) {
    CE_TRY(start_attempt(job, (cei_spot){-1, -1}));
    for (*result = GOING_ON; *result == GOING_ON; *result = search_on(job)) CE_TRY(make_room(job));
    return CE_OK;
}

static ce_result try_goal(search *job, cei_spot goal, verdict *result) {
    CE_TRY(start_attempt(job, goal));
    flood_into(job, goal);
    for (*result = GOING_ON; *result == GOING_ON;) {
        CE_TRY(make_room(job));
        *result = search_on(job);
        if (*result == GOING_ON) *result = flood_on(job);
    }
    return CE_OK;
}

static ce_result list_candidate(const search *job, cei_spot spot) {
    cei_ranking *candidates = &job->memory->candidates;
    if (!cei_nav_covers(job->cells, spot.x, spot.y)) return CE_OK;
    CE_TRY(make_room(job));
    visit *seen = visit_at(job, spot);
    if (seen->listed) return CE_OK;
    seen->listed = true;
    CE_TRY(CE_RESERVE(job->allocator, candidates, candidates->count + 1));
    const double gap = cei_spot_gap(job->cells, job->span, spot, job->desc->to);
    cei_ranking_add(candidates, (cei_ranked){cei_ranking_key(gap), 0, number_of(job, spot)});
    return CE_OK;
}

/* The start is a candidate itself, so they cannot run out. */
static ce_result try_nearest(search *job, verdict *result) {
    const cei_nav_cells *cells = job->cells;
    const ce_vec2 half = ce_vec2_scale(cells->size, (float)(job->span - 1) / 2);
    const cei_spot center = cei_nav_cell_at(cells, ce_vec2_subtract(job->desc->to, half));
    job->memory->candidates.count = 0;
    CE_TRY(list_candidate(job, (cei_spot){cei_int_within(center.x, 0, cells->width - 1),
                                          cei_int_within(center.y, 0, cells->height - 1)}));
    /* Once the candidates have cost more than the area in range, that area is the cheaper search.
     */
    const double side = job->desc->range > 0 ? 2.0 * job->desc->range / cells->unit + 1 : INFINITY;
    for (size_t tried = 0; *result == GOAL_IS_SHUT_IN; tried++) {
        if ((double)(tried + job->searched) > side * side) return try_everywhere(job, result);
        const cei_spot spot = spot_of(job, cei_ranking_take(&job->memory->candidates).value);
        job->searched++;
        for (int way = 0; way < STRAIGHT_WAYS; way++)
            CE_TRY(list_candidate(job, beside(spot, way)));
        if (cost_at(job, spot) && !visit_at(job, spot)->flooded)
            CE_TRY(try_goal(job, spot, result));
    }
    return CE_OK;
}

static ce_result trace_back(const search *job, cei_spot spot) {
    cei_searcher *memory = job->memory;
    for (;;) {
        CE_TRY(CE_RESERVE(job->allocator, &memory->spots, memory->spots.count + 1));
        memory->spots.items[memory->spots.count++] = spot;
        if (are_same(spot, job->start)) return CE_OK;
        const cei_spot way = ways[visit_at(job, spot)->way];
        spot = (cei_spot){spot.x - way.x, spot.y - way.y};
    }
}

static void measure(search *job) {
    const double unit = job->cells->unit, range = job->desc->range;
    for (size_t i = 0; i < CE_COUNT_OF(ways); i++) {
        const double x = ways[i].x * (double)job->cells->size.x;
        const double y = ways[i].y * (double)job->cells->size.y;
        job->lengths[i] = cei_round_down(cei_sqrt(x * x + y * y) / unit * STEP + 0.5);
    }
    job->limit = range > 0 && range / unit < 1e12 ? (int64_t)(range / unit * 2 * STEP) : INT64_MAX;
}

ce_result cei_search(cei_searcher *searcher, const ce_allocator *allocator,
                     const cei_nav_cells *cells, const ce_nav_path_desc *desc, ce_nav_path *path) {
    while (searcher->pages.count)
        searcher->directory.items[searcher->pages.items[--searcher->pages.count].square] = 0;
    searcher->spots.count = 0;
    search job = {searcher,
                  allocator,
                  cells,
                  desc,
                  .span = cei_span_of(cells, desc->radius),
                  .way_count = desc->moves == CE_NAV_FOUR_WAYS ? STRAIGHT_WAYS : CE_COUNT_OF(ways),
                  .squares_across = (size_t)cells->width / PAGE_SIDE + 1};
    if (!cei_spot_find(cells, job.span, desc->from, &job.start)) return CE_OK;
    CE_TRY(CE_RESERVE(allocator, &searcher->directory,
                      job.squares_across * ((size_t)cells->height / PAGE_SIDE + 1)));
    measure(&job);

    verdict result = GOAL_IS_SHUT_IN;
    if (cei_spot_find(cells, job.span, desc->to, &job.goal))
        CE_TRY(try_goal(&job, job.goal, &result));
    const ce_nav_outcome outcome = result == ARRIVED ? CE_NAV_REACHED
                                   : desc->nearest   ? CE_NAV_NEAREST
                                                     : CE_NAV_NO_PATH;
    if (outcome == CE_NAV_NEAREST && result == GOAL_IS_SHUT_IN) CE_TRY(try_nearest(&job, &result));
    if (outcome != CE_NAV_NO_PATH)
        CE_TRY(trace_back(&job, result == ARRIVED ? job.goal : job.nearest));
    path->outcome = outcome;
    path->searched = job.searched;
    return CE_OK;
}

void cei_searcher_free(cei_searcher *searcher, const ce_allocator *allocator) {
    void *blocks[] = {searcher->directory.items,  searcher->pages.items, searcher->open.items,
                      searcher->candidates.items, searcher->flood.items, searcher->spots.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(allocator, blocks[i]);
}
