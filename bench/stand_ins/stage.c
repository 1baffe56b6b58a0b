#include "stand_ins/stage.h"

#include "base/clock.h"
#include "config/config.h"

const char without_security[] = "NETWORK_INTERFACE = 127.0.0.1\n"
                                "BIND_ALL_INTERFACES = false\n"
                                "ENABLE_IPV4 = true\n"
                                "ENABLE_IPV6 = false\n"
                                "USE_SHARED_PORT = false\n"
                                "SEC_USE_FAMILY_SESSION = false\n"
                                "SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION = false\n"
                                "SEC_DEFAULT_NEGOTIATION = NEVER\n"
                                "SEC_DEFAULT_AUTHENTICATION = NEVER\n"
                                "SEC_DEFAULT_ENCRYPTION = NEVER\n"
                                "SEC_DEFAULT_INTEGRITY = NEVER\n"
                                "ALLOW_CLIENT = *\n";

void stage_mark(struct stage *stage, enum moment moment) {
    clockid_t clock;
    struct timespec used;
    if (stage->readings[moment].wall == 0 && clock_getcpuclockid(stage->negotiator, &clock) == 0 &&
        clock_gettime(clock, &used) == 0) {
        stage->readings[moment] =
            (struct reading){clock_seconds(), (double)used.tv_sec + (double)used.tv_nsec / 1e9};
    }
}

const char *stage_listen(struct stage *stage, const int *commands,
                         void (*handle)(void *context, struct served_request *request),
                         void *context, haggle_error *error) {
    struct node *node = node_create(&(struct node_options){.loop = stage->loop}, error);
    if (!node) {
        return NULL;
    }
    LIST_PUSH(&stage->arena, &stage->nodes, node);
    struct config *config = config_create();
    const bool is_configured = config_read_text(config, text_of(without_security), "wire", error) &&
                               node_configure(node, config, error);
    config_destroy(config);
    for (; is_configured && *commands; commands++) {
        node_serve(node, &(struct served_command){*commands, "a stand-in's command", LEVEL_ALLOW,
                                                  .handle = handle, .context = context});
    }
    return is_configured && node_listen(node, 0, error)
               ? text_copy(&stage->arena, text_of(node_address(node))).data
               : NULL;
}

bool next_command(struct wire *wire, int64_t *command) {
    return wire_finish(wire) && wire_get_int(wire, command);
}

void add_stored_lines(struct wire_ad *lines, const struct ad_file *file, const struct stored_ad *ad,
                      const struct attribute *attributes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const int32_t position = layout_find(ad->layout, &attributes[i].name);
        if (position != NO_POSITION) {
            wire_ad_add(lines, text_copy(lines->arena, ad->layout->names[position]->text).data,
                        ad_file_value_text(file, stored_ad_line(ad, (uint32_t)position)));
        }
    }
}
