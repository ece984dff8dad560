/* Lets the game see what attempts have made. In a replay, the recording says when. */
#include "modules/assets/store/store.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* What a recording keeps of each asset that appeared. */
typedef struct outcome {
    uint32_t loaded, digest;
} outcome;

static const char *message_of(const cei_asset *asset) {
    return asset->message ? asset->message : ce_result_name(asset->result);
}

static ce_result raise_failure(const cei_asset *asset) {
    return ce_fail(
        asset->result, "the %s '%s' %s: %s", asset->request.kind->name, asset->request.path,
        asset->state == CE_ASSET_READY ? "keeps its last good version" : "failed to load",
        message_of(asset));
}

void cei_asset_report(const cei_asset *asset) {
    raise_failure(asset);
    ce_log(ce_context_get_logger(asset->store->context),
           asset->state == CE_ASSET_READY ? CE_LOG_WARNING : CE_LOG_ERROR, "%s",
           ce_error_message());
}

static void set_state(cei_asset *asset, ce_asset_state state) {
    for (size_t i = 0; i < asset->holds.count; i++) {
        asset->holds.items[i].group->counts[asset->state]--;
        asset->holds.items[i].group->counts[state]++;
    }
    asset->state = state;
}

static void take_value(cei_asset *asset, cei_attempt *attempt) {
    ce_context *context = asset->store->context;
    const size_t count = asset->values.count;
    void *older = count > 0 ? asset->values.items[count - 1] : NULL;
    if (asset->request.adopt) asset->request.adopt(attempt->value, asset->proxy.id, older);
    /* A version that the game may point into has to stay. */
    if (count > 0 && !asset->lent && !asset->request.is_resource) {
        asset->request.kind->destroy(context, older);
        asset->values.count--;
    }
    asset->values.items[asset->values.count++] = attempt->value;
    asset->lent = false;
    attempt->has_value = false;
    asset->digest = attempt->digest;
    asset->revision++;
    set_state(asset, CE_ASSET_READY);
    if (asset->request.is_resource) {
        ce_proxy_set(context, asset->proxy, CE_PROXY_READY, *(const uint64_t *)attempt->value);
        cei_asset_drop_values(asset, 1);
    }
    if (attempt->is_reload)
        ce_log(ce_context_get_logger(context), CE_LOG_INFO, "reloaded the %s '%s'",
               asset->request.kind->name, asset->request.path);
}

static void take_outcome(cei_asset *asset, cei_attempt *attempt) {
    cei_store *store = asset->store;
    const bool failed = attempt->result != CE_OK;
    const bool told = failed && asset->result != CE_OK && asset->polls_until_report == 0 &&
                      strcmp(message_of(asset), attempt->message) == 0;
    cei_sources_let_go(store, asset->sources);
    asset->sources = attempt->sources;
    attempt->sources = NULL;
    if (asset->sources) asset->sources->asset = asset;
    ce_free(store->allocator, asset->message);
    asset->message = failed ? ce_copy_string(store->allocator, attempt->message) : NULL;
    asset->result = attempt->result;
    /* A file that is still being written is broken only for a moment. */
    asset->polls_until_report = failed && attempt->is_reload && !told ? 5 : 0;

    /* The id of an asset that is no resource draws the placeholder once it is not pending.
     * Setting it again also tells those who follow revisions of a new version. */
    if (failed ? !attempt->is_reload : !asset->request.is_resource && !attempt->unchanged)
        ce_proxy_set(store->context, asset->proxy, CE_PROXY_FAILED, asset->placeholder);
    if (!failed && !attempt->unchanged) take_value(asset, attempt);
    if (!failed || attempt->is_reload) return;
    set_state(asset, CE_ASSET_FAILED);
    if (ce_report_problem(store->context, raise_failure(asset)) != CE_OK) cei_asset_report(asset);
}

static outcome outcome_of(const cei_attempt *attempt) {
    return (outcome){attempt->result == CE_OK, attempt->result == CE_OK ? attempt->digest : 0};
}

static ce_result list_outcomes(void *self, ce_context *context, ce_bytes *bytes) {
    const cei_store *store = self;
    bytes->allocator = *ce_context_get_allocator(context);
    bytes->data = ce_allocate(store->allocator, store->pending.count * sizeof(outcome));
    if (!bytes->data) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < store->pending.count; i++) {
        if (!store->pending.items[i]->due) continue;
        const outcome got = outcome_of(store->pending.items[i]->attempt);
        memcpy(bytes->data + bytes->size, &got, sizeof got);
        bytes->size += sizeof got;
    }
    return CE_OK;
}

static ce_result compare_outcome(const cei_asset *asset, outcome then) {
    const outcome now = outcome_of(asset->attempt);
    const cei_asset_key *request = &asset->request;
    if (now.loaded != then.loaded)
        return ce_fail(CE_ERROR_STATE, "the run differs from the recording: the %s '%s' %s%s",
                       request->kind->name, request->path,
                       now.loaded ? "failed to load then, and loads now"
                                  : "loaded then, and fails now: ",
                       asset->attempt->message);
    if (now.digest != then.digest)
        ce_report_warning(asset->store->context,
                          "the %s '%s' has changed since the recording, so the replay may differ",
                          request->kind->name, request->path);
    return CE_OK;
}

/* Records how the assets that are due came out, or holds a replay to that. */
static ce_result check_outcomes(cei_store *store) {
    ce_context *context = store->context;
    if (!ce_context_is_recording(context) && !ce_context_is_replay(context)) return CE_OK;
    ce_bytes recorded;
    ce_result result = ce_replay_read(context, store->name, list_outcomes, store, &recorded);
    /* A recording that was cut short may end just before it. */
    if (result == CE_ERROR_NOT_FOUND) return CE_OK;
    size_t at = 0;
    for (size_t i = 0; i < store->pending.count && result == CE_OK; i++) {
        if (!store->pending.items[i]->due || at + sizeof(outcome) > recorded.size) continue;
        outcome then;
        memcpy(&then, recorded.data + at, sizeof then);
        at += sizeof then;
        result = compare_outcome(store->pending.items[i], then);
    }
    ce_bytes_free(&recorded);
    return result;
}

/* Publishes the assets that are due, and frees those that were released meanwhile. After a failure
 * it publishes none. */
static ce_result publish_due(cei_store *store, ce_result result) {
    bool any = false;
    for (size_t i = 0; i < store->pending.count; i++) any |= store->pending.items[i]->due;
    if (any && result == CE_OK) result = check_outcomes(store);
    size_t kept = 0;
    for (size_t i = 0; i < store->pending.count; i++) {
        cei_asset *asset = store->pending.items[i];
        cei_attempt *attempt = asset->attempt;
        const bool released = asset->holds.count == 0;
        const bool over =
            result == CE_OK && (released ? attempt->stage == CEI_STAGE_DONE : asset->due);
        asset->due = false;
        if (!over) {
            store->pending.items[kept++] = asset;
            continue;
        }
        if (!released && !attempt->torn) take_outcome(asset, attempt);
        cei_attempt_free(attempt);
        asset->attempt = NULL;
        if (released) cei_asset_free(asset);
    }
    store->pending.count = kept;
    return result;
}

static ce_result ask_gate(cei_asset *asset, ce_tick *tick, const char *path, bool done) {
    char name[256];
    snprintf(name, sizeof name, "%s %" PRIu64 " ", asset->store->name, asset->serial);
    ce_copy_name(name + strlen(name), sizeof name - strlen(name), path);
    return ce_replay_gate(tick, name, done, &asset->due);
}

static ce_result decide(cei_asset *asset, ce_tick *tick) {
    const bool replays = ce_context_is_replay(tick->context);
    if (!replays && asset->attempt->delay > 0) {
        asset->attempt->delay--;
        return CE_OK;
    }
    if (!replays && ce_context_has_manual_clock(tick->context))
        CE_TRY(cei_attempt_finish(asset->attempt));
    const bool done = asset->attempt->stage == CEI_STAGE_DONE;
    if (!done && !replays) return CE_OK;
    const char *path = asset->request.path;
    CE_TRY(ask_gate(asset, tick, cei_portable_name(path), done));
    /* A recording of 0.1.0 has the whole path. */
    if (replays && !asset->due && cei_portable_name(path) != path)
        CE_TRY(ask_gate(asset, tick, path, done));
    return asset->due ? cei_attempt_finish(asset->attempt) : CE_OK;
}

ce_result cei_store_publish(cei_store *store, ce_tick *tick) {
    cei_store_resume(store);
    ce_result result = CE_OK;
    for (size_t i = 0; i < store->pending.count && result == CE_OK; i++) {
        if (store->pending.items[i]->holds.count > 0)
            result = decide(store->pending.items[i], tick);
    }
    return publish_due(store, result);
}

ce_result ce_assets_wait(ce_assets *assets) {
    CE_TRY(cei_store_check_caller(assets, __func__));
    cei_store *store = assets->store;
    ce_result result = CE_OK;
    for (size_t i = 0; i < store->pending.count && result == CE_OK; i++) {
        cei_asset *asset = store->pending.items[i];
        asset->due = asset->state == CE_ASSET_PENDING && cei_asset_find_hold(asset, assets);
        if (asset->due) result = cei_attempt_finish(asset->attempt);
    }
    CE_TRY(publish_due(store, result));
    if (assets->counts[CE_ASSET_FAILED] == 0) return CE_OK;
    const cei_asset *first = NULL;
    for (const cei_asset *asset = store->assets; asset; asset = asset->next) {
        if (asset->state == CE_ASSET_FAILED && cei_asset_find_hold(asset, assets)) first = asset;
    }
    return first ? raise_failure(first) : CE_OK;
}

ce_asset_info ce_asset_get_info(const ce_assets *assets, ce_asset asset) {
    const cei_asset *found = assets ? cei_store_find(assets->store, asset) : NULL;
    if (!found) return (ce_asset_info){.path = "", .message = "", .kind = ""};
    return (ce_asset_info){found->state,
                           found->revision,
                           found->result,
                           found->request.path,
                           found->result == CE_OK ? "" : message_of(found),
                           found->request.kind->name};
}
