/* All that the game says, in each language. */
#ifndef LANTERN_WORDS_H
#define LANTERN_WORDS_H

enum {
    LANGUAGE_ENGLISH,
    LANGUAGE_ARABIC,
    LANGUAGE_JAPANESE,
    LANGUAGE_COUNT
};

enum word {
    WORD_LANGUAGE_TAG,
    WORD_OWN_NAME,
    WORD_PAD_KEYS,
    WORD_KEY_PROMPT,
    WORD_PAD_PROMPT,
    WORD_STICK, /* Left, and then right, up and down. */
    WORD_TITLE = WORD_STICK + 4,
    WORD_PLAY,
    WORD_OPTIONS,
    WORD_QUIT,
    WORD_BACK,
    WORD_WHO,
    WORD_NAME,
    WORD_START,
    WORD_LEVELS, /* And then the name of each. */
    WORD_PAUSED = WORD_LEVELS + 4,
    WORD_RESUME,
    WORD_TO_LAMP,
    WORD_RESTART,
    WORD_TO_TITLE,
    WORD_LANGUAGE,
    WORD_MUSIC,
    WORD_EFFECTS,
    WORD_FULLSCREEN,
    WORD_CONTROLS,
    WORD_LEFT,
    WORD_RIGHT,
    WORD_JUMP,
    WORD_DASH,
    WORD_DROP,
    WORD_RESET,
    WORD_LIT,
    WORD_ALL_LIT,
    WORD_THANKS, /* This and the hints have "{}" where a name or a control goes. */
    WORD_TIME,
    WORD_BEST,
    WORD_RECORD,
    WORD_FIREFLIES,
    WORD_NEXT,
    WORD_SAVE_TROUBLE,
    WORD_HINT_JUMP,
    WORD_HINT_DASH,
    WORD_HINT_STOMP,
    WORD_HINT_CRATE,
    WORD_HINT_RUBBLE,
    WORD_HINT_WISP,
    WORD_COUNT
};

extern const char *const words[WORD_COUNT][LANGUAGE_COUNT];

struct phrase {
    char text[384];
};

/* `pattern` with `value` in the place of its "{}". The value keeps its own direction. */
struct phrase phrase_with(const char *pattern, const char *value);

/* Such as "1:07.25". */
struct phrase phrase_of_time(unsigned milliseconds);

#endif
