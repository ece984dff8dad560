#include "backend/easel.h"
#include "modules/assets/shelf.h"

/* On the left a frame of 9x7 with a 3x2 figure at (1, 4). On the right that figure alone. */
static ce_color paint(int x, int y) {
    const int across = x < 9 ? x - 1 : x - 10, down = x < 9 ? y - 4 : y - 1;
    if (across < 0 || across > 2 || down < 0 || down > 1) return x < 9 ? (ce_color){0} : WHITE;
    return (ce_color){(uint8_t)(80 + 80 * across), (uint8_t)(200 * down), 0, 255};
}

static void a_trimmed_frame_draws_as_the_whole_one_however_flipped(void **state) {
    shelf_put_image("s.tga", 14, 7, paint);
    shelf_put_json(
        "s",
        "{'frames':[{'frame':{'x':0, 'y':0, 'w':9, 'h':7}}, {'frame':{'x':10, 'y':1, 'w':3, 'h':2},"
        "'spriteSourceSize':{'x':1, 'y':4}, 'sourceSize':{'w':9, 'h':7}}], 'meta':{'image':'s.tga',"
        "'slices':[{'name':'pivot', 'keys':[{'bounds':{'x':5, 'y':0, 'w':2, 'h':2}}]}]}}");
    easel_begin(NULL);
    const ce_animation_sheet *sheet = NULL;
    assert_ok(ce_animation_sheet_load(rig.context, "s", &(ce_animation_sheet_desc){shelf_source},
                                      &sheet));
    for (unsigned flips = 0; flips < 8; flips++) {
        ce_sprite sprites[2];
        for (int frame = 0; frame < 2; frame++) {
            sprites[frame] = ce_animation_sheet_sprite(sheet, frame, (ce_vec2){30, 20}, flips & 3);
            sprites[frame].scale = (ce_vec2){2, 2};
            sprites[frame].rotation = flips & 4 ? CE_PI / 2 : 0;
        }
        easel_show(easel_paint_sprite, &sprites[0]);
        /* The figure's first pixel is 4.5 left of the pivot and 3.5 below it. */
        if (flips < 4)
            assert_pixel(flips & CE_FLIP_X ? 39 : 21, flips & CE_FLIP_Y ? 13 : 27, paint(1, 4), 0);
        ce_color *whole = easel_keep();
        easel_show(easel_paint_sprite, &sprites[1]);
        easel_assert_same(whole, 0);
        free(whole);
    }
    ce_animation_sheet_destroy(sheet);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trimmed_frame_draws_as_the_whole_one_however_flipped)};
    return cmocka_run_group_tests(tests, NULL, shelf_close);
}
