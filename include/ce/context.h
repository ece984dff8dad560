/** @file
 * The context, which holds the display, the surface, the renderer and the input for one run. */
#ifndef CE_CONTEXT_H
#define CE_CONTEXT_H

#include <ce/adapter/renderer.h>
#include <ce/allocator.h>
#include <ce/clock.h>
#include <ce/file.h>
#include <ce/image.h>
#include <ce/log.h>

CE_EXTERN_C_BEGIN

/** Selects the set of adapters that ce_context_create() uses. */
typedef enum ce_backend {
    CE_BACKEND_WINDOW,   /**< A GLFW window with OpenGL. Use it on the main thread only. */
    CE_BACKEND_HEADLESS, /**< Off-screen OpenGL, with no input. */
    CE_BACKEND_NULL      /**< Validates every draw but draws nothing. For tests and servers. */
} ce_backend;

typedef struct ce_context_desc {
    ce_backend backend;
    const char *title; /**< The window's title. The default is "Cadence". */
    int width, height; /**< In logical pixels, up to CE_IMAGE_MAX_SIDE. The default is 1280x720. */
    bool no_vsync;     /**< Draws new frames as soon as they are ready. */
    /** How many frames the GPU may lag behind, from 1 (the lowest latency) to 3. The default is
     * 2. */
    int frames_in_flight;
    /** Logs the graphics driver's messages, unless the surface is shared. This makes drawing
     * slower. */
    bool debug_graphics;

    /** The folder in which relative asset paths start. The default is the executable's folder. */
    const char *asset_folder;
    /** The maximum number of bytes of pixels, vertices and canvas painting that may wait for the
     * platform thread to upload them. The default is 1 GiB. A call that would exceed the limit
     * makes the platform thread upload everything at once, so those updates show early. That call
     * fails if no room is freed within 5 seconds. A single upload may be larger than the limit. */
    size_t upload_limit;

    /** How many jobs may run at once, up to CE_WORKER_LIMIT. The default is the number of cores
     * minus one, and at least 1. It does not affect the run mode. */
    int worker_count;

    /** The value that ce_context_get_seed() returns. The default is a new seed for each run, or 1
     * with a manual clock. */
    uint64_t seed;
    /** The file to record the run to, or the file to replay it from. Set at most one of them. See
     * replay.h. */
    const char *record_path, *replay_path;

    ce_allocator allocator;
    ce_logger logger;
    ce_clock clock;

    /** For tests: makes the run fail on any problem that a game would normally survive. See
     * ce_report_problem(). */
    bool strict;
    /** For tests: delays each asset of an asset store by up to 30 extra updates, chosen by the
     * seed. Without this, assets all appear at once under a manual clock, which is not what a
     * player sees. */
    bool slow_assets;
    /** Makes every asset store reload an asset when one of its files changes. */
    bool hot_reload;
    /** Changes the default of `asset_folder` to this subfolder of the executable's folder. */
    const char *asset_subfolder;
    /** The part of the command line that a recording stores. ce_app_parse() sets it. It is a series
     * of consecutive strings that ends with an empty string. */
    const char *game_flags;
    /** Draws with OpenGL ES 3.0. By default, OpenGL ES is used only if OpenGL 3.3 is
     * unavailable. */
    bool opengl_es;
    /** The application's id, such as "com.example.Game". A Linux desktop uses it to find the game's
     * .desktop file, and so the game's icon. ce_app_parse() uses the program's name by default. */
    const char *app_id;
    /** Opens the window at `width` and `height`, ignoring any size or fullscreen mode that is
     * requested before the window is shown. --size sets this. */
    bool forces_size;
    /** Starts no threads for jobs, saves, recording or simulation. That work takes turns with the
     * game on the platform thread instead. This is always the case in a browser that gives the game
     * no threads. */
    bool no_threads;
} ce_context_desc;

typedef struct ce_adapters {
    ce_display display;
    ce_surface surface;
    ce_renderer renderer;
    ce_input_source input; /**< Leave it zeroed for no input. */
} ce_adapters;

/** Creates a context with the adapters that `desc->backend` selects, which opens the window or its
 * off-screen substitute. `desc` may be NULL. Only the `self` pointers in it are borrowed. */
ce_result ce_context_create(const ce_context_desc *desc, ce_context **context);

/** Creates a context with adapters of your choice. Fails if the adapters are not compatible with
 * each other. It takes ownership of the adapters, even when it fails. Here `desc->backend` only
 * selects the default clock. */
ce_result ce_context_create_with(const ce_context_desc *desc, const ce_adapters *adapters,
                                 ce_context **context);

/** Destroys a context. Call it on the thread that created the context. Fails while a runtime is
 * still using the context. If the context never ran, its jobs finish first. Does nothing for
 * NULL. */
ce_result ce_context_destroy(ce_context *context);

/** Returns the `backend` that the context was created with. Callable from any thread. */
ce_backend ce_context_get_backend(const ce_context *context);

/** Returns the runtime that is using the context, or NULL. Callable from any thread. */
ce_runtime *ce_context_get_runtime(ce_context *context);

/** These return the context's allocator and its logger, which are valid for as long as the context
 * is. Callable from any thread. */
const ce_allocator *ce_context_get_allocator(const ce_context *context);
const ce_logger *ce_context_get_logger(const ce_context *context);

/** Returns the absolute path of the folder in which relative asset paths start. The string is valid
 * for as long as the context is. Callable from any thread. */
const char *ce_context_get_asset_folder(const ce_context *context);

/** These work like ce_file_read() and ce_image_load(), for a file that ships with the game. They
 * find the file as every loader does: the path is resolved by ce_path_resolve(), and looked up in
 * any letter case in the asset folder or in whatever is mounted over it (see mounts.h). Callable
 * from any thread. */
ce_result ce_asset_read_file(ce_context *context, const char *path, size_t limit, ce_bytes *bytes);
ce_result ce_asset_read_image(ce_context *context, const char *path, ce_image *image);

/** Works like ce_file_get_stamp(), but finds the file as ce_asset_read_file() does. Callable from
 * any thread. */
uint64_t ce_asset_get_file_stamp(const ce_context *context, const char *path);

/** Returns true if the clock is manual, in which case a run should not depend on how long anything
 * takes. Callable from any thread. */
bool ce_context_has_manual_clock(const ce_context *context);

/** Returns true unless `no_threads` was set or the system has no threads. Callable from any
 * thread. */
bool ce_context_has_threads(const ce_context *context);

/** Returns true if the context was created with `hot_reload`. Callable from any thread. */
bool ce_context_has_hot_reload(const ce_context *context);

/** Returns true if the context was created with `slow_assets`. Callable from any thread. */
bool ce_context_has_slow_assets(const ce_context *context);

/** Reports a problem that the game can survive, such as a damaged asset or a computed value that is
 * out of range. The calling thread's error message must describe `result`, as it does after
 * ce_fail(). The problem is counted in ce_stats and logged as a warning. Messages that differ only
 * in their numbers are logged once.
 *
 * Normally this returns CE_OK, so skip the work or do it in a simpler way, and carry on. In a
 * `strict` context it returns `result`, and the run fails whatever the caller does next. CE_OK and
 * CE_ERROR_MEMORY do not count as problems, and are simply returned. Callable from any thread. */
ce_result ce_report_problem(ce_context *context, ce_result result);

/** Logs a warning about something that may be a mistake. As with problems, messages that differ
 * only in their numbers are logged once, so you can call it in every update. It does not count as a
 * problem, and does not fail a strict run. Callable from any thread. */
void ce_report_warning(ce_context *context, const char *format, ...) CE_PRINTF(2, 3);

/** Destroys adapters that no context has taken, and zeroes them. The display is destroyed last.
 * Zeroed adapters and a borrowed input source are skipped. */
void ce_adapters_destroy(ce_adapters *adapters);

CE_EXTERN_C_END

#endif
