/* Makes maps that use every feature, in every grid, and holds them against tmxrasterizer. With the
 * argument "all", each grid comes both finite and infinite, and in every export. */
#include "modules/assets/tiled.h"

typedef struct plan {
    const char *grid;
    bool infinite;
    uint32_t flags; /* That its cells may have. */
} plan;

#define FLIPS (CE_CELL_FLIP_X | CE_CELL_FLIP_Y)
#define TURNS (FLIPS | CE_CELL_FLIP_DIAGONAL)

static bool thorough;
static uint64_t seed = 11;

/* Random colours with holes, which are transparent or else magenta. */
static void save_noise(const char *name, int width, int height, bool keyed) {
    ce_color pixels[128 * 128];
    for (int i = 0; i < width * height; i++) {
        pixels[i] = ce_color_hex(test_random(&seed, 1 << 24) | 0x100);
        if (test_random(&seed, 4) == 0) pixels[i] = keyed ? ce_color_hex(0xFF00FF) : (ce_color){0};
    }
    assert_ok(ce_image_save_png(&(ce_image){width, height, (uint8_t *)pixels},
                                test_scratch_path(name).text));
}

static int save_art(void **state) {
    save_noise("keyed.png", 2 + 4 * 15, 2 + 2 * 11, true);
    save_noise("large.png", 2 * 22, 2 * 30, false);
    save_noise("a.png", 9, 17, false);
    save_noise("b.png", 31, 5, false);
    return shelf_open(state);
}

static const char tilesets[] =
    "<tileset firstgid='1' name='keyed' tilewidth='12' tileheight='8' margin='2' spacing='3'>"
    "<image source='keyed.png' trans='ff00ff'/><tile id='2'><animation><frame tileid='5' "
    "duration='90'/>"
    "<frame tileid='2' duration='90'/></animation></tile></tileset>\n"
    "<tileset firstgid='9' name='large' tilewidth='22' tileheight='30'><tileoffset x='-5' y='3'/>"
    "<image source='large.png'/></tileset>\n"
    "<tileset firstgid='13' name='loose' tilewidth='31' tileheight='17' objectalignment='topright'>"
    "<tile id='0'><image source='a.png'/></tile><tile id='7'><image "
    "source='b.png'/></tile></tileset>\n";

static void write_cells(FILE *file, const plan *p, int count, bool large, uint32_t one_in) {
    static const ce_cell oversized[] = {9, 10, 11, 12, 13, 20};
    for (int i = 0; i < count; i++) {
        ce_cell cell = large ? oversized[test_random(&seed, 6)] : 1 + test_random(&seed, 8);
        cell |= test_random(&seed, 16) << 28 & p->flags;
        fprintf(file, "%s%u", i ? "," : "", test_random(&seed, one_in) ? 0 : cell);
    }
}

static void write_layer(FILE *file, const plan *p, const char *attributes, bool large,
                        uint32_t one_in) {
    fprintf(file, "<layer width='35' height='%d' %s><data encoding='csv'>", p->infinite ? 16 : 19,
            attributes);
    if (!p->infinite) write_cells(file, p, 35 * 19, large, one_in);
    static const int chunks[][2] = {{0, 0}, {-16, -16}, {0, -16}, {-32, 16}, {-16, 0}};
    for (size_t i = 0; p->infinite && i < CE_COUNT_OF(chunks); i++) {
        fprintf(file, "<chunk x='%d' y='%d' width='16' height='16'>", chunks[i][0], chunks[i][1]);
        write_cells(file, p, 256, large, one_in);
        fputs("</chunk>", file);
    }
    fputs("</data></layer>\n", file);
}

/* An infinite map has the one height at which Tiled 1.8 frames an isometric one rightly. */
static ce_path write_map(const plan *p) {
    test_text text;
    FILE *file = text_begin(&text);
    fprintf(file, "<map %s width='35' height='%d' infinite='%d'>\n%s", p->grid,
            p->infinite ? 16 : 19, p->infinite, tilesets);
    fputs("<imagelayer repeatx='1' repeaty='1' offsetx='3' offsety='-2'><image "
          "source='b.png'/></imagelayer>\n",
          file);
    write_layer(file, p, "parallaxx='0.5'", false, 1);
    write_layer(file, p, "", true, 3);
    /* On half pixels, Qt rounds flipped tiles the other way. */
    write_layer(file, &(plan){.infinite = p->infinite}, "offsetx='0.5' offsety='-1.5'", false, 9);
    fputs("<group offsetx='-7' offsety='4' opacity='0.8' tintcolor='#ff90c0'>\n", file);
    write_layer(file, p, "offsetx='2.75' offsety='5.25' opacity='0.7' tintcolor='#c080ff40'", false,
                9);
    fputs("<group visible='0' offsety='9'>\n", file);
    write_layer(file, p, "", true, 1);
    fputs("</group></group>\n"
          "<imagelayer repeatx='1' offsetx='-4' offsety='6' tintcolor='#80ff80'><image "
          "source='a.png'/></imagelayer>\n"
          "<imagelayer repeaty='1' offsetx='11' offsety='0'><image source='keyed.png' "
          "trans='ff00ff'/></imagelayer>\n"
          "<imagelayer offsetx='20' offsety='13' opacity='0.5'><image "
          "source='large.png'/></imagelayer>\n"
          "<objectgroup offsetx='1'><object id='1' gid='9' x='72' y='72'/>"
          "<object id='2' gid='2147483658' x='64' y='64' width='44' height='90'/>"
          "<object id='3' gid='20' x='96' y='48' rotation='90'/><object id='4' gid='11' x='80' "
          "y='80' visible='0'/>"
          "</objectgroup></map>\n",
          file);
    const ce_path path = test_scratch_path("map.tmx");
    text_end(&text);
    assert_ok(ce_file_write(path.text, text.string, text.size));
    free(text.string);
    return path;
}

#define CELL "tilewidth='12' tileheight='8' "
#define STAGGERED(axis, index) \
    CELL "orientation='staggered' staggeraxis='" axis "' staggerindex='" index "'"
#define HEXAGONAL(axis, index) \
    CELL "orientation='hexagonal' hexsidelength='4' staggeraxis='" axis "' staggerindex='" index "'"

static void every_grid_draws_as_in_tmxrasterizer(void **state) {
    static const plan plans[] = {
        {CELL "orientation='orthogonal' renderorder='right-down'", false, TURNS},
        {CELL "orientation='orthogonal' renderorder='right-up'", true, TURNS},
        {CELL "orientation='orthogonal' renderorder='left-down'", true, TURNS},
        {CELL "orientation='orthogonal' renderorder='left-up'", false, TURNS},
        {CELL "orientation='isometric' renderorder='left-up'", true, TURNS},
        {"tilewidth='14' tileheight='10' orientation='isometric'", false, TURNS},
        {STAGGERED("x", "odd"), true, TURNS},
        {STAGGERED("x", "even"), false, TURNS},
        {STAGGERED("y", "even"), true, TURNS},
        {"tilewidth='13' tileheight='9' orientation='staggered' staggeraxis='y' staggerindex='odd'",
         false, TURNS},
        {HEXAGONAL("x", "odd"), false, FLIPS},
        {HEXAGONAL("x", "even"), true, FLIPS},
        {HEXAGONAL("y", "odd"), true, FLIPS},
        {HEXAGONAL("y", "even"), false, FLIPS},
    };
    int failures = 0;
    for (size_t i = 0; i < CE_COUNT_OF(plans) * (thorough ? 2 : 1); i += STRIDE) {
        plan p = plans[i % CE_COUNT_OF(plans)];
        p.infinite ^= i >= CE_COUNT_OF(plans);
        const ce_path path = write_map(&p);
        /* Rounding adds up where three translucent layers overlap. */
        const int differing = tiled_compare(path.text, true, 3);
        if (differing > 0)
            print_error("%d pixels differ with %s, infinite %d\n", differing, p.grid, p.infinite);
        failures += differing > 0;
        if (thorough) tiled_assert_exports(path.text, 0, TILED_VARIANTS);
    }
    assert_int_equal(failures, 0);
}

static void hexagons_turn_as_in_tmxrasterizer(void **state) {
    test_text text;
    FILE *file = text_begin(&text);
    fprintf(file,
            "<map orientation='hexagonal' hexsidelength='24' tilewidth='48' tileheight='48' "
            "width='4' height='4'>%s"
            "<layer width='4' height='4'><data encoding='csv'>9",
            tilesets);
    for (uint32_t flags = 1; flags < 16; flags++) fprintf(file, ",%u", 9 | flags << 28);
    fputs("</data></layer></map>", file);
    const ce_path path = test_scratch_path("map.tmx");
    text_end(&text);
    assert_ok(ce_file_write(path.text, text.string, text.size));
    free(text.string);
    /* One tile that is turned wrongly is about 500. */
    assert_in_range(tiled_compare(path.text, false, 2), 0, 40);
    tiled_assert_exports(path.text, 1, 1);
}

int main(int argc, char **argv) {
    thorough = argc > 1 && strcmp(argv[1], "all") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_grid_draws_as_in_tmxrasterizer),
        cmocka_unit_test(hexagons_turn_as_in_tmxrasterizer),
    };
    return cmocka_run_group_tests(tests, save_art, shelf_close);
}
