# Frames and all that is drawn into them. Paths start at src/.
target_sources(ce PRIVATE
  render/batches.c render/blocks.c render/camera.c render/frame.c render/frame_view.c render/graph.c
  render/look.c render/mesh.c render/painting.c render/parallel.c render/pass.c render/plan.c
  render/play.c render/polygon.c render/readback.c render/recorder.c render/render.c render/shape.c
  render/sort.c render/sprite.c render/storage.c render/stretch.c render/stroke.c
  render/reclaim.c render/triangulate.c)
