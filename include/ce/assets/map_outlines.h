/** @file
 * The solid shapes of a map's layer, for casting shadows. Part of ce::assets. Callable from any
 * thread while no other changes the instance. */
#ifndef CE_MAP_OUTLINES_H
#define CE_MAP_OUTLINES_H

#include <ce/assets/map_instance.h>
#include <ce/outline.h>

CE_EXTERN_C_BEGIN

/** The outlines of the layer of tiles or objects that has this name, with the cells as they are
 * when it is searched. A tile gives its collision shapes, or fills its cell if it has none. Shapes,
 * tiles and objects are left out if their property `sensor` is true or `solid` is false.
 *
 * `only` picks tiles and objects as in ce_map_is_named(), and may be NULL for all. The result
 * borrows all three arguments, and searching it fails if there is no such layer. The layer's offset
 * counts, and its parallax does not. */
ce_outlines ce_map_outlines(const ce_map_instance *instance, const char *layer, const char *only);

/** True if one of `names`, which have commas between them, is this class or is a bool property that
 * is true. In LDtk that covers integer values and their groups, enum tags, and entities and their
 * tags. It is always true if `names` is NULL. */
bool ce_map_is_named(const char *names, const char *class_name, const ce_properties *properties);

/** Fails with CE_ERROR_NOT_FOUND if the layer is an integer layer, and one of `names` matches none
 * of its values. */
ce_result ce_map_check_names(const ce_map_layer *layer, const char *names);

/** How many corners stand for an ellipse or a capsule. */
#define CE_MAP_ROUND_CORNERS 16

/** An object's shape in its own space, which its `placement` takes to the layer's. The points are
 * the object's own, or are written to `corners`. A point, a text or an empty shape has none. */
ce_outline ce_map_object_outline(const ce_map_object *object,
                                 ce_vec2 corners[CE_MAP_ROUND_CORNERS]);

CE_EXTERN_C_END

#endif
