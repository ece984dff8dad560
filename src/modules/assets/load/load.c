#include "modules/assets/load/load.h"

#include "modules/assets/load/document.h"

#include <ce/context.h>

#include <string.h>

cei_load cei_load_begin(ce_context *context, ce_file_source files, cei_stash *kept) {
    return (cei_load){.context = context,
                      .allocator = ce_context_get_allocator(context),
                      .files = files,
                      .kept = kept,
                      .scratch.allocator = ce_context_get_allocator(context)};
}

ce_result cei_load_end(cei_load *load) {
    ce_free(load->allocator, load->known.items);
    cei_stash_free(&load->scratch);
    return load->result;
}

bool cei_load_try(cei_load *load, const cei_node *where, ce_result result) {
    if (!cei_load_ok(load) || result == CE_OK) return cei_load_ok(load);
    if (where) return cei_node_fail(where, result, "%s", ce_error_message());
    load->result = result;
    return false;
}

void cei_load_forgive(cei_load *load) {
    load->result = ce_report_problem(load->context, load->result);
}

static void *checked(cei_load *load, void *memory) {
    if (!memory) load->result = CE_ERROR_MEMORY;
    return memory;
}

void *cei_load_keep(cei_load *load, size_t count, size_t size) {
    return cei_load_ok(load) ? checked(load, cei_stash_take(load->kept, count * size)) : NULL;
}

void *cei_load_scratch(cei_load *load, size_t count, size_t size) {
    return cei_load_ok(load) ? checked(load, cei_stash_take(&load->scratch, count * size)) : NULL;
}

const char *cei_load_keep_text(cei_load *load, const char *text) {
    if (!text[0] || !cei_load_ok(load)) return "";
    const char *copy = checked(load, cei_stash_text(load->kept, text, strlen(text)));
    return copy ? copy : "";
}

typedef struct known_file {
    uint64_t key, use;
    const char *path;
    void *record;
} known_file;

void *cei_load_recall(cei_load *load, const char *path, uint64_t use, size_t size) {
    if (!cei_load_ok(load)) return NULL;
    const uint64_t key = cei_hash_bytes((uintptr_t)load + use, path, strlen(path));
    for (const known_file *known = NULL; (known = cei_hash_find(&load->known, key, known));) {
        if (known->use == use && strcmp(known->path, path) == 0) return known->record;
    }
    const known_file made = {key, use, cei_stash_text(&load->scratch, path, strlen(path)),
                             cei_stash_take(&load->scratch, size)};
    if (!made.path || !made.record ||
        cei_hash_reserve(&load->known, load->allocator, sizeof made) != CE_OK)
        return checked(load, NULL);
    *(known_file *)cei_hash_add(&load->known, key) = made;
    return made.record;
}

bool cei_load_resolve(const cei_node *where, const char *name, ce_path *path) {
    const cei_document *document = where->document;
    return cei_load_ok(document->load) &&
           cei_load_try(document->load, where, ce_path_resolve(document->path, name, path));
}

static bool is_absolute(const char *name) {
    return name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
}

bool cei_load_bytes(cei_load *load, const cei_node *where, const char *path, size_t limit,
                    ce_bytes *bytes) {
    if (!cei_load_ok(load)) return false;
    if (++load->file_count > CE_LOAD_FILE_LIMIT)
        return cei_load_try(
            load, where,
            ce_fail(CE_ERROR_LIMIT, "more than %d files are named", CE_LOAD_FILE_LIMIT));
    const size_t left = CE_LOAD_BYTE_LIMIT - load->byte_count;
    const ce_result result =
        ce_file_source_read(load->context, &load->files, path, limit < left ? limit : left, bytes);
    load->byte_count += bytes->size;
    if (result == CE_ERROR_NOT_FOUND && where && is_absolute(where->text))
        ce_fail(result, "%s; that path is of the machine that saved this file, so make it relative",
                ce_error_message());
    return cei_load_try(load, where, result);
}
