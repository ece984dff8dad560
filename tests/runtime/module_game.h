/* A little of every module, working together, for the fault matrix and the stress test. */
#ifndef TEST_RUNTIME_MODULE_GAME_H
#define TEST_RUNTIME_MODULE_GAME_H

#include <ce/assets.h>
#include <ce/audio.h>
#include <ce/ce.h>
#include <ce/fx.h>
#include <ce/gameplay.h>
#include <ce/physics.h>
#include <ce/scene.h>
#include <ce/ui.h>

typedef struct module_game {
    bool waits;  /* For its assets in init. Otherwise they appear in some update, or never. */
    bool tidies; /* Destroys what it has made. Otherwise the context does. */

    ce_assets *assets;
    ce_asset map;
    ce_map_instance *level;
    ce_scene *scene;
    ce_node hero;
    ce_physics *physics;
    ce_audio *audio;
    ce_sound *beep;
    ce_ui *ui;
    ce_fx *fx;
    ce_particles *particles;
    ce_particle_effect sparks;
    ce_tweens *tweens;
    ce_nav *nav;
    ce_flow *flow;
    ce_crowd *crowd;
    ce_spatial *spatial;
    ce_agent agents[4];
    ce_camera_rig rig;
    ce_snapshot *snapshot;
} module_game;

/* Writes the game's files. Call it once, before any run. */
void module_game_write_files(void);

/* One for each hook of simulation. */
ce_result module_game_init(module_game *game, ce_context *context);
ce_result module_game_update(module_game *game, ce_tick *tick);
ce_result module_game_draw(module_game *game, ce_frame_writer *frame);
ce_result module_game_deinit(module_game *game);

#endif
