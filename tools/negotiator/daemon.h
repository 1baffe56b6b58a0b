/* The running program: a few tasks (wire/loop.h) around one state. One runs the cycles, one for
 * each collector sends it our ads, one answers to the master, and each command has its own. */
#pragma once

#include "classad/eval.h"
#include "classad/regexp.h"
#include "cli.h"
#include "history.h"
#include "log.h"
#include "setup.h"
#include "usage/books.h"
#include "wire/server.h"

enum { EXIT_NO_RESTART = 99 }; /* the master then leaves the daemon off */

/* In order of haste. A graceful stop lets the cycle end first. */
enum stop { STOP_NOT, STOP_GRACEFUL, STOP_FAST };

/* What the master has handed down in the environment. Either may be NULL. */
struct inheritance {
    char *sockets, *sessions;
};

struct daemon {
    const struct arguments *arguments;
    struct inheritance inheritance;
    struct privileges privileges; /* a reconfiguration does not change them */
    struct setup *setup;          /* replaced between cycles: keep nothing of it across a wait */
    struct log *log;              /* the same */

    struct loop *loop;
    struct node *node;
    struct books *books; /* NULL in shadow mode */
    struct live *live;
    struct advertiser *advertiser; /* NULL in shadow mode */
    struct eval_world world;
    struct evaluator *evaluator;
    struct regexp_cache regexps;

    struct schedule schedule;
    struct history history;
    int64_t start_time, reconfiguration_time;
    int64_t cycles_to_save;
    bool wants_reconfiguration, has_ended_cycles;
    enum stop stop;
    int exit_status;
    struct condition news; /* of the schedule, the setup, and the fields from `cycles_to_save` */
};

/* Runs until it is stopped. Gives the exit status. */
int daemon_main(const struct arguments *arguments, struct inheritance inheritance);

/* Acts as if the signal had arrived. */
void daemon_signal(struct daemon *daemon, int number);

/* These two only ask for it, and never wait. */
void daemon_reconfigure(struct daemon *daemon);
void daemon_stop(struct daemon *daemon, enum stop stop, const char *reason);

/* With the daemon as each handler's context. */
void daemon_serve(struct daemon *daemon, const struct served_command *commands, size_t count);

/* For a task without which the daemon cannot go on: running out of memory stops the daemon. */
void daemon_run_vital(struct daemon *daemon, task_function *function, void *argument);
