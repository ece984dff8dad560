/* The chain of languages that a text is looked for in. Each language's file is an asset. */
#include "base/check.h"
#include "base/problems.h"
#include "modules/assets/language/catalog.h"
#include "modules/assets/language/tag.h"
#include "modules/assets/store/store.h"

#include <ce/service.h>

#include <string.h>

/* One file */

/* Its bytes up to the end of `pattern` are the options of an asset. */
typedef struct file_options {
    cei_language_tag tag, own;
    ce_path pattern;
} file_options;

/* Tools spell a tag in either way. A language with no file gives NULL, and is still watched. */
static ce_result load_catalog(const ce_asset_request *request, cei_language_tag tag,
                              cei_catalog_check check, cei_catalog **catalog) {
    const char *pattern = (const char *)request->options + offsetof(file_options, pattern);
    *catalog = NULL;
    for (const char *separator = strchr(tag.text, '-') ? "_-" : "_"; *separator; separator++) {
        ce_path path;
        CE_TRY(cei_language_path(pattern, tag, *separator, &path));
        const ce_result result =
            cei_catalog_load(request->context, request->files, path.text, check, catalog);
        if (result != CE_ERROR_NOT_FOUND) return result;
    }
    return CE_OK;
}

static bool is_same(cei_language_tag a, cei_language_tag b) {
    return strcmp(a.text, b.text) == 0;
}

static ce_result load_file(const ce_asset_request *request, void **value) {
    cei_language_tag tags[2];
    memcpy(tags, request->options, sizeof tags);
    cei_catalog_check check = {.may_have_keys = is_same(tags[0], tags[1])};
    cei_catalog *original = NULL, *catalog = NULL;
    if (!check.may_have_keys) {
        /* That file's mistakes are reported by its own asset. */
        const ce_result result = load_catalog(
            request, tags[1], (cei_catalog_check){.may_have_keys = true, .quiet = true}, &original);
        if (!cei_blames_content(result)) CE_TRY(result);
        check.may_have_keys = result != CE_OK;
    }
    check.original = original;
    const ce_result result = load_catalog(request, tags[0], check, &catalog);
    cei_catalog_destroy(original);
    *value = catalog;
    return result;
}

static void destroy_file(ce_context *context, void *catalog) {
    (void)context;
    cei_catalog_destroy(catalog);
}

static const ce_asset_kind file_kind = {"translation", load_file, destroy_file};

/* The chain */

typedef struct language_file {
    cei_language_tag tag;
    ce_asset file;
} language_file;

/* A tag gives a language for each of its parts. The game's own language comes last, without its
 * shorter forms: pt.po is a translation to a game that is written in pt-BR. */
typedef struct language_chain {
    language_file items[(CE_LANGUAGE_TAG_LIMIT + 1) / 2 + 2];
    size_t count;
} language_chain;

struct ce_translations {
    ce_context *context;
    ce_assets *group; /* It releases nothing, so that no text dangles. */
    ce_cleanup cleanup;
    file_options options; /* Its tag is the chosen one. */
    language_chain chain;
    uint32_t revision; /* Of the chains that came before. */
};

static const cei_catalog *catalog_of(const ce_translations *translations, size_t place) {
    return ce_asset_get(translations->group, &file_kind, translations->chain.items[place].file);
}

static ce_result request_file(const ce_translations *translations, cei_language_tag tag,
                              language_chain *chain) {
    file_options options = translations->options;
    options.tag = tag;
    ce_path path;
    CE_TRY(cei_language_path(options.pattern.text, tag, '_', &path));
    language_file *added = &chain->items[chain->count++];
    added->tag = tag;
    return ce_assets_load(translations->group, &file_kind, path.text, &options,
                          offsetof(file_options, pattern) + strlen(options.pattern.text) + 1,
                          &added->file);
}

static ce_result choose(ce_translations *translations, cei_language_tag chosen) {
    const cei_language_tag own = translations->options.own;
    language_chain chain = {0};
    /* Browsers and phones say zh-Hans-CN, and translators name their file zh_CN. */
    const cei_language_tag regional = cei_language_tag_without_script(chosen);
    for (cei_language_tag tag = chosen; tag.text[0]; tag = cei_language_tag_shorten(tag)) {
        if (regional.text[0] && !strchr(tag.text, '-')) {
            if (is_same(regional, own)) break;
            CE_TRY(request_file(translations, regional, &chain));
        }
        if (is_same(tag, own)) break;
        CE_TRY(request_file(translations, tag, &chain));
    }
    CE_TRY(request_file(translations, own, &chain));
    /* The store has reported a damaged file, and the next language takes its place. */
    const ce_result result = ce_assets_wait(translations->group);
    if (!cei_blames_content(result)) CE_TRY(result);
    translations->revision = ce_translations_get_revision(translations) + 1;
    translations->options.tag = chosen;
    translations->chain = chain;
    return CE_OK;
}

static void destroy(void *self) {
    ce_translations *translations = self;
    ce_free(ce_context_get_allocator(translations->context), translations);
}

ce_result ce_translations_create(ce_assets *assets, const char *path, const char *own_language,
                                 ce_translations **translations) {
    CEI_REQUIRE(translations);
    *translations = NULL;
    CEI_REQUIRE(path);
    CE_TRY(cei_store_check_caller(assets, __func__));
    file_options options = {0};
    CE_TRY(cei_language_tag_parse(own_language ? own_language : "", &options.own));
    if (!options.own.text[0]) options.own = (cei_language_tag){"en"};
    if (strlen(path) >= sizeof options.pattern.text)
        return ce_fail(CE_ERROR_LIMIT, "the path of the translations is too long");
    memcpy(options.pattern.text, path, strlen(path) + 1);

    ce_context *context = assets->store->context;
    ce_translations *made = ce_allocate(ce_context_get_allocator(context), sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->context = context;
    made->options = options;
    ce_result result = ce_assets_create_group(assets, &made->group);
    if (result == CE_OK) result = choose(made, options.own);
    if (result != CE_OK) {
        ce_assets_destroy_group(made->group);
        destroy(made);
        return result;
    }
    ce_cleanup_add(context, &made->cleanup, destroy, made);
    *translations = made;
    return CE_OK;
}

static ce_result copy_text(void *text, ce_context *context, ce_bytes *bytes) {
    const ce_allocator *allocator = ce_context_get_allocator(context);
    *bytes = (ce_bytes){(uint8_t *)ce_copy_string(allocator, text), strlen(text), *allocator};
    return bytes->data ? CE_OK : CE_ERROR_MEMORY;
}

/* Most likely the path is wrong, or the player's system has a language that the game does not. */
static void warn_of_no_file(const ce_translations *translations) {
    const file_options *options = &translations->options;
    const language_file *first = translations->chain.items;
    if (is_same(cei_language_tag_first_part(options->tag),
                cei_language_tag_first_part(options->own)))
        return;
    for (size_t i = 0; i + 1 < translations->chain.count; i++) {
        if (catalog_of(translations, i) ||
            ce_asset_get_info(translations->group, first[i].file).state == CE_ASSET_FAILED)
            return;
    }
    ce_report_warning(translations->context, "there is no '%s', so the game is in '%s'",
                      ce_asset_get_info(translations->group, first->file).path, options->own.text);
}

ce_result ce_translations_set_language(ce_translations *translations, const char *language) {
    CEI_REQUIRE(translations);
    CE_TRY(cei_store_check_caller(translations->group, __func__));
    ce_context *context = translations->context;
    ce_bytes text;
    CE_TRY(ce_replay_read(context, "ce language", copy_text, (void *)(language ? language : ""),
                          &text));
    cei_language_tag tag;
    const ce_result result = cei_language_tag_parse((const char *)text.data, &tag);
    ce_bytes_free(&text);
    if (result != CE_OK) return ce_report_problem(context, result);
    if (!tag.text[0]) tag = translations->options.own;
    if (is_same(tag, translations->options.tag)) return CE_OK;
    CE_TRY(choose(translations, tag));
    warn_of_no_file(translations);
    return CE_OK;
}

const char *ce_translations_get_language(const ce_translations *translations) {
    if (!translations) return "";
    for (size_t i = 0; i < translations->chain.count; i++) {
        if (catalog_of(translations, i)) return translations->chain.items[i].tag.text;
    }
    return translations->options.own.text;
}

bool ce_translations_is_right_to_left(const ce_translations *translations) {
    return cei_language_is_right_to_left(ce_translations_get_language(translations));
}

uint32_t ce_translations_get_revision(const ce_translations *translations) {
    if (!translations) return 0;
    uint32_t sum = translations->revision;
    for (size_t i = 0; i < translations->chain.count; i++)
        sum += ce_asset_get_info(translations->group, translations->chain.items[i].file).revision;
    return sum;
}

/* Texts */

const char *ce_translate_plural_in(const ce_translations *translations, const char *context,
                                   const char *one, const char *many, int64_t count) {
    if (!one) return "";
    const uint64_t amount = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    for (size_t i = 0; translations && i < translations->chain.count; i++) {
        const char *found = cei_catalog_find(catalog_of(translations, i), context, one, amount);
        if (found) return found;
    }
    return amount == 1 || !many ? one : many;
}

const char *ce_translate_plural(const ce_translations *translations, const char *one,
                                const char *many, int64_t count) {
    return ce_translate_plural_in(translations, NULL, one, many, count);
}

const char *ce_translate_in(const ce_translations *translations, const char *context,
                            const char *text) {
    return ce_translate_plural_in(translations, context, text, text, 1);
}

const char *ce_translate(const ce_translations *translations, const char *text) {
    return ce_translate_in(translations, NULL, text);
}

const char *ce_translations_fill(const ce_translations *translations, const char *pattern,
                                 const ce_text_value *values, size_t value_count,
                                 ce_phrase *phrase) {
    if (!phrase) return "";
    const size_t length =
        ce_text_fill(phrase->text, sizeof phrase->text, pattern, values, value_count);
    if (length >= sizeof phrase->text && translations)
        ce_report_problem(
            translations->context,
            ce_fail(CE_ERROR_LIMIT,
                    "the text '%s' fills %zu bytes and is cut to %d; ce_text_fill() takes any size",
                    pattern, length, CE_PHRASE_SIZE - 1));
    return phrase->text;
}
