/* Loading and saving the bindings file. */
#include "base/check.h"
#include "context/context.h"
#include "input/bindings_text.h"

#include <stdio.h>
#include <string.h>

enum {
    COPY_LIMIT = 100
};

typedef struct document {
    ce_bytes file;
    cei_string text;
    cei_entries entries;
} document;

static document document_make(const ce_context *context) {
    return (document){.text.allocator = &context->desc.allocator,
                      .entries.allocator = &context->desc.allocator};
}

static void document_free(document *doc) {
    ce_bytes_free(&doc->file);
    cei_string_free(&doc->text);
    cei_entries_free(&doc->entries);
}

/* Parses the file's bytes, checks them against the actions, and `adopts` them or not. */
static ce_result take_in(ce_context *context, document *doc, const char *path, bool adopts) {
    cei_string_add_file(&doc->text, &doc->file);
    CE_TRY(doc->text.result);
    CE_TRY(cei_bindings_parse(cei_string_words(&doc->text), path, &doc->entries));
    ce_mutex_lock(&context->actions.mutex);
    const ce_result result = cei_bindings_check(&context->actions, &doc->entries, path);
    if (result == CE_OK && adopts) cei_bindings_adopt(&context->actions, &doc->entries);
    ce_mutex_unlock(&context->actions.mutex);
    return result;
}

static ce_result read_file(const ce_context *context, const char *path, ce_bytes *file) {
    return ce_file_read(&context->desc.allocator, path, CEI_BINDINGS_FILE_LIMIT, file);
}

/* An earlier copy is never written over, unless it is the same. */
static ce_result keep_copy(ce_context *context, const char *path, const ce_bytes *file) {
    cei_error cause;
    cei_error_capture(&cause, CE_ERROR_FORMAT);
    for (int number = 1; number <= COPY_LIMIT; number++) {
        char name[sizeof(ce_path) + 16];
        const int length = snprintf(name, sizeof name, "%.*s.bad", (int)sizeof(ce_path), path);
        if (number > 1) snprintf(name + length, sizeof name - (size_t)length, "%d", number);
        ce_bytes other;
        const ce_result found = read_file(context, name, &other);
        const bool same = found == CE_OK && other.size == file->size &&
                          memcmp(other.data, file->data, file->size) == 0;
        ce_bytes_free(&other);
        if (found != CE_ERROR_NOT_FOUND && !same) continue;
        CE_TRY(ce_file_write(name, file->data, file->size));
        ce_report_warning(context, "kept the old bindings as '%s': %s", name, cause.message);
        return CE_OK;
    }
    return ce_fail(CE_ERROR_IO, "there is no free name for a copy of the old bindings: %s",
                   cause.message);
}

/* Leaves `old` empty if there is nothing to build on. */
static ce_result read_old(ce_context *context, const char *path, document *old) {
    const ce_result found = read_file(context, path, &old->file);
    if (found != CE_OK) return found == CE_ERROR_NOT_FOUND ? CE_OK : found;
    const ce_result result = take_in(context, old, path, false);
    if (result != CE_ERROR_FORMAT) return result;
    CE_TRY(keep_copy(context, path, &old->file));
    document_free(old);
    return CE_OK;
}

static ce_result write_new(ce_context *context, const char *path, const document *old,
                           document *fresh) {
    ce_mutex_lock(&context->actions.mutex);
    const ce_result collected = cei_bindings_collect(&context->actions, &fresh->entries);
    ce_mutex_unlock(&context->actions.mutex);
    CE_TRY(collected);
    cei_bindings_write(&fresh->text, cei_string_words(&old->text), &old->entries, &fresh->entries);
    CE_TRY(fresh->text.result);

    /* What is past a limit could not be loaded again. */
    const cei_words text = cei_string_words(&fresh->text);
    if (text.length > CEI_BINDINGS_FILE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT,
                       "cannot write '%s': it would have %zu bytes, and the limit is %d", path,
                       text.length, CEI_BINDINGS_FILE_LIMIT);
    fresh->entries.list.count = 0;
    CE_TRY(cei_bindings_parse(text, path, &fresh->entries));
    return ce_file_write(path, text.start, text.length);
}

/* The whole of a save, with its look at the old file. It changes nothing in the context. */
static ce_result save(void *self, ce_context *context) {
    const char *path = *(const char **)self;
    document old = document_make(context);
    document fresh = document_make(context);
    ce_mutex_lock(&context->actions.saving);
    ce_result result = read_old(context, path, &old);
    if (result == CE_OK) result = write_new(context, path, &old, &fresh);
    ce_mutex_unlock(&context->actions.saving);
    document_free(&fresh);
    document_free(&old);
    return result;
}

ce_result ce_bindings_load(ce_context *context, const char *path) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(path);
    document doc = document_make(context);
    ce_result result =
        ce_replay_read_file(context, "ce bindings", path, CEI_BINDINGS_FILE_LIMIT, &doc.file);
    if (result == CE_OK) result = take_in(context, &doc, path, true);
    document_free(&doc);
    return result == CE_ERROR_NOT_FOUND ? CE_OK : result;
}

ce_result ce_bindings_save(ce_context *context, const char *path) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(path);
    return ce_replay_write(context, "ce bindings", save, &path);
}
