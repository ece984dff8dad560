# The library's sources, from the lowest layer up. Paths start at src/.
target_sources(ce PRIVATE base/check.c base/error.c base/log.c base/math.c base/memory.c)

set(posix_sources os/clock.c os/file.c os/path.c os/system_error.c os/thread.c)
set_source_files_properties(${posix_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
target_sources(ce PRIVATE ${posix_sources})

target_sources(ce PRIVATE resource/resources.c resource/sheet.c resource/table.c resource/texture.c)
include(resource/image/sources.cmake)

target_sources(ce PRIVATE render/camera.c render/frame.c render/pass.c render/sprite.c)

include(text/sources.cmake)
