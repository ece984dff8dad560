/* Turns the text of nodes into numbers, colours and choices. */
#include "modules/assets/load/document.h"

#include "base/ascii.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Far from the end of a float's range, so that sums and products of a few stay finite. */
#define LARGEST_FLOAT 1e9

static const char *scan_exponent(const char *text, long *exponent) {
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!cei_is_digit(*digits)) return NULL;
    long value = 0;
    for (; cei_is_digit(*digits); digits++) {
        if (value < 100000000) value = value * 10 + (*digits - '0');
    }
    *exponent += text[1] == '-' ? -value : value;
    return digits;
}

/* strtod() gets the digits with an exponent in place of the point, which every locale reads alike.
 */
const char *cei_scan_decimal(const char *text, double *number) {
    enum {
        MOST_DIGITS = 40
    };
    char plain[MOST_DIGITS + 24] = {*text == '-' ? '-' : '+', '0'};
    size_t length = 2;
    long exponent = 0;
    bool any = false, fraction = false;
    for (text += *text == '-' || *text == '+'; cei_is_digit(*text) || (*text == '.' && !fraction);
         text++) {
        if (*text == '.') {
            fraction = true;
            continue;
        }
        any = true;
        exponent += (length == MOST_DIGITS) - fraction;
        if (length < MOST_DIGITS && (length > 2 || *text != '0')) plain[length++] = *text;
    }
    if (!any) return NULL;
    if (*text == 'e' || *text == 'E') text = scan_exponent(text, &exponent);
    if (exponent != 0) snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    *number = strtod(plain, NULL);
    return isfinite(*number) ? text : NULL;
}

static const cei_node *value_of(const cei_node *node, const char *name) {
    const cei_node *value = name ? cei_node_find(node, name) : node;
    if (!value || !cei_load_ok(value->document->load)) return NULL;
    if (value->kind < CEI_NODE_OBJECT) return value;
    /* In XML it is an element that only shares the attribute's name. */
    if (value->document->xml) return name ? NULL : value;
    cei_node_fail(value, CE_ERROR_FORMAT, "\"%.60s\" must be a single value", value->name);
    return NULL;
}

static void refuse(const cei_node *value, const char *wanted) {
    cei_node_fail(value, CE_ERROR_FORMAT, "\"%.60s\" is \"%.60s\", which is not %s", value->name,
                  value->text, wanted);
}

const char *cei_node_text(const cei_node *node, const char *name, const char *fallback) {
    const cei_node *value = value_of(node, name);
    return value ? value->text : fallback;
}

const char *cei_node_keep(const cei_node *node, const char *name) {
    return node ? cei_load_keep_text(node->document->load, cei_node_text(node, name, "")) : "";
}

double cei_node_number(const cei_node *node, const char *name, double fallback) {
    const cei_node *value = value_of(node, name);
    if (!value) return fallback;
    double number = 0;
    const char *end = cei_scan_decimal(value->text + strspn(value->text, " "), &number);
    if (end && !end[strspn(end, " ")]) return number;
    refuse(value, "a number");
    return fallback;
}

float cei_node_float(const cei_node *node, const char *name, float fallback) {
    const cei_node *value = value_of(node, name);
    const double number = cei_node_number(value, NULL, fallback);
    if (!value || fabs(number) <= LARGEST_FLOAT) return (float)number;
    refuse(value, "within a billion of zero");
    return fallback;
}

int64_t cei_node_integer(const cei_node *node, const char *name, int64_t fallback, int64_t least,
                         int64_t most) {
    const cei_node *value = value_of(node, name);
    if (!value) return fallback;
    const double number = cei_node_number(value, NULL, (double)fallback);
    if (number != floor(number)) {
        refuse(value, "a whole number");
    } else if (number < (double)least || number > (double)most) {
        cei_node_fail(value, number > (double)most ? CE_ERROR_LIMIT : CE_ERROR_FORMAT,
                      "\"%.60s\" is %.60s, and must be from %" PRId64 " to %" PRId64, value->name,
                      value->text, least, most);
    } else {
        return (int64_t)number;
    }
    return fallback;
}

int cei_node_int(const cei_node *node, const char *name, int fallback, int least, int most) {
    return (int)cei_node_integer(node, name, fallback, least, most);
}

bool cei_node_bool(const cei_node *node, const char *name, bool fallback) {
    const cei_node *value = value_of(node, name);
    if (!value) return fallback;
    if (strcmp(value->text, "1") == 0 || strcmp(value->text, "true") == 0) return true;
    if (strcmp(value->text, "0") == 0 || strcmp(value->text, "false") == 0) return false;
    refuse(value, "true, false, 1 or 0");
    return fallback;
}

ce_color cei_node_color(const cei_node *node, const char *name, ce_color fallback) {
    const cei_node *value = value_of(node, name);
    if (!value || !value->text[0]) return fallback;
    const char *digits = value->text + (value->text[0] == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        refuse(value, "a colour such as #RRGGBB or #AARRGGBB");
        return fallback;
    }
    const uint32_t bits = (uint32_t)strtoul(digits, NULL, 16);
    ce_color color = ce_color_hex(bits);
    if (count == 8) color.a = (uint8_t)(bits >> 24);
    return color;
}

int cei_place_among(const char *words, const char *text) {
    const size_t length = strlen(text);
    for (int place = 0; *words; place++) {
        const size_t size = strcspn(words, ",");
        if (size == length && memcmp(words, text, size) == 0) return place;
        words += size + strspn(words + size, ", ");
    }
    return -1;
}

int cei_node_choice(const cei_node *node, const char *name, const char *words) {
    const cei_node *value = value_of(node, name);
    if (!value || !value->text[0]) return 0;
    const int place = cei_place_among(words, value->text);
    if (place >= 0) return place;
    cei_node_fail(value, CE_ERROR_FORMAT, "the %.60s \"%.60s\" is not supported; these are: %s",
                  value->name, value->text, words);
    return 0;
}
