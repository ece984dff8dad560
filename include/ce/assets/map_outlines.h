/** @file
 * The solid shapes of a map's layer, for casting shadows. Part of ce::assets. Callable from any
 * thread while no other changes the instance. */
#ifndef CE_MAP_OUTLINES_H
#define CE_MAP_OUTLINES_H

#include <ce/assets/map_instance.h>
#include <ce/outline.h>

CE_EXTERN_C_BEGIN

/** Returns the outlines of a layer of tiles or objects, to pass to ce_draw_casters(). `layer` is
 * its name. Cells are read when the outlines are searched, so changed tiles count. A tile gives its
 * collision shapes, or fills its cell if it has none. Shapes, tiles and objects are left out if
 * their property `sensor` is true or `solid` is false.
 *
 * `only` picks tiles and objects as in ce_map_is_named(), and may be NULL for all. The result
 * borrows all three arguments, and searching it fails if there is no such layer. The layer's offset
 * is applied, but not its parallax. */
ce_outlines ce_map_outlines(const ce_map_instance *instance, const char *layer, const char *only);

/** Returns true if one of the comma-separated `names` is this class, or is a bool property that is
 * true. In LDtk that covers integer values and their groups, enum tags, and entities and their
 * tags. It is always true if `names` is NULL. */
bool ce_map_is_named(const char *names, const char *class_name, const ce_properties *properties);

/** Checks a list of names against the values of an integer layer. Returns CE_ERROR_NOT_FOUND if the
 * layer is an integer layer, and one of `names` matches none of its values. */
ce_result ce_map_check_names(const ce_map_layer *layer, const char *names);

/** The number of corners in the polygon that approximates an ellipse or a capsule. */
#define CE_MAP_ROUND_CORNERS 16

/** Returns the outline of a map object, in the object's own coordinates. Its `placement` converts
 * those to the layer's. The points are the object's own, or are written to `corners`. A point, a
 * text or an empty shape has no points. */
ce_outline ce_map_object_outline(const ce_map_object *object,
                                 ce_vec2 corners[CE_MAP_ROUND_CORNERS]);

CE_EXTERN_C_END

#endif
