/* XML, through expat's stream of events. Expat never opens a file or an address by itself, and the
 * definitions through which a document could grow are refused. */
#include "base/guard.h"
#include "classad/lexer.h"
#include "classad/number.h"
#include "ingest/documents.h"

#include <expat.h>

enum element {
    ELEMENT_NONE, /* around the root */
    ELEMENT_ADS,
    ELEMENT_AD,
    ELEMENT_ATTRIBUTE,
    ELEMENT_LIST,
    ELEMENT_BOOLEAN,
    ELEMENT_UNDEFINED,
    ELEMENT_ERROR,
    /* These hold text. */
    ELEMENT_STRING,
    ELEMENT_INTEGER,
    ELEMENT_REAL,
    ELEMENT_EXPRESSION,
    ELEMENT_INSTANT,
    ELEMENT_SPAN,
    ELEMENT_UNKNOWN,
};

static const char *const tags[] = {"",   "classads", "c", "a", "l", "b",  "un",
                                   "er", "s",        "i", "r", "e", "at", "rt"};

struct xml_reader {
    struct input *input;
    struct assembler *assembler;
    XML_Parser parser;
    uint64_t start; /* the document's offset in the file */
    uint64_t end;   /* the offset after the last event */
    bool is_complete, lacks_memory;

    enum element open[2 * MAX_NESTING + 4];
    unsigned depth;
    bool lacks_value; /* the innermost <a> does */
    struct text_buffer content, spelling;

    /* The event in hand. */
    const char *tag, **attributes;
    struct text characters;
};

static enum element element_of(const char *tag) {
    enum element element = ELEMENT_ADS;
    while (element < ELEMENT_UNKNOWN &&
           (tag[0] != tags[element][0] || strcmp(tag, tags[element]) != 0)) {
        element++;
    }
    return element;
}

static bool may_open(const struct xml_reader *reader, enum element element) {
    const bool is_value = element == ELEMENT_AD || element >= ELEMENT_LIST;
    switch (reader->open[reader->depth]) {
    case ELEMENT_NONE:
        return element == ELEMENT_ADS || element == ELEMENT_AD;
    case ELEMENT_ADS:
        return element == ELEMENT_AD;
    case ELEMENT_AD:
        return element == ELEMENT_ATTRIBUTE;
    case ELEMENT_ATTRIBUTE:
        return is_value && reader->lacks_value;
    case ELEMENT_LIST:
        return is_value;
    default:
        return false;
    }
}

static const char *attribute_of(const struct xml_reader *reader, const char *name) {
    for (const char **pair = reader->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return "";
}

/* Names and strings have the escapes of the new syntax, but for the quote's. */
static bool assemble_escaped(struct xml_reader *reader, struct text text,
                             bool (*assemble)(struct assembler *, struct text)) {
    struct assembler *assembler = reader->assembler;
    if (!memchr(text.data, '\\', text.size)) {
        return assemble(assembler, text);
    }
    const struct arena_mark mark = arena_mark(assembler->trial);
    struct text_buffer quoted = {.arena = assembler->trial};
    buffer_add_char(&quoted, '"');
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '"' || (text.data[i] == '\\' && i + 1 < text.size)) {
            buffer_add_char(&quoted, '\\');
            i += text.data[i] == '\\';
        }
        buffer_add_char(&quoted, text.data[i]);
    }
    buffer_add_char(&quoted, '"');
    struct lexer lexer = {
        .arena = quoted.arena, .text = buffer_text(&quoted), .syntax = SYNTAX_NEW};
    lexer_advance(&lexer);
    const bool is_good =
        lexer.token.kind == TOKEN_LITERAL
            ? assemble(assembler, lexer.token.literal.string)
            : assembler_expected(assembler, "whole escapes, and none of a NUL", text);
    arena_rewind(assembler->trial, mark);
    return is_good;
}

static bool assemble_boolean(struct assembler *assembler, const char *letter) {
    if (strcmp(letter, "t") != 0 && strcmp(letter, "f") != 0) {
        return assembler_expected(assembler, "v=\"t\" or v=\"f\" in <b>", text_of(letter));
    }
    return assemble_old_syntax(assembler, *letter == 't' ? TEXT("true") : TEXT("false"));
}

static bool open_element(struct xml_reader *reader, enum element element) {
    struct assembler *assembler = reader->assembler;
    switch (element) {
    case ELEMENT_AD:
        return assemble_ad(assembler);
    case ELEMENT_ATTRIBUTE:
        return assemble_escaped(reader, text_of(attribute_of(reader, "n")), assemble_name);
    case ELEMENT_LIST:
        return assemble_list(assembler);
    case ELEMENT_BOOLEAN:
        return assemble_boolean(assembler, attribute_of(reader, "v"));
    case ELEMENT_UNDEFINED:
        return assemble_old_syntax(assembler, TEXT("undefined"));
    case ELEMENT_ERROR:
        return assemble_old_syntax(assembler, TEXT("error"));
    default:
        reader->content.size = 0;
        return true;
    }
}

static void start_element(void *argument) {
    struct xml_reader *reader = argument;
    const enum element element = element_of(reader->tag);
    if (element == ELEMENT_UNKNOWN || !may_open(reader, element)) {
        assembler_refuse(reader->assembler, "<%.32s> has no meaning here", reader->tag);
    } else if (open_element(reader, element)) {
        reader->open[++reader->depth] = element;
        reader->lacks_value = element == ELEMENT_ATTRIBUTE;
    }
}

static bool assemble_between(struct xml_reader *reader, const char *before, struct text text,
                             const char *after) {
    reader->spelling.size = 0;
    buffer_add(&reader->spelling, text_of(before));
    buffer_add(&reader->spelling, text);
    buffer_add(&reader->spelling, text_of(after));
    return assemble_old_syntax(reader->assembler, buffer_text(&reader->spelling));
}

/* `text` is followed by white space or a NUL. */
static bool has_only(struct text text, const char *allowed) {
    return text.size && strspn(text.data, allowed) == text.size;
}

static bool is_integer(struct text text) {
    const size_t sign = text.data[0] == '-';
    return has_only((struct text){text.data + sign, text.size - sign}, "0123456789");
}

static bool assemble_real(struct xml_reader *reader, struct text text) {
    if (text_equal(text, TEXT("NaN")) || text_equal(text, TEXT("INF")) ||
        text_equal(text, TEXT("-INF"))) {
        return assemble_between(reader, "real(\"", text, "\")");
    }
    if (!has_only(text, "0123456789.eE+-")) {
        return assembler_expected(reader->assembler, "a number in <r>", text);
    }
    return assemble_between(reader, "", text, is_integer(text) ? ".0" : "");
}

static bool close_element(struct xml_reader *reader, enum element element) {
    struct assembler *assembler = reader->assembler;
    const struct text content = buffer_text(&reader->content);
    switch (element) {
    case ELEMENT_AD:
    case ELEMENT_LIST:
        return assemble_end(assembler);
    case ELEMENT_ATTRIBUTE:
        return !reader->lacks_value || assembler_refuse(assembler, "<a> has no value");
    case ELEMENT_STRING:
        return assemble_escaped(reader, content, assemble_string);
    case ELEMENT_INTEGER:
        return is_integer(text_trim(content))
                   ? assemble_old_syntax(assembler, text_trim(content))
                   : assembler_expected(assembler, "an integer in <i>", content);
    case ELEMENT_REAL:
        return assemble_real(reader, text_trim(content));
    case ELEMENT_EXPRESSION:
        return assemble_new_syntax(assembler, text_trim(content));
    case ELEMENT_INSTANT:
        return assemble_between(reader, "absTime(\"", text_trim(content), "\")");
    case ELEMENT_SPAN:
        return assemble_between(reader, "relTime(\"", text_trim(content), "\")");
    default:
        return true;
    }
}

static void end_element(void *argument) {
    struct xml_reader *reader = argument;
    reader->is_complete = close_element(reader, reader->open[reader->depth--]) && !reader->depth;
}

static void add_characters(void *argument) {
    struct xml_reader *reader = argument;
    if (reader->open[reader->depth] < ELEMENT_STRING) {
        if (text_trim(reader->characters).size) {
            assembler_expected(reader->assembler, "an element", reader->characters);
        }
    } else if (reader->content.size + reader->characters.size > MAX_LINE_SIZE) {
        assembler_refuse(reader->assembler, "a value is longer than the limit of 16 MiB");
    } else {
        buffer_add(&reader->content, reader->characters);
    }
}

static void refuse_definitions(void *argument) {
    const struct xml_reader *reader = argument;
    assembler_refuse(reader->assembler, "the XML defines or uses entities or a DTD of its own");
}

static bool has_stopped(const struct xml_reader *reader) {
    return reader->is_complete || reader->lacks_memory || reader->assembler->stretch->problem;
}

static void find_line(const struct xml_reader *reader) {
    reader->assembler->line = reader->input->line + XML_GetCurrentLineNumber(reader->parser) - 1;
}

/* Running out of memory must not unwind through expat. It stops at the end of the root element too,
 * as a banner or another document may follow. */
static void handle(struct xml_reader *reader, void (*event)(void *reader)) {
    if (has_stopped(reader)) { /* expat may still have an event in hand */
        return;
    }
    find_line(reader);
    reader->end = reader->start + (uint64_t)(XML_GetCurrentByteIndex(reader->parser) +
                                             XML_GetCurrentByteCount(reader->parser));
    reader->lacks_memory = !guarded(event, reader);
    if (has_stopped(reader)) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void on_start(void *argument, const char *tag, const char **attributes) {
    struct xml_reader *reader = argument;
    reader->tag = tag;
    reader->attributes = attributes;
    handle(reader, start_element);
}

static void on_end(void *reader, const char *tag) {
    (void)tag;
    handle(reader, end_element);
}

static void on_characters(void *argument, const char *characters, int size) {
    struct xml_reader *reader = argument;
    reader->characters = (struct text){characters, (size_t)size};
    handle(reader, add_characters);
}

static void on_doctype(void *reader, const char *name, const char *system_id, const char *public_id,
                       int has_definitions) {
    (void)name, (void)system_id, (void)public_id;
    if (has_definitions) {
        handle(reader, refuse_definitions);
    }
}

/* With an external DTD, which is not read, expat would drop an unknown entity in silence. */
static void on_unknown_entity(void *reader, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    handle(reader, refuse_definitions);
}

static void refuse_syntax(struct xml_reader *reader, bool is_last) {
    const enum XML_Error code = XML_GetErrorCode(reader->parser);
    reader->lacks_memory = code == XML_ERROR_NO_MEMORY;
    find_line(reader);
    assembler_refuse(reader->assembler, "%s: %s",
                     is_last ? "the file seems cut short" : "the XML is malformed",
                     XML_ErrorString(code));
}

/* What follows the last event stays in the window: expat may put off a token until it has been
 * given bytes of the next document too. */
static void parse_document(void *argument) {
    struct xml_reader *reader = argument;
    struct source *source = reader->input->source;
    for (size_t given = 0; !has_stopped(reader); given = source->window.size) {
        source_require(source, given + 1);
        const size_t size = source->window.size - given;
        if (given > MAX_LINE_SIZE) {
            assembler_refuse(reader->assembler, "a tag is longer than the limit of 16 MiB");
        } else if (XML_Parse(reader->parser, source->window.data + given, (int)size, size == 0) !=
                       XML_STATUS_OK &&
                   !has_stopped(reader)) {
            refuse_syntax(reader, size == 0);
        }
        source_consume(source, reader->end - source->offset);
    }
}

bool xml_form_read(struct input *input, struct assembler *assembler, struct arena *scratch) {
    struct xml_reader reader = {.input = input,
                                .assembler = assembler,
                                .parser = XML_ParserCreate(NULL),
                                .start = input->source->offset,
                                .end = input->source->offset,
                                .content = {.arena = scratch},
                                .spelling = {.arena = scratch}};
    if (!reader.parser) {
        out_of_memory();
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_characters);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_SetSkippedEntityHandler(reader.parser, on_unknown_entity);
    const bool had_memory = guarded(parse_document, &reader);
    XML_ParserFree(reader.parser);
    if (!had_memory || reader.lacks_memory) {
        out_of_memory();
    }
    input->line = assembler->line;
    return reader.is_complete;
}
