/* An entry either has the result, or says which attributes to look up next: the digest of their
 * values leads to another entry. Most paths have one such step. */
#include "match/memo.h"

enum { MAX_NAMES = 64 };

struct entry {
    struct set_node node;
    void *result;
    size_t name_count;
    struct name names[];
};

static bool is_any(const void *entry, const void *key) {
    (void)entry;
    (void)key;
    return true;
}

static const struct entry *find(const struct match_worker *worker, uint64_t key) {
    return set_find(&worker->matcher->memos, key, is_any, NULL);
}

static struct entry *new_entry(struct match_worker *worker, void *result, size_t name_count) {
    struct entry *entry =
        arena_alloc(&worker->kept, sizeof *entry + name_count * sizeof *entry->names);
    entry->result = result;
    entry->name_count = name_count;
    return entry;
}

static const struct entry *add(struct match_worker *worker, uint64_t key, struct entry *entry) {
    return set_add(&worker->matcher->memos, key, is_any, NULL, &entry->node);
}

void *memo_object(struct match_worker *worker, uint64_t key, size_t size) {
    const struct entry *entry = find(worker, key);
    return (entry ? entry
                  : add(worker, key, new_entry(worker, arena_array(&worker->kept, 1, size), 0)))
        ->result;
}

static uint64_t next_key(const struct entry *entry, const struct ad *job) {
    uint64_t key = entry->node.hash;
    for (size_t i = 0; i < entry->name_count; i++) {
        const struct expr *value = ad_find(job, &entry->names[i]);
        key = hash_mix(key, value ? value->hash : 0);
    }
    return key;
}

struct trace {
    struct arena *arena;
    struct name names[MAX_NAMES];
    size_t count;
    size_t known; /* the first few, which the path has looked up already */
    uint8_t traits;
    bool overflows;
};

/* The job, as an ad that takes note of what is read. */
struct traced_ad {
    struct ad ad;
    const struct ad *job;
    struct trace *trace;
};

static void note(struct trace *trace, const struct name *name) {
    for (size_t i = 0; i < trace->count && !trace->overflows; i++) {
        if (trace->names[i].hash == name->hash) {
            return;
        }
    }
    if (trace->count == MAX_NAMES || trace->overflows) {
        trace->overflows = true;
    } else if (!name_is_reserved(name)) {
        trace->names[trace->count++] =
            trace->arena ? (struct name){text_copy(trace->arena, name->text), name->hash} : *name;
    }
}

static const struct expr *find_traced(const struct ad *ad, const struct name *name) {
    const struct traced_ad *traced = (const struct traced_ad *)ad;
    const struct expr *value = ad_find(traced->job, name);
    note(traced->trace, name);
    traced->trace->traits |= value ? value->traits : 0;
    return value;
}

static void visit_traced(const struct ad *ad, attribute_visitor *visit, void *context) {
    const struct traced_ad *traced = (const struct traced_ad *)ad;
    traced->trace->overflows = true;
    traced->job->methods->visit(traced->job, visit, context);
}

uint8_t memo_traits(const struct pairing *pairing) {
    return ((const struct traced_ad *)pairing->job)->trace->traits;
}

static void start_trace(struct trace *trace, const struct pairing *pairing, uint64_t key,
                        uint64_t end) {
    trace->arena = NULL;
    trace->count = trace->traits = 0;
    trace->overflows = false;
    while (key != end) {
        const struct entry *entry = find(pairing->worker, key);
        for (size_t i = 0; i < entry->name_count; i++) {
            note(trace, &entry->names[i]);
        }
        key = next_key(entry, pairing->job);
    }
    trace->known = trace->count;
    trace->arena = &pairing->worker->kept;
}

static void remember(const struct pairing *pairing, uint64_t key, const struct trace *trace,
                     struct term *result) {
    const size_t count = trace->count - trace->known;
    if (count) {
        struct entry *step = new_entry(pairing->worker, NULL, count);
        memcpy(step->names, trace->names + trace->known, count * sizeof *step->names);
        if (add(pairing->worker, key, step) != step) {
            return; /* another worker's step looks at other names */
        }
        key = next_key(step, pairing->job);
    }
    add(pairing->worker, key, new_entry(pairing->worker, result, 0));
}

struct term *memo_term(const struct pairing *pairing, uint64_t key, memo_compiler *compile,
                       const void *argument) {
    uint64_t end = key;
    for (const struct entry *entry; (entry = find(pairing->worker, end));) {
        if (!entry->name_count) {
            return entry->result;
        }
        end = next_key(entry, pairing->job);
    }
    static const struct ad_methods methods = {find_traced, visit_traced};
    struct trace trace;
    start_trace(&trace, pairing, key, end);
    const struct traced_ad job = {{&methods}, pairing->job, &trace},
                           submitted = {{&methods}, pairing->submitted, &trace};
    struct term *result = compile(
        &(struct pairing){pairing->worker, &job.ad, pairing->seed, &submitted.ad}, argument);
    if (!trace.overflows) {
        remember(pairing, end, &trace, result);
    }
    return result;
}
