/* The part of fontconfig's interface that we call. It is found at run time, so that a game starts
 * without it and builds without its headers. */
#ifndef CEI_OS_POSIX_FONTCONFIG_H
#define CEI_OS_POSIX_FONTCONFIG_H

#include <stdint.h>

typedef struct fc_config fc_config;
typedef struct fc_pattern fc_pattern;
typedef struct fc_characters fc_characters;

typedef struct fc_font_set {
    int count, capacity;
    fc_pattern **fonts;
} fc_font_set;

enum {
    FC_FOUND = 0,   /* What the PatternGet calls return if they succeed. */
    FC_PATTERN = 0, /* The kind of substitution that comes before matching. */
    FC_ITALIC = 100 /* A slant. Upright is zero. */
};

// clang-format off
#define FC_FUNCTIONS(X)                                                                        \
    X(fc_config *, InitLoadConfigAndFonts, (void))                                             \
    X(void, ConfigDestroy, (fc_config *))                                                      \
    X(int, ConfigSubstitute, (fc_config *, fc_pattern *, int))                                 \
    X(void, DefaultSubstitute, (fc_pattern *))                                                 \
    X(fc_pattern *, PatternCreate, (void))                                                     \
    X(void, PatternDestroy, (fc_pattern *))                                                    \
    X(int, PatternAddString, (fc_pattern *, const char *, const char *))                       \
    X(int, PatternAddInteger, (fc_pattern *, const char *, int))                               \
    X(int, PatternDel, (fc_pattern *, const char *))                                           \
    X(int, PatternGetString, (const fc_pattern *, const char *, int, const char **))           \
    X(int, PatternGetInteger, (const fc_pattern *, const char *, int, int *))                  \
    X(int, PatternGetBool, (const fc_pattern *, const char *, int, int *))                     \
    X(int, PatternGetCharSet, (const fc_pattern *, const char *, int, fc_characters **))       \
    X(fc_pattern *, FontMatch, (fc_config *, fc_pattern *, int *))                             \
    X(fc_font_set *, FontSort, (fc_config *, fc_pattern *, int, fc_characters **, int *))      \
    X(void, FontSetDestroy, (fc_font_set *))                                                   \
    X(int, CharSetHasChar, (const fc_characters *, uint32_t))                                  \
    X(void, CharSetDestroy, (fc_characters *))                                                 \
    X(int, StrCmpIgnoreCase, (const char *, const char *))                                     \
    X(int, WeightFromOpenType, (int))
// clang-format on

typedef struct fc_functions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define FC_DECLARE(type, name, parameters) type(*name) parameters;
    FC_FUNCTIONS(FC_DECLARE)
} fc_functions;

#endif
