#include "base/error.h"
#include "classad/eval.h"
#include "usage/figures.h"
#include "usage/state.h"

#include <stdlib.h>

struct books *books_create(void) {
    struct books *books = calloc(1, sizeof *books);
    if (books && !(books->usage = usage_create())) {
        free(books);
        return NULL;
    }
    return books;
}

void books_destroy(struct books *books) {
    if (books) {
        log_file_close(&books->file);
        evaluator_destroy(books->evaluator);
        records_release(&books->records);
        usage_destroy(books->usage);
        arena_release(&books->survey_arena);
        arena_release(&books->scratch);
        arena_release(&books->arena);
        free(books);
    }
}

struct usage *books_usage(struct books *books) {
    return books->usage;
}

long books_unfinished_line(const struct books *books) {
    return books->unfinished_line;
}

struct page *books_page(struct books *books, const struct customer *customer) {
    while (books->pages.count <= customer->number) {
        LIST_PUSH(&books->arena, &books->pages, (struct page){0});
    }
    return &books->pages.items[customer->number];
}

bool books_reconfigure(struct books *books, const struct settings *settings, haggle_error *error) {
    int64_t size_limit;
    if (!config_integer(settings->config, "MAX_ACCOUNTANT_DATABASE_SIZE", 1000000, &size_limit,
                        error) ||
        !usage_configure(books->usage, settings, error)) {
        return false;
    }
    books->size_limit = size_limit;
    return true;
}

static bool find_file(struct books *books, struct config *config, haggle_error *error) {
    struct config_value path, spool;
    if (!config_get(config, "ACCOUNTANT_DATABASE_FILE", &path, error) ||
        !config_get(config, "SPOOL", &spool, error)) {
        return false;
    }
    if (!path.text.size && !spool.text.size) {
        return fail(error, NULL, 0, "neither ACCOUNTANT_DATABASE_FILE nor SPOOL is set");
    }
    log_file_init(&books->file, &books->arena,
                  path.text.size
                      ? path.text
                      : text_format(&books->arena, "%s/Accountantnew.log", spool.text.data));
    return true;
}

/* As in HTCondor, the time since the last update is charged for the slots on record. */
static void resume(struct books *books, int64_t now) {
    struct usage *usage = books->usage;
    for (size_t i = 0; i < usage->customers.count; i++) {
        if (usage->customers.items[i]->figures.exists) {
            customer_open(usage, usage->customers.items[i]);
        }
    }
    for (size_t i = 0; i < books->records.table.all.count; i++) {
        const struct record *record = books->records.table.all.items[i];
        if (record->exists && record->tenancy.customer) {
            usage_hold(record->tenancy.customer, record->tenancy.weight);
        }
    }
    usage_recount(usage);
    usage_begin_cycle(usage, now);
}

bool books_open(struct books *books, const struct settings *settings, enum books_mode mode,
                int64_t now, haggle_error *error) {
    books->mode = mode;
    books->key.arena = &books->arena;
    books->limit_numbers.arena = &books->survey_arena;
    if (!books_reconfigure(books, settings, error) || !find_file(books, settings->config, error)) {
        return false;
    }
    books->file.birth = now;
    if (!books_load(books, error)) {
        return false;
    }
    resume(books, now);
    return true;
}

bool books_change(struct books *books, const struct change *change, int64_t now,
                  haggle_error *error) {
    if (books->mode == BOOKS_READ_ONLY) {
        return fail(error, NULL, 0, "this negotiator only reads the accountant's log");
    }
    struct usage *usage = books->usage;
    const size_t count = usage->customers.count;
    arena_rewind(&books->scratch, (struct arena_mark){0});
    struct figures *before = ARENA_ARRAY(&books->scratch, struct figures, count);
    for (size_t i = 0; i < count; i++) {
        before[i] = usage->customers.items[i]->figures;
    }
    if (usage_change(usage, change, now, error) && books_save(books, error)) {
        return true;
    }
    for (size_t i = 0; i < usage->customers.count; i++) {
        usage->customers.items[i]->figures = i < count ? before[i] : (struct figures){0};
    }
    return false;
}
