#include <ce/upload.h>

#include "base/check.h"
#include "base/memory.h"
#include "os/thread_id.h"
#include "resource/resources.h"

struct ce_upload_batch {
    cei_resources *resources;
    const ce_clock *clock;
    cei_upload *first;
    cei_upload **last;
    cei_upload *spent; /* Freeing even one may have the allocator trim for milliseconds. */
    size_t size;
    bool open;
    ce_upload_batch *outer; /* Collects again once this is closed. */
    cei_error failure;
};

static _Thread_local ce_upload_batch *open_batch;

ce_result cei_batch_open(cei_resources *resources, const ce_clock *clock, ce_upload_batch **batch) {
    ce_upload_batch *made = ce_allocate(resources->table.allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_upload_batch){resources, clock, .last = &made->first, .open = true,
                              .outer = open_batch};
    *batch = open_batch = made;
    return CE_OK;
}

void ce_upload_batch_close(ce_upload_batch *batch) {
    ce_upload_batch **link = &open_batch;
    while (*link && *link != batch) link = &(*link)->outer;
    if (!*link) return;
    batch->open = false;
    *link = batch->outer;
}

bool cei_batch_is_open(const cei_resources *resources) {
    return open_batch && open_batch->resources == resources;
}

void cei_batch_add(cei_upload *upload) {
    upload->next = NULL;
    *open_batch->last = upload;
    open_batch->last = &upload->next;
    open_batch->size += upload->size;
}

size_t ce_upload_batch_get_size(const ce_upload_batch *batch) {
    return batch ? batch->size : 0;
}

static void drop_first(ce_upload_batch *batch) {
    cei_upload *upload = batch->first;
    batch->first = upload->next;
    batch->size -= upload->size;
    cei_table_unpin(&batch->resources->table, upload->target);
    upload->target = NULL;
    upload->next = batch->spent;
    batch->spent = upload;
}

static bool fits(const ce_upload_budget *budget, const cei_upload *upload) {
    if (!budget || budget->steps == 0) return true;
    return !upload->long_step && budget->left_ns > 0 && budget->left_ns >= budget->longest_step_ns;
}

static ce_result step(ce_upload_batch *batch, ce_upload_budget *budget) {
    cei_upload *upload = batch->first;
    const int64_t start = batch->clock->now(batch->clock->self);
    cei_error_clear();
    upload->unfinished = false;
    const ce_result result = upload->apply(batch->resources, upload);
    if (result != CE_OK) cei_error_capture(&batch->failure, result);
    if (!upload->unfinished) drop_first(batch);
    if (!budget) return result;
    const int64_t taken = batch->clock->now(batch->clock->self) - start;
    budget->left_ns -= taken;
    if (taken > budget->longest_step_ns) budget->longest_step_ns = taken;
    budget->steps++;
    return result;
}

ce_result ce_upload_batch_advance(ce_upload_batch *batch, ce_upload_budget *budget, bool *done) {
    CEI_REQUIRE(done);
    *done = false;
    CEI_REQUIRE(batch);
    if (batch->resources->platform_thread != cei_thread_id())
        return ce_fail(CE_ERROR_THREAD, "only platform may upload, while the renderer runs");
    if (batch->open) return ce_fail(CE_ERROR_STATE, "the batch of uploads is still open");
    CE_TRY(cei_error_raise(&batch->resources->failure));
    CE_TRY(cei_error_raise(&batch->failure));
    while (batch->first && fits(budget, batch->first)) CE_TRY(step(batch, budget));
    *done = !batch->first;
    return CE_OK;
}

void ce_upload_batch_destroy(ce_upload_batch *batch) {
    if (!batch) return;
    ce_upload_batch_close(batch);
    while (batch->first) drop_first(batch);
    while (batch->spent) {
        cei_upload *upload = batch->spent;
        batch->spent = upload->next;
        cei_upload_discard(batch->resources, upload);
    }
    ce_free(batch->resources->table.allocator, batch);
}
