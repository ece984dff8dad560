/** @file
 * Where a frame's time goes. Any thread may call all of it, during a run or after it. Times are the
 * system's, as ce_time_now() gives them, whatever clock the run follows. */
#ifndef CE_PROFILE_H
#define CE_PROFILE_H

#include <ce/adapter/renderer.h>

CE_EXTERN_C_BEGIN

/** Counts since the run began. */
typedef struct ce_stats {
    uint64_t updates;
    uint64_t dropped_ns;
    uint64_t frames_published;  /**< Prepared in full. */
    uint64_t frames_superseded; /**< Published, and replaced before they were drawn. */
    uint64_t frames_skipped;    /**< Batches of updates that found no free slot. */
    uint64_t frames_presented;  /**< Shown for the first time. */
    uint64_t frames_redrawn;    /**< Shown again. */
    uint64_t sprites;           /**< In published frames, glyphs included. */
    uint64_t draws_skipped;     /**< A value could not be drawn, or an asset was not there. */
    uint64_t draw_calls;
    uint64_t graphs_compiled; /**< Frames whose passes and targets differed from the last. */
    uint64_t bytes_uploaded;  /**< Of the frames that were shown. */
    uint64_t live_resources;  /**< Not yet deleted. After the run, as its last frame left it. */
    uint64_t problems; /**< That the game survived, repeats included: see ce_report_problem(). */
    /** In published frames: how often a batch ended early, by the cause. */
    uint64_t batch_breaks[CE_BREAK_COUNT];
} ce_stats;

/** What is timed, once for each new frame that is shown unless it says otherwise. */
typedef enum ce_measure {
    CE_MEASURE_FRAME,    /**< From presenting one new frame to presenting the next. */
    CE_MEASURE_UPDATE,   /**< A batch of updates, with its services. Each batch counts. */
    CE_MEASURE_PREPARE,  /**< Each frame counts, shown or not. */
    CE_MEASURE_PLATFORM, /**< Polling, dispatched work and maintenance since the last new frame. */
    CE_MEASURE_SUBMIT,   /**< Uploads and draw calls on platform, less the next. */
    CE_MEASURE_FENCE_WAIT, /**< For the GPU to finish an earlier frame. */
    CE_MEASURE_PRESENT,
    CE_MEASURE_GPU, /**< Each draw that the GPU could time. It comes a few frames late, and never
                       from a software renderer. */
    CE_MEASURE_INPUT_AGE, /**< From the last poll that a frame's updates saw, until it was
                             presented. */
    CE_MEASURE_COUNT
} ce_measure;

/** The mean and the longest are exact, and the percentiles within 3%. */
typedef struct ce_spread {
    uint64_t count;
    int64_t mean_ns, median_ns, p95_ns, p99_ns, longest_ns;
} ce_spread;

/** What keeps new frames from coming faster. */
typedef enum ce_bottleneck {
    CE_BOUND_UNKNOWN,    /**< Too few frames so far. */
    CE_BOUND_SIMULATION, /**< Updates and preparation. */
    CE_BOUND_PLATFORM,   /**< Polling, dispatched work and maintenance. */
    CE_BOUND_SUBMISSION,
    CE_BOUND_GPU,
    CE_BOUND_VSYNC, /**< Every refresh has a new frame. */
    CE_BOUND_PACING /**< Nothing is busy: the step rate or a host's loop sets the pace. */
} ce_bottleneck;

typedef struct ce_pass_spread {
    char label[64];
    ce_spread time;
} ce_pass_spread;

typedef struct ce_profile {
    ce_spread run[CE_MEASURE_COUNT];    /**< Since the run began. */
    ce_spread recent[CE_MEASURE_COUNT]; /**< Of the last second's frames, and of at least 8. */
    ce_bottleneck bottleneck;           /**< Of those too. */
    /** The GPU's time in a frame, since the run began, for each of the first labels seen. */
    ce_pass_spread passes[CE_TIMED_PASS_LIMIT];
    size_t pass_count;
} ce_profile;

typedef struct ce_span {
    int64_t start_ns, length_ns;
} ce_span;

/** The life of a new frame that was shown. */
typedef struct ce_frame_times {
    uint64_t serial;  /**< It skips those that were superseded. */
    uint64_t redraws; /**< Of the frame before it. */
    int64_t platform_ns;
    int64_t input_ns; /**< When the last poll that its updates saw began. */
    ce_span update;   /**< The last batch before it. */
    ce_span prepare;
    ce_span submit; /**< With the wait for the fence in it. */
    ce_span fence_wait;
    ce_span present;
    ce_span gpu;         /**< All zero until it is known, or if it never is. */
    int64_t interval_ns; /**< Since the new frame before it. Zero for the first. */
} ce_frame_times;

/** How many frames' times are kept. */
#define CE_TIMELINE_LENGTH 256

/** It allocates nothing. */
ce_result ce_runtime_get_profile(ce_runtime *runtime, ce_profile *profile);

/** Copies up to `capacity` of the latest frames, oldest first, and returns how many. */
size_t ce_runtime_get_timeline(ce_runtime *runtime, ce_frame_times *frames, size_t capacity);

/** Shows or hides the profile as a live graph over the game, from the next frame that is prepared.
 */
void ce_runtime_set_overlay(ce_runtime *runtime, bool shown);
bool ce_runtime_has_overlay(ce_runtime *runtime);

/** Such as "fence_wait", and "the GPU". */
const char *ce_measure_name(ce_measure measure);
const char *ce_bottleneck_name(ce_bottleneck bottleneck);

CE_EXTERN_C_END

#endif
