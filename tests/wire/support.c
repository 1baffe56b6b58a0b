#include "support.h"

#include "base/clock.h"
#include "rig.h"
#include "wire/io.h"

#include <endian.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int set_up_with(void **state, bool plain_io) {
    struct fixture *fixture = *state = calloc(1, sizeof *fixture);
    char folder[] = "/tmp/haggle-wire-XXXXXX";
    if (!fixture || !mkdtemp(folder)) {
        return -1;
    }
    fixture->folder = text_copy(&fixture->arena, text_of(folder)).data;
    fixture->loop = loop_create((struct loop_options){.plain_io = plain_io}, NULL);
    return fixture->loop && !(plain_io && loop_uses_io_uring(fixture->loop)) ? 0 : -1;
}

int set_up(void **state) {
    return set_up_with(state, false);
}

int set_up_plain(void **state) {
    return set_up_with(state, true);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int tear_down(void **state) {
    struct fixture *fixture = *state;
    rig_destroy(fixture->rig);
    loop_destroy(fixture->loop);
    while (fixture->wires) {
        wire_close(fixture->wires);
    }
    const int result = nftw(fixture->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_release(&fixture->arena);
    free(fixture);
    return result;
}

struct text from_hex(struct fixture *fixture, const char *hex) {
    struct text_buffer bytes = {.arena = &fixture->arena};
    for (; *hex; hex += 2) {
        buffer_add_char(&bytes, (char)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16));
    }
    return buffer_text(&bytes);
}

void assert_hex(struct fixture *fixture, struct text bytes, const char *hex) {
    const struct text expected = from_hex(fixture, hex);
    assert_int_equal(bytes.size, expected.size);
    assert_memory_equal(bytes.data, expected.data, bytes.size);
}

const char *write_file(struct fixture *fixture, const char *name, struct text contents) {
    struct arena *arena = &fixture->arena;
    const char *slash = strchr(name, '/');
    if (slash) {
        mkdir(text_format(arena, "%s/%.*s", fixture->folder, (int)(slash - name), name).data, 0700);
    }
    const char *path = text_format(arena, "%s/%s", fixture->folder, name).data;
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_int_equal(write(file, contents.data, contents.size), contents.size);
    close(file);
    return path;
}

struct config *make_config(struct fixture *fixture, const char *text) {
    const struct text common = text_format(&fixture->arena,
                                           "LOCAL_DIR = %s\n"
                                           "LOCK = $(LOCAL_DIR)\n"
                                           "LOG = $(LOCAL_DIR)\n"
                                           "FS_LOCAL_DIR = $(LOCAL_DIR)\n"
                                           "SEC_PASSWORD_DIRECTORY = $(LOCAL_DIR)/keys\n"
                                           "SEC_TOKEN_DIRECTORY = $(LOCAL_DIR)/tokens\n"
                                           "NETWORK_INTERFACE = 127.0.0.1\n"
                                           "UID_DOMAIN = pool.example\n",
                                           fixture->folder);
    struct config *config = config_create();
    haggle_error error;
    if (!config_read_text(config, common, "common", &error) ||
        !config_read_text(config, text_of(text), "test.conf", &error)) {
        fail_msg("%s", error.message);
    }
    return config;
}

struct text make_token(struct fixture *fixture, const char *key_name, struct text key,
                       const char *claims) {
    struct arena *arena = &fixture->arena;
    const struct text header = text_format(arena, "{\"alg\":\"HS256\",\"kid\":\"%s\"}", key_name);
    const struct token token = {
        .text = text_format(arena, "%s.%s", base64_encode(arena, header, BASE64_URL).data,
                            base64_encode(arena, text_of(claims), BASE64_URL).data),
    };
    const struct key signature = token_signature(&token, key);
    return text_format(arena, "%s.%s", token.text.data,
                       base64_encode(arena, key_text(&signature), BASE64_URL).data);
}

void write_key(struct fixture *fixture, const char *name, struct text key) {
    char *stored = arena_copy(&fixture->arena, key.data, key.size);
    for (size_t i = 0; i < key.size; i++) {
        stored[i] = (char)(stored[i] ^ "\xde\xad\xbe\xef"[i % 4]);
    }
    write_file(fixture, name, (struct text){stored, key.size});
}

/* It stops if the other end has gone, which the tests of refusals cause. */
void send_all(struct loop *loop, int socket, struct text bytes) {
    for (ssize_t sent; bytes.size;
         bytes = (struct text){bytes.data + sent, bytes.size - (size_t)sent}) {
        if ((sent = io_send(loop, socket, bytes.data, bytes.size, clock_seconds() + PATIENCE)) <=
            0) {
            return;
        }
    }
}

bool receive_all(struct loop *loop, int socket, char *bytes, size_t size) {
    for (ssize_t got; size; bytes += got, size -= (size_t)got) {
        if ((got = io_receive(loop, socket, bytes, size, clock_seconds() + PATIENCE)) <= 0) {
            return false;
        }
    }
    return true;
}

struct text receive_packet(struct fixture *fixture, int socket) {
    char header[PACKET_HEADER_SIZE];
    uint32_t length;
    if (!receive_all(fixture->loop, socket, header, sizeof header)) {
        return TEXT("");
    }
    memcpy(&length, header + 1, sizeof length);
    length = be32toh(length);
    char *packet =
        memcpy(arena_alloc(&fixture->arena, sizeof header + length), header, sizeof header);
    return receive_all(fixture->loop, socket, packet + sizeof header, length)
               ? (struct text){packet, sizeof header + length}
               : TEXT("");
}
