/* Agents have no momentum against each other, so nothing bounces. Each is pushed out of its
 * overlaps, and brakes for those that are ahead of it, as in a queue. So the pressure in the middle
 * of a crowd does not grow with its size, and a crowd that has arrived settles. */
#include "field.h"
#include "nav.h"
#include "separation.h"
#include "sweep.h"

#include <ce/gameplay/crowd.h>

#include <float.h>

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
    PART_LIMIT = 4 /* A long step is taken in up to this many parts. */
};

struct ce_crowd {
    ce_context *context;
    const ce_allocator *allocator;
    ce_cleanup cleanup;
    float response_seconds;
    cei_separation separation;
    CE_ARRAY(float) strides; /* How far each agent would go, or -1 if it cannot be moved. */
};

typedef struct crowd_step {
    char *agents;
    size_t count, stride;
    const cei_nav_cells *cells;
    const cei_field *field;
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
    ce_free(crowd->allocator, crowd->strides.items);
    ce_free(crowd->allocator, crowd);
}

static ce_agent *agent_at(const crowd_step *step, size_t index) {
    return (void *)(step->agents + index * step->stride);
}

static float size_of(ce_vec2 v) {
    return fabsf(v.x) + fabsf(v.y);
}

/* NaN fails each of these. */
static bool is_sound(const ce_agent *agent, float radius_limit) {
    return size_of(agent->position) <= PLACE_LIMIT &&
           size_of(agent->velocity) + size_of(agent->heading) + agent->speed <= PLACE_LIMIT &&
           agent->speed >= 0 && agent->radius >= 0 && agent->radius <= radius_limit;
}

static ce_vec2 steer(const crowd_step *step, const ce_agent *agent) {
    cei_field_reading wish = {agent->heading, CEI_FIELD_FAR};
    const float heading = ce_vec2_dot(wish.direction, wish.direction);
    if (heading > 1) wish.direction = ce_vec2_scale(wish.direction, 1 / cei_root(heading));
    if (heading == 0 && step->field) wish = cei_field_read(step->field, agent->position);
    const ce_vec2 velocity =
        ce_vec2_lerp(agent->velocity, ce_vec2_scale(wish.direction, agent->speed), step->turn);
    if (wish.to_goal == CEI_FIELD_FAR) return velocity;
    /* It stops at the goal, and does not swing to and fro across it. */
    const float stride = ce_vec2_length(velocity) * step->seconds, most = wish.to_goal / 2;
    const bool overshoots = stride > most && ce_vec2_dot(velocity, wish.direction) > 0;
    return overshoots ? ce_vec2_scale(velocity, most / stride) : velocity;
}

/* Returns the index of an agent that is not sound, or else the count. */
static size_t steer_all(ce_crowd *crowd, const crowd_step *step, bool is_first) {
    size_t unsound = step->count;
    for (size_t i = 0; i < step->count; i++) {
        ce_agent *agent = agent_at(step, i);
        cei_disc *disc = &crowd->separation.discs.items[i];
        if (is_first) agent->previous_position = agent->position;
        *disc = (cei_disc){.position = {NAN, NAN}};
        if (!is_sound(agent, step->radius_limit)) {
            agent->velocity = (ce_vec2){0, 0};
            crowd->strides.items[i] = -1;
            unsound = i;
            continue;
        }
        const ce_vec2 velocity = steer(step, agent);
        const float speed = cei_root(ce_vec2_dot(velocity, velocity));
        /* A velocity that fades forever would become a denormal number, and those are slow. */
        const bool moves = speed > 1e-6f;
        agent->velocity = moves ? velocity : (ce_vec2){0, 0};
        crowd->strides.items[i] = speed * step->seconds;
        if (moves) disc->facing = ce_vec2_scale(velocity, 1 / speed);
        if (agent->radius < SMALLEST_RADIUS) continue;
        disc->position = agent->position;
        disc->radius = agent->radius;
    }
    return unsound;
}

/* How far the agent moves among the others. It also loses velocity if it is pressed in hard. */
static ce_vec2 jostle(ce_agent *agent, const cei_pressure *pressure, ce_vec2 facing, float stride,
                      float firmness) {
    const float blocked = -ce_vec2_dot(pressure->block, facing), radius = agent->radius + FLT_MIN;
    /* Braking acts along the contacts, so it slides round others. It never sends an agent back. */
    const float braking = blocked * BRAKE * firmness;
    const float brake = BRAKE * firmness * (braking > stride ? stride / braking : 1);
    /* Past the overlap of a tight crowd, more neighbours do not push it faster. */
    const float push = PUSH * firmness * (3 * radius / CEI_GREATER(pressure->total, 3 * radius));
    const float squeeze = ce_clamp(blocked / radius - 0.2f, 0, 1);
    agent->velocity = ce_vec2_scale(agent->velocity, 1 - DRAG * firmness * squeeze);
    return ce_vec2_add(
        ce_vec2_add(ce_vec2_scale(facing, stride), ce_vec2_scale(pressure->block, brake)),
        ce_vec2_scale(pressure->push, push));
}

static void move_all(const ce_crowd *crowd, const crowd_step *step) {
    const cei_separation *separation = &crowd->separation;
    for (size_t i = 0; i < step->count; i++) {
        ce_agent *agent = agent_at(step, i);
        if (crowd->strides.items[i] < 0) continue;
        const ce_vec2 offset =
            jostle(agent, &separation->pressures.items[i], separation->discs.items[i].facing,
                   crowd->strides.items[i], agent->unyielding ? 0 : step->firmness);
        agent->position = step->cells
                              ? cei_nav_move(step->cells, agent->position, agent->radius, offset)
                              : ce_vec2_add(agent->position, offset);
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
    CE_TRY(CE_RESERVE(crowd->allocator, &crowd->strides, count));
    crowd_step step = {(char *)agents,
                       count,
                       stride,
                       nav ? &nav->cells : NULL,
                       flow ? cei_field_of(flow) : NULL,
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
