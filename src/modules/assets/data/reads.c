/* Turns values into numbers, vectors, colours and choices. */
#include "modules/assets/data/data.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_bool(const ce_data *value, void *read, cei_data_fault *fault) {
    if (value->type != CE_DATA_BOOL) return cei_data_expect(fault, value, "true or false");
    *(bool *)read = value->number != 0;
    return true;
}

bool ce_data_get_bool(const ce_data *data, const char *path, bool fallback) {
    cei_data_read(data, path, read_bool, &fallback);
    return fallback;
}

static bool read_text(const ce_data *value, void *read, cei_data_fault *fault) {
    if (value->type != CE_DATA_TEXT) return cei_data_expect(fault, value, "text in double quotes");
    *(const char **)read = value->text;
    return true;
}

const char *ce_data_get_text(const ce_data *data, const char *path, const char *fallback) {
    cei_data_read(data, path, read_text, &fallback);
    return fallback;
}

static bool read_file(const ce_data *value, void *read, cei_data_fault *fault) {
    if (value->type != CE_DATA_TEXT) return cei_data_expect(fault, value, "the name of a file");
    if (!value->text[0] || ce_path_resolve(value->file->path, value->text, read) == CE_OK)
        return true;
    ((ce_path *)read)->text[0] = '\0';
    return cei_data_blame(fault, value, "names no file: %s", ce_error_message());
}

bool ce_data_get_file(const ce_data *data, const char *path, ce_path *file) {
    if (!file) return false;
    file->text[0] = '\0';
    cei_data_read(data, path, read_file, file);
    return file->text[0] != '\0';
}

/* Numbers */

typedef struct number {
    double value, least, most;
    enum {
        AS_DOUBLE,
        AS_FLOAT,
        AS_INT
    } form;
} number;

static bool read_number(const ce_data *value, void *read, cei_data_fault *fault) {
    number *wanted = read;
    const char *noun = wanted->form == AS_INT ? "a whole number" : "a number";
    double found = value->number;
    if (value->type != CE_DATA_NUMBER || (wanted->form == AS_INT && found != floor(found)))
        return cei_data_expect(fault, value, "%s", noun);
    /* So that 0.1 is not below a `least` of 0.1f. */
    if (wanted->form == AS_FLOAT && fabs(found) <= FLT_MAX) found = (float)found;
    const int digits = wanted->form == AS_INT ? 10 : 7;
    if (found < wanted->least || found > wanted->most)
        return cei_data_expect(fault, value, "%s from %.*g to %.*g", noun, digits, wanted->least,
                               digits, wanted->most);
    wanted->value = found;
    return true;
}

static double get_number(const ce_data *data, const char *path, number wanted) {
    cei_data_read(data, path, read_number, &wanted);
    return wanted.value;
}

double ce_data_get_double(const ce_data *data, const char *path, double fallback) {
    return get_number(data, path, (number){fallback, -DBL_MAX, DBL_MAX, AS_DOUBLE});
}

float ce_data_get_float_within(const ce_data *data, const char *path, float fallback, float min,
                               float max) {
    return (float)get_number(
        data, path, (number){fallback, fmaxf(min, -FLT_MAX), fminf(max, FLT_MAX), AS_FLOAT});
}

float ce_data_get_float(const ce_data *data, const char *path, float fallback) {
    return ce_data_get_float_within(data, path, fallback, -FLT_MAX, FLT_MAX);
}

int ce_data_get_int_within(const ce_data *data, const char *path, int fallback, int min, int max) {
    return (int)get_number(data, path, (number){fallback, min, max, AS_INT});
}

int ce_data_get_int(const ce_data *data, const char *path, int fallback) {
    return ce_data_get_int_within(data, path, fallback, INT_MIN, INT_MAX);
}

/* Several numbers, from an array or by their names */

typedef struct tuple {
    const char *form; /* For a message. */
    uint32_t count;
    const char *names[4];
    float values[4];
} tuple;

static bool read_float(const ce_data *value, float *read, cei_data_fault *fault) {
    number wanted = {0, -FLT_MAX, FLT_MAX, AS_FLOAT};
    if (!read_number(value, &wanted, fault)) return false;
    *read = (float)wanted.value;
    return true;
}

static bool read_tuple(const ce_data *value, void *read, cei_data_fault *fault) {
    tuple found = *(tuple *)read;
    const bool is_array = value->type == CE_DATA_ARRAY;
    if (is_array ? value->count != found.count : value->type != CE_DATA_OBJECT)
        return cei_data_expect(fault, value, "%s", found.form);
    for (uint32_t i = 0; i < found.count; i++) {
        const ce_data *part =
            is_array ? &value->items[i] : cei_data_follow(value, found.names[i], fault);
        if (!part) return cei_data_blame(fault, value, "lacks '%s'", found.names[i]);
        if (!read_float(part, &found.values[i], fault)) return false;
    }
    *(tuple *)read = found;
    return true;
}

ce_vec2 ce_data_get_vec2(const ce_data *data, const char *path, ce_vec2 fallback) {
    tuple read = {"[x, y]", 2, {"x", "y"}, {fallback.x, fallback.y}};
    cei_data_read(data, path, read_tuple, &read);
    return (ce_vec2){read.values[0], read.values[1]};
}

ce_rect ce_data_get_rect(const ce_data *data, const char *path, ce_rect fallback) {
    tuple read = {"[x, y, width, height]",
                  4,
                  {"x", "y", "width", "height"},
                  {fallback.x, fallback.y, fallback.width, fallback.height}};
    cei_data_read(data, path, read_tuple, &read);
    return (ce_rect){read.values[0], read.values[1], read.values[2], read.values[3]};
}

static bool read_range(const ce_data *value, void *read, cei_data_fault *fault) {
    tuple ends = {"a number or [min, max]", 2, {"min", "max"}, {0}};
    const bool is_single = value->type == CE_DATA_NUMBER;
    if (!(is_single ? read_float(value, ends.values, fault) : read_tuple(value, &ends, fault)))
        return false;
    const ce_data_range range = {ends.values[0], ends.values[is_single ? 0 : 1]};
    if (range.min > range.max) return cei_data_blame(fault, value, "has its min above its max");
    *(ce_data_range *)read = range;
    return true;
}

ce_data_range ce_data_get_range(const ce_data *data, const char *path, ce_data_range fallback) {
    cei_data_read(data, path, read_range, &fallback);
    return fallback;
}

/* Colours and choices */

static bool read_color(const ce_data *value, void *read, cei_data_fault *fault) {
    const char *digits = value->type == CE_DATA_TEXT ? value->text + (value->text[0] == '#') : "";
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 3 && count != 4 && count != 6 && count != 8))
        return cei_data_expect(fault, value, "a colour such as \"#RRGGBB\" or \"#RRGGBBAA\"");
    const size_t width = count < 6 ? 1 : 2;
    uint8_t channels[4] = {[3] = 255};
    for (size_t at = 0; at < count; at += width)
        channels[at / width] =
            (uint8_t)strtoul((char[]){digits[at], digits[at + width - 1], '\0'}, NULL, 16);
    *(ce_color *)read = (ce_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

ce_color ce_data_get_color(const ce_data *data, const char *path, ce_color fallback) {
    cei_data_read(data, path, read_color, &fallback);
    return fallback;
}

typedef struct choice {
    int place;
    const char *names;
} choice;

static bool read_choice(const ce_data *value, void *read, cei_data_fault *fault) {
    choice *wanted = read;
    const int place =
        value->type == CE_DATA_TEXT ? cei_place_among(wanted->names, value->text) : -1;
    if (place < 0) return cei_data_expect(fault, value, "one of: %s", wanted->names);
    wanted->place = place;
    return true;
}

int ce_data_get_choice(const ce_data *data, const char *path, int fallback, const char *names) {
    choice read = {fallback, names ? names : ""};
    cei_data_read(data, path, read_choice, &read);
    return read.place;
}

ce_ease ce_data_get_ease(const ce_data *data, const char *path, ce_ease fallback) {
    return (ce_ease)ce_data_get_choice(
        data, path, (int)fallback,
        "linear, hold, in, out, in_out, sine, back, bounce, back_in, elastic");
}
