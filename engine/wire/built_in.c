/* The commands that every HTCondor daemon serves, as far as they concern the wire alone. */
#include "wire/node_state.h"

enum { DC_INVALIDATE_KEY = 60014, DC_QUERY_INSTANCE = 60045, INSTANCE_ID_SIZE = 16 };

static void do_nothing(void *node, struct served_request *request) {
    (void)node;
    (void)request;
}

static void tell_instance(void *argument, struct served_request *request) {
    const struct node *node = argument;
    wire_put_bytes(request->wire, node->instance_id);
}

/* An older server says that it has lost a session. Anyone can say so, and so it ends only one that
 * we made as a client, which the next call replaces. An ad may follow the id on further lines. */
static void forget_session(void *argument, struct served_request *request) {
    struct node *node = argument;
    struct text said;
    if (wire_get_string(request->wire, &said)) {
        said.size = strcspn(said.data, "\n");
        sessions_drop(
            &node->security.sessions,
            (struct session_query){SESSION_OUTGOING, .id = text_copy(request->arena, said).data});
    }
}

void serve_built_in_commands(void *argument) {
    static const struct {
        int command;
        enum access_level level;
        const char *name;
        void (*handle)(void *node, struct served_request *request);
    } commands[] = {
        {60011, LEVEL_ALLOW, "DC_NOP", do_nothing},
        {DC_INVALIDATE_KEY, LEVEL_ALLOW, "DC_INVALIDATE_KEY", forget_session},
        {60020, LEVEL_READ, "DC_NOP_READ", do_nothing},
        {60021, LEVEL_WRITE, "DC_NOP_WRITE", do_nothing},
        {60022, LEVEL_NEGOTIATOR, "DC_NOP_NEGOTIATOR", do_nothing},
        {60023, LEVEL_ADMINISTRATOR, "DC_NOP_ADMINISTRATOR", do_nothing},
        {60024, LEVEL_ADMINISTRATOR, "DC_NOP_OWNER", do_nothing},
        {60025, LEVEL_CONFIG, "DC_NOP_CONFIG", do_nothing},
        {60026, LEVEL_DAEMON, "DC_NOP_DAEMON", do_nothing},
        {60027, LEVEL_ADVERTISE_STARTD, "DC_NOP_ADVERTISE_STARTD", do_nothing},
        {60028, LEVEL_ADVERTISE_SCHEDD, "DC_NOP_ADVERTISE_SCHEDD", do_nothing},
        {60029, LEVEL_ADVERTISE_MASTER, "DC_NOP_ADVERTISE_MASTER", do_nothing},
        {DC_QUERY_INSTANCE, LEVEL_ALLOW, "DC_QUERY_INSTANCE", tell_instance},
        {CCB_REVERSE_CONNECT, LEVEL_ALLOW, "CCB_REVERSE_CONNECT", take_reversed_connection},
    };
    struct node *node = argument;
    node->instance_id = random_hex(&node->arena, INSTANCE_ID_SIZE);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        node_serve(node, &(struct served_command){
                             .command = commands[i].command,
                             .name = commands[i].name,
                             .level = commands[i].level,
                             .handle = commands[i].handle,
                             .context = node,
                         });
    }
}
