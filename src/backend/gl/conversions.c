/* A parser that knows no more of a type than whether it is of ints, and then how many. */
#include "backend/gl/conversions.h"

#include "base/hash_table.h"
#include "base/memory.h"
#include "resource/glsl_tokens.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST = 400,
    MOST_ARGUMENTS = 16
};

typedef enum glsl_base {
    UNKNOWN,
    BOOLS,
    INTS,
    FLOATS,
    RECORD
} glsl_base;

typedef struct glsl_type {
    glsl_base base;
    size_t size; /* Of a vector of ints. */
    bool is_array;
    size_t first_member, member_count; /* Of a struct, or a function's parameters. */
} glsl_type;

typedef struct glsl_member {
    cei_glsl_token name;
    glsl_type type;
} glsl_member;

typedef enum glsl_role {
    VARIABLE,
    FUNCTION,
    STRUCT
} glsl_role;

typedef struct glsl_symbol {
    uint64_t key;
    size_t hidden; /* The number of the one before it with its name. Numbers start at 1. */
    glsl_role role;
    glsl_type type, parameters;
} glsl_symbol;

typedef struct glsl_name {
    uint64_t key;
    size_t number;
} glsl_name;

/* An expression that has been read. */
typedef struct glsl_value {
    glsl_type type;
    const char *start, *end;
} glsl_value;

typedef struct glsl_insertion {
    const char *at;
    const char *text;
    size_t order;
} glsl_insertion;

typedef struct glsl_parser {
    const ce_allocator *allocator;
    ce_result result;
    cei_glsl_token token;
    const char *last_end; /* Of the token before that. */
    const char *limit;    /* Within a macro, its end. */
    int depth;
    glsl_type returned;
    cei_hash_table names;
    CE_ARRAY(glsl_symbol) symbols;
    CE_ARRAY(glsl_member) members;
    CE_ARRAY(glsl_insertion) insertions;
} glsl_parser;

#define APPEND(parser, array, item)                                                        \
    do {                                                                                   \
        if ((parser)->result == CE_OK)                                                     \
            (parser)->result = CE_RESERVE((parser)->allocator, array, (array)->count + 1); \
        if ((parser)->result == CE_OK) (array)->items[(array)->count++] = item;            \
    } while (0)

static const glsl_type unknown = {.base = UNKNOWN}, a_bool = {.base = BOOLS},
                       an_int = {.base = INTS, .size = 1}, a_float = {.base = FLOATS};

static uint64_t key_of(cei_glsl_token name) {
    return cei_hash_bytes(1, name.start, (size_t)(name.end - name.start));
}

static void declare(glsl_parser *p, cei_glsl_token name, glsl_role role, glsl_type type,
                    glsl_type parameters) {
    if (p->result == CE_OK)
        p->result = cei_hash_reserve(&p->names, p->allocator, sizeof(glsl_name));
    if (p->result != CE_OK) return;
    glsl_name *known = cei_hash_find(&p->names, key_of(name), NULL);
    if (!known) known = cei_hash_add(&p->names, key_of(name));
    APPEND(p, &p->symbols, ((glsl_symbol){known->key, known->number, role, type, parameters}));
    if (p->result == CE_OK) known->number = p->symbols.count;
}

static const glsl_symbol *symbol_at(const glsl_parser *p, size_t number) {
    return number ? &p->symbols.items[number - 1] : NULL;
}

static const glsl_symbol *look_up(const glsl_parser *p, cei_glsl_token name) {
    const glsl_name *known = cei_hash_find(&p->names, key_of(name), NULL);
    return known ? symbol_at(p, known->number) : NULL;
}

static void end_scope(glsl_parser *p, size_t count) {
    while (p->symbols.count > count) {
        const glsl_symbol *ended = &p->symbols.items[--p->symbols.count];
        ((glsl_name *)cei_hash_find(&p->names, ended->key, NULL))->number = ended->hidden;
    }
}

static void convert(glsl_parser *p, glsl_value value, glsl_type wanted) {
    static const char *const openings[] = {"float(", "vec2(", "vec3(", "vec4("};
    const glsl_type type = value.type;
    if (wanted.base != FLOATS || type.base != INTS || type.is_array || type.size - 1 > 3) return;
    const size_t order = p->insertions.count;
    APPEND(p, &p->insertions, ((glsl_insertion){value.start, openings[type.size - 1], order}));
    APPEND(p, &p->insertions, ((glsl_insertion){value.end, ")", SIZE_MAX}));
}

static void read_macro(glsl_parser *p, cei_glsl_token directive);
static glsl_value read_assignment(glsl_parser *p);
static glsl_value read_unary(glsl_parser *p);

static void advance(glsl_parser *p) {
    const char *end = p->token.end;
    cei_glsl_token next = cei_glsl_next(end);
    for (; !p->limit && next.kind == CEI_GLSL_DIRECTIVE; next = cei_glsl_next(next.end))
        read_macro(p, next);
    if ((p->limit && next.start >= p->limit) || p->depth > DEEPEST)
        next = (cei_glsl_token){CEI_GLSL_END, end, end};
    p->last_end = end;
    p->token = next;
}

static bool at_end(const glsl_parser *p) {
    return p->token.kind == CEI_GLSL_END;
}

static bool accept(glsl_parser *p, const char *word) {
    const bool found = cei_glsl_is(p->token, word);
    if (found) advance(p);
    return found;
}

static glsl_value read_expression(glsl_parser *p) {
    glsl_value value = read_assignment(p);
    while (accept(p, ",")) value.type = read_assignment(p).type;
    return (glsl_value){value.type, value.start, p->last_end};
}

/* Reads "[...]" if it comes next, and returns whether it did. */
static bool read_brackets(glsl_parser *p) {
    if (!accept(p, "[")) return false;
    if (!cei_glsl_is(p->token, "]")) read_expression(p);
    accept(p, "]");
    return true;
}

/* Returns false unless the token names one. */
static bool find_type(const glsl_parser *p, cei_glsl_token name, glsl_type *type) {
    if (name.kind != CEI_GLSL_NAME) return false;
    const glsl_symbol *symbol = look_up(p, name);
    if (symbol) {
        *type = symbol->type;
        return symbol->role == STRUCT;
    }
    const size_t size =
        name.end[-1] >= '2' && name.end[-1] <= '4' ? (size_t)(name.end[-1] - '0') : 1;
    *type = cei_glsl_is_among(name, "int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 ")
                ? (glsl_type){.base = INTS, .size = size}
            : cei_glsl_is_among(name, "bool bvec2 bvec3 bvec4 ") ? a_bool
            : cei_glsl_is_among(name, "float vec2 vec3 vec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 "
                                      "mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 ")
                ? a_float
                : unknown;
    return type->base != UNKNOWN || cei_glsl_is_among(name, "void sampler2D ");
}

typedef struct glsl_arguments {
    glsl_value items[MOST_ARGUMENTS];
    size_t count;
} glsl_arguments;

/* After the opening bracket. Each is converted to `each` at once, so a long list needs no room. */
static void read_arguments(glsl_parser *p, glsl_type each, glsl_arguments *arguments) {
    arguments->count = 0;
    for (bool more = !cei_glsl_is(p->token, ")"); more; more = accept(p, ",")) {
        const glsl_value value = read_assignment(p);
        convert(p, value, each);
        if (arguments->count < MOST_ARGUMENTS) arguments->items[arguments->count++] = value;
    }
    accept(p, ")");
}

static void convert_to_members(glsl_parser *p, const glsl_arguments *arguments, glsl_type list) {
    for (size_t i = 0; i < arguments->count && i < list.member_count; i++)
        convert(p, arguments->items[i], p->members.items[list.first_member + i].type);
}

/* How many of the arguments an overload would convert, or SIZE_MAX if it cannot take them. */
static size_t count_conversions(const glsl_parser *p, const glsl_arguments *arguments,
                                glsl_type list) {
    size_t count = 0;
    if (list.member_count != arguments->count) return SIZE_MAX;
    for (size_t i = 0; i < arguments->count; i++) {
        const glsl_base given = arguments->items[i].type.base;
        const glsl_base wanted = p->members.items[list.first_member + i].type.base;
        if (given == wanted || given == UNKNOWN) continue;
        if (given != INTS || wanted != FLOATS) return SIZE_MAX;
        count++;
    }
    return count;
}

static glsl_type call_built_in(glsl_parser *p, cei_glsl_token name,
                               const glsl_arguments *arguments) {
    if (cei_glsl_is(name, "textureSize")) return (glsl_type){.base = INTS, .size = 2};
    if (cei_glsl_is_among(name, "any all not isnan isinf ")) return a_bool;
    if (cei_glsl_is_among(name, "texelFetch texelFetchOffset intBitsToFloat uintBitsToFloat "
                                "textureOffset textureLodOffset textureGradOffset "))
        return a_float;
    const bool compares = cei_glsl_is_among(
        name, "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual ");
    const bool takes_either = compares || cei_glsl_is_among(name, "abs sign min max clamp ");
    glsl_type type = arguments->count > 0 && takes_either ? arguments->items[0].type : unknown;
    for (size_t i = 0; takes_either && i < arguments->count; i++) {
        const glsl_base base = arguments->items[i].type.base;
        if (base == FLOATS || (base == UNKNOWN && type.base != FLOATS)) type.base = base;
    }
    if (cei_glsl_is_among(name, "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh "
                                "acosh atanh pow exp log exp2 log2 sqrt inversesqrt floor trunc "
                                "round roundEven ceil fract mod modf mix step smoothstep length "
                                "distance dot cross normalize faceforward reflect refract "
                                "matrixCompMult outerProduct transpose determinant inverse texture "
                                "textureLod textureProj textureProjLod textureGrad dFdx dFdy "
                                "fwidth ce_sample "))
        type = a_float;
    for (size_t i = 0; i < arguments->count; i++) convert(p, arguments->items[i], type);
    return compares ? a_bool : type;
}

static glsl_type read_call(glsl_parser *p, cei_glsl_token name) {
    glsl_arguments arguments;
    read_arguments(p, unknown, &arguments);
    const glsl_symbol *best = NULL;
    size_t fewest = SIZE_MAX;
    const glsl_symbol *symbol = look_up(p, name);
    for (int i = 0; symbol && symbol->role == FUNCTION && i < 64; i++) {
        const size_t count = count_conversions(p, &arguments, symbol->parameters);
        if (count < fewest) best = symbol, fewest = count;
        symbol = symbol_at(p, symbol->hidden);
    }
    if (!best) return call_built_in(p, name, &arguments);
    convert_to_members(p, &arguments, best->parameters);
    return best->type;
}

static glsl_type read_name(glsl_parser *p) {
    const cei_glsl_token name = p->token;
    glsl_type type;
    const bool constructs = find_type(p, name, &type);
    advance(p);
    if (constructs) {
        glsl_arguments arguments;
        type.is_array = read_brackets(p);
        if (!accept(p, "(")) return unknown;
        read_arguments(p, type.is_array ? type : unknown, &arguments);
        if (!type.is_array) convert_to_members(p, &arguments, type);
        return type;
    }
    if (accept(p, "(")) return read_call(p, name);
    if (look_up(p, name)) return type;
    if (cei_glsl_is_among(name, "gl_VertexID gl_InstanceID ")) return an_int;
    if (cei_glsl_is_among(name, "true false gl_FrontFacing ")) return a_bool;
    const bool is_given = strncmp(name.start, "gl_", 3) == 0 || strncmp(name.start, "ce_", 3) == 0;
    return is_given ? a_float : unknown;
}

static glsl_type read_member(glsl_parser *p, glsl_type of) {
    const cei_glsl_token name = p->token;
    advance(p);
    if (accept(p, "(")) return accept(p, ")") ? an_int : unknown; /* The length of an array. */
    if (of.base != RECORD)
        return (glsl_type){.base = of.base, .size = (size_t)(name.end - name.start)};
    for (size_t i = 0; i < of.member_count; i++) {
        const glsl_member *member = &p->members.items[of.first_member + i];
        if (key_of(member->name) == key_of(name)) return member->type;
    }
    return unknown;
}

static glsl_value read_postfix(glsl_parser *p) {
    const cei_glsl_token first = p->token;
    glsl_type type = unknown;
    if (first.kind == CEI_GLSL_NAME) {
        type = read_name(p);
    } else if (accept(p, "(")) {
        type = read_expression(p).type;
        accept(p, ")");
    } else if (first.kind >= CEI_GLSL_INT && first.kind <= CEI_GLSL_FLOAT) {
        type = first.kind == CEI_GLSL_FLOAT ? a_float : an_int;
        advance(p);
    }
    for (;;) {
        if (read_brackets(p)) {
            if (!type.is_array) type.size = 1;
            type.is_array = false;
        } else if (accept(p, ".")) {
            type = read_member(p, type);
        } else if (!accept(p, "++") && !accept(p, "--")) {
            return (glsl_value){type, first.start, p->last_end};
        }
    }
}

static glsl_value read_unary(glsl_parser *p) {
    const char *start = p->token.start;
    while (cei_glsl_is_among(p->token, "+ - ! ~ ++ -- ")) advance(p);
    return (glsl_value){read_postfix(p).type, start, p->last_end};
}

/* The type of an operation on both, after converting one if the other is of floats. */
static glsl_type combine(glsl_parser *p, glsl_value a, glsl_value b) {
    convert(p, a, b.type);
    convert(p, b, a.type);
    if (a.type.base == FLOATS || b.type.base == FLOATS) return a_float;
    if (a.type.base != b.type.base) return unknown;
    return a.type.size < b.type.size ? b.type : a.type;
}

/* Zero for what is no binary operator. */
static size_t precedence_of(cei_glsl_token token) {
    static const char *const levels[] = {"|| ",    "^^ ",        "&& ",    "| ",   "^ ",    "& ",
                                         "== != ", "< > <= >= ", "<< >> ", "+ - ", "* / % "};
    for (size_t i = 0; token.kind == CEI_GLSL_MARK && i < CE_COUNT_OF(levels); i++) {
        if (cei_glsl_is_among(token, levels[i])) return i + 1;
    }
    return 0;
}

static glsl_value read_binary(glsl_parser *p, size_t above) {
    glsl_value left = read_unary(p);
    for (size_t level = 0; (level = precedence_of(p->token)) > above;) {
        const bool compares = cei_glsl_is_among(p->token, "|| ^^ && == != < > <= >= ");
        advance(p);
        const glsl_type type = combine(p, left, read_binary(p, level));
        left = (glsl_value){compares ? a_bool : type, left.start, p->last_end};
    }
    return left;
}

static glsl_value read_assignment(glsl_parser *p) {
    p->depth++;
    glsl_value value = read_binary(p, 0);
    if (accept(p, "?")) {
        const glsl_value first = read_expression(p);
        accept(p, ":");
        value.type = combine(p, first, read_assignment(p));
    } else if (cei_glsl_is_among(p->token, "= += -= *= /= %= <<= >>= &= |= ^= ")) {
        advance(p);
        convert(p, read_assignment(p), value.type);
    }
    p->depth--;
    return (glsl_value){value.type, value.start, p->last_end};
}

/* A macro with no arguments counts as a variable. One of ints must be a single operand, or
 * converting it would change what binds to what. */
static void read_macro(glsl_parser *p, cei_glsl_token directive) {
    const cei_glsl_token define = cei_glsl_next(directive.start + 1);
    const cei_glsl_token name = cei_glsl_next(define.end);
    if (!cei_glsl_is(define, "define") || name.kind != CEI_GLSL_NAME || name.end > directive.end ||
        *name.end == '(')
        return;
    p->limit = directive.end;
    p->token = name;
    advance(p);
    glsl_type type;
    const bool names_type =
        find_type(p, p->token, &type) && cei_glsl_next(p->token.end).start >= p->limit;
    if (!names_type) {
        const size_t insertions = p->insertions.count;
        const cei_glsl_token first = p->token;
        read_unary(p);
        const bool is_single = at_end(p);
        p->insertions.count = insertions;
        p->token = first;
        type = read_assignment(p).type;
        if (!at_end(p) || (type.base == INTS && !is_single)) type = unknown;
    }
    p->limit = NULL;
    declare(p, name, names_type ? STRUCT : VARIABLE, type, unknown);
}

static void skip_qualifiers(glsl_parser *p) {
    for (;;) {
        if (accept(p, "layout")) {
            while (!at_end(p) && !accept(p, ")")) advance(p);
        } else if (cei_glsl_is_among(p->token, "const uniform in out inout flat smooth centroid "
                                               "invariant lowp mediump highp precision ")) {
            advance(p);
        } else {
            return;
        }
    }
}

/* A function's parameters up to ")", or a struct's members up to "}". */
static glsl_type read_members(glsl_parser *p, const char *closing) {
    glsl_type list = {.base = RECORD, .first_member = p->members.count};
    glsl_type type = unknown;
    while (!at_end(p) && !accept(p, closing)) {
        skip_qualifiers(p);
        glsl_type named;
        if (find_type(p, p->token, &named)) {
            const bool is_void = cei_glsl_is(p->token, "void");
            advance(p);
            if (is_void) continue;
            type = named;
            type.is_array = read_brackets(p);
        }
        glsl_member member = {p->token, type};
        if (p->token.kind == CEI_GLSL_NAME) advance(p);
        member.type.is_array |= read_brackets(p);
        APPEND(p, &p->members, member);
        if (!cei_glsl_is(p->token, closing)) advance(p);
    }
    list.member_count = p->members.count - list.first_member;
    return list;
}

static void read_statement(glsl_parser *p);

/* From "{" on. The scope, which began at `symbols`, ends before the next token is read, because a
 * macro may come first. */
static void read_block(glsl_parser *p, size_t symbols) {
    advance(p);
    while (!at_end(p) && !cei_glsl_is(p->token, "}")) read_statement(p);
    end_scope(p, symbols);
    advance(p);
}

static void read_function(glsl_parser *p, cei_glsl_token name, glsl_type type) {
    const glsl_type parameters = read_members(p, ")");
    declare(p, name, FUNCTION, type, parameters);
    if (!cei_glsl_is(p->token, "{")) return;
    const size_t symbols = p->symbols.count;
    for (size_t i = 0; i < parameters.member_count; i++) {
        const glsl_member parameter = p->members.items[parameters.first_member + i];
        declare(p, parameter.name, VARIABLE, parameter.type, unknown);
    }
    p->returned = type;
    read_block(p, symbols);
}

/* After the type. */
static void read_declarations(glsl_parser *p, glsl_type type) {
    type.is_array = read_brackets(p);
    while (p->token.kind == CEI_GLSL_NAME) {
        const cei_glsl_token name = p->token;
        advance(p);
        if (accept(p, "(")) {
            read_function(p, name, type);
            return;
        }
        glsl_type own = type;
        own.is_array |= read_brackets(p);
        if (accept(p, "=")) convert(p, read_assignment(p), own);
        declare(p, name, VARIABLE, own, unknown);
        if (!accept(p, ",")) break;
    }
    accept(p, ";");
}

static void read_struct(glsl_parser *p) {
    const cei_glsl_token name = p->token;
    if (name.kind == CEI_GLSL_NAME) advance(p);
    if (!accept(p, "{")) return;
    const glsl_type type = read_members(p, "}");
    declare(p, name, STRUCT, type, unknown);
    read_declarations(p, type);
}

/* What has brackets and a body. All three parts of a `for` are read as statements. */
static void read_control(glsl_parser *p) {
    const size_t symbols = p->symbols.count;
    if (!accept(p, "(")) return;
    while (!at_end(p) && !accept(p, ")")) read_statement(p);
    read_statement(p);
    end_scope(p, symbols);
}

static void read_statement(glsl_parser *p) {
    const char *start = p->token.start;
    p->depth++;
    skip_qualifiers(p);
    glsl_type type;
    if (cei_glsl_is(p->token, "{")) {
        read_block(p, p->symbols.count);
    } else if (accept(p, "if") || accept(p, "for") || accept(p, "while") || accept(p, "switch")) {
        read_control(p);
    } else if (accept(p, "return")) {
        convert(p, read_expression(p), p->returned);
        accept(p, ";");
    } else if (accept(p, "struct")) {
        read_struct(p);
    } else if (find_type(p, p->token, &type) && !cei_glsl_is(cei_glsl_next(p->token.end), "(")) {
        advance(p);
        read_declarations(p, type);
    } else if (!accept(p, "else") && !accept(p, "do") && !accept(p, "case")) {
        read_expression(p);
        accept(p, ";");
    }
    if (p->token.start == start) advance(p);
    /* Once it is too deep it stays so, and no more tokens come. */
    if (p->depth <= DEEPEST) p->depth--;
}

/* At one place, closing comes first, and then the outermost opening, which was found last. */
static int compare_insertions(const void *first, const void *second) {
    const glsl_insertion *a = first, *b = second;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return (a->order < b->order) - (a->order > b->order);
}

static ce_result apply(glsl_parser *p, const char *text, char **converted) {
    const size_t count = p->insertions.count;
    char *next = *converted = ce_resize(p->allocator, NULL, strlen(text) + 6 * count + 1);
    if (!next) return CE_ERROR_MEMORY;
    if (count > 0) qsort(p->insertions.items, count, sizeof(glsl_insertion), compare_insertions);
    for (size_t i = 0; i < count; i++) {
        const glsl_insertion *insertion = &p->insertions.items[i];
        while (text < insertion->at) *next++ = *text++;
        for (const char *added = insertion->text; *added;) *next++ = *added++;
    }
    memcpy(next, text, strlen(text) + 1);
    return CE_OK;
}

ce_result cei_glsl_spell_conversions(const ce_allocator *allocator, const char *text,
                                     const ce_pipeline_desc *pipeline, char **converted) {
    glsl_parser p = {allocator, .token = {CEI_GLSL_END, text, text}};
    for (size_t i = 0; i < pipeline->parameter_count; i++) {
        const ce_parameter *parameter = &pipeline->parameters[i];
        declare(&p, cei_glsl_next(parameter->name), VARIABLE,
                parameter->type == CE_PARAMETER_INT ? an_int : a_float, unknown);
    }
    for (advance(&p); !at_end(&p);) read_statement(&p);
    const ce_result result = p.result == CE_OK ? apply(&p, text, converted) : p.result;
    ce_free(allocator, p.names.items);
    ce_free(allocator, p.symbols.items);
    ce_free(allocator, p.members.items);
    ce_free(allocator, p.insertions.items);
    return result;
}
