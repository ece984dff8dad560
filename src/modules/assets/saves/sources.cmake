set(files format.c list.c names.c saves.c)
