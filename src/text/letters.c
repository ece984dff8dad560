#include "text/letters.h"

#include <unicode/uchar.h>

uint32_t cei_lower_case(uint32_t character) {
    return (uint32_t)u_tolower((UChar32)character);
}

uint32_t cei_upper_case(uint32_t character) {
    return (uint32_t)u_toupper((UChar32)character);
}

bool cei_is_visible(uint32_t character) {
    return u_isgraph((UChar32)character);
}
