#include "mock_pool.h"

#include "base/clock.h"
#include "config/config.h"
#include "wire/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 30, MAX_ARGUMENTS = 16 };

#define SECURITY                                                                                   \
    "NO_DNS = true\nNETWORK_INTERFACE = 127.0.0.1\nUSE_SHARED_PORT = false\nUID_DOMAIN = test\n"   \
    "SEC_DEFAULT_AUTHENTICATION = REQUIRED\nSEC_DEFAULT_AUTHENTICATION_METHODS = FS\n"             \
    "ALLOW_READ = *\nALLOW_WRITE = *\nALLOW_DAEMON = *\nALLOW_NEGOTIATOR = *\n"                    \
    "ALLOW_ADMINISTRATOR = *\n"

struct update {
    int64_t command;
    struct wire_ad ad;
};

struct pool {
    struct arena arena;
    struct loop *loop;
    struct node *node;
    pid_t daemon;
    const char *daemon_address;
    LIST(struct update *) updates;
    int64_t promise;
    unsigned restarts;
    bool stalls;
};

static void pause_briefly(void *argument) {
    const struct pool *pool = argument;
    task_sleep_until(pool->loop, clock_seconds() + 0.002);
}

#define AWAIT(pool, condition)                                                                     \
    for (const double deadline = clock_seconds() + PATIENCE; !(condition);) {                      \
        if (clock_seconds() > deadline) {                                                          \
            fail_msg("waited in vain for %s\n%s", #condition, file_text("NegotiatorLog"));         \
        }                                                                                          \
        loop_run((pool)->loop, pause_briefly, pool);                                               \
    }

/* Empty if there is no such file. It lasts until the next call. */
static const char *file_text(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "re");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file) {
        fclose(file);
    }
    return text;
}

static void answer_query(void *context, struct served_request *request) {
    struct pool *pool = context;
    struct wire_ad query = {.arena = request->arena};
    wire_get_ad(request->wire, &query);
    while (pool->stalls && !task_cancelled(pool->loop)) {
        pause_briefly(pool);
    }
    wire_put_int(request->wire, 0);
    wire_send(request->wire);
}

static void take_updates(void *context, struct served_request *request) {
    struct pool *pool = context;
    const unsigned restarts = pool->restarts;
    for (int64_t command = request->command;;) {
        struct update *update = ARENA_NEW(&pool->arena, struct update);
        *update = (struct update){command, {.arena = &pool->arena}};
        if (!wire_get_ad(request->wire, &update->ad) || !wire_finish(request->wire)) {
            return;
        }
        LIST_PUSH(&pool->arena, &pool->updates, update);
        while (wire_is_reusable(request->wire) && !task_cancelled(pool->loop)) {
            if (pool->restarts != restarts) {
                return;
            }
            pause_briefly(pool);
        }
        wire_get_int(request->wire, &command);
    }
}

static void take_keep_alive(void *context, struct served_request *request) {
    struct pool *pool = context;
    int64_t process;
    if (wire_get_int(request->wire, &process) && process == pool->daemon) {
        wire_get_int(request->wire, &pool->promise);
    }
}

int open_pool(void **state) {
    struct pool *pool = *state = calloc(1, sizeof *pool);
    assert_non_null(pool);
    assert_int_equal(enter_new_folder(NULL), 0);
    signal(SIGPIPE, SIG_IGN);
    pool->loop = loop_create((struct loop_options){0}, NULL);
    pool->node = node_create(&(struct node_options){.loop = pool->loop}, NULL);
    struct config *config = config_create_with(&(struct config_options){.is_daemon = true});
    write_file("config", SECURITY "SEC_DEFAULT_AUTHENTICATION = OPTIONAL\n");
    assert_true(config_read_file(config, "config", NULL));
    assert_true(node_configure(pool->node, config, NULL));
    config_destroy(config);
    static const struct served_command commands[] = {
        {10, "private ads", LEVEL_READ, .handle = answer_query},
        {54, "ads", LEVEL_READ, .handle = answer_query},
        {49, "update", LEVEL_READ, .handle = take_updates},
        {51, "invalidation", LEVEL_READ, .handle = take_updates},
        {77, "accounting", LEVEL_READ, .handle = take_updates},
        {60008, "keep-alive", LEVEL_READ, .handle = take_keep_alive},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct served_command command = commands[i];
        command.context = pool;
        node_serve(pool->node, &command);
    }
    assert_true(node_listen(pool->node, 0, NULL));
    return 0;
}

int close_pool(void **state) {
    struct pool *pool = *state;
    if (pool->daemon) {
        kill(pool->daemon, SIGKILL);
        waitpid(pool->daemon, NULL, 0);
    }
    node_destroy(pool->node);
    loop_destroy(pool->loop);
    arena_release(&pool->arena);
    free(pool);
    return leave_folder(NULL);
}

void configure_pool(struct pool *pool, const char *knobs) {
    write_file("config",
               formatted(SECURITY "LOG = .\nSPOOL = .\nCONDOR_IDS = %u.%u\nCOLLECTOR_HOST = %s\n"
                                  "NETWORK_HOSTNAME = cm.test\nNEGOTIATOR_NAME = cm\n"
                                  "NEGOTIATOR_ADDRESS_FILE = address\nUSER_CONFIG_FILE =\n"
                                  "NEGOTIATOR_INTERVAL = 3600\nNEGOTIATOR_MIN_INTERVAL = 0\n"
                                  "NEGOTIATOR_CYCLE_DELAY = 0\nCONDOR_FSYNC = false\n%s\n",
                         getuid(), getgid(), node_address(pool->node), knobs));
}

/* As the master does it, with all signals blocked. */
static _Noreturn void become_daemon(char **words, const char *inheritance) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("CONDOR_CONFIG", "config", 1);
    if (inheritance) {
        setenv("CONDOR_INHERIT", inheritance, 1);
    }
    execv(words[0], words);
    _exit(127);
}

void start_daemon(struct pool *pool, bool as_master, const char *const *arguments) {
    char program[] = NEGOTIATOR_PROGRAM, *words[MAX_ARGUMENTS] = {program};
    for (size_t i = 0; arguments[i]; i++) {
        words[i + 1] = arena_copy(&pool->arena, arguments[i], strlen(arguments[i]) + 1);
    }
    const char *inheritance = formatted("%d %s 0 0", getpid(), node_address(pool->node));
    unlink("address");
    pool->daemon = fork();
    assert_int_not_equal(pool->daemon, -1);
    if (pool->daemon == 0) {
        become_daemon(words, as_master ? inheritance : NULL);
    }
    await_text(pool, "address", "\n", 3);
    const char *text = file_text("address");
    pool->daemon_address = formatted("%.*s", (int)strcspn(text, "\n"), text);
}

void signal_daemon(struct pool *pool, int number) {
    assert_int_equal(kill(pool->daemon, number), 0);
}

int daemon_process(const struct pool *pool) {
    return pool->daemon;
}

int await_exit(struct pool *pool) {
    int status;
    AWAIT(pool, waitpid(pool->daemon, &status, WNOHANG) == pool->daemon);
    pool->daemon = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static int occurrences(const char *whole, const char *part) {
    int count = 0;
    for (; (whole = strstr(whole, part)); whole++) {
        count++;
    }
    return count;
}

void await_text(struct pool *pool, const char *path, const char *text, int count) {
    AWAIT(pool, occurrences(file_text(path), text) >= count);
}

static const struct wire_ad *take_update(struct pool *pool, int command, const char *attribute) {
    for (size_t i = 0; i < pool->updates.count; i++) {
        struct update *update = pool->updates.items[i];
        if (update->command == command &&
            (!attribute || wire_ad_find(&update->ad, attribute).data)) {
            update->command = 0;
            return &update->ad;
        }
    }
    return NULL;
}

const struct wire_ad *await_update(struct pool *pool, int command, const char *attribute) {
    const struct wire_ad *ad;
    AWAIT(pool, (ad = take_update(pool, command, attribute)));
    return ad;
}

int64_t await_keep_alive(struct pool *pool) {
    AWAIT(pool, pool->promise);
    const int64_t seconds = pool->promise;
    pool->promise = 0;
    return seconds;
}

void hang_up_on_daemon(struct pool *pool) {
    pool->restarts++;
    loop_run(pool->loop, pause_briefly, pool);
    loop_run(pool->loop, pause_briefly, pool);
}

void stall_collector(struct pool *pool, bool stalls) {
    pool->stalls = stalls;
}

struct exchange {
    struct pool *pool;
    const struct question *question;
    struct wire_ad reply;
    bool was_heard;
};

static void put_question(struct wire *wire, const struct question *question, struct arena *arena) {
    if (question->name) {
        wire_put_string(wire, text_of(question->name));
    }
    if (question->integer) {
        wire_put_int(wire, *question->integer);
    }
    if (question->real) {
        wire_put_double(wire, *question->real);
    }
    if (question->ad) {
        struct wire_ad ad = {.arena = arena};
        for (struct text rest = text_of(question->ad), line; text_next_item(&rest, "\n", &line);) {
            LIST_PUSH(arena, &ad.lines, line);
        }
        wire_put_ad(wire, &ad);
    }
    wire_send(wire);
}

static void get_reply(struct wire *wire, const struct question *question, struct wire_ad *reply) {
    struct text text;
    int64_t more;
    switch (question->reply) {
    case STRINGS:
        do {
            wire_get_string(wire, &text);
            LIST_PUSH(reply->arena, &reply->lines, text_copy(reply->arena, text));
        } while (!wire_problem(wire) && wire_has_more(wire));
        break;
    case AD:
        wire_get_ad(wire, reply);
        break;
    case BARE_AD:
        wire_get_bare_ad(wire, reply);
        break;
    case UNTIL_CLOSED:
    case ADS:
        while (wire_get_int(wire, &more) && more && wire_get_ad(wire, reply)) {
        }
    }
}

static void exchange(void *argument) {
    struct exchange *task = argument;
    const struct question *question = task->question;
    const struct call call = {question->command, text_of(task->pool->daemon_address),
                              .timeout = PATIENCE};
    haggle_error error;
    struct wire *wire = node_call(task->pool->node, &call, &error);
    if (wire) {
        put_question(wire, question, task->reply.arena);
        get_reply(wire, question, &task->reply);
        task->was_heard = question->reply == UNTIL_CLOSED || !wire_problem(wire);
        wire_close(wire);
    }
}

const char *ask(struct pool *pool, struct question question) {
    struct exchange task = {pool, &question, .reply.arena = &pool->arena};
    assert_true(loop_run(pool->loop, exchange, &task));
    struct text_buffer text = {.arena = &pool->arena};
    for (size_t i = 0; i < task.reply.lines.count; i++) {
        buffer_format(&text, "%.*s\n", TEXT_ARGS(task.reply.lines.items[i]));
    }
    return task.was_heard ? buffer_text(&text).data : NULL;
}
