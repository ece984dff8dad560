/* Hot reload. A job polls the stamps of every asset's files, by their paths, so it does not matter
 * how an editor writes. An asset loads again once its stamps have changed and then stood still. */
#include "modules/assets/store/store.h"

#define POLL_INTERVAL_NS (100 * CE_MILLISECOND)

static ce_result poll_all(void *data, ce_context *context) {
    (void)context;
    const cei_store *store = data;
    for (size_t i = 0; i < store->polled.count && !store->stopping; i++)
        store->polled.items[i]->polled = cei_sources_poll(store, store->polled.items[i]);
    return CE_OK;
}

static void reload(cei_asset *asset) {
    ce_context *context = asset->store->context;
    if (!ce_context_is_recording(context)) {
        /* If it cannot start, the next poll tries again. */
        cei_attempt_start(asset);
        return;
    }
    asset->sources->stamp = asset->sources->polled;
    ce_log(ce_context_get_logger(context), CE_LOG_WARNING,
           "a file of the %s '%s' was written, and nothing is reloaded while recording",
           asset->request.kind->name, asset->request.path);
}

static void judge(cei_asset *asset, cei_sources *sources) {
    const bool stood_still = sources->polled == sources->last_polled;
    sources->last_polled = sources->polled;
    if (sources->polled != sources->stamp) {
        if (stood_still) reload(asset);
    } else if (asset->polls_until_report > 0 && --asset->polls_until_report == 0) {
        cei_asset_report(asset);
    }
}

static void end_poll(cei_store *store, bool judges) {
    ce_task_release(store->context, store->poll);
    store->poll.id = 0;
    for (size_t i = 0; i < store->polled.count; i++) {
        cei_sources *sources = store->polled.items[i];
        sources->in_poll = false;
        if (!sources->asset) {
            cei_sources_let_go(store, sources);
        } else if (judges) {
            judge(sources->asset, sources);
        }
    }
    store->polled.count = 0;
}

static void begin_poll(cei_store *store) {
    if (CE_RESERVE(store->allocator, &store->polled, store->by_id.count) != CE_OK) return;
    for (const cei_asset *asset = store->assets; asset; asset = asset->next) {
        if (!asset->sources || asset->attempt) continue;
        asset->sources->in_poll = true;
        store->polled.items[store->polled.count++] = asset->sources;
    }
    const ce_work work = {.run = poll_all, .data = store};
    if (store->polled.count > 0 &&
        ce_job_submit(store->context, store->jobs, &work, &store->poll) != CE_OK)
        end_poll(store, false);
}

void cei_store_watch(cei_store *store, const ce_tick *tick) {
    if (!store->poll.id) {
        if (tick->real_time_ns >= store->next_poll_ns) begin_poll(store);
        return;
    }
    if (ce_context_has_manual_clock(store->context)) ce_task_wait(store->context, store->poll);
    ce_task_state state = CE_TASK_QUEUED;
    ce_task_poll(store->context, store->poll, &state);
    if (state != CE_TASK_FINISHED) return;
    end_poll(store, true);
    store->next_poll_ns = tick->real_time_ns + POLL_INTERVAL_NS;
}

void cei_store_end_watching(cei_store *store) {
    end_poll(store, false);
    ce_free(store->allocator, store->polled.items);
}
