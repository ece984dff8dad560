/** @file
 * All of Cadence. */
#ifndef CE_CE_H
#define CE_CE_H

#include <ce/allocator.h>
#include <ce/app.h>
#include <ce/backends.h>
#include <ce/base.h>
#include <ce/camera.h>
#include <ce/clock.h>
#include <ce/context.h>
#include <ce/event.h>
#include <ce/failure.h>
#include <ce/file.h>
#include <ce/font.h>
#include <ce/frame.h>
#include <ce/geometry.h>
#include <ce/image.h>
#include <ce/input.h>
#include <ce/log.h>
#include <ce/material.h>
#include <ce/math.h>
#include <ce/matrix.h>
#include <ce/mesh.h>
#include <ce/parameter.h>
#include <ce/platform.h>
#include <ce/playback.h>
#include <ce/profile.h>
#include <ce/provider.h>
#include <ce/renderer.h>
#include <ce/result.h>
#include <ce/runtime.h>
#include <ce/service.h>
#include <ce/shape.h>
#include <ce/sprite.h>
#include <ce/target.h>
#include <ce/task.h>
#include <ce/text.h>
#include <ce/text_layout.h>
#include <ce/texture.h>
#include <ce/thread.h>
#include <ce/timing.h>
#include <ce/view.h>
#include <ce/window.h>
#include <ce/zone.h>

#endif
