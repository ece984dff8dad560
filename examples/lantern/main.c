/* Lantern: carry a flame through three levels, and light the beacon at the end of each. */
#include "game.h"

int main(int argc, char **argv) {
    static struct game game;
    const ce_flag flags[] = {
        {"--assets", "play from this folder, and follow edits to it", .path = &game.asset_folder},
        {"--saves", "keep progress and controls in this folder", .path = &game.save_folder},
    };
    const ce_app_desc app = {
        .context = {.title = "Lantern", .width = 3 * VIEW_WIDTH, .height = 3 * VIEW_HEIGHT},
        .runtime.timing.mode = CE_TIMING_FIXED,
        .flags = flags,
        .flag_count = CE_COUNT_OF(flags)};
    return ce_main(argc, argv, &app, &game_hooks, &game);
}
