/* Agents have no momentum against each other, so nothing bounces. Each is pushed out of its
 * overlaps, and brakes for those that are ahead of it, as in a queue. So the pressure in the middle
 * of a crowd does not grow with its size, and a crowd that has arrived settles.
 *
 * Agents are steered and moved four at a time, one in each lane. */
#include "field.h"
#include "four_vectors.h"
#include "nav.h"
#include "separation.h"
#include "sweep.h"

#include <ce/gameplay/crowd.h>

#include <stddef.h>

/* The shares of an overlap that an agent is pushed by and brakes by, in a step of 1/60 s. With
 * more, a tight crowd would overshoot and tremble. */
#define PUSH 0.18f
#define BRAKE 0.32f
#define DRAG 0.8f /* The share of its velocity that it can lose in that time. */
#define STEPS_PER_SECOND 60

#define PLACE_LIMIT 1e9f /* Of positions and speeds. */
#define RADIUS_LIMIT 1e6f
#define SMALLEST_RADIUS 1e-6f

enum {
    BLOCK = 16,    /* Fours that go through each stage of steering together. */
    PART_LIMIT = 4 /* A long step is taken in up to this many parts. */
};

struct ce_crowd {
    ce_context *context;
    const ce_allocator *allocator;
    ce_cleanup cleanup;
    float response_seconds;
    cei_separation separation;
    CE_ARRAY(ce_agent *) movers; /* Each agent, or the step's spare one if it cannot be moved. */
    CE_ARRAY(float) strides;     /* How far each would go. */
};

typedef struct crowd_step {
    char *agents;
    size_t count, stride;
    const cei_nav_cells *cells;
    const cei_field *field;
    ce_agent *spare; /* Fills the lanes that have no agent. It is all zero, and so stays still. */
    float seconds, radius_limit;
    float turn;     /* The share of the way to its wish that a velocity goes. */
    float firmness; /* Scales PUSH and BRAKE to the length of the step. */
} crowd_step;

static void destroy_left_over(void *crowd) {
    ce_crowd_destroy(crowd);
}

ce_result ce_crowd_create(ce_context *context, const ce_crowd_desc *desc, ce_crowd **crowd) {
    CEI_REQUIRE(crowd);
    *crowd = NULL;
    CEI_REQUIRE(context);
    const float response = desc && desc->response_seconds != 0 ? desc->response_seconds : 0.12f;
    if (!(response > 0 && isfinite(response)))
        return ce_fail(CE_ERROR_ARGUMENT, "the crowd's response, %g seconds, is not a duration",
                       (double)response);
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_crowd *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_crowd){context, allocator, .response_seconds = response};
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    *crowd = made;
    return CE_OK;
}

void ce_crowd_destroy(ce_crowd *crowd) {
    if (!crowd) return;
    ce_cleanup_remove(&crowd->cleanup);
    cei_separation_free(&crowd->separation, crowd->allocator);
    ce_free(crowd->allocator, (void *)crowd->movers.items);
    ce_free(crowd->allocator, crowd->strides.items);
    ce_free(crowd->allocator, crowd);
}

static ce_agent *agent_at(const crowd_step *step, size_t index) {
    return (void *)(step->agents + index * step->stride);
}

typedef struct four_agents {
    cei_four position, heading, velocity;
    cei_wide radius, speed;
} four_agents;

_Static_assert(offsetof(ce_agent, speed) == 3 * sizeof(float) &&
                   offsetof(ce_agent, velocity) == offsetof(ce_agent, heading) + sizeof(ce_vec2),
               "an agent is read as two rows of four floats");

static CEI_INLINE four_agents read_four(ce_agent *const agents[CEI_LANES]) {
    const cei_wide_square a = cei_four_gather(agents[0], agents[1], agents[2], agents[3]);
    const size_t next = offsetof(ce_agent, heading);
    const cei_wide_square b = cei_four_gather((char *)agents[0] + next, (char *)agents[1] + next,
                                              (char *)agents[2] + next, (char *)agents[3] + next);
    return (four_agents){{a.rows[0], a.rows[1]},
                         {b.rows[0], b.rows[1]},
                         {b.rows[2], b.rows[3]},
                         a.rows[2],
                         a.rows[3]};
}

/* Zero or above where all of an agent's values are in range. Otherwise it is negative or NaN. */
static CEI_INLINE cei_wide soundness_of(const four_agents *four, float radius_limit) {
    const cei_four place = cei_four_abs(four->position);
    const cei_four pace = cei_four_add(cei_four_abs(four->velocity), cei_four_abs(four->heading));
    const cei_wide far = cei_wide_add(place.x, place.y);
    const cei_wide fast = cei_wide_add(cei_wide_add(pace.x, pace.y), four->speed);
    const cei_wide room =
        cei_wide_min(cei_wide_subtract(cei_wide_all(PLACE_LIMIT), cei_wide_max(far, fast)),
                     cei_wide_subtract(cei_wide_all(radius_limit), four->radius));
    /* The least of two values can lose a NaN, but a sum keeps it. */
    const cei_wide sum = cei_wide_add(cei_wide_add(far, fast), four->radius);
    return cei_wide_add(cei_wide_min(room, cei_wide_min(four->speed, four->radius)),
                        cei_wide_subtract(sum, sum));
}

/* Where four agents want to go. */
typedef struct four_wishes {
    cei_four way;     /* Of any length. */
    cei_wide least;   /* A heading is only shortened, so this is 1 for it and zero for a field. */
    cei_wide to_goal; /* As in cei_field_ways. */
} four_wishes;

static CEI_INLINE four_wishes wishes_of(const crowd_step *step, const four_agents *four) {
    const cei_wide zero = cei_wide_all(0), one = cei_wide_all(1);
    if (!step->field) return (four_wishes){four->heading, one, zero};
    const cei_field_ways led = cei_field_read(step->field, four->position);
    const cei_wide heading = cei_four_dot(four->heading, four->heading);
    return (four_wishes){cei_four_if_above(heading, zero, four->heading, led.way),
                         cei_wide_if_above(heading, zero, one, zero),
                         cei_wide_if_above(heading, zero, zero, led.to_goal)};
}

static CEI_INLINE cei_four steer(const crowd_step *step, four_wishes wish, cei_four velocity,
                                 cei_wide speed) {
    const cei_wide zero = cei_wide_all(0), one = cei_wide_all(1);
    const cei_wide length = cei_wide_max(cei_four_length(wish.way), wish.least);
    const cei_wide least = cei_wide_all(CEI_FIELD_LEAST_WAY);
    const cei_four wanted = cei_four_scale(
        wish.way, cei_wide_if_above(length, least,
                                    cei_wide_divide(speed, cei_wide_max(length, least)), zero));
    velocity = cei_four_lerp(velocity, wanted, cei_wide_all(step->turn));
    /* It stops at the goal, and does not swing to and fro across it. */
    const cei_wide stride = cei_wide_times(cei_four_length(velocity), cei_wide_all(step->seconds));
    const cei_wide most = cei_wide_times(cei_wide_times(length, wish.to_goal), cei_wide_all(0.5f));
    const cei_wide share =
        cei_wide_min(cei_wide_divide(most, cei_wide_max(stride, cei_wide_all(1e-20f))), one);
    const cei_wide nears = cei_wide_min(cei_four_dot(velocity, wish.way), most);
    return cei_four_scale(velocity, cei_wide_if_above(nears, zero, share, one));
}

/* Gives four agents their velocities, and makes their discs. */
static CEI_INLINE void set_out(ce_crowd *crowd, const crowd_step *step, size_t first,
                               const four_agents *four) {
    cei_four velocity = four->velocity;
    /* A velocity that fades forever would become a denormal number, and those are slow. */
    const cei_wide speed = cei_four_length(velocity), least = cei_wide_all(1e-6f);
    velocity =
        cei_four_scale(velocity, cei_wide_if_above(speed, least, cei_wide_all(1), cei_wide_all(0)));
    const cei_four facing =
        cei_four_scale(velocity, cei_wide_divide(cei_wide_all(1), cei_wide_max(speed, least)));
    cei_wide_store(crowd->strides.items + first,
                   cei_wide_times(speed, cei_wide_all(step->seconds)));
    const cei_wide smallest = cei_wide_all(SMALLEST_RADIUS);
    const cei_wide x =
        cei_wide_if_above(smallest, four->radius, cei_wide_all(NAN), four->position.x);
    const cei_wide radius =
        cei_wide_if_above(smallest, four->radius, cei_wide_all(0), four->radius);
    const cei_wide_square rows = cei_wide_transpose(x, four->position.y, facing.x, facing.y);
    for (int i = 0; i < CEI_LANES; i++) {
        cei_disc *disc = &crowd->separation.discs.items[first + (size_t)i];
        cei_wide_store(disc, rows.rows[i]);
        disc->radius = CEI_LANE(radius, i);
        crowd->movers.items[first + (size_t)i]->velocity = CEI_FOUR_LANE(velocity, i);
    }
}

/* Reads the agents from `first` on. It stops any that is not sound, and notes its index. */
static CEI_INLINE void take_four(ce_crowd *crowd, const crowd_step *step, size_t first,
                                 bool is_first_part, four_agents *four, size_t *unsound) {
    ce_agent **agents = crowd->movers.items + first;
    for (size_t i = 0; i < CEI_LANES; i++) {
        agents[i] = first + i < step->count ? agent_at(step, first + i) : step->spare;
        if (is_first_part) agents[i]->previous_position = agents[i]->position;
    }
    *four = read_four(agents);
    const cei_wide soundness = soundness_of(four, step->radius_limit);
    for (int i = 0; i < CEI_LANES; i++) {
        if (CEI_LANE(soundness, i) >= 0) continue;
        agents[i]->velocity = (ce_vec2){0, 0};
        agents[i] = step->spare;
        *four = read_four(agents);
        *unsound = first + (size_t)i;
    }
}

/* Each stage is a loop of its own, so that the processor can work on several fours while it waits
 * for a root or a quotient. Returns the index of an agent that is not sound, or else the count. */
static size_t steer_all(ce_crowd *crowd, const crowd_step *step, bool is_first_part) {
    size_t unsound = step->count;
    for (size_t first = 0; first < step->count; first += (size_t)BLOCK * CEI_LANES) {
        const size_t left = (step->count - first + CEI_LANES - 1) / CEI_LANES;
        const size_t count = CEI_LESSER(left, BLOCK);
        four_agents fours[BLOCK];
        four_wishes wishes[BLOCK];
        for (size_t i = 0; i < count; i++)
            take_four(crowd, step, first + i * CEI_LANES, is_first_part, &fours[i], &unsound);
        for (size_t i = 0; i < count; i++) wishes[i] = wishes_of(step, &fours[i]);
        for (size_t i = 0; i < count; i++)
            fours[i].velocity = steer(step, wishes[i], fours[i].velocity, fours[i].speed);
        for (size_t i = 0; i < count; i++) set_out(crowd, step, first + i * CEI_LANES, &fours[i]);
    }
    return unsound;
}

/* How far four agents move among the others. `kept` is the share of its velocity that each keeps,
 * which is less if it is pressed in hard. */
static CEI_INLINE cei_four jostle(const ce_crowd *crowd, size_t first, cei_wide firmness,
                                  cei_wide *kept) {
    const cei_pressure *pressures = crowd->separation.pressures.items + first;
    const cei_disc *discs = crowd->separation.discs.items + first;
    const cei_wide_square sums =
        cei_four_gather(pressures, pressures + 1, pressures + 2, pressures + 3);
    const cei_wide_square own = cei_four_gather(discs, discs + 1, discs + 2, discs + 3);
    const cei_four push = {sums.rows[0], sums.rows[1]}, block = {sums.rows[2], sums.rows[3]};
    const cei_four facing = {own.rows[2], own.rows[3]};
    const cei_wide zero = cei_wide_all(0), one = cei_wide_all(1);
    const cei_wide stride = cei_wide_load(crowd->strides.items + first);
    const cei_wide radius =
        cei_wide_max(CEI_FOUR_MEMBERS(discs, .radius), cei_wide_all(SMALLEST_RADIUS));
    const cei_wide blocked = cei_wide_subtract(zero, cei_four_dot(block, facing));

    /* Braking acts along the contacts, so it slides round others. It never sends an agent back. */
    const cei_wide full_brake = cei_wide_times(cei_wide_all(BRAKE), firmness);
    const cei_wide braking = cei_wide_times(blocked, full_brake);
    const cei_wide brake = cei_wide_times(
        full_brake, cei_wide_divide(cei_wide_if_above(braking, stride, stride, one),
                                    cei_wide_if_above(braking, stride, braking, one)));
    /* Past the overlap of a tight crowd, more neighbours do not push it faster. */
    const cei_wide tight = cei_wide_times(cei_wide_all(3), radius);
    const cei_wide yield = cei_wide_times(
        cei_wide_times(cei_wide_all(PUSH), firmness),
        cei_wide_divide(tight, cei_wide_max(CEI_FOUR_MEMBERS(pressures, .total), tight)));
    const cei_wide squeeze =
        cei_wide_subtract(cei_wide_divide(blocked, radius), cei_wide_all(0.2f));
    *kept = cei_wide_minus(one, cei_wide_times(cei_wide_all(DRAG), firmness),
                           cei_wide_min(cei_wide_max(squeeze, zero), one));
    return cei_four_plus(cei_four_plus(cei_four_scale(facing, stride), block, brake), push, yield);
}

static void move_all(const ce_crowd *crowd, const crowd_step *step) {
    for (size_t first = 0; first < step->count; first += CEI_LANES) {
        ce_agent *const *agents = crowd->movers.items + first;
        cei_wide kept;
        const cei_wide firmness = cei_wide_all(step->firmness);
        const cei_four offsets = jostle(
            crowd, first,
            cei_wide_minus(firmness, firmness, CEI_FOUR_MEMBERS(agents, ->unyielding)), &kept);
        const four_agents four = read_four(agents);
        const cei_four velocity = cei_four_scale(four.velocity, kept);
        for (int i = 0; i < CEI_LANES; i++) agents[i]->velocity = CEI_FOUR_LANE(velocity, i);
        if (!step->cells) {
            const cei_four ends = cei_four_add(four.position, offsets);
            for (int i = 0; i < CEI_LANES; i++) agents[i]->position = CEI_FOUR_LANE(ends, i);
            continue;
        }
        const cei_nav_moves moves = cei_nav_plan(step->cells, four.position, four.radius, offsets);
        for (int i = 0; i < CEI_LANES; i++)
            if (agents[i] != step->spare)
                agents[i]->position = cei_nav_move(step->cells, &moves, i);
    }
}

static ce_result take_step(ce_crowd *crowd, crowd_step *step, float seconds) {
    const int parts =
        cei_int_within(cei_round_down(seconds * STEPS_PER_SECOND + 0.6), 1, PART_LIMIT);
    step->seconds = seconds / (float)parts;
    step->turn = (float)cei_decay((double)step->seconds / crowd->response_seconds);
    step->firmness = ce_clamp(step->seconds * STEPS_PER_SECOND, 0, 1);
    for (int part = 0; part < parts; part++) {
        const size_t unsound = steer_all(crowd, step, part == 0);
        if (unsound < step->count && part == 0)
            CE_TRY(ce_report_problem(
                crowd->context,
                ce_fail(
                    CE_ERROR_ARGUMENT,
                    "agent %zu of the crowd has a value that is not finite or is over a billion, "
                    "a negative speed, or a radius that is not from 0 to %g",
                    unsound, (double)step->radius_limit)));
        cei_separation_measure(&crowd->separation, step->count);
        move_all(crowd, step);
    }
    return CE_OK;
}

ce_result ce_crowd_step(ce_crowd *crowd, ce_agent *agents, size_t count, size_t stride, ce_nav *nav,
                        const ce_flow *flow, float delta_seconds) {
    CEI_REQUIRE(crowd);
    if (!count) return CE_OK;
    CEI_REQUIRE(agents);
    if (stride < sizeof *agents || stride % _Alignof(ce_agent) != 0)
        return ce_fail(CE_ERROR_ARGUMENT, "agents cannot be %zu bytes apart", stride);
    if (nav) CE_TRY(cei_nav_refresh(nav));
    CE_TRY(cei_separation_reserve(&crowd->separation, crowd->allocator, count));
    CE_TRY(CE_RESERVE(crowd->allocator, &crowd->movers, count + CEI_LANES));
    CE_TRY(CE_RESERVE(crowd->allocator, &crowd->strides, count + CEI_LANES));
    ce_agent spare = {.radius = 0};
    crowd_step step = {(char *)agents,
                       count,
                       stride,
                       nav ? &nav->cells : NULL,
                       flow ? cei_field_of(flow) : NULL,
                       &spare,
                       .radius_limit =
                           nav ? nav->cells.unit * CE_NAV_AGENT_LIMIT / 2 : RADIUS_LIMIT};
    if (delta_seconds > 0 && delta_seconds <= 3600) return take_step(crowd, &step, delta_seconds);
    for (size_t i = 0; i < count; i++)
        agent_at(&step, i)->previous_position = agent_at(&step, i)->position;
    if (delta_seconds == 0) return CE_OK;
    return ce_report_problem(crowd->context,
                             ce_fail(CE_ERROR_ARGUMENT,
                                     "a crowd's step is from 0 to 3600 seconds, not %g",
                                     (double)delta_seconds));
}
