#include "game.h"

int main(int argc, char **argv) {
    game g = {0};
    return ce_main(argc, argv, &game_app, &game_hooks, &g);
}
