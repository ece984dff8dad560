/* All that the menus say, in each language. */
#ifndef WORDS_H
#define WORDS_H

#include <stdbool.h>

enum {
    LANGUAGE_COUNT = 3,
    COLOR_COUNT = 7
};

typedef struct words {
    const char *tag, *own_name;
    bool right_to_left;
    const char *key_prompt, *pad_prompt, *pad_keys;
    const char *title, *play, *options, *quit, *quit_question, *cancel, *back;
    const char *who, *name, *name_hint, *color, *colors[COLOR_COUNT], *start;
    const char *paused, *resume, *to_title;
    const char *language, *glow, *fullscreen, *controls, *directions[4], *dash, *reset;
    const char *stick[4]; /* Left, right, up and down. */
} words;

extern const words languages[LANGUAGE_COUNT];

#endif
