# Frames and all that is drawn into them. Paths start at src/.
set(render_sources
  batcher.c blocks.c camera.c corners.c curves.c extension.c fill.c frame.c frame_memory.c
  frame_view.c graph.c mesh.c painting.c parallel.c pass.c pen.c plan.c play.c polygon.c readback.c
  reclaim.c recorder.c render.c ribbon.c rounds.c setup.c shading.c shape.c sort.c source.c
  sprite.c storage.c stretch.c stroke.c triangulate.c writing.c)
list(TRANSFORM render_sources PREPEND render/)
target_sources(ce PRIVATE ${render_sources})
