ce_add_module(physics USES scene SOURCES
  body_calls.c character_calls.c check.c collider_calls.c draw.c handles.c joint_calls.c
  outlines.c query.c snapshot.c step.c terrain_calls.c world.c
  common/crew.c common/links.c common/steps.c common/values.c
  geometry/hull.c geometry/impact.c geometry/manifold.c geometry/mass.c geometry/shape.c
  geometry/tree.c terrain/catalog.c terrain/corners.c terrain/edges.c terrain/edit.c
  terrain/outline.c terrain/pieces.c terrain/search.c terrain/terrains.c body/bodies.c
  body/colliders.c body/joints.c body/weight.c space/motion.c space/space.c contact/collide.c
  contact/contacts.c contact/crossing.c contact/edge_contact.c contact/pairing.c contact/sleep.c
  solver/bounces.c solver/colours.c solver/rows.c solver/solver.c solver/stacks.c
  solver/tie_rows.c solver/ties.c character/characters.c character/move.c character/shove.c
  character/step.c character/sweep.c outside/bindings.c outside/ground.c outside/map_shapes.c
  outside/map_terrain.c)
