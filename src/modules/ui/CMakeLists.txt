ce_add_module(ui SOURCES
  bindings.c controls.c draw.c editor.c events.c field.c focus.c layout.c line.c navigation.c
  pad_keys.c paint.c pointer.c theme.c trail.c tree.c ui.c)
