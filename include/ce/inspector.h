/** @file
 * A Dear ImGui window that shows and edits nodes, bodies and characters, lists assets, and can
 * pause, step and rewind the game.
 *
 * These calls are in ce_inspector.cpp, which your target compiles with its own ImGui when it links
 * ce::inspector. Call them on the simulation thread. */
#ifndef CE_INSPECTOR_H
#define CE_INSPECTOR_H

#include <ce/assets/asset_store.h>
#include <ce/imgui.h>
#include <ce/physics/physics_world.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

typedef struct ce_inspector ce_inspector;

/** Every member is optional. If the game destroys the scene, the world or a part, the window says
 * so and rewinding ends. The group of assets and your own memory must outlive the inspector. */
typedef struct ce_inspector_desc {
    ce_scene *scene;
    ce_physics *world;
    /** This may be any group. The inspector lists the assets of the whole store. */
    ce_assets *assets;
    /** The rest of the game's state, such as ce_snapshot_of_bytes() of your own struct. It is
     * rewound together with the scene, the world and the game clock. The array is copied. */
    const ce_snapshot_part *parts;
    size_t part_count;
    /** How many updates it keeps to rewind through. Each is one snapshot. The default is 600. */
    int history;
    bool no_history; /**< Keeps no history, so the game cannot be rewound. */
} ce_inspector_desc;

/** Creates an inspector, in init_simulation or later. It takes a snapshot at the end of each update
 * in which the game clock ran, whether or not its window is shown. `desc` may be NULL. */
ce_result ce_inspector_create(ce_context *context, const ce_inspector_desc *desc,
                              ce_inspector **inspector);

/** Destroys an inspector and its history. The context does this for you if you do not. Does nothing
 * for NULL. */
void ce_inspector_destroy(ce_inspector *inspector);

/** Shows the inspector's window in this update. Returns CE_ERROR_STATE outside an ImGui frame, as
 * when there is no ce_imgui. */
ce_result ce_inspector_show(ce_inspector *inspector);

/** Pauses the game clock, and rewinds the game by that many updates. This happens at the end of the
 * current update. A negative number goes forward again, and it stops at either end of the history.
 * When the clock runs again, the updates after that point are forgotten. */
ce_result ce_inspector_rewind(ce_inspector *inspector, int updates);

CE_EXTERN_C_END

#endif
