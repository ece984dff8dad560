# The library's sources, from the lowest layer up. Paths start at src/.
target_sources(ce PRIVATE
  base/arena.c base/check.c base/error.c base/json.c base/log.c base/math.c base/matrix.c
  base/memory.c base/problems.c base/random.c base/slot_table.c base/hash_table.c base/trig.c
  base/utf8.c)

include(os/sources.cmake)

target_sources(ce PRIVATE
  platform/settings.c platform/view.c
  task/dispatch.c task/groups.c task/hub.c task/parallel.c task/pool.c task/tasks.c task/wait.c
  task/tracer.c
  resource/batch.c resource/geometry.c resource/material.c resource/parameter.c resource/pipeline.c
  resource/proxy.c resource/resources.c resource/sheet.c resource/table.c resource/texture.c)
include(resource/image/sources.cmake)

include(input/sources.cmake)
include(render/sources.cmake)
include(text/sources.cmake)

target_sources(ce PRIVATE
  replay/decode.c replay/encode.c replay/reader.c replay/writer.c
  runtime/replay.c runtime/replay_ticks.c)

target_sources(ce PRIVATE
  runtime/adapters.c runtime/calls.c runtime/context.c runtime/display.c runtime/failures.c
  runtime/histogram.c runtime/lifecycle.c runtime/measure.c runtime/outputs.c runtime/overlay.c
  runtime/pacer.c runtime/platform.c runtime/playback.c runtime/profiler.c runtime/render_calls.c
  runtime/renderer.c runtime/runtime.c runtime/scheduler.c runtime/services.c runtime/simulation.c
  runtime/slots.c runtime/task_calls.c runtime/text_calls.c runtime/verdict.c
  runtime/game_clock.c runtime/lifetime.c runtime/window_calls.c runtime/worker.c)

target_sources(ce PRIVATE backend/egl/egl.c backend/null/null.c)
include(backend/glfw/sources.cmake)
include(backend/gl/sources.cmake)

target_sources(ce PRIVATE app/common_flags.c app/default_context.c app/flags.c app/main.c)
