/* The cryptography that HTCondor's protocol needs, all of it libcrypto's. A primitive that
 * libcrypto fails to carry out unwinds as out_of_memory() does, so no caller goes on with a bad
 * key. */
#pragma once

#include "base/text.h"

#include <openssl/types.h>

enum { KEY_SIZE = 32, DIGEST_SIZE = 32, SHA1_SIZE = 20, GCM_IV_SIZE = 16, GCM_TAG_SIZE = 16 };

struct key {
    unsigned char bytes[KEY_SIZE];
};

static inline struct text key_text(const struct key *key) {
    return (struct text){(const char *)key->bytes, KEY_SIZE};
}

struct text random_bytes(struct arena *arena, size_t size);
struct text random_hex(struct arena *arena, size_t digits);

/* In constant time. */
bool secrets_equal(struct text a, struct text b);

struct key hkdf_sha256(struct text secret, struct text salt, struct text info);
struct key hmac_sha256(struct text key, struct text message);
struct text hmac_sha1(struct arena *arena, struct text key, struct text message);

/* A session's AES key, from a claim's key text or an ECDH secret. */
struct key session_key(struct text secret);

enum base64_kind {
    BASE64_PADDED,
    BASE64_URL, /* with `-` and `_`, and no padding */
};

struct text base64_encode(struct arena *arena, struct text bytes, enum base64_kind kind);
bool base64_decode(struct arena *arena, struct text text, enum base64_kind kind,
                   struct text *bytes);

/* ECDH on P-256, with points in base64. Free the pair with EVP_PKEY_free(). */
EVP_PKEY *ecdh_create(void);
struct text ecdh_point(struct arena *arena, EVP_PKEY *pair);
bool ecdh_session_key(struct arena *arena, EVP_PKEY *pair, struct text peer_point, struct key *key);

/* A running SHA-256. Zeroed, it has had no input, and its result is zeros as in HTCondor. */
struct digest {
    EVP_MD_CTX *context;
};

void digest_add(struct digest *digest, struct text bytes);
void digest_result(struct digest *digest, unsigned char result[DIGEST_SIZE]);
void digest_clear(struct digest *digest);

/* One direction of a connection under AES-256-GCM. The count of packets goes into each IV, so a
 * packet opens only in its own place. */
struct cipher {
    EVP_CIPHER_CTX *context;
    unsigned char base_iv[GCM_IV_SIZE];
    uint64_t packets;
    unsigned char digests[2 * DIGEST_SIZE]; /* of the handshake; the first packet vouches for it */
};

/* The receiver fills in `base_iv` from the first packet; the sender's is random. */
void cipher_start(struct cipher *cipher, const struct key *key, bool sends);
void cipher_clear(struct cipher *cipher);

/* Both work in place. The tag follows the `size` bytes. False once 2^32 packets have used up the
 * IVs, or if the packet is not authentic. */
bool cipher_seal(struct cipher *cipher, struct text header, char *bytes, size_t size);
bool cipher_open(struct cipher *cipher, struct text header, char *bytes, size_t size);
