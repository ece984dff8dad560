/* Chinese, Japanese and Korean draw the characters that they share differently, so a typeface for
 * all three has a family for each region, such as "Noto Sans CJK JP". */
#ifndef CEI_TEXT_REGIONS_H
#define CEI_TEXT_REGIONS_H

#include "text/face.h"

typedef enum cei_region {
    CEI_REGION_JAPAN,
    CEI_REGION_KOREA,
    CEI_REGION_CHINA,
    CEI_REGION_TAIWAN,
    CEI_REGION_HONG_KONG,
    CEI_REGION_NONE
} cei_region;

typedef struct cei_family_name {
    char text[128];
} cei_family_name;

cei_region cei_region_of(const char *language);

/* If `face` is a typeface's family for another region, names its family for `region`. */
bool cei_region_find_family(const cei_face *face, cei_region region, cei_family_name *family);

#endif
