/* A context's faces, and the fonts that the game makes of them. Any thread may call all of it. */
#ifndef CEI_TEXT_FONTS_H
#define CEI_TEXT_FONTS_H

#include <ce/font.h>

#include "resource/table.h"
#include "text/face.h"

typedef struct cei_system_fonts cei_system_fonts;

typedef struct cei_fonts {
    cei_table *table;
    const ce_allocator *allocator;

    ce_mutex mutex; /* Guards the list, and each face's holders. */
    cei_face *faces;
    uint32_t last_id;

    /* Guards what is opened on first use, which is slow. Those faces last as long as the fonts. */
    ce_mutex opening;
    cei_face *built_in;
    cei_system_fonts *system;
} cei_fonts;

/* The payload of a ce_font. It holds its faces. */
typedef struct cei_font {
    cei_fonts *fonts;
    size_t face_count;
    cei_face *faces[1 + CE_FONT_FALLBACK_LIMIT];
} cei_font;

extern const cei_resource_type cei_font_type;

/* `fonts` is zeroed, and borrows `table`, which must not collect after the deinit. */
void cei_fonts_init(cei_fonts *fonts, cei_table *table);
void cei_fonts_deinit(cei_fonts *fonts);

/* Takes over a face that was just opened. The caller is its one holder. */
void cei_fonts_adopt(cei_fonts *fonts, cei_face *face);

/* A face is closed when its last holder lets go. */
void cei_fonts_hold(cei_fonts *fonts, cei_face *face);
void cei_fonts_let_go(cei_fonts *fonts, cei_face *face);

ce_result cei_fonts_get_built_in(cei_fonts *fonts, cei_face **face);

/* Takes `content` over, also when it fails. `desc` has a label. */
ce_result cei_font_create(cei_fonts *fonts, ce_bytes content, const ce_font_desc *desc,
                          ce_font *font);

ce_result cei_font_find(cei_fonts *fonts, const char *family, const ce_font_desc *desc,
                        ce_font *font);

#endif
