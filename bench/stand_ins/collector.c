/* The stand-in collector. The snapshot has applied the configuration's constraints already. */
#include "base/error.h"
#include "policy/projection.h"
#include "stand_ins/stage.h"

#include <math.h>

struct answer {
    struct stage *stage;
    struct wire *wire;
    struct arena *arena;
    struct evaluator *evaluator;
};

static struct ad_view slot_at(const struct answer *answer, uint32_t slot) {
    const haggle_snapshot *snapshot = answer->stage->snapshot;
    return ad_view(snapshot->slot_file, 0, snapshot->slots.ads[slot]);
}

static struct text string_in(const struct answer *answer, const struct ad_view *slot,
                             struct name name) {
    const struct text text = view_string(slot, answer->evaluator, answer->arena, &name);
    return text.data ? text : TEXT("");
}

static void add_claim(struct text_buffer *out, struct text slot, int64_t serial) {
    buffer_format(out, "<127.0.0.1:1>#%llu#%lld#secret", (unsigned long long)text_hash_nocase(slot),
                  (long long)serial);
}

/* For the preemption of a partitionable slot's children. */
static void add_child_claims(const struct answer *answer, const struct ad_view *slot,
                             struct wire_ad *ad) {
    const struct name name = NAME("ChildName");
    const struct expr *children = ad_find(&slot->ad, &name);
    if (!children || children->kind != EXPR_LIST) {
        return;
    }
    struct text_buffer list = {.arena = answer->arena};
    for (uint32_t i = 0; i < children->count; i++) {
        const struct expr *child = children->children[i];
        const bool is_named = child->kind == EXPR_LITERAL && child->literal.type == VALUE_STRING;
        buffer_add(&list, i ? TEXT(",\"") : TEXT("\""));
        add_claim(&list, is_named ? child->literal.string : TEXT(""), 0);
        buffer_add_char(&list, '"');
    }
    wire_ad_add(ad, "ChildClaimIds", text_format(answer->arena, "{%s}", buffer_text(&list).data));
    wire_ad_add_integer(ad, "NumDynamicSlots", children->count);
}

static void put_private_ad(const struct answer *answer, const struct ad_view *slot) {
    enum { MOST_CLAIMS = 100000 };
    const struct name cpus = NAME("Cpus"), consumption = NAME("ConsumptionCpus");
    const struct text name = string_in(answer, slot, NAME("Name"));
    const bool is_carved = layout_find(slot->stored->layout, &consumption) != NO_POSITION;
    int64_t spare = 0;
    if (is_carved) {
        value_as_integer(view_value(slot, answer->evaluator, &cpus), &spare);
    }
    struct text_buffer claims = {.arena = answer->arena};
    for (int64_t serial = 0; serial <= spare && serial < MOST_CLAIMS; serial++) {
        buffer_add(&claims, serial ? TEXT(" ") : TEXT(""));
        add_claim(&claims, name, serial);
    }
    struct wire_ad ad = {.arena = answer->arena};
    wire_ad_add_string(&ad, "MyType", TEXT("Machine"));
    wire_ad_add_string(&ad, "Name", name);
    wire_ad_add_string(&ad, "MyAddress", string_in(answer, slot, NAME("StartdIpAddr")));
    wire_ad_add_string(&ad, is_carved ? "ClaimIdList" : "ClaimId", buffer_text(&claims));
    if (answer->stage->snapshot->settings.preempt_partitionable) {
        add_child_claims(answer, slot, &ad);
    }
    wire_put_ad(answer->wire, &ad);
}

static void put_whole_ad(const struct answer *answer, const struct ad_view *slot) {
    const struct layout *layout = slot->stored->layout;
    int64_t count = 0;
    for (uint32_t position = 0; position < layout->count; position++) {
        count += layout->names[position] != NULL;
    }
    wire_put_int(answer->wire, count);
    for (uint32_t position = 0; position < layout->count; position++) {
        if (layout->names[position]) {
            wire_put_attribute(
                answer->wire, layout->names[position]->text,
                ad_file_value_text(slot->file, stored_ad_line(slot->stored, position)));
        }
    }
    wire_put_ad_trailer(answer->wire);
}

/* The projection is an expression that gives, for each slot, a list of names or none for all. */
static void put_public_ad(const struct answer *answer, const struct ad_view *slot,
                          const struct ad *query, const struct expr *projection) {
    const struct value wanted =
        projection ? evaluate(answer->evaluator, projection, (struct ad_pair){query, &slot->ad, 0})
                   : value_undefined();
    if (wanted.type != VALUE_STRING || !wanted.string.size) {
        put_whole_ad(answer, slot);
        return;
    }
    LIST(struct name) names = {0};
    for (struct text rest = wanted.string, name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
        LIST_PUSH(answer->arena, &names, name_of(name));
    }
    attribute_list attributes = {0};
    project(answer->arena, &slot->ad, names.items, names.count, &attributes);
    struct wire_ad ad = {.arena = answer->arena};
    add_stored_lines(&ad, slot->file, slot->stored, attributes.items, attributes.count);
    wire_put_ad(answer->wire, &ad);
}

static void put_submitter_ad(const struct answer *answer, size_t index) {
    enum { TIE_BREAK_MODULUS = 1009 };
    const struct submitter *submitter = &answer->stage->snapshot->source.submitters[index];
    const struct text address = text_of(answer->stage->schedd_addresses[index]);
    struct wire_ad ad = {.arena = answer->arena};
    wire_ad_add_string(&ad, "MyType", TEXT("Submitter"));
    wire_ad_add_string(&ad, "Name", submitter->name);
    wire_ad_add_string(&ad, "ScheddName", submitter->schedd);
    wire_ad_add_string(&ad, "Machine", submitter->schedd);
    wire_ad_add_string(&ad, "ScheddIpAddr", address);
    wire_ad_add_string(&ad, "MyAddress", address);
    wire_ad_add_string(&ad, "SubmitterTag", TEXT(""));
    wire_ad_add_string(&ad, "CondorVersion", TEXT("$CondorVersion: 23.9.6 2024-08-08 $"));
    wire_ad_add_integer(&ad, "IdleJobs", submitter->idle_jobs);
    wire_ad_add_integer(&ad, "RunningJobs", submitter->running_jobs);
    wire_ad_add_integer(&ad, "WeightedIdleJobs", llround(submitter->idle_weight));
    wire_ad_add_integer(&ad, "WeightedRunningJobs", llround(submitter->running_weight));
    /* The negotiator breaks ties between submitters by this. */
    wire_ad_add_integer(&ad, "LastHeardFrom", submitter->tie_break % TIE_BREAK_MODULUS);
    struct text_buffer priorities = {.arena = answer->arena};
    for (size_t i = 0; i < submitter->request_count; i++) {
        if (!i || submitter->requests[i].priority != submitter->requests[i - 1].priority) {
            buffer_format(&priorities, "%s%d", i ? "," : "", submitter->requests[i].priority);
        }
    }
    wire_ad_add_string(&ad, "JobPrioArray", buffer_text(&priorities));
    wire_put_int(answer->wire, 1);
    wire_put_ad(answer->wire, &ad);
}

static void answer_query(const struct answer *answer, const struct wire_ad *lines, bool private) {
    const struct source *source = &answer->stage->snapshot->source;
    const struct expr *record = wire_ad_parse(lines);
    if (!record) {
        fail(&answer->stage->fault, NULL, 0, "the negotiator sent a query that does not parse");
        return;
    }
    const struct record_ad query = record_ad(record);
    const struct name of_slots = NAME("MachineProjection"), of_all = NAME("Projection");
    const struct expr *projection = ad_find(&query.ad, &of_slots);
    projection = projection ? projection : ad_find(&query.ad, &of_all);
    stage_mark(answer->stage, CYCLE_BEGAN);
    for (size_t i = 0; !private && i < source->submitter_count; i++) {
        put_submitter_ad(answer, i);
    }
    const struct arena_mark mark = arena_mark(answer->arena);
    for (uint32_t i = 0; i < source->slots->count && !wire_problem(answer->wire); i++) {
        const struct ad_view slot = slot_at(answer, i);
        wire_put_int(answer->wire, 1);
        if (private) {
            put_private_ad(answer, &slot);
        } else {
            put_public_ad(answer, &slot, &query.ad, projection);
        }
        arena_rewind(answer->arena, mark);
    }
    wire_put_int(answer->wire, 0);
    wire_send(answer->wire);
}

static void hear_of_cycle(struct stage *stage, const struct wire_ad *ad) {
    int64_t matches;
    if (stage->readings[CYCLE_ENDED].wall == 0 && stage->readings[CYCLE_BEGAN].wall > 0 &&
        wire_ad_integer(ad, "LastNegotiationCycleMatches0", &matches)) {
        stage_mark(stage, CYCLE_ENDED);
        stage->reported_matches = (size_t)matches;
    }
}

static void serve(void *context, struct served_request *request) {
    struct stage *stage = context;
    const struct answer answer = {stage, request->wire, request->arena,
                                  stage->snapshot->loaders[0].evaluator};
    const struct arena_mark mark = arena_mark(request->arena);
    int64_t command = request->command;
    wire_set_timeout(request->wire, PATIENCE);
    do {
        struct wire_ad ad = {.arena = request->arena};
        if (!wire_get_ad(request->wire, &ad)) {
            return;
        }
        if (command == UPDATE_NEGOTIATOR_AD) {
            hear_of_cycle(stage, &ad);
        } else if (command != UPDATE_ACCOUNTING_AD) {
            answer_query(&answer, &ad, command == QUERY_STARTD_PVT_ADS);
        }
        arena_rewind(request->arena, mark);
    } while (next_command(request->wire, &command));
}

const char *open_collector(struct stage *stage, haggle_error *error) {
    static const int commands[] = {QUERY_STARTD_PVT_ADS,
                                   QUERY_ANY_ADS,
                                   QUERY_MULTIPLE_ADS,
                                   QUERY_MULTIPLE_PVT_ADS,
                                   UPDATE_NEGOTIATOR_AD,
                                   UPDATE_ACCOUNTING_AD,
                                   0};
    return stage_listen(stage, commands, serve, stage, error);
}
