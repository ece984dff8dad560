#include "common.h"

extern ce_vec2 position, pointer, corner;
extern ce_text_style style;
extern const char *text;
