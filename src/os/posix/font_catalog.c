#include "os/font_catalog.h"

#include <ce/memory.h>

#include "os/library.h"
#include "os/posix/fontconfig.h"

#include <stdio.h>
#include <string.h>

enum {
    /* Languages may come from the players, so only this many rankings are kept. */
    RANKING_LIMIT = 32
};

/* The installed fonts, best first for one language. */
typedef struct ranking {
    char language[CEI_LANGUAGE_SIZE];
    bool colored;
    fc_font_set *set;
    fc_characters *characters; /* Of all the fonts together. */
    /* For each font of the set, or NULL for one that is ruled out. NULL if it is not in use. */
    fc_characters **coverage;
} ranking;

struct cei_font_catalog {
    const ce_allocator *allocator;
    fc_functions fc;
    fc_config *config; /* Our own, so that a program which uses fontconfig too is not disturbed. */
    ranking rankings[RANKING_LIMIT];
    size_t rankings_made;
};

static ce_result fail_memory(void) {
    return ce_fail(CE_ERROR_MEMORY, "out of memory in fontconfig");
}

static bool load(fc_functions *fc) {
    cei_library *library = cei_library_open("libfontconfig.so.1");
    bool whole = library != NULL;
// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of a type.
#define FIND(type, name, parameters)                                                 \
    if (whole) fc->name = (type(*) parameters)cei_library_find(library, "Fc" #name); \
    whole = whole && fc->name;
    // NOLINTEND(bugprone-macro-parentheses)
    FC_FUNCTIONS(FIND)
    return whole;
}

ce_result cei_font_catalog_create(const ce_allocator *allocator, cei_font_catalog **catalog) {
    *catalog = NULL;
    fc_functions fc;
    if (!load(&fc)) return CE_OK;
    cei_font_catalog *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->allocator = allocator;
    made->fc = fc;
    made->config = fc.InitLoadConfigAndFonts();
    if (!made->config) {
        ce_free(allocator, made);
        return fail_memory();
    }
    *catalog = made;
    return CE_OK;
}

static void clear_ranking(const cei_font_catalog *catalog, ranking *ranked) {
    if (ranked->set) catalog->fc.FontSetDestroy(ranked->set);
    if (ranked->characters) catalog->fc.CharSetDestroy(ranked->characters);
    ce_free(catalog->allocator, ranked->coverage);
    *ranked = (ranking){0};
}

void cei_font_catalog_destroy(cei_font_catalog *catalog) {
    if (!catalog) return;
    for (size_t i = 0; i < RANKING_LIMIT; i++) clear_ranking(catalog, &catalog->rankings[i]);
    catalog->fc.ConfigDestroy(catalog->config);
    ce_free(catalog->allocator, catalog);
}

/* NULL if there is no memory. Substitution adds the locale's languages, so they are taken out. */
static fc_pattern *create_pattern(const cei_font_catalog *catalog, const cei_font_wish *wish,
                                  const char *language) {
    const fc_functions *fc = &catalog->fc;
    const char *tag = language[0] ? language : "en";
    fc_pattern *pattern = fc->PatternCreate();
    if (!pattern) return NULL;
    if (fc->PatternAddString(pattern, "family", wish->family) &&
        fc->PatternAddString(pattern, "lang", tag) &&
        fc->PatternAddInteger(pattern, "weight", fc->WeightFromOpenType(wish->weight)) &&
        fc->PatternAddInteger(pattern, "slant", wish->italic ? FC_ITALIC : 0) &&
        fc->ConfigSubstitute(catalog->config, pattern, FC_PATTERN) &&
        fc->PatternDel(pattern, "lang") && fc->PatternAddString(pattern, "lang", tag)) {
        fc->DefaultSubstitute(pattern);
        return pattern;
    }
    fc->PatternDestroy(pattern);
    return NULL;
}

static bool claims_color(const fc_functions *fc, const fc_pattern *font) {
    int colored = 0;
    fc->PatternGetBool(font, "color", 0, &colored);
    return colored;
}

static bool offer(const fc_functions *fc, const fc_pattern *font, cei_font_taker taker) {
    cei_font_file file = {.claims_color = claims_color(fc, font)};
    fc->PatternGetInteger(font, "index", 0, &file.index);
    return fc->PatternGetString(font, "file", 0, &file.path) == FC_FOUND &&
           taker.take(taker.self, &file);
}

static ce_result rank(const cei_font_catalog *catalog, const cei_font_need *need, ranking *ranked) {
    const fc_functions *fc = &catalog->fc;
    const cei_font_wish wish = {.family = need->colored ? "emoji" : "sans-serif", .weight = 400};
    fc_pattern *pattern = create_pattern(catalog, &wish, need->language);
    if (!pattern) return fail_memory();
    ranked->set = fc->FontSort(catalog->config, pattern, false, &ranked->characters, &(int){0});
    fc->PatternDestroy(pattern);

    const size_t count = ranked->set ? (size_t)ranked->set->count : 0;
    ranked->coverage = ce_allocate(catalog->allocator, count * sizeof *ranked->coverage);
    if (!ranked->coverage) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        if (!need->colored || claims_color(fc, ranked->set->fonts[i]))
            fc->PatternGetCharSet(ranked->set->fonts[i], "charset", 0, &ranked->coverage[i]);
    snprintf(ranked->language, sizeof ranked->language, "%s", need->language);
    ranked->colored = need->colored;
    return CE_OK;
}

static ce_result find_ranking(cei_font_catalog *catalog, const cei_font_need *need,
                              ranking **found) {
    for (*found = catalog->rankings; *found < catalog->rankings + RANKING_LIMIT; ++*found)
        if ((*found)->coverage && (*found)->colored == need->colored &&
            strcmp((*found)->language, need->language) == 0)
            return CE_OK;
    *found = &catalog->rankings[catalog->rankings_made++ % RANKING_LIMIT];
    clear_ranking(catalog, *found);
    return rank(catalog, need, *found);
}

static bool has_all(const fc_functions *fc, const fc_characters *set, const cei_font_need *need) {
    for (size_t i = 0; set && i < need->count; i++)
        if (!fc->CharSetHasChar(set, need->characters[i])) return false;
    return set != NULL;
}

ce_result cei_font_catalog_cover(cei_font_catalog *catalog, const cei_font_need *need,
                                 cei_font_taker taker) {
    const fc_functions *fc = &catalog->fc;
    ranking *ranked = NULL;
    CE_TRY(find_ranking(catalog, need, &ranked));
    if (!ranked->set || !has_all(fc, ranked->characters, need)) return CE_OK;
    for (int i = 0; i < ranked->set->count; i++)
        if (has_all(fc, ranked->coverage[i], need) && offer(fc, ranked->set->fonts[i], taker))
            break;
    return CE_OK;
}

/* fontconfig answers any name with some font. */
static bool answers(const fc_functions *fc, const fc_pattern *font, const cei_font_wish *wish) {
    const char *name = NULL;
    for (int i = 0; fc->PatternGetString(font, "family", i, &name) == FC_FOUND; i++)
        if (fc->StrCmpIgnoreCase(name, wish->family) == 0) return true;
    return wish->generic != CEI_FAMILY_NAMED;
}

ce_result cei_font_catalog_match(cei_font_catalog *catalog, const cei_font_wish *wish,
                                 cei_font_taker taker) {
    const fc_functions *fc = &catalog->fc;
    fc_pattern *pattern = create_pattern(catalog, wish, "");
    if (!pattern) return fail_memory();
    fc_pattern *font = fc->FontMatch(catalog->config, pattern, &(int){0});
    fc->PatternDestroy(pattern);
    if (!font) return CE_OK;
    if (answers(fc, font, wish)) offer(fc, font, taker);
    fc->PatternDestroy(font);
    return CE_OK;
}
