ce_add_module(ui SOURCES
  bindings.c controls.c draw.c editor.c events.c field.c layout.c line.c navigation.c pad_keys.c
  paint.c pointer.c theme.c tree.c ui.c)
