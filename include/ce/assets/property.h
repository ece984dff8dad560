/** @file
 * The custom properties of a map and its parts. Part of ce::assets. Callable from any thread. */
#ifndef CE_PROPERTY_H
#define CE_PROPERTY_H

#include <ce/math.h>

CE_EXTERN_C_BEGIN

typedef enum ce_property_type {
    CE_PROPERTY_STRING,
    CE_PROPERTY_INT,
    CE_PROPERTY_FLOAT,
    CE_PROPERTY_BOOL,
    CE_PROPERTY_COLOR,
    CE_PROPERTY_FILE,
    CE_PROPERTY_OBJECT,
    CE_PROPERTY_CLASS,
    CE_PROPERTY_LIST
} ce_property_type;

typedef struct ce_properties {
    const struct ce_property *items;
    size_t count;
    /** The properties to use for names that are not in `items`: those of an object's template, and
     * then those of its tile. */
    const struct ce_properties *inherited;
} ce_properties;

/** One custom property. No string is NULL. */
typedef struct ce_property {
    const char *name;        /**< Empty for an item of a list. */
    const char *custom_type; /**< The name of its class or enum, or empty. */
    ce_property_type type;
    ce_color color; /**< Transparent if it is unset. */
    /** A string, or a file's path, resolved relative to the file that holds the property. */
    const char *text;
    int64_t integer;            /**< An int, an object's id, or 1 for true. */
    double number;              /**< A float or an int. */
    ce_properties members;      /**< The members of a class, a list or an LDtk entity reference. */
    const struct ce_tile *tile; /**< The tile of an LDtk tile field in a map, or NULL. */
} ce_property;

/** Returns the property with this name, which may be inherited. Returns NULL if there is none, or
 * if `properties` is NULL. */
const ce_property *ce_properties_find(const ce_properties *properties, const char *name);

/** Returns a property's value, or `fallback` if the property is missing or has another type. An
 * object can be read as an integer, an int as a number, and a file as text. */
bool ce_properties_get_bool(const ce_properties *properties, const char *name, bool fallback);
int64_t ce_properties_get_integer(const ce_properties *properties, const char *name,
                                  int64_t fallback);
double ce_properties_get_number(const ce_properties *properties, const char *name, double fallback);
const char *ce_properties_get_text(const ce_properties *properties, const char *name,
                                   const char *fallback);
ce_color ce_properties_get_color(const ce_properties *properties, const char *name,
                                 ce_color fallback);

CE_EXTERN_C_END

#endif
