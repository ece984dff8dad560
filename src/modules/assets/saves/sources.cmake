set(files format.c list.c names.c saver.c saves.c)
