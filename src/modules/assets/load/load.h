/* One load: its files, its budgets and its first failure.
 *
 * After a failure every call here and in document.h does nothing and gives NULL or its fallback, so
 * a reader checks only before it uses a pointer or repeats work. */
#ifndef CEI_ASSETS_LOAD_H
#define CEI_ASSETS_LOAD_H

#include "base/hash_table.h"
#include "modules/assets/load/stash.h"

#include <ce/assets/file_source.h>

typedef struct cei_node cei_node;

typedef struct cei_load {
    ce_context *context;
    const ce_allocator *allocator;
    ce_file_source files;
    cei_stash *kept;   /* Of what is being loaded. */
    cei_stash scratch; /* Ends with the load. */
    cei_hash_table known;
    size_t file_count, byte_count, pixel_count;
    int chain; /* Documents that are open. */
    ce_result result;
} cei_load;

cei_load cei_load_begin(ce_context *context, ce_file_source files, cei_stash *kept);

/* Returns the load's result. */
ce_result cei_load_end(cei_load *load);

static inline bool cei_load_ok(const cei_load *load) {
    return load->result == CE_OK;
}

/* Takes the result of a call, and returns cei_load_ok(). The message of a failure gets the file and
 * line of `where`, which may be NULL. */
bool cei_load_try(cei_load *load, const cei_node *where, ce_result result);

/* Zeroed memory in what is being loaded, and copies there. */
void *cei_load_keep(cei_load *load, size_t count, size_t size);
const char *cei_load_keep_text(cei_load *load, const char *text);

/* Zeroed memory that ends with the load. */
void *cei_load_scratch(cei_load *load, size_t count, size_t size);

/* A record that starts zeroed, and is the same whenever this load asks for the path as that `use`.
 */
void *cei_load_recall(cei_load *load, const char *path, uint64_t use, size_t size);

/* Resolves a name that is written at `where`. */
bool cei_load_resolve(const cei_node *where, const char *name, ce_path *path);

/* `where` is the place that names the file. */
bool cei_load_bytes(cei_load *load, const cei_node *where, const char *path, size_t limit,
                    ce_bytes *bytes);

#endif
