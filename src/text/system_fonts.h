/* The fonts that are installed, through the system's catalog, which starts at the first question.
 * The faces that it gives last as long as `fonts`. Any thread. */
#ifndef CEI_TEXT_SYSTEM_FONTS_H
#define CEI_TEXT_SYSTEM_FONTS_H

#include "os/font_catalog.h"
#include "text/fonts.h"

void cei_system_fonts_destroy(cei_fonts *fonts);

/* The best face for `language`, which may be empty, that has all the characters, or else NULL. With
 * `colored`, only faces in colour count. */
ce_result cei_system_fonts_cover(cei_fonts *fonts, const char *language, bool colored,
                                 const uint32_t *characters, size_t count, cei_face **face);

/* As ce_font_find() chooses. */
ce_result cei_system_fonts_match(cei_fonts *fonts, const char *family, int weight, bool italic,
                                 cei_face **face);

#endif
