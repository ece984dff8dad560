#include "crew.h"

#include <ce/task.h>
#include <ce/thread.h>

#include <stdatomic.h>

enum {
    ITEMS_FOR_A_HAND = 4096, /* With fewer, a hand spends more on waiting than it saves. */
    HAND_LIMIT = 8,
    SPIN_LIMIT = 100000, /* Some tens of microseconds. The hand that it waits for has then lost its
                            core. */
    LINE = 64
};

typedef struct crew {
    void (*job)(void *self, cei_hand *hand);
    void *self;
    ce_mutex mutex;
    ce_condition progress;
    _Alignas(LINE) atomic_size_t taken; /* These two count blocks, through all the stages. */
    _Alignas(LINE) atomic_size_t done;
    atomic_int sleepers;
} crew;

struct cei_hand {
    crew *crew; /* NULL if it is alone. */
    void *self;
    size_t block;  /* The one that it has taken. */
    size_t passed; /* The blocks of the stages that it has been through. */
};

static void wait_for(crew *all, size_t blocks) {
    for (int i = 0; i < SPIN_LIMIT; i++)
        if (all->done >= blocks) return;
    ce_mutex_lock(&all->mutex);
    all->sleepers++;
    while (all->done < blocks) ce_condition_wait(&all->progress, &all->mutex, CE_FOREVER);
    all->sleepers--;
    ce_mutex_unlock(&all->mutex);
}

static void finish_block(crew *all, size_t stage_end) {
    if (++all->done < stage_end || !all->sleepers) return;
    ce_mutex_lock(&all->mutex);
    ce_condition_broadcast(&all->progress);
    ce_mutex_unlock(&all->mutex);
}

void cei_hand_share(cei_hand *hand, size_t begin, size_t end, size_t grain, cei_stage stage) {
    if (begin == end) return;
    if (!hand->crew) {
        stage(hand->self, begin, end);
        return;
    }
    const size_t first = hand->passed;
    hand->passed += (end - begin - 1) / grain + 1;
    for (; hand->block < hand->passed; hand->block = hand->crew->taken++) {
        const size_t from = begin + (hand->block - first) * grain;
        wait_for(hand->crew, first);
        stage(hand->self, from, end - from > grain ? from + grain : end);
        finish_block(hand->crew, hand->passed);
    }
}

static ce_result lend_a_hand(void *data, size_t begin, size_t end) {
    (void)begin, (void)end;
    crew *all = data;
    all->job(all->self, &(cei_hand){all, all->self, all->taken++, 0});
    return CE_OK;
}

void cei_crew_run(ce_context *context, size_t items, void (*job)(void *self, cei_hand *hand),
                  void *self) {
    const size_t hands = context ? 1 + items / ITEMS_FOR_A_HAND : 1;
    if (hands == 1) {
        job(self, &(cei_hand){.self = self});
        return;
    }
    crew all = {.job = job, .self = self};
    ce_mutex_init(&all.mutex);
    ce_condition_init(&all.progress);
    if (ce_parallel_for(context, (ce_group){0}, hands < HAND_LIMIT ? hands : HAND_LIMIT, 1,
                        lend_a_hand, &all) != CE_OK)
        lend_a_hand(&all, 0, 1);
    ce_condition_deinit(&all.progress);
    ce_mutex_deinit(&all.mutex);
}

typedef struct single_stage {
    size_t begin, end;
    cei_stage stage;
    void *self;
} single_stage;

static void run_single(void *self, cei_hand *hand) {
    const single_stage *single = self;
    hand->self = single->self;
    cei_hand_share(hand, single->begin, single->end, 256, single->stage);
}

void cei_crew_share(ce_context *context, size_t begin, size_t end, cei_stage stage, void *self) {
    cei_crew_run(context, end - begin, run_single, &(single_stage){begin, end, stage, self});
}
