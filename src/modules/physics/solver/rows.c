/* The two points of a contact are solved together and exactly, so a box that lands flat does not
 * rock. They lie on one line, so they share one friction impulse. */
#include "rows.h"

#include <stddef.h>

/* For a spring of rate w and damping ratio z, and a sub-step h, `stiffness` is hw / (2z + hw): the
 * share of an overlap that goes in a sub-step. `softness` is 1 / (hw (2z + hw)). These are about
 * 45 Hz at the default step, and z = 14. With a stiffness above twice the softness, a tall pile
 * shakes itself apart. */
static const float stiffness = 0.042f, softness = 0.03f;

/* The most that an overlap is pushed apart in a second. */
static const float push_speed = 200;

#define add cei_wide_add
#define subtract cei_wide_subtract
#define times cei_wide_times
#define plus cei_wide_plus
#define minus cei_wide_minus

typedef struct screws {
    cei_wide x, y, turn;
} screws;

static CEI_INLINE screws gather(const cei_wide *from, const uint32_t places[CEI_LANES]) {
    const cei_wide_square square =
        cei_wide_transpose(from[places[0]], from[places[1]], from[places[2]], from[places[3]]);
    return (screws){square.rows[0], square.rows[1], square.rows[2]};
}

/* Other threads may be reading a body that is not dynamic, so it is not written to. */
static CEI_INLINE void scatter(cei_wide *to, const uint32_t writes[CEI_LANES], screws values,
                               cei_wide *nowhere) {
    const cei_wide_square square =
        cei_wide_transpose(values.x, values.y, values.turn, cei_wide_all(0));
    *(writes[0] ? &to[writes[0]] : nowhere) = square.rows[0];
    *(writes[1] ? &to[writes[1]] : nowhere) = square.rows[1];
    *(writes[2] ? &to[writes[2]] : nowhere) = square.rows[2];
    *(writes[3] ? &to[writes[3]] : nowhere) = square.rows[3];
}

/* What the motion of the two bodies is along the normal, at each point. */
static CEI_INLINE void measure(const cei_rows *row, screws a, screws b, cei_wide at[2]) {
    const cei_wide along =
        plus(times(subtract(b.x, a.x), row->normal[0]), subtract(b.y, a.y), row->normal[1]);
    at[0] = add(along, minus(times(b.turn, row->arms[0][1]), a.turn, row->arms[0][0]));
    at[1] = add(along, minus(times(b.turn, row->arms[1][1]), a.turn, row->arms[1][0]));
}

static CEI_INLINE void push(const cei_rows *row, screws *a, screws *b, cei_wide x, cei_wide y,
                            cei_wide twist_a, cei_wide twist_b) {
    *a = (screws){minus(a->x, x, row->inverse_masses[0]), minus(a->y, y, row->inverse_masses[0]),
                  minus(a->turn, twist_a, row->inverse_moments[0])};
    *b = (screws){plus(b->x, x, row->inverse_masses[1]), plus(b->y, y, row->inverse_masses[1]),
                  plus(b->turn, twist_b, row->inverse_moments[1])};
}

static CEI_INLINE void press(const cei_rows *row, screws *a, screws *b, cei_wide first,
                             cei_wide second) {
    const cei_wide sum = add(first, second);
    push(row, a, b, times(sum, row->normal[0]), times(sum, row->normal[1]),
         plus(times(first, row->arms[0][0]), second, row->arms[1][0]),
         plus(times(first, row->arms[0][1]), second, row->arms[1][1]));
}

static CEI_INLINE void drag(const cei_rows *row, screws *a, screws *b, cei_wide impulse) {
    push(row, a, b, minus(cei_wide_all(0), impulse, row->normal[1]), times(impulse, row->normal[0]),
         times(impulse, row->tangent_arms[0]), times(impulse, row->tangent_arms[1]));
}

static CEI_INLINE cei_wide_square load_group(const cei_rows *row, const cei_pair *pairs,
                                             size_t offset) {
    const uint32_t *index = row->pairs;
    return cei_wide_transpose(cei_wide_load((const char *)&pairs[index[0]].grip + offset),
                              cei_wide_load((const char *)&pairs[index[1]].grip + offset),
                              cei_wide_load((const char *)&pairs[index[2]].grip + offset),
                              cei_wide_load((const char *)&pairs[index[3]].grip + offset));
}

static CEI_INLINE void load(cei_rows *row, const cei_pair *pairs, const cei_movers *movers) {
    const cei_wide_square ways = load_group(row, pairs, offsetof(cei_grip, normal));
    const cei_wide_square arms = load_group(row, pairs, offsetof(cei_grip, arms));
    const cei_wide_square gaps = load_group(row, pairs, offsetof(cei_grip, gaps));
    const cei_wide_square impulses = load_group(row, pairs, offsetof(cei_grip, impulses));
    for (int i = 0; i < 2; i++) {
        const screws lightness = gather(movers->lightness, row->places[i]);
        row->inverse_masses[i] = lightness.x;
        row->inverse_moments[i] = lightness.turn;
        row->normal[i] = ways.rows[i];
        row->tangent_arms[i] = ways.rows[2 + i];
        row->arms[0][i] = arms.rows[i];
        row->arms[1][i] = arms.rows[2 + i];
        row->first_gaps[i] = row->gaps[i] = gaps.rows[i];
        row->impulses[i] = impulses.rows[i];
    }
    row->friction = gaps.rows[2];
    row->belt = gaps.rows[3];
    row->drag = impulses.rows[2];
    row->peak = cei_wide_all(0);
}

/* The speed at the arms `two` that an impulse of 1 at the arms `one` gives. */
static CEI_INLINE cei_wide response(const cei_rows *row, const cei_wide one[2],
                                    const cei_wide two[2]) {
    return plus(plus(add(row->inverse_masses[0], row->inverse_masses[1]),
                     times(row->inverse_moments[0], one[0]), two[0]),
                times(row->inverse_moments[1], one[1]), two[1]);
}

static CEI_INLINE cei_wide invert(cei_wide value) {
    return cei_wide_divide(cei_wide_all(1), cei_wide_max(value, cei_wide_all(1e-30f)));
}

void cei_rows_prepare(cei_rows *rows, size_t count, const cei_pair *pairs,
                      const cei_movers *movers) {
    cei_wide nowhere;
    for (cei_rows *row = rows; row < rows + count; row++) {
        load(row, pairs, movers);
        /* The softness also keeps the matrix regular where two points act as one. */
        cei_wide own[2];
        for (int i = 0; i < 2; i++) {
            const cei_wide rigid = response(row, row->arms[i], row->arms[i]);
            row->gives[i] = times(rigid, cei_wide_all(softness));
            own[i] = add(rigid, row->gives[i]);
            row->masses[i] = invert(own[i]);
        }
        row->coupling = response(row, row->arms[0], row->arms[1]);
        row->joint_mass =
            invert(minus(own[0], row->coupling, times(row->coupling, row->masses[1])));
        row->tangent_mass = invert(response(row, row->tangent_arms, row->tangent_arms));

        screws a = gather(movers->velocities, row->places[0]);
        screws b = gather(movers->velocities, row->places[1]);
        press(row, &a, &b, row->impulses[0], row->impulses[1]);
        drag(row, &a, &b, row->drag);
        scatter(movers->velocities, row->writes[0], a, &nowhere);
        scatter(movers->velocities, row->writes[1], b, &nowhere);
    }
}

/* `excess` is how much faster each point parts than it must. The first point's share of the
 * unclamped solution, followed by each point in turn, solves the clamped problem exactly. */
static CEI_INLINE void solve_points(cei_rows *row, screws *a, screws *b, const cei_wide excess[2]) {
    const cei_wide *old = row->impulses;
    const cei_wide net = minus(excess[0], times(row->coupling, row->masses[1]), excess[1]);
    const cei_wide guess = cei_wide_min(times(row->joint_mass, net), old[0]);
    const cei_wide less_second =
        cei_wide_min(times(row->masses[1], minus(excess[1], row->coupling, guess)), old[1]);
    const cei_wide less_first =
        cei_wide_min(times(row->masses[0], minus(excess[0], row->coupling, less_second)), old[0]);
    row->impulses[0] = subtract(old[0], less_first);
    row->impulses[1] = subtract(old[1], less_second);
    press(row, a, b, subtract(cei_wide_all(0), less_first), subtract(cei_wide_all(0), less_second));
}

static CEI_INLINE void solve_friction(cei_rows *row, screws *a, screws *b) {
    const cei_wide along =
        minus(times(subtract(b->y, a->y), row->normal[0]), subtract(b->x, a->x), row->normal[1]);
    const cei_wide turning =
        minus(times(b->turn, row->tangent_arms[1]), a->turn, row->tangent_arms[0]);
    const cei_wide slip = add(along, subtract(turning, row->belt));
    const cei_wide most = times(row->friction, add(row->impulses[0], row->impulses[1]));
    const cei_wide impulse =
        cei_wide_max(cei_wide_min(minus(row->drag, row->tangent_mass, slip), most),
                     subtract(cei_wide_all(0), most));
    drag(row, a, b, subtract(impulse, row->drag));
    row->drag = impulse;
}

/* A gap may close within a sub-step. An overlap is pushed apart, unless it is `relaxing`. */
static CEI_INLINE void solve(cei_rows *rows, size_t count, const cei_movers *movers,
                             bool relaxing) {
    cei_wide *velocities = movers->velocities, nowhere;
    const cei_wide *moves = movers->moves;
    const cei_wide closing = cei_wide_all(1 / movers->h),
                   parting = cei_wide_all(stiffness / movers->h);
    for (cei_rows *row = rows; row < rows + count; row++) {
        cei_wide excess[2];
        if (relaxing) {
            measure(row, gather(moves, row->places[0]), gather(moves, row->places[1]), excess);
            for (int i = 0; i < 2; i++) row->gaps[i] = add(row->first_gaps[i], excess[i]);
        }
        screws a = gather(velocities, row->places[0]), b = gather(velocities, row->places[1]);
        measure(row, a, b, excess);
        for (int i = 0; i < 2; i++) {
            const cei_wide room = times(row->gaps[i], closing);
            const cei_wide spring = plus(cei_wide_max(room, times(row->gaps[i], parting)),
                                         row->gives[i], row->impulses[i]);
            excess[i] = add(excess[i], relaxing ? cei_wide_max(room, cei_wide_all(0))
                                                : cei_wide_max(spring, cei_wide_all(-push_speed)));
        }
        solve_points(row, &a, &b, excess);
        solve_friction(row, &a, &b);
        if (relaxing) row->peak = cei_wide_max(add(row->impulses[0], row->impulses[1]), row->peak);
        scatter(velocities, row->writes[0], a, &nowhere);
        scatter(velocities, row->writes[1], b, &nowhere);
    }
}

void cei_rows_solve(cei_rows *rows, size_t count, const cei_movers *movers) {
    solve(rows, count, movers, false);
}

void cei_rows_relax(cei_rows *rows, size_t count, const cei_movers *movers) {
    solve(rows, count, movers, true);
}

void cei_rows_store(const cei_rows *rows, size_t count, cei_pair *pairs) {
    for (const cei_rows *row = rows; row < rows + count; row++) {
        for (int lane = 0; lane < CEI_LANES && row->pairs[lane]; lane++) {
            cei_pair *pair = &pairs[row->pairs[lane]];
            const float first = CEI_LANE(row->impulses[0], lane);
            const float second = CEI_LANE(row->impulses[1], lane),
                        across = CEI_LANE(row->drag, lane);
            const bool sound = first + second + fabsf(across) < 1e30f;
            pair->grip.impulses[0] = sound ? first : 0;
            pair->grip.impulses[1] = sound ? second : 0;
            pair->grip.drag = sound ? across : 0;
            pair->pressed = CEI_LANE(row->peak, lane) > 0;
        }
    }
}
