/** @file
 * Services: extra callbacks that the runtime calls alongside the game's hooks.
 *
 * Each kind of service runs on either the platform thread or the simulation thread. Attach and
 * detach a service on the thread that runs it, which you may do from inside a callback. Before the
 * run, use the thread that created the context. If any service fails, the run ends with an error
 * that gives the phase and the service's name. All services are detached when the run ends. */
#ifndef CE_SERVICE_H
#define CE_SERVICE_H

#include <ce/adapter/platform.h>
#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

/** An attached service. Zero is the null handle. */
typedef struct ce_service {
    uint64_t id;
} ce_service;

/** The maximum number of services in a run at once. */
#define CE_SERVICE_LIMIT 1024

typedef enum ce_milestone {
    /** Both init hooks succeeded. No update runs until every listener has returned. */
    CE_MILESTONE_READY,
    /** Updates have ended. Jobs are still accepted, and deinit_simulation has not run yet. */
    CE_MILESTONE_SHUTDOWN_STARTING,
    /** The simulation has ended, and the quiesce hook runs next. */
    CE_MILESTONE_QUIESCING,
    /** All cleanup is done. */
    CE_MILESTONE_STOPPED
} ce_milestone;

/** A close handler's answer. If several handlers answer, the answer that comes last in this list
 * wins. */
typedef enum ce_close_answer {
    CE_CLOSE_ACCEPT,
    /** The game keeps running, and answers later with ce_runtime_resolve_close(). */
    CE_CLOSE_DEFER,
    CE_CLOSE_VETO
} ce_close_answer;

/** Gives access to the picture, so that a game can draw on it with its own OpenGL calls. */
typedef struct ce_graphics_access {
    int pixel_width, pixel_height;
    /** Looks up a graphics function. It is NULL if the surface has no graphics API. */
    ce_graphics_function (*get_function)(void *surface, const char *name);
    void *surface;
} ce_graphics_access;

/** Describes a service. Set exactly one of the callbacks. */
typedef struct ce_service_desc {
    const char *name; /**< The service's name in error messages. */
    /** Services with a lower order are called first, and equal ones in the order in which they were
     * attached. A service that is attached while services of its kind are being called joins the
     * next round. */
    int order;
    void *self;

    /** A step service, which is called before each update with that update's tick. Runs on the
     * simulation thread. */
    ce_result (*step)(void *self, ce_tick *tick);
    /** A view watcher, which is called once inside ce_service_attach(), and then before the first
     * update that sees each change of the view. It cannot be attached before the run. Runs on the
     * simulation thread. */
    ce_result (*watch_view)(void *self, const ce_view *view);
    /** A close handler, which is called before the update that follows a request to close. `answer`
     * starts as CE_CLOSE_ACCEPT. If there is no handler, a request stops the run at once. Runs on
     * the simulation thread. */
    ce_result (*answer_close)(void *self, ce_close_answer *answer);
    /** A maintenance service, which is called in every iteration of the main loop from
     * CE_MILESTONE_READY until the run stops, whether or not there is a frame to draw. Runs on the
     * platform thread. */
    ce_result (*maintain)(void *self, ce_context *context);
    /** A milestone listener. Every milestone except CE_MILESTONE_READY is reached even after a
     * failure. Runs on the platform thread. */
    ce_result (*reach_milestone)(void *self, ce_milestone milestone);
    /** Called after each frame is drawn and before it is presented. The frame's framebuffer and
     * viewport are set, and no other state is enabled. The callback may leave any OpenGL 3.3 state
     * behind. What it draws does not appear in screenshots or readbacks. Runs on the platform
     * thread. */
    ce_result (*draw_over)(void *self, const ce_graphics_access *access);

    /** Calls `step` after the update instead of before it, which is when scenes and physics
     * step. */
    bool after_update;

    /** A stop service, which is called once just before deinit_simulation, even after a failure.
     * This is the last moment at which the game's own state is sure to exist. Runs on the
     * simulation thread. */
    ce_result (*stop)(void *self, ce_context *context);
} ce_service_desc;

/** Attaches a service to the runtime that is using `context`. `desc` is copied, and `service` may
 * be NULL. */
ce_result ce_service_attach(ce_context *context, const ce_service_desc *desc, ce_service *service);

/** Detaches a service, so that it is not called again. Does nothing for the null handle, or after
 * the run. */
ce_result ce_service_detach(ce_context *context, ce_service service);

/** Embed this in an object that the context should free if the game does not. */
typedef struct ce_cleanup {
    void (*run)(void *self);
    void *self;
    /** `context`, `next` and `link` are private to the library. They must start as zero. */
    ce_context *context;
    struct ce_cleanup *next, **link;
} ce_cleanup;

/** Registers `run` to be called by ce_context_destroy(), after the context's jobs have finished and
 * before any other part of the context is destroyed. The newest cleanup runs first. `cleanup` is
 * borrowed until then. Callable from any thread. */
void ce_cleanup_add(ce_context *context, ce_cleanup *cleanup, void (*run)(void *self), void *self);

/** Unregisters a cleanup. Does nothing if the cleanup was never added, or is currently running.
 * Callable from any thread. */
void ce_cleanup_remove(ce_cleanup *cleanup);

CE_EXTERN_C_END

#endif
