/** @file
 * Profiling: where a frame's time goes. These functions are callable from any thread, during or
 * after a run. Times come from the system's clock, as with ce_time_now(), whichever clock drives
 * the run. */
#ifndef CE_PROFILE_H
#define CE_PROFILE_H

#include <ce/adapter/renderer.h>

CE_EXTERN_C_BEGIN

/** Totals since the run began. */
typedef struct ce_stats {
    uint64_t updates;
    uint64_t dropped_ns;
    uint64_t frames_published;  /**< Frames that were completely prepared. */
    uint64_t frames_superseded; /**< Published, but replaced before they were drawn. */
    uint64_t frames_skipped;    /**< Batches of updates that found no free slot for a frame. */
    uint64_t frames_presented;  /**< Frames shown for the first time. */
    uint64_t frames_redrawn;    /**< Frames shown again. */
    uint64_t sprites;           /**< Sprites in published frames, including glyphs. */
    /** Draws with a value that could not be drawn, or with a missing asset. */
    uint64_t draws_skipped;
    uint64_t draw_calls;
    /** Frames whose passes and targets differed from those of the frame before. */
    uint64_t graphs_compiled;
    uint64_t bytes_uploaded; /**< Counts only the frames that were shown. */
    /** Resources that are not yet deleted. After the run, this is the count at its last frame. */
    uint64_t live_resources;
    /** Problems that the game survived, including repeats. See ce_report_problem(). */
    uint64_t problems;
    /** How often a batch ended early in published frames, for each cause. */
    uint64_t batch_breaks[CE_BREAK_COUNT];
} ce_stats;

/** The things that are timed. Unless noted, each is measured once for every new frame that is
 * shown. */
typedef enum ce_measure {
    CE_MEASURE_FRAME,   /**< From presenting one new frame to presenting the next. */
    CE_MEASURE_UPDATE,  /**< A batch of updates, including its services. Every batch is measured. */
    CE_MEASURE_PREPARE, /**< Preparing a frame. Every frame is measured, shown or not. */
    CE_MEASURE_PLATFORM, /**< Polling, dispatched work and maintenance since the last new frame. */
    /** Uploads and draw calls on the platform thread, excluding CE_MEASURE_FENCE_WAIT. */
    CE_MEASURE_SUBMIT,
    CE_MEASURE_FENCE_WAIT, /**< Waiting for the GPU to finish an earlier frame. */
    CE_MEASURE_PRESENT,
    /** The GPU's time, for each draw that it could time. Results arrive a few frames late, and a
     * software renderer gives none. */
    CE_MEASURE_GPU,
    /** From the last input poll that a frame's updates saw, until the frame was presented. */
    CE_MEASURE_INPUT_AGE,
    CE_MEASURE_COUNT
} ce_measure;

/** The distribution of a measured time. The mean and the longest time are exact, and the
 * percentiles are accurate to within 3%. */
typedef struct ce_spread {
    uint64_t count;
    int64_t mean_ns, median_ns, p95_ns, p99_ns, longest_ns;
} ce_spread;

/** What limits the frame rate. */
typedef enum ce_bottleneck {
    CE_BOUND_UNKNOWN,    /**< There have been too few frames to tell. */
    CE_BOUND_SIMULATION, /**< Updating and preparing frames. */
    CE_BOUND_PLATFORM,   /**< Polling, dispatched work and maintenance. */
    CE_BOUND_SUBMISSION,
    CE_BOUND_GPU,
    CE_BOUND_VSYNC, /**< Every display refresh gets a new frame. */
    CE_BOUND_PACING /**< Nothing is busy: the step rate or a host's loop sets the pace. */
} ce_bottleneck;

typedef struct ce_pass_spread {
    char label[64];
    ce_spread time;
} ce_pass_spread;

typedef struct ce_profile {
    ce_spread run[CE_MEASURE_COUNT]; /**< Since the run began. */
    /** Over the last second's frames, and at least 8 frames. */
    ce_spread recent[CE_MEASURE_COUNT];
    ce_bottleneck bottleneck; /**< Judged from the same frames as `recent`. */
    /** The GPU's time per frame for each pass label, since the run began. Only the first labels
     * that were seen are kept. */
    ce_pass_spread passes[CE_TIMED_PASS_LIMIT];
    size_t pass_count;
} ce_profile;

typedef struct ce_span {
    int64_t start_ns, length_ns;
} ce_span;

/** The timings of one new frame that was shown. */
typedef struct ce_frame_times {
    uint64_t serial;  /**< The frame's number. The numbers of superseded frames are skipped. */
    uint64_t redraws; /**< How often the previous frame was redrawn. */
    int64_t platform_ns;
    int64_t input_ns; /**< The start of the last input poll that the frame's updates saw. */
    ce_span update;   /**< The last batch of updates before the frame. */
    ce_span prepare;
    ce_span submit; /**< Includes the wait for the fence. */
    ce_span fence_wait;
    ce_span present;
    ce_span gpu;         /**< All zero until the GPU's time is known, which may be never. */
    int64_t interval_ns; /**< The time since the previous new frame. Zero for the first frame. */
} ce_frame_times;

/** The number of frames whose timings are kept. */
#define CE_TIMELINE_LENGTH 256

/** Gets the current profile. It does not allocate memory. */
ce_result ce_runtime_get_profile(ce_runtime *runtime, ce_profile *profile);

/** Copies the timings of up to `capacity` of the latest frames, oldest first. Returns how many it
 * copied. */
size_t ce_runtime_get_timeline(ce_runtime *runtime, ce_frame_times *frames, size_t capacity);

/** Shows or hides a live graph of the profile over the game, starting with the next frame that is
 * prepared. */
void ce_runtime_set_overlay(ce_runtime *runtime, bool shown);

/** Returns true if the profile's graph is turned on. */
bool ce_runtime_has_overlay(ce_runtime *runtime);

/** Returns the name of a measure, such as "fence_wait". */
const char *ce_measure_name(ce_measure measure);

/** Returns the name of a bottleneck, such as "the GPU". */
const char *ce_bottleneck_name(ce_bottleneck bottleneck);

CE_EXTERN_C_END

#endif
