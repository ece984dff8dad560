/* Horde: hold a ruined abbey until dawn, against ten thousand enemies. */
#include "game.h"

int main(int argc, char **argv) {
    static struct game game = {.tuning_path = "tuning.json"};
    const ce_flag flags[] = {
        {"--full", "Start in the last wave, with a full horde and every power.", &game.starts_full},
        {"--two", "With --full, start with two players.", &game.two_players},
        {"--tuning", "The tuning file, in the asset folder.", .text = &game.tuning_path}};
    const ce_app_desc app = {
        {.title = "Horde", .width = 1280, .height = 720, .asset_subfolder = "assets/horde"},
        {.timing.mode = CE_TIMING_FIXED},
        flags,
        CE_COUNT_OF(flags)};
    return ce_main(argc, argv, &app, &game_hooks, &game);
}
