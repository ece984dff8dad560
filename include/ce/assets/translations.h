/** @file
 * The game's text in the player's language, from gettext's PO files. Part of ce::assets.
 *
 * The files are assets in a store, so they can reload, and the thread rules of asset_store.h apply.
 * Call the functions that take const translations on the simulation thread, or in jobs that it is
 * waiting for. */
#ifndef CE_TRANSLATIONS_H
#define CE_TRANSLATIONS_H

#include <ce/assets/asset_store.h>
#include <ce/text_value.h>

CE_EXTERN_C_BEGIN

/** A game's translations. They are freed with their store when the run ends. */
typedef struct ce_translations ce_translations;

enum {
    CE_PO_BYTE_LIMIT = 1 << 25, /**< Bytes in one file. */
    CE_PLURAL_FORM_LIMIT = 16,  /**< Plural forms in one language. */
    CE_PLURAL_RULE_LIMIT = 512, /**< Numbers, variables and operators in a Plural-Forms rule. */
    CE_LANGUAGE_TAG_LIMIT = 35, /**< The length of a tag such as "pt-BR". */
    /** Bytes of a text with its values filled in, including the terminator. */
    CE_PHRASE_SIZE = 4096
};

/** Creates a game's translations. `path` has "{language}" in place of each file's language tag, as
 * in "words/{language}.po". `own_language` is the language of the text in the game's code, and NULL
 * means "en". The game starts in that language, which needs a file only if the code uses keys
 * instead of text. */
ce_result ce_translations_create(ce_assets *assets, const char *path, const char *own_language,
                                 ce_translations **translations);

/** Changes the language, and waits for its files to load. For "pt-BR", each text comes from
 * pt_BR.po or pt-BR.po, or else from pt.po, or else from the game's own language. A locale name
 * such as "pt_BR.UTF-8" also works. NULL, "" and "C" select the game's own language.
 *
 * A damaged file or a malformed tag is reported as a problem, and does not fail this call. The tag
 * is recorded and a replay uses the recorded one, so the tag may come from any source. */
ce_result ce_translations_set_language(ce_translations *translations, const char *language);

/** Returns the tag of the language that is shown, for use in a text style or a menu theme. This is
 * the game's own language if the chosen one has no file. The string is valid until the language is
 * set again. */
const char *ce_translations_get_language(const ce_translations *translations);

/** Returns true if the language that is shown is written from right to left, so that menus should
 * be mirrored. */
bool ce_translations_is_right_to_left(const ce_translations *translations);

/** Returns a number that changes whenever the language changes or a file reloads. Use it to refresh
 * your own copies of texts. */
uint32_t ce_translations_get_revision(const ce_translations *translations);

/* Looking up text. These return the translation as a template, with its {names} still in it, or the
 * text that you passed if there is no translation. They never return NULL, and `translations` may
 * be NULL. A translation stays valid until the run ends, through every reload and change of
 * language. */

/** Returns the translation of `text`. */
const char *ce_translate(const ce_translations *translations, const char *text);

/** Returns the translation of `text` in a `context`, which is gettext's msgctxt. A context
 * distinguishes identical texts, such as "Open" on a door and in a menu. */
const char *ce_translate_in(const ce_translations *translations, const char *context,
                            const char *text);

/** Returns the plural form that the language uses for `count` things. The sign of `count` is
 * ignored. */
const char *ce_translate_plural(const ce_translations *translations, const char *one,
                                const char *many, int64_t count);
const char *ce_translate_plural_in(const ce_translations *translations, const char *context,
                                   const char *one, const char *many, int64_t count);

typedef struct ce_phrase {
    char text[CE_PHRASE_SIZE];
} ce_phrase;

/** Fills a template's values into `phrase`, as ce_text_fill() does, and returns the phrase's text.
 * Text that does not fit is cut off, and that is reported as a problem. */
const char *ce_translations_fill(const ce_translations *translations, const char *pattern,
                                 const ce_text_value *values, size_t value_count,
                                 ce_phrase *phrase);

/** Fills a template with the values that follow it, such as `{"name", hero->name}`. The text is
 * valid until the end of the enclosing block. For C only. */
#define CE_TRANSLATIONS_FILL(translations, pattern, ...)                                     \
    ce_translations_fill(translations, pattern, (const ce_text_value[]){__VA_ARGS__},        \
                         sizeof(const ce_text_value[]){__VA_ARGS__} / sizeof(ce_text_value), \
                         &(ce_phrase){{0}})

/** Translates a text with ce_translate() or ce_translate_plural(), and fills in its values as
 * CE_TRANSLATIONS_FILL does. */
#define CE_TRANSLATE(translations, text, ...) \
    CE_TRANSLATIONS_FILL(translations, ce_translate(translations, text), __VA_ARGS__)
#define CE_TRANSLATE_PLURAL(translations, one, many, count, ...)                            \
    CE_TRANSLATIONS_FILL(translations, ce_translate_plural(translations, one, many, count), \
                         __VA_ARGS__)

CE_EXTERN_C_END

#endif
