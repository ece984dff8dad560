/* The part of DirectWrite's interface that we call. Microsoft's own headers for it are C++ only.
 * An object starts with a pointer to its table of methods, in which `skipped` stands for those that
 * we do not use. Every table starts with the three of IUnknown. */
#ifndef CEI_OS_WIN32_DIRECTWRITE_H
#define CEI_OS_WIN32_DIRECTWRITE_H

#include "os/win32/system.h"

#define DW_OBJECT(name)               \
    typedef struct name {             \
        const struct name##_table *v; \
    } name

DW_OBJECT(dw_unknown);
DW_OBJECT(dw_factory);    /* IDWriteFactory2 */
DW_OBJECT(dw_collection); /* IDWriteFontCollection */
DW_OBJECT(dw_family);     /* IDWriteFontFamily */
DW_OBJECT(dw_font);       /* IDWriteFont */
DW_OBJECT(dw_face);       /* IDWriteFontFace */
DW_OBJECT(dw_file);       /* IDWriteFontFile */
DW_OBJECT(dw_loader);     /* IDWriteLocalFontFileLoader */
DW_OBJECT(dw_fallback);   /* IDWriteFontFallback */
DW_OBJECT(dw_source);     /* IDWriteTextAnalysisSource */

static const GUID dw_factory_id = {
    0x0439FC60, 0xCA44, 0x4994, {0x8D, 0xEE, 0x3A, 0x9A, 0xF7, 0xB7, 0x32, 0xEC}};
static const GUID dw_loader_id = {
    0xB2D9F3EC, 0xC9FE, 0x4A11, {0xA2, 0xEC, 0xD8, 0x62, 0x08, 0xF7, 0xC0, 0xA2}};

enum {
    DW_SHARED_FACTORY = 0,
    DW_LEFT_TO_RIGHT = 0,
    DW_UPRIGHT = 0,
    DW_ITALIC = 2,
    DW_NORMAL_STRETCH = 5
};

HRESULT WINAPI DWriteCreateFactory(int kind, const GUID *id, dw_factory **factory);

struct dw_unknown_table {
    HRESULT(WINAPI *QueryInterface)(dw_unknown *, const GUID *id, void **object);
    ULONG(WINAPI *AddRef)(dw_unknown *);
    ULONG(WINAPI *Release)(dw_unknown *);
};

struct dw_factory_table {
    void *skipped[3];
    HRESULT(WINAPI *GetSystemFontCollection)(dw_factory *, dw_collection **, BOOL refresh);
    void *skipped_too[22];
    HRESULT(WINAPI *GetSystemFontFallback)(dw_factory *, dw_fallback **);
};

struct dw_collection_table {
    void *skipped[3];
    UINT32(WINAPI *GetFontFamilyCount)(dw_collection *);
    HRESULT(WINAPI *GetFontFamily)(dw_collection *, UINT32 index, dw_family **);
    HRESULT(WINAPI *FindFamilyName)(dw_collection *, const WCHAR *, UINT32 *index, BOOL *exists);
};

struct dw_family_table {
    void *skipped[7];
    HRESULT(WINAPI *GetFirstMatchingFont)(dw_family *, int weight, int stretch, int, dw_font **);
};

struct dw_font_table {
    void *skipped[12];
    HRESULT(WINAPI *HasCharacter)(dw_font *, UINT32 character, BOOL *exists);
    HRESULT(WINAPI *CreateFontFace)(dw_font *, dw_face **);
};

struct dw_face_table {
    void *skipped[4];
    HRESULT(WINAPI *GetFiles)(dw_face *, UINT32 *count, dw_file **);
    UINT32(WINAPI *GetIndex)(dw_face *);
};

struct dw_file_table {
    void *skipped[3];
    HRESULT(WINAPI *GetReferenceKey)(dw_file *, const void **key, UINT32 *size);
    HRESULT(WINAPI *GetLoader)(dw_file *, dw_unknown **);
};

struct dw_loader_table {
    void *skipped[5];
    HRESULT(WINAPI *GetFilePathFromKey)(dw_loader *, const void *, UINT32, WCHAR *, UINT32 room);
};

// clang-format off
struct dw_fallback_table {
    void *skipped[3];
    HRESULT(WINAPI *MapCharacters)(dw_fallback *, dw_source *, UINT32 start, UINT32 length,
                                   dw_collection *, const WCHAR *family, int weight, int style,
                                   int stretch, UINT32 *mapped, dw_font **, float *scale);
};
// clang-format on

struct dw_source_table {
    struct dw_unknown_table unknown;
    HRESULT(WINAPI *GetTextAtPosition)(dw_source *, UINT32, const WCHAR **, UINT32 *length);
    HRESULT(WINAPI *GetTextBeforePosition)(dw_source *, UINT32, const WCHAR **, UINT32 *length);
    int(WINAPI *GetParagraphReadingDirection)(dw_source *);
    HRESULT(WINAPI *GetLocaleName)(dw_source *, UINT32, UINT32 *length, const WCHAR **);
    HRESULT(WINAPI *GetNumberSubstitution)(dw_source *, UINT32, UINT32 *length, dw_unknown **);
};

#endif
