/* Assets name their files the same way on every system. */
#include "os/asset_path.h"

#include "base/check.h"

#include <string.h>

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

ce_result cei_asset_path(const char *folder, const char *name, ce_path *path) {
    ce_path tidy;
    CE_TRY(ce_path_resolve(NULL, name, &tidy));
    return ce_path_join(folder, tidy.text, path);
}
