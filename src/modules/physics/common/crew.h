/* Shares a job of many short stages among threads, where a parallel loop for each stage would take
 * longer to start than to run.
 *
 * Every hand runs the same function, and so meets the same stages in the same order. Each block of
 * a stage is done by one of them, once all earlier stages are finished. One hand alone can do it
 * all, so it does not matter when the others start. */
#ifndef CEI_PHYSICS_CREW_H
#define CEI_PHYSICS_CREW_H

#include <ce/context.h>

typedef struct cei_hand cei_hand;

/* Does the items from `begin` up to, and without, `end`. */
typedef void (*cei_stage)(void *self, size_t begin, size_t end);

/* Runs `job` on the caller, and on more hands the more `items` there are. What stages it goes
 * through may not depend on anything that they change. `context` may be NULL. */
void cei_crew_run(ce_context *context, size_t items, void (*job)(void *self, cei_hand *hand),
                  void *self);

/* The next stage, in blocks of `grain` items. */
void cei_hand_share(cei_hand *hand, size_t begin, size_t end, size_t grain, cei_stage stage);

/* A job of one stage. */
void cei_crew_share(ce_context *context, size_t begin, size_t end, cei_stage stage, void *self);

#endif
