#include "gate/report.h"

#include "base/text.h"
#include "cli.h"

#include <ctype.h>
#include <math.h>

enum { BENCHMARK, MEASURE, OLD, NEW, CHANGE, VERDICT, REMARK, COLUMNS };

struct row {
    const char *cells[COLUMNS];
};

static const struct row heading = {
    {"benchmark", "measure", "old", "new", "change", "verdict", "remark"}};
static const char *const verdict_names[] = {"ok", "warn", "fail"};

size_t count_verdicts(const judgement_list *judgements, enum verdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < judgements->count; i++) {
        count += judgements->items[i].verdict == verdict;
    }
    return count;
}

static const char *amount(struct arena *arena, const struct measure *measure, double value,
                          bool with_unit) {
    static const char *const units[] = {"s", "ms", "us", "ns"};
    if (!measure) {
        return "";
    }
    if (with_unit && measure->kind == MEASURE_MEMORY) {
        return text_format(arena, "%.1f MiB", value / (1 << 20)).data;
    }
    if (with_unit && measure->kind == MEASURE_TIME) {
        size_t unit = 0;
        for (; value < 1 && unit + 1 < COUNT_OF(units); unit++) {
            value *= 1000;
        }
        return text_format(arena, "%.4g %s", value, units[unit]).data;
    }
    return text_format(arena, "%.15g", value).data;
}

static struct row row_of(struct arena *arena, const struct judgement *one, bool with_units) {
    return (struct row){{
        one->benchmark,
        one->measure ? one->measure->name : "",
        amount(arena, one->measure, one->old, with_units),
        amount(arena, one->measure, one->new, with_units),
        isnan(one->ratio) ? "" : text_format(arena, "%+.1f%%", 100 * (one->ratio - 1)).data,
        verdict_names[one->verdict],
        one->remark,
    }};
}

/* People see each benchmark's time, and of the rest what has changed. */
static bool is_notable(const struct judgement *one) {
    return one->verdict != VERDICT_OK || !one->measure || strcmp(one->measure->name, "time") == 0 ||
           fabs(one->ratio - 1) >= 0.02;
}

static void print_conclusion(const judgement_list *judgements) {
    const size_t failures = count_verdicts(judgements, VERDICT_FAIL);
    printf("The gate %s: of %zu measures, %zu fail and %zu warn.\n", failures ? "fails" : "passes",
           judgements->count, failures, count_verdicts(judgements, VERDICT_WARN));
}

static void print_aligned(const struct row *row, const int *widths) {
    for (size_t column = 0; column < COLUMNS; column++) {
        const int padding = widths[column] - print_text(NULL, row->cells[column]);
        const bool is_number = column >= OLD && column <= CHANGE;
        printf("%*s", is_number ? padding : 0, "");
        print_text(stdout, row->cells[column]);
        if (column == REMARK || (column == VERDICT && !*row->cells[REMARK])) {
            break;
        }
        printf("%*s", is_number ? 2 : padding + 2, "");
    }
    putchar('\n');
}

static void print_table(struct arena *arena, const judgement_list *judgements) {
    LIST(struct row) rows = {0};
    LIST_PUSH(arena, &rows, heading);
    for (size_t i = 0; i < judgements->count; i++) {
        if (is_notable(&judgements->items[i])) {
            LIST_PUSH(arena, &rows, row_of(arena, &judgements->items[i], true));
        }
    }
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < rows.count * COLUMNS; i++) {
        const int width = print_text(NULL, rows.items[i / COLUMNS].cells[i % COLUMNS]);
        widths[i % COLUMNS] = width > widths[i % COLUMNS] ? width : widths[i % COLUMNS];
    }
    for (size_t i = 0; i < rows.count; i++) {
        print_aligned(&rows.items[i], widths);
    }
    putchar('\n');
    print_conclusion(judgements);
}

/* Markdown and XML both read a numeric reference as that character, and never as markup. */
static void print_inert(const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (iscntrl(*c)) {
            printf("&#92;x%02x", *c);
        } else if (ispunct(*c) && !strchr("%+,-./;:", *c) &&
                   !(*c == '_' && isalnum(c[1]) && (const char *)c > text && isalnum(c[-1]))) {
            printf("&#%u;", *c);
        } else {
            putchar(*c);
        }
    }
}

static void print_markdown_row(const struct row *row) {
    for (size_t column = 0; column < COLUMNS; column++) {
        fputs("| ", stdout);
        print_inert(row->cells[column]);
        putchar(' ');
    }
    puts("|");
}

static void print_markdown(struct arena *arena, const judgement_list *judgements) {
    print_conclusion(judgements);
    putchar('\n');
    print_markdown_row(&heading);
    puts("|---|---|--:|--:|--:|---|---|");
    for (size_t i = 0; i < judgements->count; i++) {
        if (is_notable(&judgements->items[i])) {
            const struct row row = row_of(arena, &judgements->items[i], true);
            print_markdown_row(&row);
        }
    }
}

static void print_junit(struct arena *arena, const judgement_list *judgements) {
    printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
           "<testsuite name=\"haggle-bench\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
           judgements->count, count_verdicts(judgements, VERDICT_FAIL));
    for (size_t i = 0; i < judgements->count; i++) {
        const struct judgement *one = &judgements->items[i];
        const struct row row = row_of(arena, one, true);
        const bool fails = one->verdict == VERDICT_FAIL;
        fputs("  <testcase classname=\"", stdout);
        print_inert(one->benchmark);
        printf("\" name=\"%s\">%s", one->measure ? one->measure->name : "presence",
               fails ? "<failure message=\"" : "<system-out>");
        if (one->measure) {
            printf("%s, then %s%s", row.cells[OLD], row.cells[NEW], *one->remark ? ": " : "");
        }
        print_inert(one->remark);
        printf("%s</testcase>\n", fails ? "\"/>" : "</system-out>");
    }
    puts("</testsuite>");
}

static void print_tsv(struct arena *arena, const judgement_list *judgements) {
    for (size_t i = 0; i <= judgements->count; i++) {
        const struct row row = i ? row_of(arena, &judgements->items[i - 1], false) : heading;
        for (size_t column = 0; column < COLUMNS; column++) {
            print_text(stdout, row.cells[column]);
            putchar(column + 1 < COLUMNS ? '\t' : '\n');
        }
    }
}

static void print_as_json(struct arena *arena, const judgement_list *judgements) {
    (void)arena;
    json_t *list = json_array();
    for (size_t i = 0; i < judgements->count; i++) {
        const struct judgement *one = &judgements->items[i];
        list = json_appended(list,
                             json_pack("{ss ss? so so so ss ss}", "benchmark", one->benchmark,
                                       "measure", one->measure ? one->measure->name : NULL, "old",
                                       json_of_number(one->old), "new", json_of_number(one->new),
                                       "ratio", json_of_number(one->ratio), "verdict",
                                       verdict_names[one->verdict], "remark", one->remark));
    }
    print_json(stdout, json_pack("{sb so}", "passes", !count_verdicts(judgements, VERDICT_FAIL),
                                 "measures", list));
}

const struct report_form *report_form_named(const char *name) {
    static const struct report_form forms[] = {
        {"table", print_table}, {"markdown", print_markdown}, {"junit", print_junit},
        {"tsv", print_tsv},     {"json", print_as_json},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcasecmp(name, forms[i].name) == 0) {
            return &forms[i];
        }
    }
    return NULL;
}
