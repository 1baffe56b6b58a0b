#include "classad/lexer.h"

#include "classad/number.h"

/* NUL beyond the end. */
static char peek(const struct lexer *lexer, size_t ahead) {
    return (char)(lexer->at + ahead < lexer->text.size ? lexer->text.data[lexer->at + ahead] : 0);
}

static bool take(struct lexer *lexer, char c) {
    const bool there = peek(lexer, 0) == c;
    lexer->at += there;
    return there;
}

/* Returns whether it took any. */
static bool take_all(struct lexer *lexer, bool (*wanted)(char)) {
    const size_t start = lexer->at;
    while (wanted(peek(lexer, 0))) {
        lexer->at++;
    }
    return lexer->at > start;
}

static struct text since(const struct lexer *lexer, size_t start) {
    return (struct text){lexer->text.data + start, lexer->at - start};
}

static struct token invalid(const char *problem) {
    return (struct token){.kind = TOKEN_INVALID, .problem = problem};
}

static struct token literal(struct value value) {
    return (struct token){.kind = TOKEN_LITERAL, .literal = value};
}

static struct token operator_token(enum expr_op op) {
    return (struct token){.kind = TOKEN_OPERATOR, .op = op};
}

static bool is_within_line(char c) {
    return c && c != '\n';
}

/* Stops at a comment that does not end. */
static void skip_space(struct lexer *lexer) {
    for (take_all(lexer, ascii_is_space); peek(lexer, 0) == '/'; take_all(lexer, ascii_is_space)) {
        if (peek(lexer, 1) == '/') {
            take_all(lexer, is_within_line);
            continue;
        }
        if (peek(lexer, 1) != '*') {
            return;
        }
        const char *body = lexer->text.data + lexer->at + 2;
        const char *end = memmem(body, lexer->text.size - lexer->at - 2, "*/", 2);
        if (!end) {
            return;
        }
        lexer->at = (size_t)(end - lexer->text.data) + 2;
    }
}

static bool is_octal_digit(char c) {
    return c >= '0' && c <= '7';
}

static bool is_hex_digit(char c) {
    return ascii_is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'f');
}

/* Takes the rest of a real, from its point or its exponent on. */
static struct token finish_real(struct lexer *lexer, size_t start) {
    if (take(lexer, '.') && !take_all(lexer, ascii_is_digit)) {
        return invalid("a digit must follow the point of a number");
    }
    if (take(lexer, 'e') || take(lexer, 'E')) {
        lexer->at += peek(lexer, 0) == '+' || peek(lexer, 0) == '-';
        if (!take_all(lexer, ascii_is_digit)) {
            return invalid("the exponent has no digits");
        }
    }
    double real;
    return literal(value_real(read_real(lexer->arena, since(lexer, start), &real) ? real : 0));
}

/* HTCondor scans octal and hexadecimal integers and then refuses those that start with `0`. So
 * `-010` and `-0x10` get through, to be read as decimals. */
static struct token scan_number(struct lexer *lexer) {
    const size_t start = lexer->at;
    take(lexer, '-');
    bool bad_octal = false;
    if (take(lexer, '0')) {
        if (!take(lexer, 'x') && !take(lexer, 'X')) {
            take_all(lexer, is_octal_digit);
            bad_octal = take_all(lexer, ascii_is_digit);
        } else if (!take_all(lexer, is_hex_digit)) {
            return invalid("integers are decimal");
        }
    }
    take_all(lexer, ascii_is_digit);
    if (peek(lexer, 0) == '.' || ascii_lower(peek(lexer, 0)) == 'e') {
        return finish_real(lexer, start);
    }
    const struct text digits = since(lexer, start);
    if (bad_octal || (digits.data[0] == '0' && digits.size > 1)) {
        return invalid("integers are decimal, without leading zeros");
    }
    return literal(value_integer(read_integer(digits)));
}

/* HTCondor takes two dots for one, and `..5` for 0.0. */
static struct token scan_dot(struct lexer *lexer) {
    const size_t start = lexer->at;
    lexer->at += peek(lexer, 1) == '.';
    if (ascii_is_digit(peek(lexer, 1))) {
        return finish_real(lexer, start);
    }
    lexer->at++;
    return (struct token){.kind = '.'};
}

static bool at_negative_number(const struct lexer *lexer) {
    const int last = lexer->token.kind;
    if (last == TOKEN_LITERAL || last == TOKEN_NAME || last == '.' || last == ')' || last == ']' ||
        last == '}') {
        return false;
    }
    return ascii_is_digit(peek(lexer, peek(lexer, 1) == '.' ? 2 : 1));
}

bool read_literal_word(struct text word, struct value *value) {
    if (text_equal_nocase(word, TEXT("true"))) {
        *value = value_boolean(true);
    } else if (text_equal_nocase(word, TEXT("false"))) {
        *value = value_boolean(false);
    } else if (text_equal_nocase(word, TEXT("undefined"))) {
        *value = value_undefined();
    } else if (text_equal_nocase(word, TEXT("error"))) {
        *value = value_error();
    } else {
        return false;
    }
    return true;
}

static bool is_name_character(char c) {
    return is_name_start(c) || ascii_is_digit(c);
}

static struct token scan_word(struct lexer *lexer) {
    const size_t start = lexer->at;
    take_all(lexer, is_name_character);
    const struct text word = since(lexer, start);
    struct value value;
    if (read_literal_word(word, &value)) {
        return literal(value);
    }
    if (text_equal_nocase(word, TEXT("is"))) {
        return operator_token(OP_IS);
    }
    if (text_equal_nocase(word, TEXT("isnt"))) {
        return operator_token(OP_ISNT);
    }
    return (struct token){.kind = TOKEN_NAME, .name = text_copy(lexer->arena, word)};
}

/* After a backslash of the new syntax. */
static char take_escape(struct lexer *lexer) {
    static const char letters[] = "abfnrtv";
    static const char meanings[] = "\a\b\f\n\r\t\v";
    const char first = peek(lexer, 0);
    if (!is_octal_digit(first)) {
        lexer->at += first != '\0';
        const char *letter = strchr(letters, first);
        return (char)(letter ? meanings[letter - letters] : first);
    }
    int code = 0;
    for (int digits = first <= '3' ? 3 : 2; digits && is_octal_digit(peek(lexer, 0)); digits--) {
        code = code * 8 + (lexer->text.data[lexer->at++] - '0');
    }
    return (char)code;
}

/* In the old syntax a backslash escapes only a quote, and not one that ends the line. */
static bool backslash_escapes(const struct lexer *lexer, char quote) {
    return lexer->syntax == SYNTAX_NEW ||
           (peek(lexer, 0) == quote && is_within_line(peek(lexer, 1)));
}

/* Adds what stands between a pair of quotes. Returns a problem, or NULL. */
static const char *take_quoted(struct lexer *lexer, char quote, struct text_buffer *out) {
    for (;;) {
        const size_t start = lexer->at;
        for (char c = peek(lexer, 0); c && c != quote && c != '\\'; c = peek(lexer, 0)) {
            lexer->at++;
        }
        buffer_add(out, since(lexer, start));
        if (take(lexer, quote)) {
            return NULL;
        }
        if (!take(lexer, '\\')) {
            return "the closing quote is missing";
        }
        const char c = (char)(backslash_escapes(lexer, quote) ? take_escape(lexer) : '\\');
        if (c == '\0') {
            return "a string cannot hold a NUL or end inside an escape";
        }
        buffer_add_char(out, c);
    }
}

/* The new syntax joins strings that stand side by side. */
static struct token scan_quoted(struct lexer *lexer, char quote) {
    struct text_buffer out = {.arena = lexer->arena};
    take(lexer, quote);
    do {
        const char *problem = take_quoted(lexer, quote, &out);
        if (problem) {
            return invalid(problem);
        }
        take_all(lexer, ascii_is_space);
    } while (lexer->syntax == SYNTAX_NEW && take(lexer, quote));

    const struct text text = buffer_text(&out);
    return quote == '"' ? literal(value_string(text))
                        : (struct token){.kind = TOKEN_NAME, .name = text};
}

static struct token scan_question_mark(struct lexer *lexer) {
    lexer->at++;
    take_all(lexer, ascii_is_space);
    return take(lexer, ':') ? operator_token(OP_ELVIS) : (struct token){.kind = '?'};
}

static struct token scan_symbol(struct lexer *lexer) {
    /* Longer spellings stand before their prefixes. */
    static const struct {
        char spelling[4];
        enum expr_op op;
    } symbols[] = {
        {"&&", OP_AND},
        {"||", OP_OR},
        {"==", OP_EQUAL},
        {"=?=", OP_IS},
        {"=!=", OP_ISNT},
        {"!=", OP_NOT_EQUAL},
        {">=", OP_GREATER_EQUAL},
        {"<=", OP_LESS_EQUAL},
        {">>>", OP_SHIFT_RIGHT_UNSIGNED},
        {">>", OP_SHIFT_RIGHT},
        {"<<", OP_SHIFT_LEFT},
        {">", OP_GREATER},
        {"<", OP_LESS},
        {"+", OP_ADD},
        {"-", OP_SUBTRACT},
        {"*", OP_MULTIPLY},
        {"/", OP_DIVIDE},
        {"%", OP_MODULO},
        {"!", OP_NOT},
        {"&", OP_BIT_AND},
        {"|", OP_BIT_OR},
        {"^", OP_BIT_XOR},
        {"~", OP_BIT_NOT},
    };
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        const char *spelling = symbols[i].spelling;
        size_t size = 0;
        while (spelling[size] && spelling[size] == peek(lexer, size)) {
            size++;
        }
        if (!spelling[size]) {
            lexer->at += size;
            return operator_token(symbols[i].op);
        }
    }
    return take(lexer, '=') ? (struct token){.kind = '='}
                            : invalid("this character has no meaning here");
}

static struct token scan(struct lexer *lexer) {
    if (lexer->at >= lexer->text.size) {
        return (struct token){.kind = TOKEN_END};
    }
    const char c = peek(lexer, 0);
    if (is_name_start(c)) {
        return scan_word(lexer);
    }
    if (ascii_is_digit(c) || (c == '-' && at_negative_number(lexer))) {
        return scan_number(lexer);
    }
    if (c && strchr("(),;:[]{}", c)) {
        lexer->at++;
        return (struct token){.kind = c};
    }
    switch (c) {
    case '"':
    case '\'':
        return scan_quoted(lexer, c);
    case '.':
        return scan_dot(lexer);
    case '?':
        return scan_question_mark(lexer);
    default:
        return c == '/' && peek(lexer, 1) == '*' ? invalid("the comment does not end")
                                                 : scan_symbol(lexer);
    }
}

void lexer_advance(struct lexer *lexer) {
    skip_space(lexer);
    const size_t offset = lexer->at;
    lexer->token = scan(lexer);
    lexer->token.offset = offset;
}
