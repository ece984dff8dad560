#include "text/regions.h"

#include <hb-ot.h>

#include <string.h>

/* HarfBuzz knows which script and region each form of a language's tag stands for. */
cei_region cei_region_of(const char *language) {
    hb_tag_t tag = 0;
    hb_ot_tags_from_script_and_language(HB_SCRIPT_INVALID, hb_language_from_string(language, -1),
                                        NULL, NULL, &(unsigned){1}, &tag);
    switch (tag) {
    case HB_TAG('J', 'A', 'N', ' '):
        return CEI_REGION_JAPAN;
    case HB_TAG('K', 'O', 'R', ' '):
        return CEI_REGION_KOREA;
    case HB_TAG('Z', 'H', 'S', ' '):
        return CEI_REGION_CHINA;
    case HB_TAG('Z', 'H', 'T', ' '):
        return CEI_REGION_TAIWAN;
    case HB_TAG('Z', 'H', 'H', ' '):
    case HB_TAG('Z', 'H', 'T', 'M'):
        return CEI_REGION_HONG_KONG;
    default:
        return CEI_REGION_NONE;
    }
}

bool cei_region_find_family(const cei_face *face, cei_region region, cei_family_name *family) {
    static const char endings[CEI_REGION_NONE][4] = {" JP", " KR", " SC", " TC", " HK"};
    unsigned length = sizeof family->text;
    hb_ot_name_get_utf8(hb_font_get_face(face->shaper), HB_OT_NAME_ID_FONT_FAMILY,
                        HB_LANGUAGE_INVALID, &length, family->text);
    for (cei_region other = 0; length > 3 && other < CEI_REGION_NONE; other++) {
        char *ending = family->text + length - 3;
        if (other == region || strcmp(ending, endings[other]) != 0) continue;
        memcpy(ending, endings[region], sizeof endings[region]);
        return true;
    }
    return false;
}
