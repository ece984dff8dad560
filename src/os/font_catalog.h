/* The system's list of installed fonts: fontconfig's, or DirectWrite's. One thread at a time. */
#ifndef CEI_OS_FONT_CATALOG_H
#define CEI_OS_FONT_CATALOG_H

#include <ce/allocator.h>
#include <ce/result.h>

enum {
    CEI_LANGUAGE_SIZE = 36 /* Of the longest tag, with its terminator. */
};

typedef struct cei_font_catalog cei_font_catalog;

typedef struct cei_font_file {
    const char *path;
    int index;         /* As FreeType counts, so it may name a variable font's instance. */
    bool claims_color; /* False if the catalog does not know. */
} cei_font_file;

/* Is offered fonts, which it borrows for the call, until it returns true. */
typedef struct cei_font_taker {
    bool (*take)(void *self, const cei_font_file *font);
    void *self;
} cei_font_taker;

typedef struct cei_font_need {
    const char *language; /* May be empty. */
    bool colored;
    const uint32_t *characters;
    size_t count;
} cei_font_need;

typedef enum cei_generic_family {
    CEI_FAMILY_SANS_SERIF,
    CEI_FAMILY_SERIF,
    CEI_FAMILY_MONOSPACE,
    CEI_FAMILY_EMOJI,
    CEI_FAMILY_NAMED
} cei_generic_family;

typedef struct cei_font_wish {
    const char *family;
    cei_generic_family generic; /* What `family` stands for. */
    int weight;
    bool italic;
} cei_font_wish;

/* Borrows `allocator`. It gives NULL, and does not fail, on a system that has no such list. */
ce_result cei_font_catalog_create(const ce_allocator *allocator, cei_font_catalog **catalog);

void cei_font_catalog_destroy(cei_font_catalog *catalog);

/* Offers the fonts that may meet the need, best first. */
ce_result cei_font_catalog_cover(cei_font_catalog *catalog, const cei_font_need *need,
                                 cei_font_taker taker);

/* Offers the family's nearest font, if it is installed. */
ce_result cei_font_catalog_match(cei_font_catalog *catalog, const cei_font_wish *wish,
                                 cei_font_taker taker);

#endif
