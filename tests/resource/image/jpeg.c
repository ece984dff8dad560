#include "sample.h"

#include <turbojpeg.h>

enum {
    WIDTH = 19,
    HEIGHT = 13
};

static void paint_pixel(sample *file, int format, bool grey, int x, int y, uint8_t *source) {
    const int red = 40 + 4 * x + 3 * y;
    const int green = grey ? red : 200 - 3 * y;
    const int blue = grey ? red : 120 - 2 * x;
    const int light = format == TJPF_CMYK ? 250 - 5 * x : 255;
    memcpy(source, (uint8_t[]){red, green, blue, light}, 4);
    expect(file, x, y, red * light / 255, green * light / 255, blue * light / 255, 255);
}

static sample make_jpeg(int format, int sampling, int flags) {
    const bool subsampled = sampling != TJSAMP_444 && sampling != TJSAMP_GRAY;
    sample file = {.width = WIDTH, .height = HEIGHT, .tolerance = subsampled ? 10 : 3};
    uint8_t source[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            paint_pixel(&file, format, sampling == TJSAMP_GRAY, x, y, source[y][x]);

    tjhandle encoder = tjInitCompress();
    uint8_t *data = NULL;
    unsigned long size = 0;
    assert_int_equal(tjCompress2(encoder, (uint8_t *)source, WIDTH, 0, HEIGHT, format, &data, &size,
                                 sampling, 100, flags),
                     0);
    put(&file, data, size);
    tjFree(data);
    tjDestroy(encoder);
    return file;
}

static sample make_plain(void) {
    return make_jpeg(TJPF_RGBX, TJSAMP_444, 0);
}

static void insert_exif(sample *file, int orientation, bool big_endian) {
    sample segment = {0};
    put(&segment, "\xFF\xE1..Exif\0", 10);
    put_exif(&segment, orientation, big_endian);
    PUT(&segment, 0xFF, 0xD8, 0xFF, 0xD9); /* The markers of a thumbnail. */
    set_big(&segment, 2, segment.size - 2, 2);
    insert(file, 2, segment.data, segment.size);
}

static void colour_grey_and_cmyk_decode_baseline_and_progressive(void **state) {
    static const int kinds[][2] = {{TJPF_RGBX, TJSAMP_444}, {TJPF_RGBX, TJSAMP_422},
                                   {TJPF_RGBX, TJSAMP_420}, {TJPF_RGBX, TJSAMP_440},
                                   {TJPF_RGBX, TJSAMP_411}, {TJPF_RGBX, TJSAMP_GRAY},
                                   {TJPF_CMYK, TJSAMP_444}, {TJPF_CMYK, TJSAMP_420}};
    for (size_t i = 0; i < 2 * CE_COUNT_OF(kinds); i++) {
        const int *kind = kinds[i / 2];
        const sample file = make_jpeg(kind[0], kind[1], i % 2 ? TJFLAG_PROGRESSIVE : 0);
        assert_sound(&file);
    }
}

static void every_exif_orientation_is_applied(void **state) {
    for (int i = 0; i < 16; i++) {
        sample file = make_plain();
        insert_exif(&file, 1 + i / 2, i % 2);
        expect_orientation(&file, 1 + i / 2);
        assert_sound(&file);
    }
}

static void damaged_exif_leaves_the_picture_as_stored(void **state) {
    sample file = make_plain();
    insert_exif(&file, 9, true);
    assert_decodes(&file);
    file = make_plain();
    insert_exif(&file, 6, true);
    set_big(&file, find(&file, "MM", 2) + 4, 0xFFFFFFFF, 4);
    assert_decodes(&file);
}

static void harmless_flaws_in_headers_are_forgiven(void **state) {
    sample file = make_plain();
    file.data[find(&file, "JFIF", 4) + 5] = 2;
    set_big(&file, find(&file, "\xFF\xDA", 2) + 11, 0, 3);
    insert(&file, find(&file, "\xFF\xDB", 2), "\0\0\0\xFF\xFF", 5);
    assert_decodes(&file);
}

static void zeros_after_the_last_scan_are_forgiven_but_other_bytes_are_not(void **state) {
    for (int progressive = 0; progressive < 2; progressive++) {
        sample file = make_jpeg(TJPF_RGBX, TJSAMP_444, progressive ? TJFLAG_PROGRESSIVE : 0);
        for (int count = 0; count < 600; count++) {
            insert(&file, file.size - 2, "\0", 1);
            assert_decodes(&file);
        }
        file.data[file.size - 5] = 1;
        assert_refused(&file, CE_ERROR_FORMAT, "extraneous bytes");
    }
}

static void a_scan_with_missing_data_is_refused_though_the_file_ends_well(void **state) {
    for (int progressive = 0; progressive < 2; progressive++) {
        sample file = make_jpeg(TJPF_RGBX, TJSAMP_444, progressive ? TJFLAG_PROGRESSIVE : 0);
        file.size -= 12;
        PUT(&file, 0xFF, 0xD9);
        assert_refused(&file, CE_ERROR_FORMAT, "premature end");
    }
}

static void a_table_whose_marker_is_lost_is_refused(void **state) {
    sample file = make_plain();
    file.data[find(&file, "\xFF\xC4", 2)] = 0;
    assert_refused(&file, CE_ERROR_FORMAT, "stray bytes");
}

static void rare_variants_are_named_as_unsupported(void **state) {
    sample file = make_plain();
    const size_t frame = find(&file, "\xFF\xC0", 2);
    file.data[frame + 4] = 12;
    assert_refused(&file, CE_ERROR_FORMAT, "12 bits is not supported");
    file.data[frame + 1] = 0xC9;
    assert_refused(&file, CE_ERROR_FORMAT, "arithmetic");
}

static void endless_scans_are_refused(void **state) {
    static const uint8_t scan[] = {0xFF, 0xDA, 0, 8, 1, 1, 0, 1, 63, 0, 0};
    sample file = make_jpeg(TJPF_RGBX, TJSAMP_GRAY, TJFLAG_PROGRESSIVE);
    for (int i = 0; i < 100; i++) insert(&file, file.size - 2, scan, sizeof scan);
    assert_refused(&file, CE_ERROR_LIMIT, "100 JPEG scans");
}

static void a_claimed_size_costs_no_memory(void **state) {
    sample file = make_plain();
    const size_t frame = find(&file, "\xFF\xC0", 2);
    set_big(&file, frame + 5, 16384, 2);
    set_big(&file, frame + 7, 16384, 2);
    assert_refused(&file, CE_ERROR_FORMAT, "cut short");
    set_big(&file, frame + 7, 16385, 2);
    assert_refused(&file, CE_ERROR_LIMIT, "16385x16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_grey_and_cmyk_decode_baseline_and_progressive),
        cmocka_unit_test(every_exif_orientation_is_applied),
        cmocka_unit_test(damaged_exif_leaves_the_picture_as_stored),
        cmocka_unit_test(harmless_flaws_in_headers_are_forgiven),
        cmocka_unit_test(zeros_after_the_last_scan_are_forgiven_but_other_bytes_are_not),
        cmocka_unit_test(a_scan_with_missing_data_is_refused_though_the_file_ends_well),
        cmocka_unit_test(a_table_whose_marker_is_lost_is_refused),
        cmocka_unit_test(rare_variants_are_named_as_unsupported),
        cmocka_unit_test(endless_scans_are_refused),
        cmocka_unit_test(a_claimed_size_costs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
