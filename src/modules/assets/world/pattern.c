#include "modules/assets/world/pattern.h"

#include "base/ascii.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

/* Jumps are relative, so that a part of the program can be moved and copied. */
enum {
    TAKE,   /* A character that fits the text from the offset `first` to `second`. */
    BRANCH, /* To `first`, and if that fails to `second`. */
    MARK,   /* Notes the place as the capture's bound number `first`. */
    AT_START,
    AT_END,
    DEEPEST = 2048,
    ENDLESS = 9999
};

typedef struct cei_instruction instruction;

/* Single characters */

static uint32_t next_character(const char **at) {
    uint32_t character = 0;
    *at += cei_utf8_decode(*at, SIZE_MAX, &character);
    return character;
}

static bool is_letter(uint32_t c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}

/* Reads a character or an escape, and returns whether `c` fits it. `*single` is the one that it
 * stands for, or zero for a class such as \d. `*at` becomes NULL if it is neither. */
static bool read_item(const char **at, uint32_t c, uint32_t *single) {
    const bool escaped = **at == '\\';
    *at += escaped;
    const uint32_t own = *single = **at ? next_character(at) : 0;
    if (own && (!escaped || !(is_letter(own) || cei_is_digit(own)))) return c == own;
    *single = 0;
    const bool wanted = own >= 'a';
    if ((own | 32) == 'd') return cei_is_digit(c) == wanted;
    if ((own | 32) == 'w') return (cei_is_digit(c) || is_letter(c) || c == '_') == wanted;
    if ((own | 32) == 's') return (c == ' ' || (c >= '\t' && c <= '\r')) == wanted;
    *at = NULL;
    return false;
}

/* The same for all that stands for one character. */
static bool read_atom(const char **at, uint32_t c) {
    uint32_t low = 0, high = 0;
    if (**at != '[' && **at != '.') return read_item(at, c, &low);
    if (*(*at)++ == '.') return true;
    const bool negated = **at == '^';
    *at += negated;
    bool fits = false;
    do {
        if (strncmp(*at, "[:", 2) == 0) *at = "";
        fits |= read_item(at, c, &low);
        if (*at && low && **at == '-' && (*at)[1] != ']') {
            ++*at;
            read_item(at, c, &high);
            fits |= c >= low && c <= high;
            if (high < low) *at = NULL;
        }
    } while (*at && **at != ']');
    if (*at) ++*at;
    return fits != negated;
}

/* Compiling */

typedef struct compiler {
    cei_pattern *pattern;
    const char *at;
    /* For repeat(). On the stack, it could be there again for each group and alternative. */
    instruction body[CEI_PATTERN_SIZE_LIMIT];
} compiler;

static ce_result unreadable(const char *at) {
    if (!*at) return ce_fail(CE_ERROR_FORMAT, "it ends too soon");
    return ce_fail(CE_ERROR_FORMAT, "what starts at \"%.12s\" is wrong or not supported", at);
}

static ce_result too_long(void) {
    return ce_fail(CE_ERROR_LIMIT, "it has more than %d bytes or steps", CEI_PATTERN_SIZE_LIMIT);
}

static ce_result insert(cei_pattern *p, int place, int operation, int first, int second) {
    if (p->length == CEI_PATTERN_SIZE_LIMIT) return too_long();
    instruction *slot = p->program + place;
    memmove(slot + 1, slot, (size_t)(p->length++ - place) * sizeof *slot);
    *slot = (instruction){(int16_t)operation, (int16_t)first, (int16_t)second};
    return CE_OK;
}

static ce_result append(cei_pattern *p, int operation, int first, int second) {
    return insert(p, p->length, operation, first, second);
}

static bool take(compiler *c, const char *text) {
    const bool found = strncmp(c->at, text, strlen(text)) == 0;
    if (found) c->at += strlen(text);
    return found;
}

static int read_count(const char **at, int fallback) {
    if (!cei_is_digit((uint8_t) * *at)) return fallback;
    int count = 0;
    for (; cei_is_digit((uint8_t) * *at); ++*at)
        count = count < CEI_PATTERN_SIZE_LIMIT ? count * 10 + **at - '0' : count;
    return count;
}

static bool read_repeat(compiler *c, int *least, int *most) {
    *least = *c->at == '+';
    *most = *c->at == '?' ? 1 : ENDLESS;
    if (take(c, "*") || take(c, "+") || take(c, "?")) return true;
    if (*c->at != '{') return false;
    const char *at = c->at + 1;
    *most = *least = read_count(&at, -1);
    if (*at == ',') {
        at++;
        *most = read_count(&at, ENDLESS);
    }
    if (*least < 0 || *at != '}') return false;
    c->at = at + 1;
    return true;
}

/* Replaces the instructions from `start` on with copies of them. */
static ce_result repeat(compiler *c, int start, int least, int most, bool lazy) {
    cei_pattern *p = c->pattern;
    instruction *body = c->body;
    const int size = p->length - start;
    memcpy(body, p->program + start, (size_t)size * sizeof *body);
    p->length = start;
    const bool loops = most == ENDLESS;
    for (int copy = 0; copy < (loops ? least + 1 : most); copy++) {
        const int past = size + 1 + loops;
        if (copy >= least) CE_TRY(append(p, BRANCH, lazy ? past : 1, lazy ? 1 : past));
        for (int i = 0; i < size; i++)
            CE_TRY(append(p, body[i].operation, body[i].first, body[i].second));
    }
    return loops ? append(p, BRANCH, -size - 1, -size - 1) : CE_OK;
}

static ce_result compile_choice(compiler *c);

static ce_result compile_group(compiler *c) {
    const bool captures = !take(c, "?:");
    if (captures && (take(c, "?<") || take(c, "?P<"))) {
        const char *name = c->at;
        while (is_letter((uint8_t)*c->at) || cei_is_digit((uint8_t)*c->at) || *c->at == '_')
            c->at++;
        if (c->at == name || !take(c, ">")) return unreadable(name);
    }
    const int bound = captures ? 2 * c->pattern->capture_count++ : 0;
    if (captures) CE_TRY(append(c->pattern, MARK, bound, 0));
    CE_TRY(compile_choice(c));
    if (!take(c, ")")) return unreadable(c->at);
    return captures ? append(c->pattern, MARK, bound + 1, 0) : CE_OK;
}

static ce_result compile_part(compiler *c) {
    cei_pattern *p = c->pattern;
    const char *start = c->at;
    if (take(c, "(")) return compile_group(c);
    if (take(c, "^") || take(c, "$")) return append(p, *start == '^' ? AT_START : AT_END, 0, 0);
    const char *end = start;
    read_atom(&end, 0);
    if (!end || strchr("*+?", *start)) return unreadable(start);
    c->at = end;
    return append(p, TAKE, (int)(start - p->text), (int)(end - p->text));
}

static ce_result compile_choice(compiler *c) {
    cei_pattern *p = c->pattern;
    const int start = p->length;
    while (*c->at && *c->at != '|' && *c->at != ')') {
        const int part = p->length;
        CE_TRY(compile_part(c));
        const char *count = c->at;
        int least = 0, most = 0;
        if (!read_repeat(c, &least, &most)) continue;
        if (most < least) return unreadable(count);
        CE_TRY(repeat(c, part, least, most, take(c, "?")));
    }
    if (!take(c, "|")) return CE_OK;
    CE_TRY(insert(p, start, BRANCH, 1, p->length - start + 2));
    const int other = p->length;
    CE_TRY(compile_choice(c));
    return insert(p, other, BRANCH, p->length - other + 1, p->length - other + 1);
}

ce_result cei_pattern_compile(cei_pattern *pattern, const char *text) {
    pattern->text = text;
    pattern->length = pattern->capture_count = 0;
    if (strlen(text) > CEI_PATTERN_SIZE_LIMIT) return too_long();
    compiler c = {pattern, .at = text};
    CE_TRY(compile_choice(&c));
    return *c.at ? unreadable(c.at) : CE_OK;
}

/* Matching */

typedef struct matcher {
    const cei_pattern *pattern;
    uint32_t characters[CEI_PATTERN_NAME_LIMIT];
    size_t offsets[CEI_PATTERN_NAME_LIMIT + 1];
    int length;
    uint8_t tried[CEI_PATTERN_SIZE_LIMIT * (CEI_PATTERN_NAME_LIMIT + 1) / 8];
    int64_t steps;
    cei_pattern_match *match;
} matcher;

static bool run(matcher *m, int next, int place, int depth) {
    if (depth > DEEPEST) m->steps = -1;
    while (next < m->pattern->length) {
        const int pair = next * (m->length + 1) + place;
        if (--m->steps < 0 || m->tried[pair / 8] >> pair % 8 & 1) return false;
        m->tried[pair / 8] |= (uint8_t)(1 << pair % 8);
        const instruction now = m->pattern->program[next];
        if (now.operation == TAKE) {
            const char *atom = m->pattern->text + now.first;
            m->steps -= now.second - now.first;
            if (place == m->length || !read_atom(&atom, m->characters[place++])) return false;
        } else if (now.operation == BRANCH) {
            if (now.first != now.second && run(m, next + now.first, place, depth + 1)) return true;
        } else if (now.operation == MARK && now.first < 4) {
            size_t *bound = &m->match->captures[now.first / 2][now.first % 2];
            const size_t before = *bound;
            *bound = m->offsets[place];
            if (run(m, next + 1, place, depth + 1)) return true;
            *bound = before;
            return false;
        } else if (now.operation != MARK && place != (now.operation == AT_START ? 0 : m->length)) {
            return false;
        }
        next += now.operation == BRANCH ? now.second : 1;
    }
    return true;
}

ce_result cei_pattern_find(const cei_pattern *pattern, const char *name, int64_t *steps,
                           cei_pattern_match *match) {
    *match = (cei_pattern_match){0};
    matcher m;
    m.pattern = pattern;
    m.match = match;
    m.length = 0;
    m.offsets[0] = 0;
    const char *at = name;
    while (*at && m.length < CEI_PATTERN_NAME_LIMIT) {
        m.characters[m.length] = next_character(&at);
        m.offsets[++m.length] = (size_t)(at - name);
    }
    const int size = (pattern->length * (m.length + 1) + 7) / 8;
    memset(m.tried, 0, (size_t)size);
    m.steps = *steps - m.length - size / 32 - 1;
    for (int start = 0; !*at && start <= m.length && !match->found; start++)
        match->found = run(&m, 0, start, 0);
    *steps = m.steps;
    return m.steps >= 0 ? CE_OK : ce_fail(CE_ERROR_LIMIT, "matching it takes too many steps");
}
