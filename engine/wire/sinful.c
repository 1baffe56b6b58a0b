#include "wire/sinful.h"

#include <ctype.h>
#include <stdlib.h>

/* Ends `text` at the first `separator`, and returns what follows it, or NULL. */
static char *cut(char *text, char separator) {
    char *at = strchr(text, separator);
    if (at) {
        *at++ = '\0';
    }
    return at;
}

static void replace(char *text, char from, char to) {
    while ((text = strchr(text, from))) {
        *text++ = to;
    }
}

static bool is_made_of(const char *text, const char *punctuation) {
    const char *at = text;
    while (*at && (isalnum((unsigned char)*at) || strchr(punctuation, *at))) {
        at++;
    }
    return at != text && !*at;
}

/* `lacks_port` is NULL if there must be one. */
static const char *parse_endpoint(char *text, bool *lacks_port, struct endpoint *endpoint) {
    char *port = NULL;
    if (*text == '[') {
        port = cut(++text, ']');
        if (!port || (*port && *port != ':')) {
            return "its square brackets do not enclose an address";
        }
        port = *port ? port + 1 : NULL;
    } else if (strchr(text, ':') == strrchr(text, ':')) { /* else it is a bare IPv6 address */
        port = cut(text, ':');
    }
    if (!is_made_of(text, ".-_:")) {
        return "its host is neither a name nor an address";
    }
    char *end = NULL;
    const unsigned long number = port ? strtoul(port, &end, 10) : COLLECTOR_PORT;
    if (port ? !isdigit((unsigned char)*port) || *end || number > UINT16_MAX : !lacks_port) {
        return "its port is not a number from 0 to 65535";
    }
    if (!port) {
        *lacks_port = true;
    }
    *endpoint = (struct endpoint){text, (uint16_t)number};
    return NULL;
}

static bool unescape(char *text) {
    char *out = text;
    for (; *text; text++) {
        if (*text != '%') {
            *out++ = *text;
            continue;
        }
        if (!isxdigit((unsigned char)text[1]) || !isxdigit((unsigned char)text[2]) ||
            !(*out++ = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16))) {
            return false;
        }
        text += 2;
    }
    *out = '\0';
    return true;
}

/* `10.0.0.1-9618+[--1]-9618`: a dash stands for each colon. */
static const char *parse_addresses(struct arena *arena, char *list, struct sinful *sinful) {
    for (char *next; list && *list; list = next) {
        next = cut(list, '+');
        replace(list, '-', ':');
        struct endpoint endpoint;
        const char *problem = parse_endpoint(list, NULL, &endpoint);
        if (problem) {
            return problem;
        }
        LIST_PUSH(arena, &sinful->addresses, endpoint);
    }
    return NULL;
}

static const char *parse_parameter(struct arena *arena, char *key, struct sinful *sinful) {
    char *value = cut(key, '=');
    if (!value) {
        return NULL;
    }
    if (!unescape(value)) {
        return "it has a malformed % escape";
    }
    if (strcmp(key, "addrs") == 0) {
        return parse_addresses(arena, value, sinful);
    }
    const struct {
        const char *key, **value;
    } known[] = {
        {"alias", &sinful->alias},
        {"sock", &sinful->shared_port_id},
        {"PrivNet", &sinful->private_network},
        {"PrivAddr", &sinful->private_address},
        {"CCBID", &sinful->brokers},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (*value && strcmp(key, known[i].key) == 0) {
            *known[i].value = value;
        }
    }
    return NULL;
}

const char *sinful_parse(struct arena *arena, struct text text, struct sinful *sinful) {
    *sinful = (struct sinful){0};
    text = text_trim(text);
    if (!text.size || text.size > SINFUL_MAX_SIZE || memchr(text.data, '\0', text.size)) {
        return "it is empty or too long";
    }
    const bool is_enclosed = text.data[0] == '<';
    if (is_enclosed) {
        if (text.data[text.size - 1] != '>') {
            return "it lacks the closing `>`";
        }
        text = (struct text){text.data + 1, text.size - 2};
    }
    char *copy = memcpy(arena_array(arena, text.size + 1, 1), text.data, text.size);
    char *parameters = cut(copy, '?');
    const char *problem =
        parse_endpoint(copy, is_enclosed ? NULL : &sinful->lacks_port, &sinful->primary);
    while (!problem && parameters) {
        problem = parse_parameter(arena, strsep(&parameters, "&;"), sinful);
    }
    if (!problem && sinful->shared_port_id && !is_made_of(sinful->shared_port_id, ".-_")) {
        return "its `sock` is not a plain name";
    }
    return problem;
}

static void add_endpoint(struct text_buffer *out, struct endpoint endpoint, char colon) {
    const size_t start = out->size;
    const bool is_v6 = strchr(endpoint.host, ':');
    buffer_format(out, "%s%s%s:%u", is_v6 ? "[" : "", endpoint.host, is_v6 ? "]" : "",
                  endpoint.port);
    buffer_text(out);
    replace(out->data + start, ':', colon);
}

static void add_parameter(struct text_buffer *out, const char *key, const char *value) {
    if (!value) {
        return;
    }
    buffer_format(out, "%s=", key);
    for (; *value; value++) {
        if (isalnum((unsigned char)*value) || strchr("._-:#[]+", *value)) {
            buffer_add_char(out, *value);
        } else {
            buffer_format(out, "%%%02x", (unsigned char)*value);
        }
    }
    buffer_add_char(out, '&');
}

/* The keys come in HTCondor's order. */
struct text sinful_format(struct arena *arena, const struct sinful *sinful) {
    struct text_buffer out = {.arena = arena};
    buffer_add_char(&out, '<');
    add_endpoint(&out, sinful->primary, ':');
    buffer_add_char(&out, '?');
    add_parameter(&out, "CCBID", sinful->brokers);
    add_parameter(&out, "PrivAddr", sinful->private_address);
    add_parameter(&out, "PrivNet", sinful->private_network);
    for (size_t i = 0; i < sinful->addresses.count; i++) {
        buffer_add(&out, i ? TEXT("") : TEXT("addrs="));
        add_endpoint(&out, sinful->addresses.items[i], '-');
        buffer_add_char(&out, i + 1 < sinful->addresses.count ? '+' : '&');
    }
    add_parameter(&out, "alias", sinful->alias);
    buffer_add(&out, TEXT("noUDP&"));
    add_parameter(&out, "sock", sinful->shared_port_id);
    out.data[out.size - 1] = '>';
    return buffer_text(&out);
}
