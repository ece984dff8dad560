/* Lantern: carry a flame through three levels, and light the beacon at the end of each. */
#include "game.h"

int main(int argc, char **argv) {
    static struct game game;
    const ce_app_desc app = {.context = {.title = "Lantern",
                                         .width = 3 * VIEW_WIDTH,
                                         .height = 3 * VIEW_HEIGHT,
                                         .asset_subfolder = "assets/lantern"},
                             .runtime.timing.mode = CE_TIMING_FIXED};
    return ce_main(argc, argv, &app, &game_hooks, &game);
}
