# Input, and the part of the runtime that feeds it. Paths start at src/.
target_sources(ce PRIVATE input/actions.c input/backlog.c input/state.c)
target_sources(ce PRIVATE runtime/input.c runtime/input_calls.c)
