/* What one line of the long form is. */
#pragma once

#include "base/text.h"

enum line_kind {
    LINE_ATTRIBUTE,
    LINE_COMMENT,
    LINE_SEPARATOR, /* ends an ad: a blank line, or a banner of HTCondor's tools */
    LINE_MALFORMED,
};

struct long_line {
    enum line_kind kind;
    struct text name, value; /* of an attribute; the value is trimmed and not empty */
    const char *problem;     /* of a malformed line */
};

/* `line` is without its newline. */
struct long_line split_long_line(struct text line);

/* The start of a line, made safe to show in a message. */
void add_excerpt(struct text_buffer *out, struct text line);
