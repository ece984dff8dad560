ce_add_module(physics SOURCES
  body.c broadphase.c character.c character_move.c character_shove.c character_step.c
  character_sweep.c check.c collider.c contact.c draw.c edge.c edge_contact.c handles.c hull.c
  joint.c joint_step.c motion.c outline.c piece.c query.c response.c shape.c stack.c step.c terrain.c
  tree.c world.c)
