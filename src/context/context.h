#ifndef CEI_CONTEXT_CONTEXT_H
#define CEI_CONTEXT_CONTEXT_H

#include <ce/context.h>
#include <ce/mounts.h>
#include <ce/replay.h>
#include <ce/service.h>

#include "context/game_clock.h"
#include "context/prompts.h"
#include "input/actions.h"
#include "input/backlog.h"
#include "input/motors.h"
#include "platform/settings.h"
#include "render/render.h"
#include "replay/replay.h"
#include "task/hub.h"
#include "text/text.h"

struct ce_context {
    ce_context_desc desc; /* With its defaults filled in, and without its strings. */
    ce_adapters adapters;
    ce_path asset_folder;
    ce_mounts *mounts;
    uintptr_t creator;

    cei_problems problems;
    cei_resources resources;
    cei_render render;
    cei_actions actions;
    cei_backlog backlog;
    bool input_started; /* The source may be polled. Platform's. */
    cei_motors motors;
    cei_replay replay;
    cei_text *text;
    cei_prompts prompts;
    cei_hub *hub;
    cei_tracer tracer;
    cei_settings settings;
    cei_game_clock game_clock;
    uint32_t service_tag;
    ce_mutex cleanup_mutex;
    ce_cleanup *cleanups; /* The newest first. */

    _Atomic(ce_runtime *) runtime;
    atomic_bool spent; /* Its one run has begun. */
    atomic_bool ended; /* And is over. */
    _Atomic int64_t manual_time_ns;
};

/* Fails if another copy of the library made the context, and the run then fails too. */
static inline ce_result cei_context_check_origin(ce_context *context) {
    return cei_origin_check(&context->resources.table.origin);
}

/* Copies `desc`, which may be NULL, fills the defaults in and checks the rest. */
ce_result cei_context_desc_resolve(const ce_context_desc *desc, ce_context_desc *resolved);

ce_result cei_window_size_check(int width, int height);

/* No other thread uses the context any more. */
void cei_context_run_cleanups(ce_context *context);

/* Checks that the tables are complete and the adapters fit together. */
ce_result cei_adapters_check(const ce_adapters *adapters);

#endif
