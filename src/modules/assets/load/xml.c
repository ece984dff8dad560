/* Builds a document from Expat's callbacks. */
#include "modules/assets/load/document.h"

#include <expat.h>

#include <string.h>

typedef struct open_element {
    cei_node *node;  /* NULL for a cell. */
    cei_node **link; /* For its next child. */
    size_t text_start;
} open_element;

typedef struct builder {
    cei_document *document;
    XML_Parser parser;
    open_element open[CE_DOCUMENT_DEPTH_LIMIT + 2];
    int depth;
    CE_ARRAY(char) text; /* Of the open elements. */
} builder;

/* Expat's memory functions take no user pointer. */
static _Thread_local const ce_allocator *expat_allocator;

static void *expat_resize(void *block, size_t size) {
    return ce_resize(expat_allocator, block, size ? size : 1);
}

static void *expat_allocate(size_t size) {
    return expat_resize(NULL, size);
}

static void expat_free(void *block) {
    ce_free(expat_allocator, block);
}

static int line_of(const builder *b) {
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
    return (int)XML_GetCurrentLineNumber64(b->parser);
#else
    return (int)XML_GetCurrentLineNumber(b->parser);
#endif
}

static bool goes_on(builder *b) {
    if (cei_load_ok(b->document->load)) return true;
    XML_StopParser(b->parser, XML_FALSE);
    return false;
}

static void add_text(void *self, const char *text, int length) {
    builder *b = self;
    cei_load *load = b->document->load;
    const size_t count = b->text.count + (size_t)length;
    if (length == 0 || !goes_on(b) ||
        !cei_load_try(load, NULL, CE_RESERVE(load->allocator, &b->text, count)))
        return;
    memcpy(b->text.items + b->text.count, text, (size_t)length);
    b->text.count = count;
}

static void add_cell(builder *b, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "gid") == 0) gid = attributes[1];
    }
    add_text(b, gid, (int)strlen(gid));
    add_text(b, ",", 1);
}

static cei_node *add_node(builder *b, cei_node_kind kind, const char *name, const char *text) {
    open_element *parent = &b->open[b->depth];
    cei_node *node = cei_document_add(b->document, parent->link, line_of(b),
                                      b->depth + (kind == CEI_NODE_OBJECT));
    if (!node) return NULL;
    parent->link = &node->next;
    node->kind = kind;
    node->name = cei_document_text(b->document, name, strlen(name));
    if (text[0]) node->text = cei_document_text(b->document, text, strlen(text));
    return goes_on(b) ? node : NULL;
}

static void start_element(void *self, const char *name, const char **attributes) {
    builder *b = self;
    if (!goes_on(b)) return;
    const open_element *parent = &b->open[b->depth];
    if (parent->node && strcmp(name, "tile") == 0 &&
        (strcmp(parent->node->name, "data") == 0 || strcmp(parent->node->name, "chunk") == 0)) {
        add_cell(b, attributes);
        b->open[++b->depth] = (open_element){NULL, parent->link, b->text.count};
        return;
    }
    cei_node *node = add_node(b, CEI_NODE_OBJECT, name, "");
    if (!node) return;
    b->open[++b->depth] = (open_element){node, &node->first, b->text.count};
    while (*attributes && add_node(b, CEI_NODE_STRING, attributes[0], attributes[1]))
        attributes += 2;
}

static void end_element(void *self, const char *name) {
    builder *b = self;
    (void)name;
    if (!goes_on(b)) return;
    const open_element *ended = &b->open[b->depth--];
    const size_t length = b->text.count - ended->text_start;
    if (!ended->node) b->open[b->depth].link = ended->link;
    if (ended->node && length > 0)
        ended->node->text =
            cei_document_text(b->document, b->text.items + ended->text_start, length);
    b->text.count = ended->text_start;
}

/* Entities and default attributes let a small file unfold without end, and Tiled writes neither. */
static void start_doctype(void *self, const char *name, const char *system_id,
                          const char *public_id, int has_declarations) {
    builder *b = self;
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        cei_document_fail(b->document, line_of(b), CE_ERROR_FORMAT,
                          "a DOCTYPE that declares entities or attributes is not supported");
    goes_on(b);
}

void cei_parse_xml(cei_document *document, const char *text, size_t size) {
    static const XML_Memory_Handling_Suite memory = {expat_allocate, expat_resize, expat_free};
    expat_allocator = document->load->allocator;
    builder b = {document, XML_ParserCreate_MM(NULL, &memory, NULL),
                 .open[0].link = &document->root};
    if (!cei_load_try(document->load, NULL, b.parser ? CE_OK : CE_ERROR_MEMORY)) return;
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, start_element, end_element);
    XML_SetCharacterDataHandler(b.parser, add_text);
    XML_SetStartDoctypeDeclHandler(b.parser, start_doctype);
    if (XML_Parse(b.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
        const enum XML_Error error = XML_GetErrorCode(b.parser);
        cei_document_fail(document, line_of(&b),
                          error == XML_ERROR_NO_MEMORY ? CE_ERROR_MEMORY : CE_ERROR_FORMAT,
                          "cannot read the XML: %s", XML_ErrorString(error));
    }
    XML_ParserFree(b.parser);
    ce_free(document->load->allocator, b.text.items);
}
