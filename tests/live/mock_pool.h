/* A negotiator, with collectors and schedds that stand in for HTCondor's. All are tasks of one loop
 * and talk over loopback, authenticated and encrypted unless a test says otherwise. */
#pragma once

#include "live/live.h"
#include "policy/settings.h"
#include "wire/ads.h"
#include "wire/node.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

struct mock_slot {
    const char *name;
    const char *attributes; /* lines that override those of a free slot with one core */
    const char *claims;     /* lines of its private ad; NULL for one claim id, `secret-NAME` */
};

struct mock_request {
    int cluster, autocluster, jobs, matched;
    const char *attributes;
};

enum misbehaviour {
    BEHAVES,
    HANGS,
    GARBLES,
    DIES_IN_REPLY,
    DIES_AFTER_PREFETCH,
    HANGS_AFTER_MATCH,
    KNOWS_NOTHING, /* a collector that has just started */
};

struct mock_peer {
    struct mock_pool *pool;
    struct node *node;
    int port;
    enum misbehaviour misbehaviour;
    struct text_buffer heard; /* a line for each command, with its ad's lines if it has one */
    unsigned connections;
};

struct mock_schedd {
    struct mock_peer peer;
    const char *user;
    const char *attributes; /* more lines of its submitter ad */
    int most_jobs;          /* that it offers in one round; 0 for all */
    LIST(struct mock_request) requests;
};

enum { MOCK_COLLECTORS = 2, MOCK_SCHEDDS = 3 };

struct mock_pool {
    struct arena arena;
    char folder[64];
    struct loop *loop;
    struct config *config;
    struct settings settings;
    struct books *books;
    struct node *node;
    struct live *live;
    struct text_buffer log;

    struct mock_peer collectors[MOCK_COLLECTORS];
    struct mock_schedd schedds[MOCK_SCHEDDS]; /* of ann, bob and cat */
    LIST(struct mock_slot) slots;
    int64_t heard_from; /* the time of the slots' ads */

    struct shadow_report report;
    haggle_error error;
};

/* cmocka's set-up and tear-down. */
int mock_pool_create(void **state);
int mock_pool_destroy(void **state);

#define POOL_TEST(test) cmocka_unit_test_setup_teardown(test, mock_pool_create, mock_pool_destroy)

/* Starts the peers and the negotiator, with these knobs besides. */
void mock_pool_start(struct mock_pool *pool, const char *knobs);

void mock_add_slot(struct mock_pool *pool, const char *name, const char *attributes);
void mock_add_jobs(struct mock_pool *pool, unsigned schedd, int jobs, const char *attributes);

/* Runs a cycle, until the peers have read all of it. They first forget what they have heard. */
bool mock_cycle(struct mock_pool *pool, const char *snapshot_folder);

/* Runs a shadow cycle, during which `log` is appended to the stock negotiator's. */
bool mock_shadow_cycle(struct mock_pool *pool, const char *log, bool rotates);

/* A path in the test's own folder. */
const char *mock_path(struct mock_pool *pool, const char *name);

/* mock_peers.c. A peer starts on the port that it had. */
void mock_collector_start(struct mock_peer *collector);
void mock_schedd_start(struct mock_schedd *schedd);
void mock_peer_stop(struct mock_peer *peer);

#define HEARD(peer) buffer_text(&(peer).heard).data
#define LOGGED(pool) buffer_text(&(pool)->log).data

unsigned occurrences(const char *text, const char *part);

#define assert_holds(text, part) assert_occurs(text, part, true)
#define assert_lacks(text, part) assert_occurs(text, part, false)
#define assert_occurs(text, part, wanted)                                                          \
    do {                                                                                           \
        if ((occurrences(text, part) > 0) != (wanted)) {                                           \
            fail_msg("`%s` is %s:\n%s", part, (wanted) ? "missing from" : "in", text);             \
        }                                                                                          \
    } while (0)

/* shadow_cases.c */
int run_shadow_cases(void);
