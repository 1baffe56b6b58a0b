/* What the tests of the wire layer share. */
#pragma once

#include "config/config.h"
#include "wire/node_state.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define assert_contains(whole, part)                                                               \
    do {                                                                                           \
        const char *const whole_text = (whole);                                                    \
        if (!whole_text || !strstr(whole_text, part)) {                                            \
            fail_msg("\"%s\" lacks \"%s\"", whole_text ? whole_text : "", part);                   \
        }                                                                                          \
    } while (0)

/* No wait of a test that passes comes near this. */
enum { PATIENCE = 20 };

/* Each test has its own, from set_up() or set_up_plain(). */
struct fixture {
    struct arena arena;
    struct loop *loop;
    struct wire *wires;
    const char *folder;
    struct rig *rig;
};

int set_up(void **state);
int set_up_plain(void **state); /* without io_uring */
int tear_down(void **state);

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* The two kinds of I/O do not differ in their use of threads, and ThreadSanitizer is slow. */
#ifdef __SANITIZE_THREAD__
#define TEST_BOTH_WAYS TEST
#else
#define TEST_BOTH_WAYS(name)                                                                       \
    TEST(name), {                                                                                  \
#name " without io_uring", name, set_up_plain, tear_down, NULL                             \
    }
#endif

struct text from_hex(struct fixture *fixture, const char *hex);
void assert_hex(struct fixture *fixture, struct text bytes, const char *hex);

/* Writes a file of mode 0600, and the folder that holds it, in the fixture's folder. */
const char *write_file(struct fixture *fixture, const char *name, struct text contents);

/* With the fixture's folder as LOCAL_DIR, and only loopback for a network. */
struct config *make_config(struct fixture *fixture, const char *text);

/* A whole token. `claims` is its payload's JSON. */
struct text make_token(struct fixture *fixture, const char *key_name, struct text key,
                       const char *claims);

/* Writes the key as HTCondor stores it. */
void write_key(struct fixture *fixture, const char *name, struct text key);

/* Whole transfers on a bare socket, from a task. */
void send_all(struct loop *loop, int socket, struct text bytes);
bool receive_all(struct loop *loop, int socket, char *bytes, size_t size);

/* A packet with its header; empty at the end of the stream. */
struct text receive_packet(struct fixture *fixture, int socket);
