#include "live/collectors.h"

#include "base/clock.h"
#include "base/error.h"
#include "capture/secrets.h"
#include "classad/print.h"
#include "policy/projection.h"
#include "wire/ads.h"

enum {
    MAX_ADS = 10 * 1000 * 1000,
    AVOIDANCE_FACTOR = 100, /* a dead collector may take a hundredth of our time, as in HTCondor */
};

#define MAX_REPLY_SIZE ((uint64_t)64 << 30)

bool pool_call(struct pool *pool, int command, struct text address, haggle_error *error) {
    const struct live *live = pool->live;
    const double timeout = live_knob_value(live, QUERY_TIMEOUT);
    wire_close(pool->query);
    pool->query = NULL;
    pool->query = node_call(
        live->options.node,
        &(struct call){.command = command, .address = address, .timeout = timeout}, error);
    if (pool->query) {
        wire_set_deadline(pool->query,
                          clock_seconds() + fmax(timeout, live_knob_value(live, TIME_PER_CYCLE)));
    }
    return pool->query;
}

bool pool_hang_up(struct pool *pool, haggle_error *error) {
    const char *problem = wire_problem(pool->query);
    const bool is_well = !problem || fail(error, NULL, 0, "%s", problem);
    wire_close(pool->query);
    pool->query = NULL;
    return is_well;
}

static bool ask(struct pool *pool, const struct collector *collector, int command,
                const struct wire_ad *query, struct reply *reply, haggle_error *error) {
    if (!pool_call(pool, command, collector->address, error)) {
        return false;
    }
    struct wire *wire = pool->query;
    wire_limit_messages(wire, MAX_REPLY_SIZE);
    wire_put_ad(wire, query);
    wire_send(wire);
    reply->ads.count = 0;
    for (int64_t more; wire_get_int(wire, &more) && more;) {
        struct stored_ad ad;
        if (more != 1) {
            wire_fail(wire, "its reply is no list of ads");
        } else if (reply->ads.count == MAX_ADS) {
            wire_fail(wire, "its reply has more than the limit of %d ads", MAX_ADS);
        } else if (receive_ad(wire, &reply->feed, &ad, &pool->collector_bytes)) {
            LIST_PUSH(&pool->arena, &reply->ads, ad);
        }
    }
    feed_end(&reply->feed);
    return pool_hang_up(pool, error);
}

static bool is_no_part_of_claim(struct text name) {
    return name.data[0] == '_' && attribute_is_private(name);
}

static bool ask_for_claims(struct pool *pool, const struct collector *collector,
                           haggle_error *error) {
    struct wire_ad query = {.arena = &pool->arena};
    wire_ad_add_string(&query, "MyType", TEXT("Query"));
    wire_ad_add_string(&query, "TargetType", TEXT("Machine"));
    wire_ad_add_boolean(&query, "Requirements", true);
    pool_open_feed(pool, &pool->private_ads.feed, "the private ads", is_no_part_of_claim);
    return ask(pool, collector, QUERY_STARTD_PVT_ADS, &query, &pool->private_ads, error);
}

static void add_constraint(struct wire_ad *query, const char *name, const struct expr *constraint) {
    if (constraint) {
        struct text_buffer text = {.arena = query->arena};
        print_expr(&text, constraint, SYNTAX_OLD);
        wire_ad_add(query, name, buffer_text(&text));
    }
}

/* The collector evaluates it for each slot. The empty string asks for the whole ad. */
static struct text projection(struct arena *arena, enum view view) {
    struct text_buffer text = {.arena = arena};
    buffer_add(&text, TEXT("ifThenElse(State == \"Claimed\" && PartitionableSlot =!= true, \""));
    for (const char *const *name = busy_slot_attributes; *name; name++) {
        buffer_format(&text, "%s%s", name == busy_slot_attributes ? "" : " ", *name);
    }
    buffer_format(&text, "%s\", \"\")", view == VIEW_OF_READER ? " LastHeardFrom" : "");
    return buffer_text(&text);
}

/* What is never stored cannot be read by a job's expressions, or passed on by mistake. */
static bool is_secret_of_slot(struct text name) {
    return attribute_is_private(name) && !text_equal_nocase(name, TEXT("Capability"));
}

static bool ask_for_public_ads(struct pool *pool, const struct collector *collector, enum view view,
                               haggle_error *error) {
    const struct settings *settings = pool->live->setup.settings;
    struct wire_ad query = {.arena = &pool->arena};
    wire_ad_add_string(&query, "MyType", TEXT("Query"));
    wire_ad_add_string(&query, "TargetType", TEXT("Submitter,Machine"));
    wire_ad_add_boolean(&query, "SendPrivateAttributes", view == VIEW_OF_NEGOTIATOR);
    add_constraint(&query, "SubmitterRequirements", settings->submitter_constraint);
    add_constraint(&query, "MachineRequirements", settings->slot_constraint);
    if (!settings->consider_preemption) {
        wire_ad_add(&query, "MachineProjection", projection(&pool->arena, view));
    }
    pool_open_feed(pool, &pool->public_ads.feed, "the collector's ads", is_secret_of_slot);
    return ask(pool, collector,
               view == VIEW_OF_READER ? QUERY_MULTIPLE_ADS : QUERY_MULTIPLE_PVT_ADS, &query,
               &pool->public_ads, error);
}

static bool try_collector(struct pool *pool, struct collector *collector, enum view view) {
    const double start = clock_seconds();
    haggle_error error;
    if ((view == VIEW_OF_READER || ask_for_claims(pool, collector, &error)) &&
        ask_for_public_ads(pool, collector, view, &error)) {
        collector->avoided_until = 0;
        return true;
    }
    const double now = clock_seconds();
    collector->avoided_until = now + fmin((now - start) * AVOIDANCE_FACTOR,
                                          live_knob_value(pool->live, LONGEST_AVOIDANCE));
    pool->failed_collectors++;
    live_log(pool->live, LIVE_ALWAYS, "Couldn't fetch ads from the collector %s: %s",
             collector->address.data, error.message);
    return false;
}

static bool has_slots(struct pool *pool) {
    const struct reply *reply = &pool->public_ads;
    for (size_t i = 0; i < reply->ads.count; i++) {
        const struct ad_view ad = ad_view(reply->feed.file, 0, &reply->ads.items[i]);
        if (!text_equal(pool_string(pool, &ad, NAME("MyType")), TEXT("Submitter"))) {
            return true;
        }
    }
    return false;
}

/* A collector that has just restarted answers, but knows no slots yet. It is the second choice, and
 * those that were slow to fail are the last. */
bool collectors_query(struct pool *pool, enum view view, haggle_error *error) {
    enum choice { FIRST, EMPTY, AVOIDED, TRIED };
    const size_t count = pool->live->setup.collectors.count;
    struct collector *collectors = pool->live->setup.collectors.items;
    enum choice *choices = ARENA_ARRAY(&pool->arena, enum choice, count);
    for (size_t i = 0; i < count; i++) {
        choices[i] = collectors[i].avoided_until > clock_seconds() ? AVOIDED : FIRST;
    }
    for (enum choice choice = FIRST; choice < TRIED; choice++) {
        for (size_t i = 0; i < count && !task_cancelled(pool->live->options.loop); i++) {
            if (choices[i] != choice || !try_collector(pool, &collectors[i], view)) {
                continue;
            }
            if (choice != FIRST || count == 1 || has_slots(pool)) {
                return true;
            }
            choices[i] = EMPTY;
        }
    }
    return fail(error, NULL, 0, "no collector answered");
}
