/* The words that both the configuration and the handshake use. */
#include "wire/security/settings.h"

const char *wish_name(enum wish wish) {
    static const char *const names[] = {"NEVER", "OPTIONAL", "PREFERRED", "REQUIRED"};
    return names[wish];
}

bool wish_parse(struct text text, enum wish *wish) {
    static const char *const letters[] = {"nf", "o", "p", "ryt"};
    for (enum wish each = WISH_NEVER; text.size && each <= WISH_REQUIRED; each++) {
        if (strchr(letters[each], ascii_lower(text.data[0]))) {
            *wish = each;
            return true;
        }
    }
    return false;
}

static const struct {
    const char *name;
    enum auth_method method;
} method_names[] = {
    {"FS", METHOD_FS},        {"ANONYMOUS", METHOD_ANONYMOUS}, {"TOKEN", METHOD_TOKEN},
    {"TOKENS", METHOD_TOKEN}, {"IDTOKEN", METHOD_TOKEN},       {"IDTOKENS", METHOD_TOKEN},
};

enum auth_method method_named(struct text name) {
    for (size_t i = 0; i < COUNT_OF(method_names); i++) {
        if (text_equal_nocase(name, text_of(method_names[i].name))) {
            return method_names[i].method;
        }
    }
    return 0;
}

const char *method_name(enum auth_method method) {
    return method == METHOD_TOKEN ? "IDTOKENS" : method == METHOD_FS ? "FS" : "ANONYMOUS";
}

static void add_method(struct method_list *list, enum auth_method method) {
    if (method && !(list->mask & method)) {
        list->items[list->count++] = method;
        list->mask |= method;
    }
}

struct method_list methods_parse(struct text names) {
    struct method_list list = {0};
    for (struct text name; text_next_item(&names, ", \t\r\n", &name);) {
        add_method(&list, method_named(name));
    }
    return list;
}

struct method_list methods_within(const struct method_list *methods, unsigned mask) {
    struct method_list list = {0};
    for (size_t i = 0; i < methods->count; i++) {
        add_method(&list, methods->items[i] & mask);
    }
    return list;
}

struct text methods_format(struct arena *arena, const struct method_list *methods) {
    struct text_buffer out = {.arena = arena};
    for (size_t i = 0; i < methods->count; i++) {
        const enum auth_method method = methods->items[i];
        buffer_format(&out, "%s%s", i ? "," : "",
                      method == METHOD_TOKEN ? "TOKEN" : method_name(method));
    }
    return buffer_text(&out);
}

int place_of_aes(struct text ciphers) {
    struct text cipher;
    for (int place = 0; text_next_item(&ciphers, "., \t\r\n", &cipher); place++) {
        if (text_equal_nocase(cipher, TEXT("AES"))) {
            return place;
        }
    }
    return -1;
}
