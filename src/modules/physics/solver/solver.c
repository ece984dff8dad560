#include "solver.h"

#include "modules/physics/common/crew.h"
#include "modules/physics/common/values.h"

enum {
    MOVERS_IN_A_BLOCK = 1024,
    ROWS_IN_A_BLOCK = 64
};

typedef struct job {
    cei_solver *solver;
    const cei_space *space;
    cei_pair *pairs;
    int sub_steps;
} job;

static void load_movers(void *self, size_t begin, size_t end) {
    const job *work = self;
    const cei_movers *movers = &work->solver->movers;
    const cei_bodies *bodies = work->space->bodies;
    const cei_wide pull =
        cei_screw_to_wide((cei_screw){cei_scale(bodies->all.gravity, movers->h), 0});
    for (size_t i = begin; i < end; i++) {
        const cei_body *body = cei_mover_body(bodies, (uint32_t)i);
        const cei_wide damping = cei_wide_of(body->damping, body->damping, body->spin_damping, 0);
        movers->velocities[i] = movers->unheld[i] =
            cei_screw_to_wide((cei_screw){body->velocity, body->spin});
        movers->moves[i] = cei_wide_all(0);
        movers->lightness[i] = cei_screw_to_wide(
            (cei_screw){{body->inverse_mass, body->inverse_mass}, body->inverse_moment});
        movers->pulls[i] = cei_wide_times(pull, cei_wide_all(body->gravity_scale));
        movers->drags[i] = cei_wide_divide(
            cei_wide_all(1), cei_wide_plus(cei_wide_all(1), damping, cei_wide_all(movers->h)));
    }
}

static void accelerate(void *self, size_t begin, size_t end) {
    const cei_movers movers = ((job *)self)->solver->movers;
    for (size_t i = begin; i < end; i++) {
        const cei_wide held = cei_wide_subtract(movers.velocities[i], movers.unheld[i]);
        movers.unheld[i] =
            cei_wide_times(cei_wide_add(movers.velocities[i], movers.pulls[i]), movers.drags[i]);
        movers.velocities[i] = cei_wide_add(movers.unheld[i], held);
    }
}

static void advance(void *self, size_t begin, size_t end) {
    const cei_movers movers = ((job *)self)->solver->movers;
    for (size_t i = begin; i < end; i++)
        movers.moves[i] =
            cei_wide_plus(movers.moves[i], movers.velocities[i], cei_wide_all(movers.h));
}

/* A kinematic body's move is exact, so that it reaches its target. */
static void plan_without_solving(cei_body *body, double dt) {
    const bool moves = body->type == CE_BODY_KINEMATIC && !body->character;
    body->shift = moves ? cei_scale(body->velocity, dt) : CEI_ZERO;
    body->swing = moves ? body->spin * dt : 0;
}

static void store_movers(void *self, size_t begin, size_t end) {
    const job *work = self;
    const cei_movers *movers = &work->solver->movers;
    const double dt = work->space->steps->dt;
    for (size_t i = begin; i < end; i++) {
        cei_body *body = cei_awake_body(work->space->bodies, i - 1);
        if (body->type != CE_BODY_DYNAMIC) {
            plan_without_solving(body, dt);
            continue;
        }
        const cei_screw velocity = cei_screw_of(movers->velocities[i]);
        const cei_screw move = cei_screw_of(movers->moves[i]);
        body->velocity = cei_limit_xy(velocity.along, CE_PHYSICS_SPEED_LIMIT);
        body->spin = cei_limit(velocity.about, CEI_SPIN_LIMIT);
        body->shift = cei_limit_xy(move.along, CE_PHYSICS_SPEED_LIMIT * dt);
        body->swing = cei_limit(move.about, CEI_SPIN_LIMIT * dt);
        body->in_free_fall = !work->solver->colours.taken.items[i];
    }
}

static void prepare_rows(void *self, size_t begin, size_t end) {
    const job *work = self;
    cei_rows_prepare(work->solver->colours.rows.items + begin, end - begin, work->pairs,
                     &work->solver->movers);
}

static void solve_rows(void *self, size_t begin, size_t end) {
    const cei_solver *solver = ((job *)self)->solver;
    cei_rows_solve(solver->colours.rows.items + begin, end - begin, &solver->movers);
}

static void relax_rows(void *self, size_t begin, size_t end) {
    const cei_solver *solver = ((job *)self)->solver;
    cei_rows_relax(solver->colours.rows.items + begin, end - begin, &solver->movers);
}

static void store_rows(void *self, size_t begin, size_t end) {
    const job *work = self;
    cei_rows_store(work->solver->colours.rows.items + begin, end - begin, work->pairs);
}

/* The parts of a sub-step that one thread does alone. */
typedef enum chore {
    WATCH_BOUNCERS,
    SOLVE_TIES,
    RELAX_TIES,
    SETTLE_STACKS,
    LEVEL_STACKS,
    REBOUND
} chore;

static void do_chore(void *self, size_t which, size_t end) {
    (void)end;
    const cei_solver *solver = ((job *)self)->solver;
    const cei_movers *movers = &solver->movers;
    if (which == WATCH_BOUNCERS) cei_bouncers_watch(&solver->bouncers, movers);
    if (which == SOLVE_TIES) cei_ties_solve(&solver->ties, movers);
    if (which == RELAX_TIES) cei_ties_relax(&solver->ties, movers);
    if (which == SETTLE_STACKS) cei_stacks_settle(&solver->stacks, movers);
    if (which == LEVEL_STACKS) cei_stacks_level(&solver->stacks, movers);
    if (which == REBOUND) cei_bouncers_rebound(&solver->bouncers, movers);
}

static void alone(cei_hand *hand, chore which, size_t items) {
    if (items) cei_hand_share(hand, which, (size_t)which + 1, 1, do_chore);
}

static void by_colour(cei_hand *hand, const cei_colours *colours, cei_stage stage) {
    for (size_t i = 0; i <= CEI_COLOURS; i++) {
        if (colours->starts[i] == colours->starts[i + 1]) continue;
        cei_hand_share(hand, colours->starts[i], colours->starts[i + 1],
                       i < CEI_COLOURS ? ROWS_IN_A_BLOCK : SIZE_MAX, stage);
    }
}

static void solve(void *self, cei_hand *hand) {
    const job *work = self;
    const cei_solver *solver = work->solver;
    const size_t movers = solver->movers.count, stacked = solver->stacks.members.count;
    for (int i = 0; i < work->sub_steps; i++) {
        alone(hand, WATCH_BOUNCERS, solver->bouncers.count);
        cei_hand_share(hand, 1, movers, MOVERS_IN_A_BLOCK, accelerate);
        if (!i) by_colour(hand, &solver->colours, prepare_rows);
        alone(hand, SOLVE_TIES, solver->ties.count);
        by_colour(hand, &solver->colours, solve_rows);
        alone(hand, SETTLE_STACKS, stacked);
        if (!i) alone(hand, LEVEL_STACKS, stacked);
        cei_hand_share(hand, 1, movers, MOVERS_IN_A_BLOCK, advance);
        alone(hand, RELAX_TIES, solver->ties.count);
        by_colour(hand, &solver->colours, relax_rows);
        alone(hand, SETTLE_STACKS, stacked);
        alone(hand, REBOUND, solver->bouncers.count);
    }
    cei_hand_share(hand, 0, solver->colours.rows.count, ROWS_IN_A_BLOCK, store_rows);
    cei_hand_share(hand, 1, movers, MOVERS_IN_A_BLOCK / 4, store_movers);
}

static ce_result set_up(job *work, cei_contacts *contacts, ce_context *context) {
    cei_solver *solver = work->solver;
    const cei_bodies *bodies = work->space->bodies;
    const size_t count = bodies->awake.count + 1;
    CE_TRY(CE_RESERVE(bodies->allocator, &solver->room, count * CEI_MOVER_ARRAYS));
    cei_wide *room = solver->room.items;
    solver->movers = (cei_movers){count,
                                  (float)(work->space->steps->dt / work->sub_steps),
                                  room,
                                  room + count,
                                  room + 2 * count,
                                  room + 3 * count,
                                  room + 4 * count,
                                  room + 5 * count};
    cei_crew_share(context, 0, count, load_movers, work);
    CE_TRY(cei_colours_sort(&solver->colours, contacts, &solver->movers));
    CE_TRY(cei_ties_find(&solver->ties, work->space->joints, bodies, &solver->movers));
    CE_TRY(cei_stacks_find(&solver->stacks, contacts, &solver->colours, &solver->movers, bodies));
    return cei_bouncers_find(&solver->bouncers, contacts, &solver->colours, bodies);
}

ce_result cei_solver_run(cei_solver *solver, const cei_space *space, cei_contacts *contacts,
                         int sub_steps, ce_context *context) {
    const cei_bodies *bodies = space->bodies;
    if (!bodies->awake.count) return CE_OK;
    job work = {solver, space, contacts->pairs.items, sub_steps};
    const ce_result result = set_up(&work, contacts, context);
    if (result != CE_OK) {
        for (size_t i = 0; i < bodies->awake.count; i++)
            plan_without_solving(cei_awake_body(bodies, i), space->steps->dt);
        return result;
    }
    cei_crew_run(context, contacts->acting.count, solve, &work);
    cei_ties_store(&solver->ties, &solver->movers);
    for (size_t i = 0; i < solver->ties.count; i++) {
        for (int side = 0; side < 2; side++)
            bodies->slots.items[solver->ties.items[i].joint->bodies[side]].in_free_fall = false;
    }
    return CE_OK;
}

void cei_solver_free(cei_solver *solver, const ce_allocator *allocator) {
    ce_free(allocator, solver->room.items);
    cei_colours_free(&solver->colours, allocator);
    ce_free(allocator, solver->ties.items);
    cei_stacks_free(&solver->stacks, allocator);
    ce_free(allocator, solver->bouncers.items);
}
