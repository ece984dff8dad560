#include "sample.h"

enum {
    WIDTH = 5,
    HEIGHT = 3,
    RUNS_8 = 1,
    RUNS_4 = 2,
    MASKS = 3,
    ALPHA_MASKS = 6,
    WIDTH_AT = 18,
    HEIGHT_AT = 22,
    COMPRESSION_AT = 30,
    COLOR_COUNT_AT = 46
};

typedef struct bmp_kind {
    int header, bits, compression;
    uint32_t masks[4]; /* The layout of a pixel, whether or not the header states it. */
    bool top_down;
    int gap; /* Unused bytes before the pixels. */
} bmp_kind;

static const bmp_kind plain = {40, 24, 0, {0xFF0000, 0xFF00, 0xFF}};

static void expect_index(sample *file, int x, int y, int index) {
    expect(file, x, y, 255 - index, index, 9, 255);
}

static sample start_bmp(bmp_kind kind) {
    sample file = {.width = WIDTH, .height = HEIGHT, .tolerance = kind.bits == 16};
    const bool core = kind.header == 12;
    put(&file, "BM", 2);
    put_zeros(&file, 12);
    put_little(&file, kind.header, 4);
    put_little(&file, WIDTH, core ? 2 : 4);
    put_little(&file, kind.top_down ? -HEIGHT : HEIGHT, core ? 2 : 4);
    PUT(&file, 1, 0, kind.bits, 0);
    if (!core) {
        put_little(&file, kind.compression, 4);
        put_zeros(&file, 20);
    }
    const int masks = kind.header >= 56 || kind.compression == ALPHA_MASKS ? 4 : 3;
    for (int i = 0; i < masks && kind.compression >= MASKS; i++)
        put_little(&file, kind.masks[i], 4);
    while (file.size < 14u + kind.header) PUT(&file, 0);
    for (int i = 0; kind.bits <= 8 && i < 1 << kind.bits; i++)
        put(&file, (uint8_t[]){9, i, 255 - i, 0}, core ? 3 : 4);
    put_zeros(&file, kind.gap);
    set_little(&file, 10, file.size, 4);
    return file;
}

static void put_masked_pixel(sample *file, bmp_kind kind, int x, int y) {
    uint32_t pixel = 0;
    for (int i = 0; i < 4; i++) {
        file->pixels[y][x][i] = 255;
        if (!kind.masks[i]) continue;
        const int bits = __builtin_popcount(kind.masks[i]);
        const uint32_t value = (uint32_t)(x * 37 + y * 91 + i * 53) % (1u << bits);
        pixel |= value << __builtin_ctz(kind.masks[i]);
        file->pixels[y][x][i] = widen(value, bits);
    }
    put_little(file, pixel, kind.bits / 8);
}

static sample make_bmp(bmp_kind kind) {
    sample file = start_bmp(kind);
    const size_t start = file.size;
    for (int line = 0; line < HEIGHT; line++) {
        const int y = kind.top_down ? line : HEIGHT - 1 - line;
        uint8_t indices[WIDTH] = {0};
        for (int x = 0; x < WIDTH; x++) {
            if (kind.bits > 8) {
                put_masked_pixel(&file, kind, x, y);
            } else {
                const int index = (255 - x * 37 - y * 19) % (1 << kind.bits);
                pack(indices, x, kind.bits, index);
                expect_index(&file, x, y, index);
            }
        }
        if (kind.bits <= 8) put(&file, indices, (WIDTH * kind.bits + 7) / 8);
        while ((file.size - start) % 4) PUT(&file, 0);
    }
    return file;
}

static void expect_indices(sample *file, const char *digits) {
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        expect_index(file, i % WIDTH, i / WIDTH, digits[i] - '0');
}

static void plain_pixels_decode_under_every_header(void **state) {
    static const int headers[] = {12, 40, 52, 56, 108, 124};
    static const bmp_kind kinds[] = {
        {.bits = 1},
        {.bits = 4},
        {.bits = 8},
        {.bits = 16, .masks = {0x7C00, 0x3E0, 0x1F}},
        {.bits = 24, .masks = {0xFF0000, 0xFF00, 0xFF}},
        {.bits = 32, .masks = {0xFF0000, 0xFF00, 0xFF}}, /* The fourth byte is always zero. */
        {.bits = 32, .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    };
    for (size_t i = 0; i < CE_COUNT_OF(headers) * CE_COUNT_OF(kinds); i++) {
        bmp_kind kind = kinds[i / CE_COUNT_OF(headers)];
        kind.header = headers[i % CE_COUNT_OF(headers)];
        sample file = make_bmp(kind);
        assert_sound(&file);
        kind.top_down = kind.header != 12;
        kind.gap = 10;
        file = make_bmp(kind);
        assert_decodes(&file);
    }
}

static void colour_masks_are_followed(void **state) {
    static const bmp_kind kinds[] = {
        {40, 16, MASKS, {0xF800, 0x7E0, 0x1F}},
        {40, 32, MASKS, {0xFF, 0xFF00, 0xFF0000}},
        {40, 32, ALPHA_MASKS, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
        {52, 16, MASKS, {0xF800, 0x7E0, 0x1F}},
        {56, 16, MASKS, {0xF00, 0xF0, 0xF, 0xF000}},
        {56, 32, MASKS, {0xFF000000, 0xFF0000, 0xFF00, 0xFF}},
        {108, 16, MASKS, {0x7C00, 0x3E0, 0x1F, 0x8000}},
        {108, 24, MASKS, {0xFF0000, 0xFF00, 0xFF}},
        {124, 32, MASKS, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, .top_down = true},
    };
    for (size_t i = 0; i < CE_COUNT_OF(kinds); i++) {
        const sample file = make_bmp(kinds[i]);
        assert_sound(&file);
    }
}

static void runs_of_eight_bits_decode(void **state) {
    sample file = start_bmp((bmp_kind){40, 8, RUNS_8});
    PUT(&file, 2, 7, 0, 3, 1, 2, 3, 0, 0, 0); /* A run, three literals, the end of the row. */
    PUT(&file, 8, 4, 0, 0);                   /* A run over the padding. */
    PUT(&file, 0, 2, 3, 0, 1, 9, 0, 1);       /* A move, a run, the end. */
    expect_indices(&file, "000904444477123");
    assert_sound(&file);
    set_little(&file, HEIGHT_AT, -HEIGHT, 4);
    expect_indices(&file, "771234444400090");
    assert_decodes(&file);
}

static void runs_of_four_bits_decode(void **state) {
    sample file = start_bmp((bmp_kind){124, 4, RUNS_4});
    PUT(&file, 0, 5, 0x12, 0x34, 0x50, 0, 0, 0);
    PUT(&file, 0, 2, 2, 1, 3, 0x89, 0, 0, 0, 1);
    expect_indices(&file, "008980000012345");
    assert_sound(&file);
}

static void a_run_outside_the_picture_is_refused(void **state) {
    sample file = start_bmp((bmp_kind){40, 8, RUNS_8});
    PUT(&file, 9, 1, 0, 1);
    assert_refused(&file, CE_ERROR_FORMAT, "a run leaves the picture");
    file = start_bmp((bmp_kind){40, 8, RUNS_8});
    PUT(&file, 0, 2, 0, HEIGHT, 1, 1, 0, 1);
    assert_refused(&file, CE_ERROR_FORMAT, "a run leaves the picture");
}

static void an_index_past_the_palette_is_refused(void **state) {
    sample file = make_bmp((bmp_kind){40, 8});
    set_little(&file, COLOR_COUNT_AT, 255, 4);
    assert_refused(&file, CE_ERROR_FORMAT, "not in the palette");
}

static void rare_variants_are_named_as_unsupported(void **state) {
    sample file = make_bmp((bmp_kind){124, 32, MASKS, {0x3FF00000, 0xFFC00, 0x3FF}});
    assert_refused(&file, CE_ERROR_FORMAT, "mask 0x3FF00000 is not supported");
    file = make_bmp((bmp_kind){64, 8});
    assert_refused(&file, CE_ERROR_FORMAT, "header of 64 bytes is not supported");
    file = make_bmp(plain);
    set_little(&file, COMPRESSION_AT, 5, 4);
    assert_refused(&file, CE_ERROR_FORMAT, "compression 5 is not supported");
}

static void a_claimed_size_costs_no_memory(void **state) {
    sample files[] = {make_bmp(plain), start_bmp((bmp_kind){40, 8, RUNS_8})};
    PUT(&files[1], 0, 1);
    for (sample *file = files; file < files + CE_COUNT_OF(files); file++) {
        set_little(file, WIDTH_AT, 16384, 4);
        set_little(file, HEIGHT_AT, 16384, 4);
        assert_refused(file, CE_ERROR_FORMAT, "cut short");
        set_little(file, HEIGHT_AT, 0x80000000, 4);
        assert_refused(file, CE_ERROR_LIMIT, "16384x2147483648");
        set_little(file, WIDTH_AT, -1, 4);
        assert_refused(file, CE_ERROR_FORMAT, "-1x");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_pixels_decode_under_every_header),
        cmocka_unit_test(colour_masks_are_followed),
        cmocka_unit_test(runs_of_eight_bits_decode),
        cmocka_unit_test(runs_of_four_bits_decode),
        cmocka_unit_test(a_run_outside_the_picture_is_refused),
        cmocka_unit_test(an_index_past_the_palette_is_refused),
        cmocka_unit_test(rare_variants_are_named_as_unsupported),
        cmocka_unit_test(a_claimed_size_costs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
