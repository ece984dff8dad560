/* Characters as file formats mean them, whatever the C library's locale is. */
#ifndef CEI_BASE_ASCII_H
#define CEI_BASE_ASCII_H

#include <ce/base.h>

/* It takes a `char` or a code point. */
static inline bool cei_is_digit(int64_t character) {
    return character >= '0' && character <= '9';
}

#endif
