/* Assets name their files the same way on every system. */
#include "os/asset_path.h"

#include "base/check.h"
#include "base/lfs.h"
#include "base/utf8.h"
#include "os/native.h"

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

/* Of the Latin, Greek and Cyrillic alphabets. Both cases of a letter have one size in UTF-8. */
static uint32_t small_letter(uint32_t letter) {
    static const struct {
        uint16_t first, last, step, distance;
    } capitals[] = {{'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},
                    {0x100, 0x12E, 2, 1},  {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},
                    {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1},  {0x218, 0x21A, 2, 1},
                    {0x386, 0x386, 1, 38}, {0x388, 0x38A, 1, 37}, {0x38C, 0x38C, 1, 64},
                    {0x38E, 0x38F, 1, 63}, {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80},
                    {0x410, 0x42F, 1, 32}, {0x490, 0x4BE, 2, 1},  {0x1EA0, 0x1EF8, 2, 1}};
    for (size_t i = 0; i < CE_COUNT_OF(capitals) && letter >= capitals[i].first; i++) {
        if (letter <= capitals[i].last && (letter - capitals[i].first) % capitals[i].step == 0)
            return letter + capitals[i].distance;
    }
    return letter;
}

static bool differ_only_in_case(const char *a, const char *b, size_t length) {
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t one = 0, other = 0;
        size = cei_utf8_decode(a + at, length - at, &one);
        if (memcmp(a + at, b + at, size) == 0) continue;
        cei_utf8_decode(b + at, length - at, &other);
        if (one == CEI_NOT_UTF8 || small_letter(one) != small_letter(other)) return false;
    }
    return true;
}

/* One name within a path, and how many entries of its folder it could mean. */
typedef struct spelling {
    char *name;
    size_t length;
    int matches;
} spelling;

static ce_result respell(void *self, const char *entry) {
    spelling *s = self;
    if (strlen(entry) != s->length || !differ_only_in_case(s->name, entry, s->length)) return CE_OK;
    memcpy(s->name, entry, s->length);
    s->matches++;
    return CE_OK;
}

static bool exists(const char *path) {
    cei_file_status status;
    return cei_native_get_status(path, &status) == 0;
}

/* Respells the names from the offset `start` on. If one is not there at all, `path` stays as it is,
 * and reading it tells why. */
static ce_result match_case(ce_path *path, size_t start) {
    ce_path found = *path;
    for (char *name = found.text + start; *name;) {
        spelling s = {name, strcspn(name, "/"), 0};
        ce_path part = found;
        part.text[start + s.length] = '\0';
        if (!exists(part.text)) {
            part.text[start] = '\0';
            if (ce_folder_list(start ? part.text : ".", respell, &s) != CE_OK || !s.matches)
                return CE_OK;
        }
        if (s.matches > 1)
            return ce_fail(CE_ERROR_NOT_FOUND,
                           "cannot read '%s': %d names differ from it only in letter case",
                           path->text, s.matches);
        start += s.length + (name[s.length] == '/');
        name = found.text + start;
    }
    *path = found;
    return CE_OK;
}

ce_result cei_asset_path(const char *folder, const char *name, ce_path *path) {
    ce_path tidy;
    CE_TRY(ce_path_resolve(NULL, name, &tidy));
    const size_t root = root_length(tidy.text);
#ifndef _WIN32
    if (root > 1)
        return ce_fail(CE_ERROR_NOT_FOUND, "cannot read '%s': it is on a Windows drive", tidy.text);
#endif
    CE_TRY(ce_path_join(folder, tidy.text, path));
    if (exists(path->text)) return CE_OK;
    return match_case(path, strlen(path->text) - strlen(tidy.text) + root);
}

ce_result cei_asset_read(const ce_allocator *allocator, const char *folder, const char *name,
                         size_t limit, ce_bytes *bytes) {
    ce_path path;
    CE_TRY(cei_asset_path(folder, name, &path));
    CE_TRY(ce_file_read(allocator, path.text, limit, bytes));
    const ce_result result = cei_refuse_lfs_pointer(path.text, bytes->data, bytes->size);
    if (result != CE_OK) ce_bytes_free(bytes);
    return result;
}
