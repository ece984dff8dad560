/* Vertex layouts, and geometry in the resource table. Any thread may call all of it. */
#ifndef CEI_RESOURCE_GEOMETRY_H
#define CEI_RESOURCE_GEOMETRY_H

#include "resource/resources.h"

#define CEI_VERTEX_BYTE_LIMIT ((size_t)1 << 30)

typedef struct cei_geometry {
    ce_geometry_view view;
    ce_vertex_layout layout; /* Its names only mark which attributes exist. */
    const cei_resources *resources;
    atomic_bool batched;     /* Its batch has not uploaded it. */
    atomic_bool lacks_color; /* It is of ce_vertex, and cei_vertices_lack_color(). */
    char label[];
} cei_geometry;

extern const cei_resource_type cei_geometry_type;

/* Fills the default in, and checks the rest. */
ce_result cei_vertex_layout_resolve(ce_vertex_layout *layout);

/* Whether vertices in `given` have all that `needed` reads, where it reads it. */
bool cei_vertex_layout_serves(const ce_vertex_layout *given, const ce_vertex_layout *needed);

/* Whether every byte of the vertices' colours is zero. */
bool cei_vertices_lack_color(const ce_vertex *vertices, size_t count);

ce_result cei_indices_check(const uint32_t *indices, size_t count, size_t vertex_count);

ce_result cei_geometry_create(cei_resources *resources, const ce_geometry_desc *desc,
                              ce_geometry *geometry);

/* As ce_geometry_update(), or with `indices` ce_geometry_update_indices(). */
ce_result cei_geometry_update(cei_resources *resources, ce_geometry geometry, bool indices,
                              size_t first, const void *items, size_t count);

#endif
