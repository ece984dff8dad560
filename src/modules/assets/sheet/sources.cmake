set(files aseprite.c clip.c grid.c repack.c runs.c sheet.c)
