/* IDTOKENS: JSON Web Tokens whose signature is a secret that client and server both can know. */
#pragma once

#include "classad/eval.h"
#include "haggle/common.h"
#include "wire/crypto.h"

enum { MAX_TOKEN_SIZE = 16 << 10 };

/* The strings are empty where a knob is not set. */
struct token_settings {
    const char *trust_domain;
    const char *key_folder, *pool_key_file;
    const char *token_folder, *exclude;
    bool pool_key_is_password;
    int64_t max_age;               /* in seconds; none unless it is positive */
    const struct expr *revocation; /* may be NULL */
};

struct token {
    struct text text; /* `header.payload`, which is no secret */
    struct text key_name, issuer, subject, id;
    const struct expr *claims; /* the payload as an EXPR_RECORD */
};

/* These three return what is wrong, to follow "the token", or NULL. */
const char *token_parse(struct arena *arena, struct text text, struct token *token);

/* All that a server checks but the signature. */
const char *token_check(const struct token *token, const struct token_settings *settings,
                        int64_t now);
const char *token_check_revocation(const struct token *token, const struct token_settings *settings,
                                   int64_t now);

bool token_has_expired(const struct token *token, int64_t now);

/* The LEVEL_BIT()s that its scopes leave out. */
unsigned token_withheld_levels(const struct token *token);

/* What a server has said that it accepts. Either may be empty, for any. */
struct token_request {
    struct text issuer, key_names;
    const char *minted_subject;
    int64_t now;
};

/* A token for the next minute. Returns a problem, or NULL. */
const char *token_mint(struct arena *arena, struct text key_name,
                       const struct token_request *request, struct token *token);

struct key token_signature(const struct token *token, struct text signing_key);

/* The key with which each side proves that it knows the signature. */
struct key token_proof_key(struct arena *arena, const struct token *token, struct text signature);

/* The rest read files that only root may be able to read. */

bool read_signing_key(struct arena *arena, const struct token_settings *settings, struct text name,
                      struct text *key, haggle_error *error);

/* The names of the keys that exist, with commas between them. */
struct text signing_key_names(struct arena *arena, const struct token_settings *settings);

/* The first fitting token of the folder, else one minted with a signing key that we have. */
bool find_token(struct arena *arena, const struct token_settings *settings,
                const struct token_request *request, struct token *token, struct text *signature,
                haggle_error *error);
