# Paths start at src/.
target_sources(ce PRIVATE
  input/actions.c input/backlog.c input/binding_list.c input/bindings_parse.c input/bindings_write.c
  input/controls.c input/entries.c input/devices.c input/events.c input/holds.c input/keyboard.c input/pad_mappings.c
  input/motors.c input/pads.c input/players.c input/readers.c input/rebind.c input/scopes.c
  input/current_control.c input/fingers.c input/on_screen.c input/on_screen_draw.c
  input/on_screen_layout.c input/pointer.c input/state.c input/switches.c input/typing.c
  input/owners.c input/words.c)
