/* Host names. The C library's resolver blocks, so each question gets a thread of its own, and a
 * slow name server holds up only the task that asked. */
#pragma once

#include "wire/ip.h"
#include "wire/loop.h"

enum { DNS_MAX_ADDRESSES = 16, DNS_MAX_NAME = 256 };

struct dns_answer {
    char name[DNS_MAX_NAME]; /* empty if an address has none */
    struct ip addresses[DNS_MAX_ADDRESSES];
    unsigned count;
    bool unsure; /* there was no answer in time, as opposed to an answer of "none" */
};

struct dns_question {
    struct loop *loop;
    double deadline;
    /* Under NO_DNS, DEFAULT_DOMAIN_NAME: 10.0.0.1 is then `10-0-0-1.DOMAIN`. Else NULL. */
    const char *made_up_domain;
};

/* Both wait, and run under a guard. */
struct dns_answer dns_addresses(const struct dns_question *question, const char *name);

/* A name counts only if it leads back to the address. */
struct dns_answer dns_name(const struct dns_question *question, const struct ip *address);

bool dns_answer_has(const struct dns_answer *answer, const struct ip *address);
