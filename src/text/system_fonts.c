#include "text/system_fonts.h"

#include "base/memory.h"

#include <fontconfig/fontconfig.h>

#include <stdio.h>
#include <string.h>

enum {
    /* Languages may come from the players, so only this many rankings are kept. */
    RANKING_LIMIT = 32
};

typedef struct candidate {
    FcCharSet *characters; /* NULL once it has proved unusable. */
    cei_face *face;        /* NULL until it is needed. */
} candidate;

/* The installed fonts, best first for one language. */
typedef struct ranking {
    char language[CEI_LANGUAGE_SIZE];
    bool colored;
    FcFontSet *set;
    FcCharSet *characters; /* Of all the fonts together. */
    candidate *candidates; /* One for each font of the set. NULL if the ranking is not in use. */
} ranking;

typedef struct opened_face {
    cei_face *face; /* Its label is its path. */
    int index;
} opened_face;

struct cei_system_fonts {
    FcConfig *config;
    ranking rankings[RANKING_LIMIT];
    size_t rankings_made;
    CE_ARRAY(opened_face) opened;
};

static ce_result fail_memory(void) {
    return ce_fail(CE_ERROR_MEMORY, "out of memory in fontconfig");
}

static void clear_ranking(const ce_allocator *allocator, ranking *ranked) {
    if (ranked->set) FcFontSetDestroy(ranked->set);
    if (ranked->characters) FcCharSetDestroy(ranked->characters);
    ce_free(allocator, ranked->candidates);
    *ranked = (ranking){0};
}

void cei_system_fonts_destroy(cei_fonts *fonts) {
    cei_system_fonts *system = fonts->system;
    if (!system) return;
    for (size_t i = 0; i < RANKING_LIMIT; i++)
        clear_ranking(fonts->allocator, &system->rankings[i]);
    if (system->config) FcConfigDestroy(system->config);
    ce_free(fonts->allocator, system->opened.items);
    ce_free(fonts->allocator, system);
}

/* The configuration is our own, so that a program which uses fontconfig too is not disturbed. */
static ce_result start(cei_fonts *fonts) {
    if (!fonts->system) fonts->system = ce_allocate(fonts->allocator, sizeof *fonts->system);
    if (!fonts->system) return CE_ERROR_MEMORY;
    if (!fonts->system->config) fonts->system->config = FcInitLoadConfigAndFonts();
    return fonts->system->config ? CE_OK : fail_memory();
}

/* NULL if there is no memory. Substitution adds the locale's languages, so they are taken out. */
static FcPattern *create_pattern(FcConfig *config, const char *family, const char *language,
                                 int weight, bool italic) {
    const FcChar8 *tag = (const FcChar8 *)(language[0] ? language : "en");
    FcPattern *pattern =
        FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_LANG, FcTypeString, tag, FC_WEIGHT,
                       FcTypeInteger, FcWeightFromOpenType(weight), FC_SLANT, FcTypeInteger,
                       italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, (char *)NULL);
    if (!pattern) return NULL;
    if (FcConfigSubstitute(config, pattern, FcMatchPattern) && FcPatternDel(pattern, FC_LANG) &&
        FcPatternAddString(pattern, FC_LANG, tag)) {
        FcDefaultSubstitute(pattern);
        return pattern;
    }
    FcPatternDestroy(pattern);
    return NULL;
}

static ce_result open_face(cei_fonts *fonts, const FcPattern *font, cei_face **face) {
    cei_system_fonts *system = fonts->system;
    FcChar8 *file = NULL;
    int index = 0;
    if (FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch)
        return ce_fail(CE_ERROR_NOT_FOUND, "fontconfig gave a font with no file");
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    for (size_t i = 0; i < system->opened.count; i++) {
        const opened_face *known = &system->opened.items[i];
        if (known->index != index || strcmp(known->face->label, (const char *)file) != 0) continue;
        *face = known->face;
        return CE_OK;
    }
    CE_TRY(CE_RESERVE(fonts->allocator, &system->opened, system->opened.count + 1));
    CE_TRY(cei_face_open_installed(fonts->allocator, (const char *)file, index, face));
    cei_fonts_adopt(fonts, *face);
    system->opened.items[system->opened.count++] = (opened_face){*face, index};
    return CE_OK;
}

static bool claims_color(const FcPattern *font) {
    FcBool colored = FcFalse;
    FcPatternGetBool(font, FC_COLOR, 0, &colored);
    return colored;
}

static ce_result rank(cei_fonts *fonts, const char *language, bool colored, ranking *ranked) {
    FcConfig *config = fonts->system->config;
    FcPattern *pattern =
        create_pattern(config, colored ? "emoji" : "sans-serif", language, 400, false);
    if (!pattern) return fail_memory();
    FcResult found = FcResultMatch;
    ranked->set = FcFontSort(config, pattern, FcFalse, &ranked->characters, &found);
    FcPatternDestroy(pattern);

    const size_t count = ranked->set ? (size_t)ranked->set->nfont : 0;
    ranked->candidates = ce_allocate(fonts->allocator, count * sizeof *ranked->candidates);
    if (!ranked->candidates) return CE_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        if (!colored || claims_color(ranked->set->fonts[i]))
            FcPatternGetCharSet(ranked->set->fonts[i], FC_CHARSET, 0,
                                &ranked->candidates[i].characters);
    snprintf(ranked->language, sizeof ranked->language, "%s", language);
    ranked->colored = colored;
    return CE_OK;
}

static ce_result find_ranking(cei_fonts *fonts, const char *language, bool colored,
                              ranking **found) {
    cei_system_fonts *system = fonts->system;
    for (*found = system->rankings; *found < system->rankings + RANKING_LIMIT; ++*found)
        if ((*found)->candidates && (*found)->colored == colored &&
            strcmp((*found)->language, language) == 0)
            return CE_OK;
    *found = &system->rankings[system->rankings_made++ % RANKING_LIMIT];
    clear_ranking(fonts->allocator, *found);
    return rank(fonts, language, colored, *found);
}

static bool has_all(const FcCharSet *set, const uint32_t *characters, size_t count) {
    for (size_t i = 0; set && i < count; i++)
        if (!FcCharSetHasChar(set, characters[i])) return false;
    return set != NULL;
}

/* A font that is damaged, or of a kind that is not drawn, is passed over from now on. */
static ce_result try_candidate(cei_fonts *fonts, const FcPattern *font, candidate *tried) {
    const ce_result result = open_face(fonts, font, &tried->face);
    if (result == CE_ERROR_MEMORY) return result;
    if (result != CE_OK || (claims_color(font) && !tried->face->colored)) *tried = (candidate){0};
    return CE_OK;
}

static ce_result cover(cei_fonts *fonts, const char *language, bool colored,
                       const uint32_t *characters, size_t count, cei_face **face) {
    ranking *ranked = NULL;
    CE_TRY(start(fonts));
    CE_TRY(find_ranking(fonts, language, colored, &ranked));
    if (!ranked->set || !has_all(ranked->characters, characters, count)) return CE_OK;
    for (int i = 0; i < ranked->set->nfont && !*face; i++) {
        candidate *next = &ranked->candidates[i];
        if (!has_all(next->characters, characters, count)) continue;
        if (!next->face) CE_TRY(try_candidate(fonts, ranked->set->fonts[i], next));
        if (next->face && cei_face_has_all(next->face, characters, count)) *face = next->face;
    }
    return CE_OK;
}

ce_result cei_system_fonts_cover(cei_fonts *fonts, const char *language, bool colored,
                                 const uint32_t *characters, size_t count, cei_face **face) {
    *face = NULL;
    ce_mutex_lock(&fonts->opening);
    const ce_result result = cover(fonts, language, colored, characters, count, face);
    ce_mutex_unlock(&fonts->opening);
    return result;
}

/* fontconfig answers any name with some font. */
static bool answers(const FcPattern *font, const char *family) {
    static const char *const generic[] = {"sans-serif", "serif", "monospace", "emoji"};
    for (size_t i = 0; i < CE_COUNT_OF(generic); i++)
        if (FcStrCmpIgnoreCase((const FcChar8 *)generic[i], (const FcChar8 *)family) == 0)
            return true;
    FcChar8 *name = NULL;
    for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; i++)
        if (FcStrCmpIgnoreCase(name, (const FcChar8 *)family) == 0) return true;
    return false;
}

static ce_result match(cei_fonts *fonts, const char *family, int weight, bool italic,
                       cei_face **face) {
    CE_TRY(start(fonts));
    FcPattern *pattern = create_pattern(fonts->system->config, family, "", weight, italic);
    if (!pattern) return fail_memory();
    FcResult found = FcResultMatch;
    FcPattern *font = FcFontMatch(fonts->system->config, pattern, &found);
    FcPatternDestroy(pattern);
    const ce_result result =
        font && answers(font, family)
            ? open_face(fonts, font, face)
            : ce_fail(CE_ERROR_NOT_FOUND, "no font of the family '%s' is installed", family);
    if (font) FcPatternDestroy(font);
    return result;
}

ce_result cei_system_fonts_match(cei_fonts *fonts, const char *family, int weight, bool italic,
                                 cei_face **face) {
    ce_mutex_lock(&fonts->opening);
    const ce_result result = match(fonts, family, weight, italic, face);
    ce_mutex_unlock(&fonts->opening);
    return result;
}
