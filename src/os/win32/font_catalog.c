#include "os/font_catalog.h"

#include <ce/memory.h>

#include "os/win32/directwrite.h"

struct cei_font_catalog {
    const ce_allocator *allocator;
    dw_factory *factory;
    dw_collection *collection;
    dw_fallback *fallback;
    dw_font **regular; /* One of each family, or NULL for it. NULL until it is needed. */
    UINT32 family_count;
};

/* Windows names no defaults. The last of each is for Wine, which has Linux's fonts. */
static const WCHAR *const generic_names[CEI_FAMILY_NAMED][3] = {
    [CEI_FAMILY_SANS_SERIF] = {L"Segoe UI", L"Arial", L"DejaVu Sans"},
    [CEI_FAMILY_SERIF] = {L"Times New Roman", L"Georgia", L"DejaVu Serif"},
    [CEI_FAMILY_MONOSPACE] = {L"Consolas", L"Courier New", L"DejaVu Sans Mono"},
    [CEI_FAMILY_EMOJI] = {L"Segoe UI Emoji", L"Segoe UI Symbol", L"Noto Color Emoji"},
};

static void release(void *object) {
    if (object) ((dw_unknown *)object)->v->Release(object);
}

void cei_font_catalog_destroy(cei_font_catalog *catalog) {
    if (!catalog) return;
    for (UINT32 i = 0; catalog->regular && i < catalog->family_count; i++)
        release(catalog->regular[i]);
    ce_free(catalog->allocator, catalog->regular);
    release(catalog->fallback);
    release(catalog->collection);
    release(catalog->factory);
    ce_free(catalog->allocator, catalog);
}

ce_result cei_font_catalog_create(const ce_allocator *allocator, cei_font_catalog **catalog) {
    cei_font_catalog *made = *catalog = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->allocator = allocator;
    if (DWriteCreateFactory(DW_SHARED_FACTORY, &dw_factory_id, &made->factory) == S_OK &&
        made->factory->v->GetSystemFontCollection(made->factory, &made->collection, FALSE) ==
            S_OK &&
        made->factory->v->GetSystemFontFallback(made->factory, &made->fallback) == S_OK) {
        made->family_count = made->collection->v->GetFontFamilyCount(made->collection);
    } else {
        cei_font_catalog_destroy(made);
        *catalog = NULL;
    }
    return CE_OK;
}

/* False for a font that is not in a local file. */
static bool find_path(dw_file *file, ce_path *path) {
    const void *key = NULL;
    UINT32 size = 0;
    dw_unknown *loader = NULL;
    void *local = NULL;
    WCHAR wide[sizeof path->text];
    const bool found =
        file->v->GetReferenceKey(file, &key, &size) == S_OK &&
        file->v->GetLoader(file, &loader) == S_OK &&
        loader->v->QueryInterface(loader, &dw_loader_id, &local) == S_OK &&
        ((dw_loader *)local)->v->GetFilePathFromKey(local, key, size, wide, CE_COUNT_OF(wide)) ==
            S_OK &&
        cei_path_narrow(wide, path) == 0;
    release(local);
    release(loader);
    return found;
}

/* Returns whether it was taken. `font` may be NULL. */
static bool offer(dw_font *font, cei_font_taker taker) {
    dw_face *face = NULL;
    dw_file *file = NULL;
    ce_path path;
    const bool taken =
        font && font->v->CreateFontFace(font, &face) == S_OK &&
        face->v->GetFiles(face, &(UINT32){1}, &file) == S_OK && find_path(file, &path) &&
        taker.take(taker.self, &(cei_font_file){path.text, (int)face->v->GetIndex(face), false});
    release(file);
    release(face);
    return taken;
}

static bool offer_and_release(dw_font *font, cei_font_taker taker) {
    const bool taken = offer(font, taker);
    release(font);
    return taken;
}

static dw_font *font_at(dw_collection *collection, UINT32 index, int weight, bool italic) {
    dw_family *family = NULL;
    dw_font *font = NULL;
    if (collection->v->GetFontFamily(collection, index, &family) == S_OK)
        family->v->GetFirstMatchingFont(family, weight < 999 ? weight : 999, DW_NORMAL_STRETCH,
                                        italic ? DW_ITALIC : DW_UPRIGHT, &font);
    release(family);
    return font;
}

static dw_font *font_named(dw_collection *collection, const WCHAR *name, int weight, bool italic) {
    UINT32 index = 0;
    BOOL exists = FALSE;
    collection->v->FindFamilyName(collection, name, &index, &exists);
    return exists ? font_at(collection, index, weight, italic) : NULL;
}

ce_result cei_font_catalog_match(cei_font_catalog *catalog, const cei_font_wish *wish,
                                 cei_font_taker taker) {
    dw_collection *collection = catalog->collection;
    dw_font *font = NULL;
    WCHAR name[256];
    if (wish->generic != CEI_FAMILY_NAMED) {
        for (size_t i = 0; i < CE_COUNT_OF(generic_names[0]) && !font; i++)
            font =
                font_named(collection, generic_names[wish->generic][i], wish->weight, wish->italic);
        if (!font) font = font_at(collection, 0, wish->weight, wish->italic);
    } else if (MultiByteToWideChar(CP_UTF8, 0, wish->family, -1, name, CE_COUNT_OF(name))) {
        font = font_named(collection, name, wish->weight, wish->italic);
    }
    offer_and_release(font, taker);
    return CE_OK;
}

/* The text that DirectWrite's fallback asks for. It lives on the stack, for one call. */
typedef struct sample {
    dw_source source;
    WCHAR text[64], locale[CEI_LANGUAGE_SIZE];
    UINT32 length;
} sample;

static HRESULT WINAPI refuse_interface(dw_unknown *self, const GUID *id, void **object) {
    (void)self, (void)id;
    *object = NULL;
    return E_NOINTERFACE;
}

static ULONG WINAPI count_nothing(dw_unknown *self) {
    (void)self;
    return 1;
}

static UINT32 length_from(const dw_source *self, UINT32 at) {
    const UINT32 length = ((const sample *)self)->length;
    return at < length ? length - at : 0;
}

static HRESULT WINAPI get_text_at(dw_source *self, UINT32 at, const WCHAR **text, UINT32 *length) {
    *length = length_from(self, at);
    *text = *length ? ((const sample *)self)->text + at : NULL;
    return S_OK;
}

static HRESULT WINAPI get_text_before(dw_source *self, UINT32 at, const WCHAR **text,
                                      UINT32 *length) {
    *length = at <= length_from(self, 0) ? at : 0;
    *text = *length ? ((const sample *)self)->text : NULL;
    return S_OK;
}

static int WINAPI get_direction(dw_source *self) {
    (void)self;
    return DW_LEFT_TO_RIGHT;
}

static HRESULT WINAPI get_locale(dw_source *self, UINT32 at, UINT32 *length, const WCHAR **name) {
    *length = length_from(self, at);
    *name = ((const sample *)self)->locale;
    return S_OK;
}

static HRESULT WINAPI get_digits(dw_source *self, UINT32 at, UINT32 *length, dw_unknown **digits) {
    *length = length_from(self, at);
    *digits = NULL;
    return S_OK;
}

static const struct dw_source_table sample_table = {
    {refuse_interface, count_nothing, count_nothing},
    get_text_at,
    get_text_before,
    get_direction,
    get_locale,
    get_digits,
};

/* The font that Windows itself would fall back to, or NULL. */
static dw_font *ask_fallback(const cei_font_catalog *catalog, const cei_font_need *need) {
    sample asked = {.source = {&sample_table}};
    MultiByteToWideChar(CP_UTF8, 0, need->language[0] ? need->language : "en", -1, asked.locale,
                        CEI_LANGUAGE_SIZE);
    for (size_t i = 0; i < need->count && asked.length + 2 <= CE_COUNT_OF(asked.text); i++) {
        const uint32_t character = need->characters[i];
        if (character > 0xFFFF) asked.text[asked.length++] = (WCHAR)(0xD7C0 + (character >> 10));
        asked.text[asked.length++] =
            (WCHAR)(character > 0xFFFF ? 0xDC00 | (character & 0x3FF) : character);
    }
    dw_font *font = NULL;
    catalog->fallback->v->MapCharacters(catalog->fallback, &asked.source, 0, asked.length,
                                        catalog->collection, NULL, 400, DW_UPRIGHT,
                                        DW_NORMAL_STRETCH, &(UINT32){0}, &font, &(float){1});
    return font;
}

static bool has_all(dw_font *font, const cei_font_need *need) {
    BOOL has = font != NULL;
    for (size_t i = 0; has && i < need->count; i++)
        if (font->v->HasCharacter(font, need->characters[i], &has) != S_OK) return false;
    return has;
}

static ce_result list_regular(cei_font_catalog *catalog) {
    if (catalog->regular) return CE_OK;
    catalog->regular = ce_allocate(catalog->allocator, catalog->family_count * sizeof(dw_font *));
    if (!catalog->regular) return CE_ERROR_MEMORY;
    for (UINT32 i = 0; i < catalog->family_count; i++)
        catalog->regular[i] = font_at(catalog->collection, i, 400, false);
    return CE_OK;
}

/* The fallback knows only the fonts that come with Windows, so the rest are searched after it. */
ce_result cei_font_catalog_cover(cei_font_catalog *catalog, const cei_font_need *need,
                                 cei_font_taker taker) {
    dw_font *first = need->colored ? font_named(catalog->collection,
                                                generic_names[CEI_FAMILY_EMOJI][0], 400, false)
                                   : ask_fallback(catalog, need);
    if (offer_and_release(first, taker)) return CE_OK;
    CE_TRY(list_regular(catalog));
    for (UINT32 i = 0; i < catalog->family_count; i++)
        if (has_all(catalog->regular[i], need) && offer(catalog->regular[i], taker)) break;
    return CE_OK;
}
