/* Maps and sheets from text. They assert nothing, so any thread may load them. */
#ifndef TEST_SCENE_PROPS_H
#define TEST_SCENE_PROPS_H

#include <ce/assets.h>

/* The image that they may name, "tiles.png", is 32x8: a red, a green, a blue and a white square. */
#define PROPS_TILESET                                                                        \
    "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='4' columns='4'>" \
    "<image source='tiles.png' width='32' height='8'/>"

/* A setup function for CMocka. */
int props_prepare(void **state);

ce_result props_load_map(ce_context *context, const char *text, const ce_map **map);

/* Four frames of 100, 50, 200 and 50 ms. The pivot's x is 1, 3, 4 and 8 on them, and that of the
 * slice "mark" is 2, 3, 6 and 7. The slice "late" starts on the third. */
ce_result props_load_sheet(ce_context *context, const ce_animation_sheet **sheet);

#endif
