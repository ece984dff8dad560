ce_add_module(physics USES scene SOURCES
  binding.c body.c broadphase.c burial.c character.c character_move.c character_shove.c
  character_step.c character_sweep.c check.c collider.c contact.c crossing.c draw.c edge.c
  edge_contact.c handles.c hull.c joint.c joint_step.c map_sensors.c map_shapes.c map_terrain.c
  motion.c outline.c piece.c query.c removal.c response.c shape.c space.c stack.c step.c terrain.c
  tree.c world.c)
