#include "island.h"

#include <math.h>
#include <string.h>

/* The fox starts at @, and the first star lies at *. The legend is in island_at(). */
static const char map[ISLAND_ROWS][ISLAND_COLUMNS + 1] = {
    // clang-format off
    "                                          ",
    "         ~~~~~~~~~      ~~~~~             ",
    "      ~~~~.......~~~~~~~~...~~~           ",
    "    ~~~...,,P;;,,....~~...,,..~~          ",
    "   ~~..,,;P;;;;;P,,,....,,C,,..~~         ",
    "  ~~..,P;;;;;P;;;;;,,,,,,,,,,o.~~    ~~~  ",
    "  ~..,;;;;;;;;;;,,,,,;;T;,,,..~~    ~~.~~ ",
    " ~~.,;;;P;,,,,,,,,,T;;;;;;,,..~     ~.o.~ ",
    " ~..,;;;;,,....,,;;;;;,,,b,,..~~~~~ ~~~~~ ",
    " ~.,,;;;,,..~~..,P;;,,C,,,,,,.....~~      ",
    " ~.,T;;,,..~~~~.,;;,,,,,,,,,,,,,,..~~     ",
    " ~..,;;,,o.~~~..,,,,b,,,;;;,,,,L,,..~     ",
    " ~~.,,,,,,.......,,,,s,,,,,,,,..,,..~     ",
    "  ~..,,C,,,,,,,,........@..*...,,,o.~     ",
    "  ~~.,,,,,b,,,,,,,,,...,,,,,,,,,,..~~     ",
    "  ~..,,;;;;,,,;T;;,,..,,;;;,,b,...~~      ",
    " ~~.,,;;T;;;;;;;;,,..,,,,;,,,...~~~       ",
    " ~..,;;;;;;;P;;;,,,....,,,,...~~~         ",
    " ~o.,,;;;,,;;;,,C,..o.......~~~    ~~~    ",
    " ~~..,,,,,,,,,,,,....~~~~~~~~     ~~o~~   ",
    "  ~~......,,b,.....~~~             ~~~    ",
    "   ~~~~~........~~~~                      ",
    "       ~~~~~~~~~~                         ",
    "                                          ",
    // clang-format on
};

struct place island_at(int column, int row) {
    const bool inside = column >= 0 && column < ISLAND_COLUMNS && row >= 0 && row < ISLAND_ROWS;
    // clang-format off
    switch (inside ? map[row][column] : ' ') {
    case '~': return (struct place){GROUND_SHALLOWS, SCENERY_NONE, 0};
    case '@':
    case '*':
    case '.': return (struct place){GROUND_SAND, SCENERY_NONE, 0};
    case ',': return (struct place){GROUND_GRASS, SCENERY_NONE, 0};
    case ';': return (struct place){GROUND_MEADOW, SCENERY_NONE, 0};
    case 'T': return (struct place){GROUND_MEADOW, SCENERY_OAK, 7};
    case 'C': return (struct place){GROUND_GRASS, SCENERY_CHERRY, 7};
    case 'P': return (struct place){GROUND_MEADOW, SCENERY_PINE, 7};
    case 'b': return (struct place){GROUND_GRASS, SCENERY_BUSH, 11};
    case 'o': return (struct place){GROUND_SAND, SCENERY_ROCK, 10};
    case 's': return (struct place){GROUND_GRASS, SCENERY_SIGN, 5};
    case 'L': return (struct place){GROUND_GRASS, SCENERY_LIGHTHOUSE, 15};
    default: return (struct place){GROUND_SEA, SCENERY_NONE, 0};
    }
    // clang-format on
}

ce_vec2 island_position(int column, int row) {
    return (ce_vec2){(float)column * TILE_SIZE, (float)row * TILE_SIZE};
}

ce_vec2 island_find(char symbol) {
    for (int row = 0; row < ISLAND_ROWS; row++) {
        const char *found = strchr(map[row], symbol);
        if (found) return island_position((int)(found - map[row]), row);
    }
    return (ce_vec2){0, 0};
}

bool island_is_walkable(ce_vec2 position) {
    const int nearest_column = (int)roundf(position.x / TILE_SIZE);
    const int nearest_row = (int)roundf(position.y / TILE_SIZE);
    if (island_at(nearest_column, nearest_row).ground < GROUND_SAND) return false;

    for (int row = nearest_row - 1; row <= nearest_row + 1; row++) {
        for (int column = nearest_column - 1; column <= nearest_column + 1; column++) {
            ce_vec2 offset = ce_vec2_subtract(position, island_position(column, row));
            offset.y *= 1.5f; /* The ground is seen at a slant, so footprints are ovals. */
            if (ce_vec2_length(offset) < island_at(column, row).radius) return false;
        }
    }
    return true;
}
