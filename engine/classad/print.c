/* The spacing is HTCondor's to the byte, because string() and unparse() make it a value. */
#include "classad/print.h"

#include "classad/calendar.h"
#include "classad/lexer.h"
#include "classad/number.h"
#include "classad/scope.h"
#include "classad/tree.h"

#include <math.h>

enum { LIST_INDENT = 3, RECORD_INDENT = 4 };

struct printer {
    struct text_buffer *out;
    enum syntax syntax;
    bool indented;
    bool groups; /* adds the parentheses that a built tree lacks, which HTCondor does not */
    int margin;
};

static void print_tree(struct printer *printer, const struct expr *expr);

static void put(struct printer *printer, const char *string) {
    buffer_add(printer->out, text_of(string));
}

static void print_escaped(struct text_buffer *out, char c) {
    static const char specials[] = "\a\b\f\n\r\t\v\\";
    static const char letters[] = "abfnrtv\\";
    const char *special = memchr(specials, c, sizeof specials - 1);
    if (special) {
        buffer_add_char(out, '\\');
        buffer_add_char(out, letters[special - specials]);
    } else if (c < ' ' || c > '~') {
        buffer_format(out, "\\%03o", (unsigned char)c);
    } else {
        buffer_add_char(out, c);
    }
}

static void print_quoted(struct printer *printer, struct text text, char quote) {
    buffer_add_char(printer->out, quote);
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == quote) {
            buffer_add_char(printer->out, '\\');
        }
        if (printer->syntax == SYNTAX_NEW) {
            print_escaped(printer->out, text.data[i]);
        } else {
            buffer_add_char(printer->out, text.data[i]);
        }
    }
    buffer_add_char(printer->out, quote);
}

static bool needs_quotes(struct text name) {
    static const char *const words[] = {"error",  "false", "is",       "isnt",
                                        "parent", "true",  "undefined"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_equal_nocase(name, text_of(words[i]))) {
            return true;
        }
    }
    for (size_t i = 0; i < name.size; i++) {
        if (!is_name_start(name.data[i]) && !(i > 0 && ascii_is_digit(name.data[i]))) {
            return true;
        }
    }
    return name.size == 0;
}

static void print_name(struct printer *printer, const struct name *name) {
    if (needs_quotes(name->text)) {
        print_quoted(printer, name->text, '\'');
    } else {
        buffer_add(printer->out, name->text);
    }
}

static void print_real_literal(struct printer *printer, double real) {
    struct text_buffer *out = printer->out;
    if (isnan(real)) {
        put(printer, "real(\"NaN\")");
    } else if (isinf(real)) {
        put(printer, real < 0 ? "real(\"-INF\")" : "real(\"INF\")");
    } else if (printer->syntax == SYNTAX_NEW && real != 0) {
        print_real(out, real, REAL_SCIENTIFIC);
    } else {
        const size_t start = out->size;
        print_real(out, real, REAL_SHORT);
        if (!strpbrk(buffer_text(out).data + start, ".E")) {
            put(printer, ".0");
        }
    }
}

static void print_duration(struct printer *printer, double seconds) {
    put(printer, "relTime(\"");
    print_span(printer->out, seconds);
    put(printer, "\")");
}

static void print_any_value(struct printer *printer, const struct value *value) {
    switch (value->type) {
    case VALUE_UNDEFINED:
        put(printer, "undefined");
        break;
    case VALUE_ERROR:
        put(printer, "error");
        break;
    case VALUE_BOOLEAN:
        put(printer, value->boolean ? "true" : "false");
        break;
    case VALUE_INTEGER:
        print_integer(printer->out, value->integer);
        break;
    case VALUE_REAL:
        print_real_literal(printer, value->real);
        break;
    case VALUE_STRING:
        print_quoted(printer, value->string, '"');
        break;
    case VALUE_ABSTIME:
        put(printer, "absTime(\"");
        print_instant(printer->out, value->abstime.seconds, value->abstime.offset);
        put(printer, "\")");
        break;
    case VALUE_RELTIME:
        print_duration(printer, value->real);
        break;
    case VALUE_LIST:
        print_tree(printer, value->list.items);
        break;
    case VALUE_AD:
        print_tree(printer, scope_record(printer->out->arena, value->ad));
        break;
    }
}

static void print_operand(struct printer *printer, const struct expr *operand,
                          enum precedence loosest) {
    const bool loose = printer->groups && operand->kind == EXPR_OPERATOR &&
                       operator_syntax[operand->op].precedence < loosest;
    put(printer, loose ? "(" : "");
    print_tree(printer, operand);
    put(printer, loose ? ")" : "");
}

static const char *spelling_of(enum expr_op op, enum syntax syntax) {
    if (syntax == SYNTAX_NEW && (op == OP_IS || op == OP_ISNT)) {
        return op == OP_IS ? "is" : "isnt";
    }
    return operator_syntax[op].spelling;
}

static void print_operation(struct printer *printer, const struct expr *expr) {
    const struct expr *const *operands = expr->children;
    const enum precedence precedence = operator_syntax[expr->op].precedence;
    if (expr->op == OP_PARENTHESES) {
        put(printer, "(");
        print_tree(printer, operands[0]);
        put(printer, ")");
    } else if (expr->op == OP_SUBSCRIPT) {
        print_operand(printer, operands[0], PRECEDENCE_PRIMARY);
        put(printer, "[");
        print_tree(printer, operands[1]);
        put(printer, "]");
    } else if (expr->op == OP_CONDITIONAL) {
        print_operand(printer, operands[0], PRECEDENCE_OR);
        put(printer, " ? ");
        print_tree(printer, operands[1]);
        put(printer, " : ");
        print_tree(printer, operands[2]);
    } else if (expr->count == 1) {
        put(printer, " ");
        put(printer, spelling_of(expr->op, printer->syntax));
        print_operand(printer, operands[0], precedence);
    } else {
        const bool leans_right = expr->op == OP_ELVIS;
        print_operand(printer, operands[0], precedence + leans_right);
        put(printer, " ");
        put(printer, spelling_of(expr->op, printer->syntax));
        put(printer, " ");
        print_operand(printer, operands[1], precedence + !leans_right);
    }
}

static void start_line(struct printer *printer, int indent) {
    if (printer->indented) {
        printer->margin += indent;
        buffer_format(printer->out, "\n%*s", printer->margin, "");
    }
}

/* A list or a record. */
static void print_collection(struct printer *printer, const struct expr *expr) {
    const bool is_list = expr->kind == EXPR_LIST;
    const int indent = is_list ? LIST_INDENT : RECORD_INDENT;
    const int margin = printer->margin;
    const char *padding = printer->indented ? "" : " ";
    start_line(printer, indent);
    put(printer, is_list ? "{" : "[");
    put(printer, padding);
    for (uint32_t i = 0; i < expr->count; i++) {
        if (i > 0) {
            put(printer, is_list ? "," : "; ");
        }
        start_line(printer, i == 0 ? indent : 0);
        if (!is_list) {
            print_name(printer, &expr->keys[i]);
            put(printer, " = ");
        }
        print_tree(printer, expr->children[i]);
    }
    start_line(printer, expr->count ? -indent : 0);
    put(printer, padding);
    put(printer, is_list ? "}" : "]");
    printer->margin = margin;
}

static void print_call(struct printer *printer, const struct expr *call) {
    buffer_add(printer->out, call->name.text);
    put(printer, "(");
    for (uint32_t i = 0; i < call->count; i++) {
        put(printer, i > 0 ? "," : "");
        print_tree(printer, call->children[i]);
    }
    put(printer, ")");
}

static void print_tree(struct printer *printer, const struct expr *expr) {
    switch ((enum expr_kind)expr->kind) {
    case EXPR_LITERAL:
        if (expr->is_duration) {
            print_duration(printer, expr->literal.real);
        } else {
            print_any_value(printer, &expr->literal);
        }
        break;
    case EXPR_NAME:
    case EXPR_ROOT_NAME:
        put(printer, expr->kind == EXPR_ROOT_NAME ? "." : "");
        print_name(printer, &expr->name);
        break;
    case EXPR_SELECT:
        print_operand(printer, expr->children[0], PRECEDENCE_PRIMARY);
        put(printer, ".");
        buffer_add(printer->out, expr->name.text); /* HTCondor never quotes this one */
        break;
    case EXPR_OPERATOR:
        print_operation(printer, expr);
        break;
    case EXPR_CALL:
        print_call(printer, expr);
        break;
    case EXPR_LIST:
    case EXPR_RECORD:
        print_collection(printer, expr);
        break;
    }
}

void print_expr(struct text_buffer *out, const struct expr *expr, enum syntax syntax) {
    print_tree(&(struct printer){.out = out, .syntax = syntax, .groups = true}, expr);
}

void print_indented(struct text_buffer *out, const struct expr *expr) {
    print_tree(&(struct printer){.out = out, .syntax = SYNTAX_NEW, .indented = true}, expr);
}

void print_value(struct text_buffer *out, struct value value, enum syntax syntax) {
    print_any_value(&(struct printer){.out = out, .syntax = syntax, .groups = true}, &value);
}

struct text print_as_string(struct arena *arena, struct value value) {
    struct text_buffer out = {.arena = arena};
    if (value.type == VALUE_STRING) {
        return value.string;
    }
    if (value.type == VALUE_ABSTIME) {
        print_instant(&out, value.abstime.seconds, value.abstime.offset);
    } else if (value.type == VALUE_RELTIME) {
        print_span(&out, real_to_int32(value.real));
    } else {
        print_any_value(&(struct printer){.out = &out, .syntax = SYNTAX_NEW}, &value);
    }
    return buffer_text(&out);
}
