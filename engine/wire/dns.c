#include "wire/dns.h"

#include "base/guard.h"
#include "wire/io.h"

#include <netdb.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* The task may give up before the thread ends, so whichever is last frees this. */
struct lookup {
    atomic_int owners;
    atomic_bool answered;
    int bell;
    bool is_reverse;
    struct ip address;
    struct dns_answer answer;
};

bool dns_answer_has(const struct dns_answer *answer, const struct ip *address) {
    for (unsigned i = 0; i < answer->count; i++) {
        if (ip_same_host(&answer->addresses[i], address)) {
            return true;
        }
    }
    return false;
}

static bool leaves_doubt(int status) {
    return status != 0 && status != EAI_NONAME && status != EAI_NODATA;
}

static void find_addresses(struct dns_answer *answer) {
    struct addrinfo *list;
    const int status =
        getaddrinfo(answer->name, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &list);
    answer->unsure = leaves_doubt(status);
    if (status != 0) {
        return;
    }
    for (const struct addrinfo *at = list; at && answer->count < DNS_MAX_ADDRESSES;
         at = at->ai_next) {
        answer->count += ip_from_socket_address(at->ai_addr, &answer->addresses[answer->count]);
    }
    freeaddrinfo(list);
}

static void find_name(const struct ip *ip, struct dns_answer *answer) {
    const struct socket_address address = ip_to_socket_address(ip);
    const int status = getnameinfo(&address.any, address.size, answer->name, sizeof answer->name,
                                   NULL, 0, NI_NAMEREQD);
    answer->unsure = leaves_doubt(status);
    if (status == 0) {
        find_addresses(answer);
    }
    if (!dns_answer_has(answer, ip)) {
        answer->name[0] = '\0';
    }
}

static void let_go(struct lookup *lookup) {
    /* acq_rel: the last owner sees all that the other did before it frees. */
    if (atomic_fetch_sub_explicit(&lookup->owners, 1, memory_order_acq_rel) == 1) {
        close(lookup->bell);
        free(lookup);
    }
}

static void *look_up(void *argument) {
    struct lookup *lookup = argument;
    if (lookup->is_reverse) {
        find_name(&lookup->address, &lookup->answer);
    } else {
        find_addresses(&lookup->answer);
    }
    /* release: the answer is complete; pairs with the acquire in ask() */
    atomic_store_explicit(&lookup->answered, true, memory_order_release);
    eventfd_write(lookup->bell, 1);
    let_go(lookup);
    return NULL;
}

static struct dns_answer ask(const struct dns_question *question, const char *name,
                             const struct ip *address) {
    struct lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup) {
        out_of_memory();
    }
    atomic_init(&lookup->owners, 2);
    lookup->is_reverse = address;
    lookup->address = address ? *address : (struct ip){0};
    snprintf(lookup->answer.name, sizeof lookup->answer.name, "%s", name);
    lookup->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);

    struct dns_answer answer = {.unsure = true};
    pthread_t thread;
    if (lookup->bell >= 0 && pthread_create(&thread, NULL, look_up, lookup) == 0) {
        pthread_detach(thread);
        io_wait(question->loop, lookup->bell, POLLIN, question->deadline);
        if (atomic_load_explicit(&lookup->answered, memory_order_acquire)) {
            answer = lookup->answer;
        }
    } else {
        atomic_store_explicit(&lookup->owners, 1, memory_order_relaxed); /* there is no thread */
    }
    let_go(lookup);
    return answer;
}

static void replace_any(char *text, const char *any, char by) {
    while ((text = strpbrk(text, any))) {
        *text++ = by;
    }
}

static bool address_in_name(const char *name, char separator, struct ip *address) {
    char label[INET6_ADDRSTRLEN];
    snprintf(label, sizeof label, "%.*s", (int)strcspn(name, "."), name);
    replace_any(label, "-", separator);
    return ip_parse(text_of(label), address);
}

struct dns_answer dns_addresses(const struct dns_question *question, const char *name) {
    struct dns_answer answer = {0};
    if (ip_parse(text_of(name), answer.addresses)) {
        answer.count = 1;
    } else if (question->made_up_domain) {
        answer.count = address_in_name(name, '.', answer.addresses) ||
                       address_in_name(name, ':', answer.addresses);
    } else if (strlen(name) < DNS_MAX_NAME) {
        answer = ask(question, name, NULL);
    }
    return answer;
}

struct dns_answer dns_name(const struct dns_question *question, const struct ip *address) {
    if (!question->made_up_domain) {
        return ask(question, "", address);
    }
    struct dns_answer answer = {.addresses = {*address}, .count = 1};
    struct ip_text label = ip_format(address);
    replace_any(label.text, ".:", '-');
    snprintf(answer.name, sizeof answer.name, "%s.%s", label.text, question->made_up_domain);
    return answer;
}
