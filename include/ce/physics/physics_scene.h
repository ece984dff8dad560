/** @file
 * Bodies and characters that move the nodes of a scene. Simulation.
 *
 * A bound node is driven: it stands where the body does, interpolated, and keeps its own scale.
 * Either side may be destroyed first, with its world or its scene too. The other stays where it is,
 * and is no longer bound. */
#ifndef CE_PHYSICS_SCENE_H
#define CE_PHYSICS_SCENE_H

#include <ce/physics/physics_world.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

/** The node goes to the body's origin at once. A kinematic body takes the node's root motion. Each
 * side has one binding, and a new one ends the old. The null node only ends it. */
ce_result ce_body_bind(ce_physics *world, ce_body body, ce_scene *scene, ce_node node);

/** The same for a character's feet. It tries the node's root motion on top of its velocity, once
 * and spread over the steps that its time covers. What is blocked is dropped, and so is the motion
 * while the world is paused. */
ce_result ce_character_bind(ce_physics *world, ce_character character, ce_scene *scene,
                            ce_node node);

/** The bound node, as for a contact's part. Null if there is none. */
ce_node ce_body_get_node(const ce_physics *world, ce_body body);
ce_node ce_character_get_node(const ce_physics *world, ce_character character);

CE_EXTERN_C_END

#endif
