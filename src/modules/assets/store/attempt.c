/* One try at loading an asset, from its job to the end of its uploads. */
#include "modules/assets/store/store.h"

static void keep_failure(cei_attempt *attempt, ce_result result) {
    attempt->result = result;
    if (result != CE_OK) ce_copy_name(attempt->message, CE_MESSAGE_SIZE, ce_error_message());
}

/* On a worker */

static ce_result call_loader(cei_attempt *attempt, ce_context *context) {
    const cei_asset_key *asked = &attempt->asset->request;
    const ce_asset_request request = {context, asked->path, cei_attempt_files(attempt),
                                      asked->options, asked->options_size};
    if (attempt->cancelled || attempt->asset->store->stopping)
        return ce_fail(CE_ERROR_CANCELLED, "the load was cancelled");
    CE_TRY(ce_upload_batch_open(context, &attempt->batch));
    ce_fail(CE_ERROR_FAILED, "its loader gave no cause");
    const ce_result result = asked->kind->load(&request, &attempt->value);
    ce_upload_batch_close(attempt->batch);
    attempt->has_value = result == CE_OK;
    return result;
}

static void queue_uploads(cei_store *store, cei_attempt *attempt) {
    attempt->backlog = ce_upload_batch_get_size(attempt->batch) + attempt->sharing.new_bytes;
    store->backlog += attempt->backlog;
    ce_mutex_lock(&store->mutex);
    *(store->first_upload ? &store->last_upload->next_upload : &store->first_upload) = attempt;
    store->last_upload = attempt;
    attempt->stage = CEI_STAGE_UPLOADING;
    ce_mutex_unlock(&store->mutex);
}

static void end(cei_attempt *attempt) {
    ce_upload_batch_destroy(attempt->batch);
    attempt->batch = NULL;
    attempt->stage = CEI_STAGE_DONE;
}

/* It never waits for room, because the game's own jobs may need this worker. */
static ce_result decode(void *data, ce_context *context) {
    cei_attempt *attempt = data;
    cei_store *store = attempt->asset->store;
    if (store->backlog >= store->desc.backlog_limit && !attempt->urgent) {
        store->deferred++;
        attempt->stage = CEI_STAGE_DEFERRED;
        return CE_OK;
    }
    keep_failure(attempt, call_loader(attempt, context));
    attempt->torn =
        attempt->is_reload && cei_sources_poll(store, attempt->sources) != attempt->sources->stamp;
    attempt->unchanged =
        attempt->has_value && attempt->has_old_digest && attempt->digest == attempt->old_digest;
    if (attempt->has_value && !attempt->torn && !attempt->unchanged) {
        queue_uploads(store, attempt);
    } else {
        end(attempt);
    }
    return CE_OK;
}

/* On platform */

static ce_result do_nothing(void *data, ce_context *context) {
    (void)data, (void)context;
    return CE_OK;
}

static void destroy_batch(void *batch) {
    ce_upload_batch_destroy(batch);
}

/* Giving memory back to the system may take longer than a budget. If the job is refused, it is done
 * here all the same. */
static void free_batch_later(const cei_store *store, ce_upload_batch **batch) {
    ce_job_submit(store->context, store->cleanup, &(ce_work){do_nothing, *batch, destroy_batch},
                  NULL);
    *batch = NULL;
}

static ce_result advance(cei_attempt *attempt, ce_upload_budget *budget, bool *done) {
    for (cei_gallery_use *shared = &attempt->sharing; shared->pictures.count > 0;
         shared->pictures.count--) {
        cei_loaded_image *picture = shared->pictures.items[shared->pictures.count - 1];
        if (!picture->batch) continue;
        CE_TRY(ce_upload_batch_advance(picture->batch, budget, done));
        if (!*done) return CE_OK;
        free_batch_later(attempt->asset->store, &picture->batch);
    }
    return ce_upload_batch_advance(attempt->batch, budget, done);
}

/* Returns whether the attempt needs no more. */
static bool upload(cei_attempt *attempt, ce_upload_budget *budget) {
    bool done = attempt->cancelled;
    if (!done) keep_failure(attempt, advance(attempt, budget, &done));
    return done || attempt->result != CE_OK;
}

void cei_store_upload(cei_store *store, ce_upload_budget *budget) {
    for (;;) {
        ce_mutex_lock(&store->mutex);
        cei_attempt *attempt = store->first_upload;
        ce_mutex_unlock(&store->mutex);
        if (!attempt || !upload(attempt, budget)) return;
        ce_mutex_lock(&store->mutex);
        store->first_upload = attempt->next_upload;
        ce_mutex_unlock(&store->mutex);
        store->backlog -= attempt->backlog;
        free_batch_later(store, &attempt->batch);
        end(attempt);
    }
}

static ce_result upload_all(void *store, ce_context *context) {
    (void)context;
    cei_store_upload(store, NULL);
    return CE_OK;
}

/* On simulation */

static ce_result submit(cei_attempt *attempt) {
    const cei_store *store = attempt->asset->store;
    ce_task_release(store->context, attempt->task);
    attempt->task.id = 0;
    attempt->stage = CEI_STAGE_DECODING;
    return ce_job_submit(store->context, store->jobs, &(ce_work){.run = decode, .data = attempt},
                         &attempt->task);
}

static void resubmit(cei_attempt *attempt) {
    attempt->asset->store->deferred--;
    const ce_result result = submit(attempt);
    if (result == CE_OK) return;
    keep_failure(attempt, result);
    end(attempt);
}

void cei_store_resume(cei_store *store) {
    if (store->deferred == 0 || store->backlog > store->desc.backlog_limit / 2) return;
    for (size_t i = 0; i < store->pending.count; i++) {
        cei_attempt *attempt = store->pending.items[i]->attempt;
        if (attempt && attempt->stage == CEI_STAGE_DEFERRED) resubmit(attempt);
    }
}

ce_result cei_attempt_start(cei_asset *asset) {
    cei_store *store = asset->store;
    CE_TRY(CE_RESERVE(store->allocator, &store->pending, store->pending.count + 1));
    CE_TRY(CE_RESERVE(store->allocator, &asset->values, asset->values.count + 1));
    cei_attempt *attempt = ce_allocate(store->allocator, sizeof *attempt);
    if (!attempt) return CE_ERROR_MEMORY;
    attempt->asset = asset;
    attempt->sharing.gallery = store->gallery;
    attempt->is_reload = asset->state != CE_ASSET_PENDING;
    attempt->has_old_digest = asset->state == CE_ASSET_READY;
    attempt->old_digest = asset->digest;
    if (store->watches) attempt->sources = ce_allocate(store->allocator, sizeof(cei_sources));
    const ce_result result =
        store->watches && !attempt->sources ? CE_ERROR_MEMORY : submit(attempt);
    if (result != CE_OK) {
        cei_attempt_free(attempt);
        return result;
    }
    asset->attempt = attempt;
    store->pending.items[store->pending.count++] = asset;
    return CE_OK;
}

void cei_attempt_cancel(cei_attempt *attempt) {
    attempt->cancelled = true;
}

ce_result cei_attempt_finish(cei_attempt *attempt) {
    cei_store *store = attempt->asset->store;
    ce_context *context = store->context;
    for (cei_stage stage; (stage = attempt->stage) != CEI_STAGE_DONE;) {
        if (stage == CEI_STAGE_DECODING) {
            CE_TRY(ce_task_wait(context, attempt->task));
        } else if (stage == CEI_STAGE_DEFERRED) {
            attempt->urgent = true;
            resubmit(attempt);
        } else {
            const ce_work work = {.run = upload_all, .data = store};
            CE_TRY(ce_is_owner(context, CE_OWNER_PLATFORM)
                       ? upload_all(store, context)
                       : ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &work));
            cei_store_resume(store);
        }
    }
    return CE_OK;
}

void cei_attempt_free(cei_attempt *attempt) {
    const cei_store *store = attempt->asset->store;
    ce_task_release(store->context, attempt->task);
    ce_upload_batch_destroy(attempt->batch);
    if (attempt->has_value) attempt->asset->request.kind->destroy(store->context, attempt->value);
    cei_sources_let_go(store, attempt->sources);
    ce_free(store->allocator, attempt->sharing.pictures.items);
    ce_free(store->allocator, attempt);
}
