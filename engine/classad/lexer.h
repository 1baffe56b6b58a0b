/* Text to tokens, one at a time. */
#pragma once

#include "classad/parse.h"

enum token_kind {
    TOKEN_END,
    TOKEN_INVALID,
    TOKEN_LITERAL,
    TOKEN_NAME,
    TOKEN_OPERATOR,
    /* Any other token is one of . , ; : ? = ( ) [ ] { } and its kind is that character. */
};

struct token {
    int kind;
    size_t offset;
    union {
        struct value literal;
        struct text name;
        enum expr_op op;     /* `-` and `+` are OP_SUBTRACT and OP_ADD */
        const char *problem; /* of a TOKEN_INVALID */
    };
};

/* Zero the last two fields, then call lexer_advance() for the first token. */
struct lexer {
    struct arena *arena; /* gets a copy of each name and string */
    struct text text;
    enum syntax syntax;
    size_t at; /* where `token` ends */
    struct token token;
};

void lexer_advance(struct lexer *lexer);

/* `true`, `false`, `undefined` or `error`, in any case. */
bool read_literal_word(struct text word, struct value *value);

static inline bool ascii_is_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool is_name_start(char c) {
    return ascii_is_letter(c) || c == '_';
}
