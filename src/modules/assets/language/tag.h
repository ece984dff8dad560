/* Tags of languages, such as "pt-BR". All of it is pure. */
#ifndef CEI_ASSETS_TAG_H
#define CEI_ASSETS_TAG_H

#include <ce/assets/translations.h>

/* In BCP 47's spelling, with zeros after it, so that it can be compared as bytes. */
typedef struct cei_language_tag {
    char text[CE_LANGUAGE_TAG_LIMIT + 1];
} cei_language_tag;

/* Also takes a locale's name, such as "pt_BR.UTF-8". "", "C" and "POSIX" give an empty tag. */
ce_result cei_language_tag_parse(const char *text, cei_language_tag *tag);

/* Without its last part: "pt" for "pt-BR", and empty for "pt". */
cei_language_tag cei_language_tag_shorten(cei_language_tag tag);

/* "zh-CN" for "zh-Hans-CN". It is empty unless the tag has a script and more after that. */
cei_language_tag cei_language_tag_without_script(cei_language_tag tag);

/* "zh" for "zh-Hant-TW". */
cei_language_tag cei_language_tag_first_part(cei_language_tag tag);

bool cei_language_is_right_to_left(const char *tag);

/* `pattern` with the tag for each "{language}", and `separator` between the tag's parts. */
ce_result cei_language_path(const char *pattern, cei_language_tag tag, char separator,
                            ce_path *path);

#endif
