/** @file
 * Binding bodies and characters to the nodes of a scene. Part of ce::physics. Call these on the
 * simulation thread.
 *
 * A bound node is driven by its body: it takes the body's pose, interpolated, and keeps its own
 * scale. You may destroy either of the two first, alone or with its world or scene. The other stays
 * where it is, and is no longer bound. */
#ifndef CE_PHYSICS_SCENE_H
#define CE_PHYSICS_SCENE_H

#include <ce/physics/physics_world.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

/** Binds a node to a body, and moves the node to the body's origin at once. A kinematic body is
 * moved by the node's root motion. A body and a node can each have one binding, so a new binding
 * replaces the old one. Pass the null node to unbind the body. */
ce_result ce_body_bind(ce_physics *world, ce_body body, ce_scene *scene, ce_node node);

/** Binds a node to a character's feet, as ce_body_bind() does for a body. The character tries to
 * move by the node's root motion in addition to its velocity. The motion is applied once, spread
 * over the physics steps that its time covers. Motion that is blocked is discarded, and so is
 * motion while the world is paused. */
ce_result ce_character_bind(ce_physics *world, ce_character character, ce_scene *scene,
                            ce_node node);

/** Returns the node that is bound to a body or a character, such as one from a contact, or null if
 * there is none. */
ce_node ce_body_get_node(const ce_physics *world, ce_body body);
ce_node ce_character_get_node(const ce_physics *world, ce_character character);

CE_EXTERN_C_END

#endif
