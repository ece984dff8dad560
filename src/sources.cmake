# The library's sources, from the lowest layer up. Paths start at src/.
target_sources(ce PRIVATE
  base/arena.c base/check.c base/color.c base/ease.c base/error.c base/json.c base/log.c base/math.c base/matrix.c
  base/follow.c base/inflate.c base/overlap.c
  base/memory.c base/problems.c base/random.c base/slot_table.c base/hash_table.c base/trig.c
  base/save_folder.c base/saved.c base/utf8.c base/warnings.c)
target_sources(ce PRIVATE base/letter_case.c base/name_tree.c base/origin.c base/version.c)

include(os/sources.cmake)

target_sources(ce PRIVATE
  platform/settings.c platform/view.c
  task/dispatch.c task/groups.c task/hub.c task/parallel.c task/pool.c task/tasks.c task/wait.c
  task/tracer.c
  resource/batch.c resource/geometry.c resource/material.c resource/parameter.c resource/pipeline.c
  resource/proxy.c resource/resources.c resource/sheet.c resource/table.c resource/texture.c
  resource/glsl_tokens.c resource/sprite_atlas.c resource/sprite_shader.c resource/uniforms.c)
include(resource/image/sources.cmake)

include(input/sources.cmake)
include(render/sources.cmake)
include(text/sources.cmake)

target_sources(ce PRIVATE
  replay/decode.c replay/encode.c replay/reader.c replay/replay.c replay/writer.c
  profile/histogram.c profile/overlay.c profile/profiler.c profile/stats_file.c profile/verdict.c)

target_sources(ce PRIVATE
  context/adapters.c context/calls.c context/camera_rig.c context/context.c context/game_clock.c
  context/input_bindings.c context/input_calls.c context/input_clipboard.c context/input_mappings.c
  context/lifetime.c context/render_calls.c context/replay_calls.c context/task_calls.c
  context/markup_calls.c context/prompt_badges.c context/prompts.c
  context/text_calls.c context/window_calls.c context/window_outside.c)

target_sources(ce PRIVATE
  runtime/batches.c runtime/display.c runtime/frames.c runtime/lifecycle.c runtime/pacer.c
  runtime/platform.c runtime/playback.c runtime/run.c runtime/runtime.c runtime/scheduler.c
  runtime/services.c runtime/simulation.c runtime/slots.c runtime/worker.c runtime/snapshot.c)

target_sources(ce PRIVATE backend/null/null.c)
if(EMSCRIPTEN)
  target_sources(ce PRIVATE backend/web/canvas.c backend/web/input.c)
else()
  target_sources(ce PRIVATE backend/egl/egl.c backend/sdl/pads.c)
  include(backend/glfw/sources.cmake)
endif()
include(backend/gl/sources.cmake)

target_sources(ce PRIVATE
  app/common_flags.c app/default_context.c app/flags.c app/main.c app/recorded_flags.c)
target_sources(ce PRIVATE app/code_versions.c app/live_main.c)

target_sources(ce PRIVATE testing/input.c testing/pictures.c testing/test.c)
