#include "doctor/draft.h"

#include <stdarg.h>
#include <stdio.h>

/* Enough for any example but one that quotes a whole policy. */
enum { MAX_TEXT = 400 };

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void draft_cite(struct draft *draft, struct origin origin, const char *format, ...) {
    if (draft_is_full(draft)) {
        return;
    }
    char text[MAX_TEXT + 2];
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int kept = size > MAX_TEXT ? MAX_TEXT : size < 0 ? 0 : size;
    while (kept > 0 && continues_character(text[kept])) {
        kept--;
    }
    const haggle_evidence evidence = {
        text_format(draft->arena, "%.*s%s", kept, text, kept < size ? "..." : "").data,
        origin.file ? text_copy(draft->arena, text_of(origin.file)).data : NULL,
        origin.file ? origin.line : 0,
    };
    LIST_PUSH(draft->arena, &draft->evidence, evidence);
}
