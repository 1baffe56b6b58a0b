/* Where signing keys and tokens are kept. They are read at each use, so a key or a token that is
 * added or removed counts at once. */
#include "base/error.h"
#include "wire/security/files.h"
#include "wire/security/token.h"

#include <fcntl.h>
#include <unistd.h>

#define POOL_KEY "POOL"

/* The name comes from a peer, and must not lead out of the folder. */
static bool is_key_name(struct text name) {
    return name.size && name.data[0] != '.' && !memchr(name.data, '/', name.size);
}

bool read_signing_key(struct arena *arena, const struct token_settings *settings, struct text name,
                      struct text *key, haggle_error *error) {
    const bool is_pool = text_equal(name, TEXT(POOL_KEY));
    if (!is_key_name(name) || !*(is_pool ? settings->pool_key_file : settings->key_folder)) {
        return fail(error, NULL, 0, "there can be no signing key of that name");
    }
    const char *path =
        is_pool ? settings->pool_key_file
                : text_format(arena, "%s/%.*s", settings->key_folder, TEXT_ARGS(name)).data;
    struct text stored;
    if (!read_security_file(arena, path, FILE_SECRET, &stored, error)) {
        return false;
    }
    char *bytes = arena_array(arena, 2 * stored.size + 1, 1);
    for (size_t i = 0; i < stored.size; i++) {
        bytes[i] = (char)(stored.data[i] ^ "\xde\xad\xbe\xef"[i % 4]);
    }
    size_t size = stored.size;
    if (is_pool && settings->pool_key_is_password) {
        size = strnlen(bytes, strlen(stored.data));
    }
    memcpy(bytes + size, bytes, size); /* HTCondor uses the pool's key twice over */
    *key = (struct text){bytes, is_pool ? 2 * size : size};
    return size || fail(error, path, 0, "it is empty");
}

struct text signing_key_names(struct arena *arena, const struct token_settings *settings) {
    struct text_buffer list = {.arena = arena};
    if (faccessat(AT_FDCWD, settings->pool_key_file, R_OK, AT_EACCESS) == 0) {
        buffer_add(&list, TEXT(POOL_KEY));
    }
    const file_names names = list_security_folder(arena, settings->key_folder, settings->exclude);
    for (size_t i = 0; i < names.count; i++) {
        if (is_key_name(text_of(names.items[i])) && strcmp(names.items[i], POOL_KEY) != 0) {
            buffer_format(&list, "%s%s", list.size ? "," : "", names.items[i]);
        }
    }
    return buffer_text(&list);
}

static bool fits(const struct token *token, const struct token_request *request) {
    struct text names = request->key_names, name;
    bool has_key = !names.size;
    while (!has_key && text_next_item(&names, ", ", &name)) {
        has_key = text_equal(name, token->key_name);
    }
    return has_key && (!request->issuer.size || text_equal(token->issuer, request->issuer));
}

/* A line or file that cannot be used is kept in `error`, in case nothing else will do. */
static bool find_in_file(struct arena *arena, const char *path, const struct token_request *request,
                         struct token *token, struct text *signature, haggle_error *error) {
    struct text rest, line;
    if (!read_security_file(arena, path, FILE_SECRET, &rest, error)) {
        return false;
    }
    while (text_next_item(&rest, "\r\n", &line)) {
        line = text_trim(line);
        if (!line.size || line.data[0] == '#') {
            continue;
        }
        const char *dot = memrchr(line.data, '.', line.size);
        const size_t before = dot ? (size_t)(dot - line.data) : 0;
        const char *problem = token_parse(arena, (struct text){line.data, before}, token);
        if (problem ||
            !base64_decode(arena, (struct text){line.data + before + 1, line.size - before - 1},
                           BASE64_URL, signature) ||
            signature->size != KEY_SIZE) {
            fail(error, path, 0, "a token %s", problem ? problem : "has a malformed signature");
        } else if (fits(token, request)) {
            if (!token_has_expired(token, request->now)) {
                return true;
            }
            fail(error, path, 0, "the token has expired");
        }
    }
    return false;
}

static bool mint_with_own_key(struct arena *arena, const struct token_settings *settings,
                              const struct token_request *request, struct token *token,
                              struct text *signature) {
    struct text names = request->key_names, name, key = {0};
    while (text_next_item(&names, ", ", &name)) {
        if (read_signing_key(arena, settings, name, &key, NULL) &&
            !token_mint(arena, name, request, token)) {
            const struct key result = token_signature(token, key);
            *signature = text_copy(arena, key_text(&result));
            return true;
        }
    }
    return false;
}

bool find_token(struct arena *arena, const struct token_settings *settings,
                const struct token_request *request, struct token *token, struct text *signature,
                haggle_error *error) {
    fail(error, settings->token_folder, 0,
         "no token is of the trust domain \"%.*s\" and a key in \"%.*s\"",
         TEXT_ARGS(request->issuer), TEXT_ARGS(request->key_names));
    const file_names names = list_security_folder(arena, settings->token_folder, settings->exclude);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = text_format(arena, "%s/%s", settings->token_folder, names.items[i]).data;
        if (find_in_file(arena, path, request, token, signature, error)) {
            return true;
        }
    }
    return text_equal(request->issuer, text_of(settings->trust_domain)) &&
           mint_with_own_key(arena, settings, request, token, signature);
}
