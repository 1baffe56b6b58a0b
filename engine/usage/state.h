/* The inside of `struct books`. */
#pragma once

#include "base/map.h"
#include "usage/books.h"
#include "usage/log_file.h"
#include "usage/records.h"

#define ACCOUNTANT_KEY "Accountant."
#define CUSTOMER_PREFIX "Customer."
#define RESOURCE_PREFIX "Resource."

/* What the file has of a customer. */
struct page {
    struct figures saved;
    extra_list extras;
};

struct limit_list {
    struct text text;
    double uses;
};

struct books {
    struct usage *usage;
    enum books_mode mode;
    struct arena arena, scratch;
    struct evaluator *evaluator;
    struct records records;
    LIST(struct page) pages; /* by customer's number */
    extra_list accountant_extras;

    struct arena survey_arena;
    struct text_buffer key;
    struct map limit_numbers; /* places in `limit_lists` */
    LIST(struct limit_list) limit_lists;

    struct log_file file;
    int64_t size_limit;
    long unfinished_line;
};

/* It lasts until the next call. */
struct page *books_page(struct books *books, const struct customer *customer);

/* Replays the file, if there is one. */
bool books_load(struct books *books, haggle_error *error);
