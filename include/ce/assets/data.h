/** @file
 * Game data in JSON files, which may have comments and trailing commas. Part of ce::assets.
 *
 * Each getter takes a value and a `path` from that value, such as "hero.speed" or "waves[2].count".
 * A NULL or empty path means the value itself. A getter returns `fallback` if the value is missing
 * or null, or if `data` is NULL, so you need no checks. A value of the wrong type is a problem that
 * the game survives. It is logged with its file, line and path, and the getter returns the value
 * from before the last reload, or else the fallback.
 *
 * Any thread may load and read data. For data from an asset store, the thread rules of
 * asset_store.h apply. */
#ifndef CE_DATA_H
#define CE_DATA_H

#include <ce/assets/asset_store.h>

CE_EXTERN_C_BEGIN

/** A value in a file. The value and its strings never change, and stay valid as long as that
 * version of the file does. */
typedef struct ce_data ce_data;

/** The size of the largest file, in bytes. CE_DOCUMENT_VALUE_LIMIT and CE_DOCUMENT_DEPTH_LIMIT also
 * apply. */
enum {
    CE_DATA_BYTE_LIMIT = 1 << 26
};

typedef struct ce_data_desc {
    ce_file_source files; /**< Leave this unset for an asset store, which uses its own source. */
    /** Optional. Validates the file before anything else can read it. It runs on the loading
     * thread, which for an asset store is a worker. The load fails if this callback returns an
     * error, reads a bad value or reports a problem. */
    ce_result (*check)(void *self, const ce_data *root);
    void *self;
} ce_data_desc;

/** Loads a data file. `desc` may be NULL. `root` may also be NULL if `check` copies out everything
 * that you need, as the loader of a custom asset kind would. */
ce_result ce_data_load(ce_context *context, const char *path, const ce_data_desc *desc,
                       const ce_data **root);

/** Destroys a root from ce_data_load(), and does nothing to any other value. The context destroys
 * any data that you leave. */
void ce_data_destroy(const ce_data *root);

/** Starts loading a data file through an asset store. */
ce_result ce_assets_load_data(ce_assets *assets, const char *path, const ce_data_desc *desc,
                              ce_asset *data);

/** Returns the root of the latest version that loaded, or NULL. Like all values from a store, it
 * stays valid through reloads. */
const ce_data *ce_asset_get_data(const ce_assets *assets, ce_asset data);

/* Single values */

/** Returns the value at `path`, or `fallback`. */
bool ce_data_get_bool(const ce_data *data, const char *path, bool fallback);
int ce_data_get_int(const ce_data *data, const char *path, int fallback);
float ce_data_get_float(const ce_data *data, const char *path, float fallback);
double ce_data_get_double(const ce_data *data, const char *path, double fallback);
const char *ce_data_get_text(const ce_data *data, const char *path, const char *fallback);

/** Returns the number at `path`, or `fallback`. A number below `min` or above `max` is treated
 * like a value of the wrong type. */
int ce_data_get_int_within(const ce_data *data, const char *path, int fallback, int min, int max);
float ce_data_get_float_within(const ce_data *data, const char *path, float fallback, float min,
                               float max);

/** Returns a vector that is written as `[3, 4]` or `{"x": 3, "y": 4}`. */
ce_vec2 ce_data_get_vec2(const ce_data *data, const char *path, ce_vec2 fallback);

/** Returns a rectangle that is written as an array of four numbers, or as an object with "x", "y",
 * "width" and "height". */
ce_rect ce_data_get_rect(const ce_data *data, const char *path, ce_rect fallback);

typedef struct ce_data_range {
    float min, max;
} ce_data_range;

/** Returns a range that is written as `[1, 3]`, as `{"min": 1, "max": 3}`, or as one number for
 * both ends. The minimum must not exceed the maximum. */
ce_data_range ce_data_get_range(const ce_data *data, const char *path, ce_data_range fallback);

/** Returns a colour that is written as "#RGB", "#RGBA", "#RRGGBB" or "#RRGGBBAA", with alpha last
 * as in CSS. The # is optional. */
ce_color ce_data_get_color(const ce_data *data, const char *path, ce_color fallback);

/** Returns the index, from 0, of the string at `path` within `names`, which is a list such as
 * "point, ring, box". */
int ce_data_get_choice(const ce_data *data, const char *path, int fallback, const char *names);

/** Returns an easing curve that is written as "linear", "hold", "in", "out", "in_out", "sine",
 * "back", "bounce", "back_in" or "elastic". */
ce_ease ce_data_get_ease(const ce_data *data, const char *path, ce_ease fallback);

/** Reads the name of another file, relative to this file's folder, and sets `file` to its path. If
 * there is no such value, returns false and leaves `file` empty. */
bool ce_data_get_file(const ce_data *data, const char *path, ce_path *file);

/* Arrays and objects */

typedef enum ce_data_type {
    CE_DATA_NULL, /**< Also the type of a missing value. */
    CE_DATA_BOOL,
    CE_DATA_NUMBER,
    CE_DATA_TEXT,
    CE_DATA_ARRAY,
    CE_DATA_OBJECT
} ce_data_type;

/** Returns the type of the value at `path`. */
ce_data_type ce_data_get_type(const ce_data *data, const char *path);

/** Returns the value at `path`, or NULL if it is missing or null. The last name in a path may
 * itself contain dots, so a name that was computed at run time always finds its member. */
const ce_data *ce_data_find(const ce_data *data, const char *path);

/** Works like ce_data_find(), but reports a problem if the value is missing from `data`. */
const ce_data *ce_data_require(const ce_data *data, const char *path);

/** Returns the number of items in an array, or of members in an object. */
size_t ce_data_count(const ce_data *data, const char *path);

/** Returns the item or member at `index`, in the file's order, or NULL past the last one. */
const ce_data *ce_data_at(const ce_data *data, const char *path, size_t index);

/** Iterates over an array's items or an object's members, in the file's order. Returns NULL past
 * the last one. */
const ce_data *ce_data_first(const ce_data *data, const char *path);
const ce_data *ce_data_next(const ce_data *item);

/** Returns the name of an object's member, or an empty string for any other value. */
const char *ce_data_get_name(const ce_data *member);

/* Custom validation */

/** Reports a problem with a value. The message is printed after the value's file, line and path, so
 * word it like "must be even". */
void ce_data_report(const ce_data *data, const char *path, const char *format, ...) CE_PRINTF(3, 4);

/** Reports every member within `data` that has not been read so far. Call it after the last read,
 * to catch misspelt names. */
void ce_data_report_unread(const ce_data *data);

CE_EXTERN_C_END

#endif
