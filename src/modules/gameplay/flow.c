/* A flow field's life and its calls. */
#include "goals.h"
#include "march.h"
#include "nav.h"

#include "base/memory.h"

struct ce_flow {
    ce_context *context;
    const ce_allocator *allocator;
    ce_cleanup cleanup;
    cei_saved *snapshots;
    ce_flow_desc desc;
    cei_field field;
    cei_marcher marcher;
    cei_goals goals;
};

static void destroy_left_over(void *flow) {
    ce_flow_destroy(flow);
}

ce_result ce_flow_create(ce_context *context, const ce_flow_desc *desc, ce_flow **flow) {
    CEI_REQUIRE(flow);
    *flow = NULL;
    CEI_REQUIRE(context);
    const ce_flow_desc given = desc ? *desc : (ce_flow_desc){0};
    if (!(given.radius >= 0 && isfinite(given.radius) && given.range >= 0))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the flow field's radius, %g, or its range, %g, is not a length",
                       (double)given.radius, (double)given.range);
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_flow *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_flow){context, allocator, .desc = given};
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    *flow = made;
    return CE_OK;
}

void ce_flow_destroy(ce_flow *flow) {
    if (!flow) return;
    ce_cleanup_remove(&flow->cleanup);
    cei_saved_orphan(&flow->snapshots);
    cei_marcher_free(&flow->marcher, flow->allocator);
    ce_free(flow->allocator, flow->field.spots.items);
    ce_free(flow->allocator, flow->goals.items);
    ce_free(flow->allocator, flow);
}

ce_result ce_flow_update(ce_flow *flow, ce_nav *nav, const ce_vec2 *goals, size_t count) {
    CEI_REQUIRE(flow);
    CEI_REQUIRE(nav);
    if (count) CEI_REQUIRE(goals);
    CE_TRY(cei_nav_refresh(nav));
    const ce_result fits = cei_nav_check_radius(&nav->cells, flow->desc.radius);
    if (fits != CE_OK) return ce_report_problem(flow->context, fits);
    const int span = cei_span_of(&nav->cells, flow->desc.radius);
    flow->goals.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (cei_vec2_is_finite(goals[i])) {
            CE_TRY(cei_goals_add(&flow->goals, flow->allocator, &nav->cells, span, goals[i]));
            continue;
        }
        CE_TRY(
            ce_report_problem(flow->context, ce_fail(CE_ERROR_ARGUMENT,
                                                     "goal %zu of a flow field is not finite", i)));
    }
    return cei_march(&flow->marcher, flow->allocator, &nav->cells, &flow->desc, flow->goals.items,
                     flow->goals.count, &flow->field);
}

const cei_field *cei_field_of(const ce_flow *flow) {
    return &flow->field;
}

static bool can_read(const ce_flow *flow, ce_vec2 position) {
    if (!flow || cei_vec2_is_finite(position)) return flow != NULL;
    ce_report_problem(flow->context,
                      ce_fail(CE_ERROR_ARGUMENT, "a position in a flow field is not finite"));
    return false;
}

ce_vec2 ce_flow_get_direction(const ce_flow *flow, ce_vec2 position) {
    if (!can_read(flow, position)) return (ce_vec2){0, 0};
    const cei_field_ways ways = cei_field_read(&flow->field, cei_four_all(position));
    const ce_vec2 way = CEI_FOUR_LANE(ways.way, 0);
    const float length = cei_root(ce_vec2_dot(way, way));
    return ce_vec2_scale(way, length > CEI_FIELD_LEAST_WAY ? 1 / length : 0);
}

float ce_flow_get_distance(const ce_flow *flow, ce_vec2 position) {
    if (!can_read(flow, position)) return INFINITY;
    cei_field_squares squares;
    cei_field_locate(&flow->field, cei_four_all(position), &squares);
    /* A wide agent beside a wall is nearest to a spot that it does not fit. */
    const size_t tried = flow->desc.radius > flow->field.shape.unit / 2 ? 4 : 1;
    for (size_t i = 0; i < tried; i++) {
        const float distance = squares.spots[i][0]->distance;
        if (distance != CEI_FIELD_FAR) return distance * flow->field.shape.unit;
    }
    return INFINITY;
}

typedef struct saved_flow {
    cei_saved head;
    cei_field field;
} saved_flow;

static ce_result copy(const ce_allocator *allocator, cei_field *to, const cei_field *from) {
    to->shape = from->shape;
    return CEI_COPY(allocator, &to->spots, &from->spots);
}

static ce_result save(cei_saved *head) {
    return copy(head->allocator, &((saved_flow *)head)->field, cei_field_of(head->part.self));
}

/* The field's array never shrinks, so this needs no memory. */
static void restore(cei_saved *head, const cei_saved_list *all) {
    (void)all;
    ce_flow *flow = head->part.self;
    copy(flow->allocator, &flow->field, &((saved_flow *)head)->field);
}

static void release(cei_saved *head) {
    ce_free(head->allocator, ((saved_flow *)head)->field.spots.items);
}

static cei_saved **list_of(void *self) {
    return &((ce_flow *)self)->snapshots;
}

ce_snapshot_part ce_snapshot_of_flow(ce_flow *flow) {
    static const cei_snapshot_kind kind = {"flow field", sizeof(saved_flow), .list_of = list_of,
                                           .save = save, .restore = restore, .release = release};
    return (ce_snapshot_part){&kind, flow, 0};
}
