/* Tasks, packets and encodings. The hexadecimal vectors come from exchanges with
 * HTCondor 25.14.1, under keys that were made for them. */
#include "base/clock.h"
#include "base/guard.h"
#include "effort.h"
#include "support.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <stdlib.h>
#include <unistd.h>

struct actor {
    struct fixture *fixture;
    struct condition *condition;
    struct text_buffer *order;
    char name;
    double deadline;
    bool result;
};

static void wait_then_sign(void *argument) {
    struct actor *actor = argument;
    actor->result = condition_wait(actor->fixture->loop, actor->condition, actor->deadline);
    buffer_add_char(actor->order, actor->name);
}

static void a_wait_ends_by_deadline_cancellation_or_wake(void **state) {
    struct fixture *fixture = *state;
    struct condition condition = {0};
    struct text_buffer order = {.arena = &fixture->arena};
    struct actor actors[] = {
        {fixture, &condition, &order, 'w', NO_DEADLINE, false},
        {fixture, &condition, &order, 'c', NO_DEADLINE, true},
        {fixture, &condition, &order, 'd', clock_seconds() + 0.002, true},
    };
    struct task *tasks[COUNT_OF(actors)];
    for (size_t i = 0; i < COUNT_OF(actors); i++) {
        tasks[i] = task_start(fixture->loop, wait_then_sign, &actors[i]);
    }
    task_join(tasks[2]);
    task_cancel(tasks[1]);
    task_join(tasks[1]);
    condition_wake(&condition);
    task_join(tasks[0]);
    assert_string_equal(buffer_text(&order).data, "dcw");
    assert_true(actors[0].result && !actors[1].result && !actors[2].result);
}

static void yield_then_run_out(void *loop) {
    task_yield(loop);
    out_of_memory();
}

static void yield_twice(void *loop) {
    task_yield(loop);
    task_yield(loop);
}

static void running_out_of_memory_ends_only_that_task(void **state) {
    struct fixture *fixture = *state;
    struct task *failing = task_start(fixture->loop, yield_then_run_out, fixture->loop);
    struct task *other = task_start(fixture->loop, yield_twice, fixture->loop);
    assert_false(task_join(failing));
    assert_true(task_join(other));
}

static void expect_signal(void *loop) {
    kill(getpid(), SIGUSR1);
    assert_int_equal(loop_wait_signal(loop), SIGUSR1);
}

static void signals_reach_the_task_that_waits(void **state) {
    (void)state;
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    struct loop *loop = loop_create((struct loop_options){.signals = &signals}, NULL);
    assert_true(loop_run(loop, expect_signal, loop));
    loop_destroy(loop);
}

/* A wire, and the bare socket at its other end. */
struct line {
    struct fixture *fixture;
    struct wire *wire;
    int far;
    struct text input; /* for feed() */
    const void *detail;
};

static struct line open_line(struct fixture *fixture) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    return (struct line){fixture, wire_open(fixture->loop, &fixture->wires, ends[0]),
                         .far = ends[1]};
}

static void feed(void *argument) {
    const struct line *line = argument;
    send_all(line->fixture->loop, line->far, line->input);
    shutdown(line->far, SHUT_WR);
}

/* Runs `task` on a wire that receives `input` and then the end of the stream. */
static void run_on_line(struct fixture *fixture, struct text input, task_function *task,
                        const void *detail) {
    struct line line = open_line(fixture);
    line.input = input;
    line.detail = detail;
    struct task *feeder = task_start(fixture->loop, feed, &line);
    assert_true(loop_run(fixture->loop, task, &line));
    task_cancel(feeder);
    task_join(feeder);
    wire_close(line.wire);
    close(line.far);
}

#define VECTOR_KEY "fbb0e6344dbd4570c00bc651a2e051bc1288cb914f673202bbdd50ea3a4b2a27"
#define VECTOR_QUERY                                                                               \
    "000000004affffffff0405060708090a0b0c0d0e0f60304fcba53a5a74ad513aaf4702346b7e3cab703d4b415e9c" \
    "6a6d4aee19d32361422db67f7ea2cf47c173fd49b7b5f54829db8730d524d45a65"                           \
    "010000003ff10a8b2b557afd1082756e41cbafdc1cf082e00a01095e6d003137185988646f897c24d6afa87dfdb5" \
    "2a8d8e08a80e76a898a3747b31973394c192abb7109e"

static void resume_as_in_the_vector(void *argument) {
    const struct line *line = argument;
    struct wire *wire = line->wire;
    struct wire_ad ad = {.arena = &line->fixture->arena};
    wire_ad_add_integer(&ad, "Command", 50);
    add_word(&ad, "UseSession", "YES");
    add_word(&ad, "Sid", "family:71236d0d99a600a907a1a6be2b7cce0924a77161264e1e70");
    add_word(&ad, "CryptoMethods", "AES");
    wire_begin_handshake(wire);
    wire_put_int(wire, DC_AUTHENTICATE);
    wire_put_ad(wire, &ad);
    assert_true(wire_send(wire));
    const struct key key = session_key(TEXT(VECTOR_KEY));
    assert_hex(line->fixture, key_text(&key),
               "8fc8a0d3854cd0fa76df27b9664e5a2268a43615da71ff50c3b48d624415ad53");
    wire_end_handshake(wire, &key);
    assert_hex(line->fixture, (struct text){(const char *)wire->sending.digests, DIGEST_SIZE},
               "c9854dd5600976f6c312ed78cf465493d02303e682e36f2a766a87b7213abe5b");
    int64_t more = 1;
    assert_true(wire_get_int(wire, &more));
    assert_int_equal(more, 0);
    assert_false(wire_has_more(wire));

    /* The server's view of the same opening, and then of the recorded query. */
    struct text_buffer all = {.arena = ad.arena};
    buffer_add(&all, receive_packet(line->fixture, line->far));
    buffer_add(&all, from_hex(line->fixture, VECTOR_QUERY));
    struct line server = open_line(line->fixture);
    send_all(line->fixture->loop, server.far, buffer_text(&all));
    wire_begin_handshake(server.wire);
    assert_true(wire_get_int(server.wire, &more) && wire_finish(server.wire));
    wire_end_handshake(server.wire, &key);
    struct wire_ad query = {.arena = ad.arena};
    assert_true(wire_get_ad(server.wire, &query));
    assert_int_equal(query.lines.count, 2);
    assert_string_equal(query.lines.items[0].data, "TargetType = \"Negotiator\"");
    assert_string_equal(query.lines.items[1].data, "Requirements = false");
    close(server.far);
}

static void encrypted_packets_are_htcondors(void **state) {
    run_on_line(*state,
                from_hex(*state,
                         "01000000289b4d5701f20c68f78459d6a278f16257dad5b91f5feb169c54ddea0b35"
                         "20bd23814e137c3c20cee3"),
                resume_as_in_the_vector, NULL);
}

static EVP_PKEY *pair_of_scalar(const char *hex) {
    BIGNUM *scalar = NULL;
    BN_hex2bn(&scalar, hex);
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0);
    OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_PRIV_KEY, scalar);
    OSSL_PARAM *parameters = OSSL_PARAM_BLD_to_param(builder);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    EVP_PKEY *pair = NULL;
    EVP_PKEY_fromdata_init(context);
    assert_int_equal(EVP_PKEY_fromdata(context, &pair, EVP_PKEY_KEYPAIR, parameters), 1);
    EVP_PKEY_CTX_free(context);
    OSSL_PARAM_free(parameters);
    OSSL_PARAM_BLD_free(builder);
    BN_free(scalar);
    return pair;
}

static void ecdh_gives_htcondors_key_and_refuses_a_point_off_the_curve(void **state) {
    struct fixture *fixture = *state;
    EVP_PKEY *pair =
        pair_of_scalar("9088a1138ca0c2f16f87ec05ec5ffba7a82415d1bac1513bdf147ea2dae35d83");
    char point[] =
        "BMrQr3I2q8vcB/7C17FWzCc0seSTPHJSskxI/pPtYeshVr7CnY3O9QFRIa7H9XLGLqDCaqsUVQFiAn3ZSRISqbk=";
    struct key key;
    assert_true(ecdh_session_key(&fixture->arena, pair, text_of(point), &key));
    assert_hex(fixture, key_text(&key),
               "3ea8e8b3b6be43bee30e2d3a09dee598344caf118d981466edf832b1b8b37738");
    point[10]++;
    assert_false(ecdh_session_key(&fixture->arena, pair, text_of(point), &key));
    assert_false(ecdh_session_key(&fixture->arena, pair, TEXT("AA=="), &key)); /* infinity */
    assert_false(ecdh_session_key(&fixture->arena, pair, TEXT(""), &key));
    EVP_PKEY_free(pair);
}

static void token_keys_are_htcondors(void **state) {
    struct fixture *fixture = *state;
    const struct token_settings settings = {
        .pool_key_file = write_file(
            fixture, "POOL",
            from_hex(fixture, "2c43b8121d53882c43bb748d2da9d7e6930c2f550fc728a5d33bfcd1bc593a73"
                              "88a213891633b74116f85c6f93650656d836b40e23ac645c80bd662c5fdff4fe")),
    };
    struct text key;
    assert_true(read_signing_key(&fixture->arena, &settings, TEXT("POOL"), &key, NULL));
    struct text whole =
        make_token(fixture, "POOL", key,
                   "{\"iat\":1798218815,\"iss\":\"pool.example\",\"jti\":"
                   "\"4cf02b66011673d545231c19f54004df\",\"sub\":\"condor@pool.example\"}");
    whole.size = (size_t)(strrchr(whole.data, '.') - whole.data);
    struct token token;
    assert_null(token_parse(&fixture->arena, whole, &token));
    assert_string_equal(token.subject.data, "condor@pool.example");
    const struct key signature = token_signature(&token, key);
    assert_hex(fixture, key_text(&signature),
               "8767f057569596a95b1c1c0f1edbb5d49a89fc0182ece725c7bb356236d92306");
    const struct key proof = token_proof_key(&fixture->arena, &token, key_text(&signature));
    assert_hex(fixture, key_text(&proof),
               "b9d61d354fa96eabd6b5aa0928bcc27d1693b7ae3ffd2fa86757c9675e2c9390");
}

static void write_values(void *argument) {
    const struct line *line = argument;
    wire_put_int(line->wire, -2);
    wire_put_double(line->wire, 5.0);
    wire_put_attribute(line->wire, TEXT("A"), TEXT("1"));
    assert_true(wire_queue(line->wire) && wire_send(line->wire)); /* no empty message follows */
    wire_put_string(line->wire, TEXT(""));
    assert_true(wire_send(line->wire));
    assert_hex(line->fixture, receive_packet(line->fixture, line->far),
               "010000001e"
               "fffffffffffffffe"
               "000000004fffffff0000000000000003"
               "41203d203100");
    assert_hex(line->fixture, receive_packet(line->fixture, line->far), "010000000100");
    wire_put_string(line->wire, TEXT("a\0b"));
    assert_false(wire_send(line->wire));
}

static void values_are_encoded_as_in_htcondor(void **state) {
    run_on_line(*state, TEXT(""), write_values, NULL);
}

enum { STREAMED_STRINGS = CASES(3000) };

/* Mostly short, and a few that span packets. */
static struct text nth_string(struct text letters, unsigned *seed) {
    const size_t limit = rand_r(seed) % 100 ? 60 : letters.size;
    const size_t size = (size_t)rand_r(seed) % limit;
    return (struct text){letters.data + letters.size - size, size};
}

static struct text make_letters(struct fixture *fixture) {
    enum { SIZE = 200 * 1000 };
    char *letters = arena_alloc(&fixture->arena, SIZE);
    for (size_t i = 0; i < SIZE; i++) {
        letters[i] = (char)('a' + i % 23);
    }
    return (struct text){letters, SIZE};
}

static void write_strings(void *argument) {
    const struct line *line = argument;
    unsigned seed = 1;
    for (int i = 0; i < STREAMED_STRINGS; i++) {
        wire_put_int(line->wire, i);
        wire_put_string(line->wire, nth_string(line->input, &seed));
        if (i % 500 == 7) {
            wire_queue(line->wire);
        }
    }
    assert_true(wire_send(line->wire));
}

static void read_strings(void *argument) {
    const struct line *line = argument;
    unsigned seed = 1;
    for (int i = 0; i < STREAMED_STRINGS; i++) {
        int64_t number = -1;
        struct text string = TEXT("");
        assert_true(wire_get_int(line->wire, &number) && wire_get_string(line->wire, &string));
        assert_int_equal(number, i);
        assert_true(text_equal(string, nth_string(line->input, &seed)) &&
                    !string.data[string.size]);
        if (i % 500 == 7) {
            assert_true(!wire_has_more(line->wire) && wire_finish(line->wire));
        }
    }
    assert_true(wire_finish(line->wire) && wire_is_reusable(line->wire));
}

static void long_messages_arrive_whole_clear_or_encrypted(void **state) {
    struct fixture *fixture = *state;
    for (int encrypted = 0; encrypted < 2; encrypted++) {
        struct line near = open_line(fixture), far = near;
        near.input = far.input = make_letters(fixture);
        far.wire = wire_open(fixture->loop, &fixture->wires, near.far);
        wire_end_handshake(near.wire, encrypted ? &(struct key){{1}} : NULL);
        wire_end_handshake(far.wire, encrypted ? &(struct key){{1}} : NULL);
        struct task *writer = task_start(fixture->loop, write_strings, &near);
        assert_true(loop_run(fixture->loop, read_strings, &far) && task_join(writer));
        wire_close(near.wire);
        assert_false(wire_is_reusable(far.wire));
    }
}

static struct text in_packets(struct fixture *fixture, struct text body, size_t step) {
    struct text_buffer out = {.arena = &fixture->arena};
    for (size_t at = 0; at < body.size; at += step) {
        const size_t size = body.size - at < step ? body.size - at : step;
        const char header[] = {(char)(at + size == body.size), 0, (char)(size >> 16),
                               (char)(size >> 8), (char)size};
        buffer_add(&out, (struct text){header, sizeof header});
        buffer_add(&out, (struct text){body.data + at, size});
    }
    return buffer_text(&out);
}

static void read_sample_ad(void *argument) {
    const struct line *line = argument;
    struct wire_ad ad = {.arena = &line->fixture->arena};
    struct text string;
    int64_t integer = 0;
    double real = 0;
    assert_true(wire_get_ad(line->wire, &ad) && !wire_has_more(line->wire));
    assert_int_equal(ad.lines.count, 4);
    assert_true(wire_ad_string(&ad, "claimid", &string));
    assert_string_equal(string.data, "a\\b\"c");
    assert_true(wire_ad_integer(&ad, "N", &integer) && wire_ad_real(&ad, "N", &real));
    assert_true(integer == -7 && real == -7);
    assert_false(wire_ad_integer(&ad, "Sum", &integer) || wire_ad_string(&ad, "N", &string));
    assert_int_equal(wire_ad_parse(&ad)->count, 3);
}

static void an_ad_may_be_cut_into_packets_anywhere(void **state) {
    const struct text body =
        TEXT("\0\0\0\0\0\0\0\4N = 1\0ZKM\0ClaimId = \"a\\b\\\"c\"\0Sum=1 + N\0n = -7\0\0\0");
    for (size_t step = 1; step <= body.size; step++) {
        run_on_line(*state, in_packets(*state, body, step), read_sample_ad, NULL);
    }
}

static void fail_to_read_ad(void *argument) {
    const struct line *line = argument;
    struct wire_ad ad = {.arena = &line->fixture->arena};
    int64_t number = 1;
    assert_false(wire_get_ad(line->wire, &ad));
    assert_false(wire_get_int(line->wire, &number) || number || wire_send(line->wire));
    assert_contains(wire_problem(line->wire), (const char *)line->detail);
}

static void fail_within_small_limit(void *argument) {
    wire_limit_messages(((struct line *)argument)->wire, 12);
    fail_to_read_ad(argument);
}

static void garbled_input_and_limits_name_their_cause(void **state) {
    struct fixture *fixture = *state;
    static const struct {
        const char *hex, *cause;
    } cases[] = {
        {"", "hung up"},
        {"01000000080000", "hung up"},
        {"0100000000", "malformed packet"},
        {"020000000100", "malformed packet"},
        {"0100100001", "malformed packet"},
        {"474554202f20485454502f312e31", "malformed packet"},
        {"010000000400000000", "ends too early"},
        {"010000000a00000000000000014142", "ends too early"},
        {"0100000008ffffffffffffffff", "count of attributes"},
        {"010000000800000000000f4241", "count of attributes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_on_line(fixture, from_hex(fixture, cases[i].hex), fail_to_read_ad, cases[i].cause);
    }
    run_on_line(fixture, from_hex(fixture, "000000000800000000000000010000000005"),
                fail_within_small_limit, "limit of 12 bytes");
}

static void a_string_has_a_limit(void **state) {
    struct fixture *fixture = *state;

    const size_t size = 8 + WIRE_MAX_STRING + 2;
    char *body = memset(arena_alloc(&fixture->arena, size), 'x', size);
    memcpy(body, (char[8]){[7] = 1}, 8);
    body[size - 1] = '\0';
    run_on_line(fixture, in_packets(fixture, (struct text){body, size}, WIRE_MAX_PACKET),
                fail_to_read_ad, "string exceeds the limit");
}

static void a_silent_peer_times_out_and_a_cancelled_task_stops_waiting(void **state) {
    struct fixture *fixture = *state;
    for (int way = 0; way < 3; way++) {
        struct line line = open_line(fixture);
        line.detail = way == 2 ? "cancelled" : "timed out";
        wire_set_timeout(line.wire, way == 0 ? 0.002 : NO_DEADLINE);
        wire_set_deadline(line.wire, way == 1 ? clock_seconds() + 0.002 : NO_DEADLINE);
        struct task *task = task_start(fixture->loop, fail_to_read_ad, &line);
        if (way == 2) {
            task_yield(fixture->loop);
            task_cancel(task);
        }
        assert_true(task_join(task));
        close(line.far);
    }
}

static void write_to_deaf_peer(void *argument) {
    const struct line *line = argument;
    const struct text letters = make_letters(line->fixture);
    size_t written = 0;
    wire_set_timeout(line->wire, 0.002);
    for (; !wire_problem(line->wire); written += letters.size) {
        wire_put_bytes(line->wire, letters);
    }
    assert_in_range(written, WIRE_MAX_BACKLOG, 2 * WIRE_MAX_BACKLOG);
    assert_contains(wire_problem(line->wire), "timed out");
}

static void writing_waits_only_once_the_backlog_is_full(void **state) {
    run_on_line(*state, TEXT(""), write_to_deaf_peer, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_BOTH_WAYS(a_wait_ends_by_deadline_cancellation_or_wake),
        TEST(running_out_of_memory_ends_only_that_task),
        TEST(signals_reach_the_task_that_waits),
        TEST(encrypted_packets_are_htcondors),
        TEST(ecdh_gives_htcondors_key_and_refuses_a_point_off_the_curve),
        TEST(token_keys_are_htcondors),
        TEST(values_are_encoded_as_in_htcondor),
        TEST_BOTH_WAYS(long_messages_arrive_whole_clear_or_encrypted),
        TEST(an_ad_may_be_cut_into_packets_anywhere),
        TEST_BOTH_WAYS(garbled_input_and_limits_name_their_cause),
        TEST(a_string_has_a_limit),
        TEST_BOTH_WAYS(a_silent_peer_times_out_and_a_cancelled_task_stops_waiting),
        TEST(writing_waits_only_once_the_backlog_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
