#include "sample.h"

enum {
    WIDTH = 5,
    HEIGHT = 3,
    INDEXED = 1,
    COLOR = 2,
    GREY = 3,
    RIGHT_TO_LEFT = 0x10,
    TOP_DOWN = 0x20,
    MAP_FIRST = 2,
    MAP_COUNT = WIDTH * HEIGHT,
    FLAGS_AT = 17
};

typedef struct tga_kind {
    int type, bits, flags, map_bits;
    bool runs;
} tga_kind;

/* Appends the colour numbered `n`, and stores what it looks like in `rgba`. */
static void put_color(sample *file, tga_kind kind, int bits, int n, uint8_t *rgba) {
    const uint8_t red = 250 - 9 * n, green = 17 * n, blue = 3 + n, alpha = 16 * n;
    if (kind.type == GREY) {
        put(file, (uint8_t[]){red, alpha}, bits / 8);
        memcpy(rgba, (uint8_t[]){red, red, red, bits == 16 ? alpha : 255}, 4);
    } else if (bits >= 24) {
        put(file, (uint8_t[]){blue, green, red, alpha}, bits / 8);
        memcpy(rgba, (uint8_t[]){red, green, blue, bits == 32 ? alpha : 255}, 4);
    } else {
        put_little(file, n % 2 << 15 | (31 - n) << 10 | n << 5 | 3, 2);
        const bool hidden = (kind.flags & 15) && n % 2 == 0;
        memcpy(rgba, (uint8_t[]){widen(31 - n, 5), widen(n, 5), widen(3, 5), hidden ? 0 : 255}, 4);
    }
}

/* Pixels 3 to 6 are alike, and make a run across the end of a row. */
static sample make_tga(tga_kind kind) {
    sample file = {.width = WIDTH, .height = HEIGHT};
    uint8_t colors[MAP_COUNT][4];
    PUT(&file, 2, kind.map_bits > 0, kind.type + 8 * kind.runs, MAP_FIRST, 0, MAP_COUNT, 0);
    PUT(&file, kind.map_bits, 0, 0, 0, 0, WIDTH, 0, HEIGHT, 0, kind.bits, kind.flags, 'i', 'd');
    for (int n = 0; kind.map_bits && n < MAP_COUNT; n++)
        put_color(&file, kind, kind.map_bits, n, colors[n]);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int n = i > 3 && i <= 6 ? 3 : i;
        if (kind.runs && (i == 0 || i == 3 || i == 7)) PUT(&file, i == 0 ? 2 : i == 3 ? 0x83 : 7);
        if (!kind.runs || n == i) {
            if (kind.type == INDEXED) put_little(&file, MAP_FIRST + n, kind.bits / 8);
            if (kind.type != INDEXED) put_color(&file, kind, kind.bits, n, colors[n]);
        }
        const int x = kind.flags & RIGHT_TO_LEFT ? WIDTH - 1 - i % WIDTH : i % WIDTH;
        const int y = kind.flags & TOP_DOWN ? i / WIDTH : HEIGHT - 1 - i / WIDTH;
        memcpy(file.pixels[y][x], colors[n], 4);
    }
    return file;
}

/* Checks what one 32-bit pixel gives. A negative `alpha_kind` leaves out the version 2 ending. */
static void assert_alpha(int alpha_bits, int alpha_kind, uint32_t stored, uint32_t expected) {
    sample file = {.width = 1, .height = 1};
    PUT(&file, 0, 0, COLOR, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, alpha_bits);
    put_little(&file, stored, 4);
    if (alpha_kind >= 0) {
        const size_t extension = file.size;
        put_little(&file, 495, 2);
        put_zeros(&file, 492);
        PUT(&file, alpha_kind);
        put_little(&file, extension, 4);
        put(&file, "\0\0\0\0TRUEVISION-XFILE.", 22);
    }
    ce_image image;
    assert_ok(ce_image_decode(NULL, file.data, file.size, NULL, &image));
    const uint8_t rgba[] = {expected >> 16, expected >> 8, expected, expected >> 24};
    assert_memory_equal(image.pixels, rgba, 4);
    ce_image_free(&image);
}

static void every_type_decodes_from_every_corner_with_and_without_runs(void **state) {
    static const tga_kind kinds[] = {{COLOR, 15},         {COLOR, 16},         {COLOR, 16, 1},
                                     {COLOR, 24},         {COLOR, 32},         {COLOR, 32, 8},
                                     {COLOR, 24, 0, 24},  {GREY, 8},           {GREY, 16, 8},
                                     {INDEXED, 8, 0, 15}, {INDEXED, 8, 1, 16}, {INDEXED, 8, 0, 24},
                                     {INDEXED, 8, 8, 32}, {INDEXED, 16, 0, 24}};
    for (size_t i = 0; i < 8 * CE_COUNT_OF(kinds); i++) {
        tga_kind kind = kinds[i / 8];
        kind.flags |= (i & 1 ? RIGHT_TO_LEFT : 0) | (i & 2 ? TOP_DOWN : 0);
        kind.runs = i & 4;
        const sample file = make_tga(kind);
        assert_sound(&file);
    }
}

static void alpha_that_is_all_zero_counts_only_if_the_file_declares_it(void **state) {
    assert_alpha(0, -1, 0x00102030, 0xFF102030);
    assert_alpha(0, 0, 0x00102030, 0xFF102030);
    assert_alpha(8, -1, 0x00102030, 0x00102030);
    assert_alpha(0, 3, 0x00102030, 0x00102030);
}

static void the_stated_meaning_of_alpha_is_followed(void **state) {
    assert_alpha(8, 1, 0x33102030, 0xFF102030);
    assert_alpha(8, 2, 0x33102030, 0xFF102030);
    assert_alpha(8, 3, 0x33102030, 0x33102030);
    assert_alpha(8, 4, 0x33102040, 0x3350A0FF);
}

static void damage_is_named(void **state) {
    sample file = make_tga((tga_kind){INDEXED, 8, 0, 24});
    file.data[file.size - 1] = MAP_FIRST + MAP_COUNT;
    assert_refused(&file, CE_ERROR_FORMAT, "not in the palette");
    file.data[file.size - 1] = MAP_FIRST - 1;
    assert_refused(&file, CE_ERROR_FORMAT, "not in the palette");
    file.data[FLAGS_AT] = 0x40;
    assert_refused(&file, CE_ERROR_FORMAT, "interleaved");
    file = make_tga((tga_kind){GREY, 8, .runs = true});
    file.data[file.size - 9] = 0xFF;
    assert_refused(&file, CE_ERROR_FORMAT, "a run leaves the picture");
}

static void a_claimed_size_costs_no_memory(void **state) {
    for (int runs = 0; runs < 2; runs++) {
        sample file = make_tga((tga_kind){COLOR, 32, .runs = runs});
        set_little(&file, 12, 16384, 2);
        set_little(&file, 14, 16384, 2);
        assert_refused(&file, CE_ERROR_FORMAT, "cut short");
        set_little(&file, 14, 16385, 2);
        assert_refused(&file, CE_ERROR_LIMIT, "16384x16385");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_decodes_from_every_corner_with_and_without_runs),
        cmocka_unit_test(alpha_that_is_all_zero_counts_only_if_the_file_declares_it),
        cmocka_unit_test(the_stated_meaning_of_alpha_is_followed),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_claimed_size_costs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
