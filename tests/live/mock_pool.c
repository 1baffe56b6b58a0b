#include "mock_pool.h"

#include "usage/books.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int mock_pool_create(void **state) {
    static const char *const users[MOCK_SCHEDDS] = {"ann", "bob", "cat"};
    struct mock_pool *pool = *state = calloc(1, sizeof *pool);
    strcpy(pool->folder, "/tmp/haggle-live-XXXXXX");
    pool->log.arena = &pool->arena;
    pool->heard_from = 1;
    for (unsigned i = 0; i < MOCK_COLLECTORS; i++) {
        pool->collectors[i].pool = pool;
    }
    for (unsigned i = 0; i < MOCK_SCHEDDS; i++) {
        pool->schedds[i] = (struct mock_schedd){.peer.pool = pool, .user = users[i]};
    }
    pool->loop = loop_create((struct loop_options){0}, NULL);
    return pool->loop && mkdtemp(pool->folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int mock_pool_destroy(void **state) {
    struct mock_pool *pool = *state;
    live_destroy(pool->live);
    node_destroy(pool->node);
    for (unsigned i = 0; i < MOCK_COLLECTORS; i++) {
        mock_peer_stop(&pool->collectors[i]);
    }
    for (unsigned i = 0; i < MOCK_SCHEDDS; i++) {
        mock_peer_stop(&pool->schedds[i].peer);
    }
    loop_destroy(pool->loop);
    books_destroy(pool->books);
    config_destroy(pool->config);
    const int result = nftw(pool->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    arena_release(&pool->arena);
    free(pool);
    return result;
}

const char *mock_path(struct mock_pool *pool, const char *name) {
    return text_format(&pool->arena, "%s/%s", pool->folder, name).data;
}

static void log_line(void *context, enum live_topic topic, const char *line) {
    (void)topic;
    buffer_format(&((struct mock_pool *)context)->log, "%s\n", line);
}

static void check(const struct mock_pool *pool, bool succeeded) {
    if (!succeeded) {
        fail_msg("%s", pool->error.message);
    }
}

static void configure(struct mock_pool *pool, struct text knobs) {
    check(pool, config_read_text(pool->config, knobs, "the test", &pool->error));
}

void mock_pool_start(struct mock_pool *pool, const char *knobs) {
    haggle_error *error = &pool->error;
    pool->config = config_create();
    configure(pool, text_format(&pool->arena,
                                "LOCAL_DIR = %s\nSPOOL = $(LOCAL_DIR)\nLOG = $(LOCAL_DIR)\n"
                                "FS_LOCAL_DIR = $(LOCAL_DIR)\nNETWORK_INTERFACE = 127.0.0.1\n"
                                "USE_SHARED_PORT = false\nALLOW_READ = *\nALLOW_CLIENT = *\n"
                                "SEC_DEFAULT_AUTHENTICATION_METHODS = FS\n"
                                "SEC_DEFAULT_ENCRYPTION = REQUIRED\nCONDOR_FSYNC = false\n"
                                "NEGOTIATOR_PRE_JOB_RANK = 0\nNEGOTIATOR_POST_JOB_RANK = 0\n%s\n",
                                pool->folder, knobs));
    for (unsigned i = 0; i < MOCK_COLLECTORS; i++) {
        mock_collector_start(&pool->collectors[i]);
    }
    for (unsigned i = 0; i < MOCK_SCHEDDS; i++) {
        mock_schedd_start(&pool->schedds[i]);
    }
    configure(pool, text_format(&pool->arena, "COLLECTOR_HOST = 127.0.0.1:%d, 127.0.0.1:%d\n",
                                pool->collectors[0].port, pool->collectors[1].port));
    pool->books = books_create();
    pool->node = node_create(&(struct node_options){.loop = pool->loop}, error);
    pool->live =
        live_create(&(struct live_options){pool->loop, pool->node, pool->books, log_line, pool});
    check(pool, pool->node && node_configure(pool->node, pool->config, error) &&
                    settings_read(&pool->settings, pool->config, error) &&
                    books_open(pool->books, &pool->settings, BOOKS_OWNED, time(NULL), error) &&
                    live_configure(pool->live, &pool->settings, TEXT("haggle"), error));
}

void mock_add_slot(struct mock_pool *pool, const char *name, const char *attributes) {
    LIST_PUSH(&pool->arena, &pool->slots, (struct mock_slot){name, attributes, NULL});
}

void mock_add_jobs(struct mock_pool *pool, unsigned schedd, int jobs, const char *attributes) {
    struct mock_schedd *own = &pool->schedds[schedd];
    const int number = (int)own->requests.count + 1;
    LIST_PUSH(&pool->arena, &own->requests,
              (struct mock_request){number, number, jobs, 0, attributes});
}

struct run {
    struct mock_pool *pool;
    const char *text;
    bool rotates, succeeded;
};

static void forget(struct mock_pool *pool) {
    pool->log.size = 0;
    for (unsigned i = 0; i < MOCK_COLLECTORS; i++) {
        pool->collectors[i].heard.size = 0;
    }
    for (unsigned i = 0; i < MOCK_SCHEDDS; i++) {
        pool->schedds[i].peer.heard.size = 0;
    }
}

/* What is sent over loopback has arrived, so the peers need only their turns. */
static void run_cycle(void *argument) {
    enum { ENOUGH_TURNS = 100 };
    struct run *run = argument;
    struct mock_pool *pool = run->pool;
    run->succeeded = live_negotiate(pool->live, run->text, &pool->report.cycle, &pool->error);
    for (unsigned i = 0; i < ENOUGH_TURNS; i++) {
        task_yield(pool->loop);
    }
}

bool mock_cycle(struct mock_pool *pool, const char *snapshot_folder) {
    struct run run = {.pool = pool, .text = snapshot_folder};
    forget(pool);
    assert_true(loop_run(pool->loop, run_cycle, &run));
    return run.succeeded;
}

static void append(const char *path, struct text text) {
    FILE *file = fopen(path, "ae");
    if (file) {
        fprintf(file, "%.*s", TEXT_ARGS(text));
        fclose(file);
    }
}

static void write_log(void *argument) {
    const struct run *run = argument;
    const char *path = mock_path(run->pool, "NegotiatorLog");
    const size_t cut = (size_t)(strchr(run->text, '\n') + 1 - run->text);
    append(path, (struct text){run->text, cut});
    if (run->rotates) {
        rename(path, mock_path(run->pool, "NegotiatorLog.old"));
    }
    append(path, text_of(run->text + cut));
}

static void run_shadow(void *argument) {
    struct run *run = argument;
    struct mock_pool *pool = run->pool;
    struct task *writer = task_start(pool->loop, write_log, run);
    run->succeeded = live_shadow(pool->live, NULL, &pool->report, &pool->error);
    task_join(writer);
}

bool mock_shadow_cycle(struct mock_pool *pool, const char *log, bool rotates) {
    struct run run = {.pool = pool, .text = log, .rotates = rotates};
    forget(pool);
    append(mock_path(pool, "NegotiatorLog"), TEXT(""));
    assert_true(loop_run(pool->loop, run_shadow, &run));
    return run.succeeded;
}

unsigned occurrences(const char *text, const char *part) {
    unsigned count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}
