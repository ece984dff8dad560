set(files absences.c builder.c cells.c chunks.c draw.c grid.c instance.c layers.c map.c objects.c
  outlines.c pictures.c placement.c properties.c queries.c snapshot.c solids.c tilesets.c unpack.c walk.c)
