#include "check.h"

#include "api/call.h"
#include "base/error.h"
#include "base/guard.h"
#include "cli.h"
#include "live/live.h"
#include "support.h"
#include "terminal.h"
#include "usage/books.h"

#include <stdlib.h>

struct check {
    struct setup *setup;
    struct books *books;
    struct live *live;
    unsigned gaps;
};

static void print_note(void *context, const char *file, long line, const char *message) {
    (void)context;
    print_placed(stdout, "note: ", file, line, message);
}

static void print_gap(void *context, const char *file, long line, const char *message) {
    ((struct check *)context)->gaps++;
    print_placed(stdout, "unsupported: ", file, line, message);
}

/* The accountant's file belongs to HTCondor's user, so others may have to leave it out. */
static void check_books(struct check *check) {
    haggle_error error;
    if (!books_open(check->books, &check->setup->settings, BOOKS_READ_ONLY, time(NULL), &error)) {
        (error.status == HAGGLE_BAD_INPUT ? print_gap : print_note)(check, error.file, error.line,
                                                                    error.message);
    }
}

static bool examine(void *argument, haggle_error *error) {
    struct check *check = argument;
    struct setup *setup = check->setup;
    if (!(check->books = books_create()) ||
        !(check->live = live_create(&(struct live_options){0}))) {
        out_of_memory();
    }
    if (!live_configure(check->live, &setup->settings, setup->name, error)) {
        return false;
    }
    haggle_error refusal;
    if (!setup_check_security(setup, &refusal)) {
        print_gap(check, refusal.file, refusal.line, refusal.message);
    }
    visit_unsupported(setup, print_gap, check);
    check_books(check);
    visit_warnings(setup, print_note, NULL);
    return true;
}

int check_main(const struct arguments *arguments) {
    struct check check = {0};
    haggle_error error;
    int status = EXIT_BAD_INPUT;
    if (!setup_load(&check.setup, arguments, &error) ||
        api_call(examine, &check, &error) != HAGGLE_OK) {
        show_error(&error);
    } else {
        status = check.gaps ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
        print_placed(stdout, "", check.setup->main_file, 0,
                     check.gaps ? "not fully supported" : "fully supported");
    }
    live_destroy(check.live);
    books_destroy(check.books);
    setup_destroy(check.setup);
    return status;
}
