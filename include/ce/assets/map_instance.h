/** @file
 * A map in play: its changed cells, the appearance of its layers and the time of its tile
 * animations. Part of ce::assets. Several threads may read and draw an instance at once, as long as
 * none changes it. */
#ifndef CE_MAP_INSTANCE_H
#define CE_MAP_INSTANCE_H

#include <ce/assets/map.h>
#include <ce/snapshot.h>

CE_EXTERN_C_BEGIN

typedef struct ce_map_instance ce_map_instance;

/** Creates an instance of a map. The instance keeps the map alive, and copies a chunk of cells only
 * when you change that chunk. */
ce_result ce_map_instance_create(const ce_map *map, ce_map_instance **instance);

/** Ends the game's use of an instance. Nodes and terrain that were made from it keep it alive until
 * they are destroyed. The context destroys any instance that you leave. NULL does nothing. */
void ce_map_instance_destroy(ce_map_instance *instance);

/** Keeps an instance alive from ce_map_instance_hold() until a matching
 * ce_map_instance_let_go(). */
void ce_map_instance_hold(const ce_map_instance *instance);
void ce_map_instance_let_go(const ce_map_instance *instance);

/** Returns the map that the instance currently uses. */
const ce_map *ce_map_instance_get_map(const ce_map_instance *instance);

/** Switches an instance to another version of its map, and drops its reference to the old one. The
 * animation time is kept. Changes to cells and to layers' appearance are kept if their layer and
 * tile still exist. Layers are matched by id, or by name if they have none, and tiles by tileset
 * name and id. On failure nothing changes. */
ce_result ce_map_instance_set_map(ce_map_instance *instance, const ce_map *map);

/** Advances the time of animated tiles. The time starts at zero, and never goes below zero. */
void ce_map_instance_advance(ce_map_instance *instance, int64_t delta_ns);

/** Returns the time of animated tiles, in nanoseconds. */
int64_t ce_map_instance_get_time(const ce_map_instance *instance);

/** Returns a cell. Returns zero outside the map, or if `layer` is not one of the map's tile
 * layers. */
ce_cell ce_map_instance_get_cell(const ce_map_instance *instance, const ce_map_layer *layer, int x,
                                 int y);

/** Returns the value in a cell of an integer layer. Returns zero if the cell is empty, or if
 * `layer` is not an integer layer. */
int ce_map_instance_get_value(const ce_map_instance *instance, const ce_map_layer *layer, int x,
                              int y);

/** Sets the value in a cell of an integer layer. Zero empties the cell. Fails for a value that the
 * layer does not define. */
ce_result ce_map_instance_set_value(ce_map_instance *instance, const ce_map_layer *layer, int x,
                                    int y, int value);

/** Sets a cell. Fails for a tile that the map does not have, and outside the map unless the map is
 * infinite. */
ce_result ce_map_instance_set_cell(ce_map_instance *instance, const ce_map_layer *layer, int x,
                                   int y, ce_cell cell);

/** Returns a layer's own appearance, which you may change in place. The pointer is valid until the
 * instance's map is replaced. Returns NULL if `layer` does not belong to the map. */
ce_map_look *ce_map_instance_edit_look(ce_map_instance *instance, const ce_map_layer *layer);

/** Returns a layer's appearance combined with that of all its groups. The result is hidden if
 * `layer` does not belong to the map. */
ce_map_look ce_map_instance_get_look(const ce_map_instance *instance, const ce_map_layer *layer);

#define CE_MAP_CHUNK_SIDE 16

typedef struct ce_map_chunk {
    int x, y; /**< Its first cell. Both are multiples of CE_MAP_CHUNK_SIDE. */
    /** The revision of its last change, or zero if unchanged since loading. */
    uint64_t revision;
    const ce_cell *cells; /**< A square of cells, row by row. */
} ce_map_chunk;

/** A layer's chunks, for keeping something such as colliders in sync with the layer. Remember
 * `revision`. When it grows, rebuild the chunks whose revision is above the one that you
 * remembered. If `map_revision` is above it, rebuild them all. */
typedef struct ce_map_chunks {
    const ce_map_chunk *items; /**< Every cell outside these chunks is empty. */
    size_t count;
    uint64_t revision;     /**< The revision of the layer's last change. */
    uint64_t map_revision; /**< The revision at which the map was last replaced. */
} ce_map_chunks;

/** Returns a layer's chunks, which are valid until the instance's cells or its map change. The list
 * is empty if `layer` does not belong to the map. */
ce_map_chunks ce_map_instance_get_chunks(const ce_map_instance *instance,
                                         const ce_map_layer *layer);

/** Iterates over a layer's changed chunks, latest change first, and returns NULL at the end. Pass
 * NULL as `after` to start, and stop when you reach a revision that you have already seen. */
const ce_map_chunk *ce_map_instance_next_change(const ce_map_instance *instance,
                                                const ce_map_layer *layer,
                                                const ce_map_chunk *after);

/** Returns the snapshot part for an instance's changed cells, layer appearance and time. The part
 * for a scene or a physics world already includes the instances that it uses. If the map has been
 * replaced since the snapshot, restoring leaves the cells and the appearance as they are. */
ce_snapshot_part ce_snapshot_of_map(ce_map_instance *instance);

CE_EXTERN_C_END

#endif
