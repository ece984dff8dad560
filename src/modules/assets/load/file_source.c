#include <ce/assets/file_source.h>
#include <ce/context.h>
#include <ce/memory.h>

#include "base/check.h"

#include <string.h>

ce_result ce_file_source_read(ce_context *context, const ce_file_source *source, const char *path,
                              size_t limit, ce_bytes *bytes) {
    CEI_REQUIRE(bytes);
    *bytes = (ce_bytes){0};
    CEI_REQUIRE(context);
    CEI_REQUIRE(path);
    const ce_allocator *allocator = ce_context_get_allocator(context);
    if (!source || !source->read) {
        ce_path full;
        CE_TRY(ce_path_join(ce_context_get_asset_folder(context), path, &full));
        return ce_file_read(allocator, full.text, limit, bytes);
    }
    bytes->allocator = *allocator;
    /* A source may fail and set no message. The thread's last one is put back on success. */
    char earlier[CE_MESSAGE_SIZE];
    ce_copy_name(earlier, sizeof earlier, ce_error_message());
    ce_fail(CE_ERROR_IO, "cannot read '%s'", path);
    ce_result result = source->read(source->self, allocator, path, limit, bytes);
    if (result == CE_OK && bytes->size > limit)
        result = ce_fail(CE_ERROR_LIMIT, "cannot read '%s': it has %zu bytes, and the limit is %zu",
                         path, bytes->size, limit);
    if (result == CE_OK) return ce_fail(CE_OK, "%s", earlier);
    ce_bytes_free(bytes);
    return result;
}

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

/* The length of "/" or "C:/" at the start, or of the "//" before a server's name on Windows. */
static size_t root_length(const char *name) {
#ifdef _WIN32
    if (is_slash(name[0]) && is_slash(name[1])) return 2;
#endif
    const bool letter = (name[0] | 32) >= 'a' && (name[0] | 32) <= 'z';
    return letter && name[1] == ':' && is_slash(name[2]) ? 3 : is_slash(name[0]);
}

typedef struct trail {
    ce_path *path;
    size_t length;
    size_t root;  /* Its length. */
    size_t names; /* That a ".." can take back. */
} trail;

static bool add_part(trail *t, const char *part, size_t size) {
    char *text = t->path->text;
    const bool up = size == 2 && part[0] == '.' && part[1] == '.';
    if (size == 0 || (size == 1 && part[0] == '.')) return true;
    if (up && t->names > 0) {
        t->names--;
        while (t->length > t->root && text[--t->length] != '/') continue;
        return true;
    }
    if (up && t->root > 0) return true;
    if (t->length + size + 2 > sizeof t->path->text) return false;
    if (t->length > t->root) text[t->length++] = '/';
    memcpy(text + t->length, part, size);
    t->length += size;
    t->names += !up;
    return true;
}

static bool add_parts(trail *t, const char *name, bool with_last) {
    const size_t root = root_length(name);
    if (root > 0) {
        for (size_t i = 0; i < root; i++) t->path->text[i] = is_slash(name[i]) ? '/' : name[i];
        *t = (trail){t->path, root, root, 0};
    }
    for (const char *part = name + root;; part++) {
        const size_t size = strcspn(part, "/\\");
        if (!part[size]) return !with_last || add_part(t, part, size);
        if (!add_part(t, part, size)) return false;
        part += size;
    }
}

ce_result ce_path_resolve(const char *naming_file, const char *name, ce_path *path) {
    CEI_REQUIRE(name);
    CEI_REQUIRE(path);
    trail t = {.path = path};
    const bool fits =
        add_parts(&t, naming_file ? naming_file : "", false) && add_parts(&t, name, true);
    path->text[fits ? t.length : 0] = '\0';
    if (fits) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "the path that starts '%.60s' is longer than %zu bytes", name,
                   sizeof path->text - 1);
}
