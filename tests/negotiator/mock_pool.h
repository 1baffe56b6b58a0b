/* The daemon in a process of its own, on loopback, and a collector with no slots that listens to
 * it. The test's thread is the collector, the master and the tools; they run only inside the calls
 * that are declared here. */
#pragma once

#include "support.h"

#include "wire/ads.h"

struct pool;

/* `*state` becomes the pool. */
#define POOL_TEST(test) cmocka_unit_test_setup_teardown(test, open_pool, close_pool)
int open_pool(void **state);
int close_pool(void **state);

/* Writes `config`. The knobs come last; FS is required, and all is allowed, unless they differ. */
void configure_pool(struct pool *pool, const char *knobs);

/* Returns once the daemon's address file is there. With `as_master`, it gets a session with us. */
void start_daemon(struct pool *pool, bool as_master, const char *const *arguments);
void signal_daemon(struct pool *pool, int number);
int daemon_process(const struct pool *pool);

/* Gives the exit status. */
int await_exit(struct pool *pool);

/* Until the file holds the text `count` times. */
void await_text(struct pool *pool, const char *path, const char *text, int count);

/* The first message of that command that the collector has got, and not yet given, whose ad has the
 * attribute; NULL for any. */
const struct wire_ad *await_update(struct pool *pool, int command, const char *attribute);

/* The seconds in the next keep-alive. */
int64_t await_keep_alive(struct pool *pool);

/* Ends the connections that carry updates, as a collector that restarts does. */
void hang_up_on_daemon(struct pool *pool);

/* Queries get their answers only while this is off. */
void stall_collector(struct pool *pool, bool stalls);

/* Whatever is set is sent, in this order. */
struct question {
    int command;
    const char *name;
    const int64_t *integer;
    const double *real;
    const char *ad; /* its lines */
    enum { UNTIL_CLOSED, STRINGS, AD, BARE_AD, ADS } reply;
};

/* The reply's strings or lines, each ended by a newline. NULL if the daemon refused. */
const char *ask(struct pool *pool, struct question question);
