set(files aseprite.c clip.c grid.c sheet.c)
