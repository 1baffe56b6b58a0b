/* Dividing a host among its slots, as NUM_SLOTS_TYPE_n and SLOT_TYPE_n say. Amounts and fractions
 * are handed out first, and the slots that asked for `auto` then share what is left. */
#include "classad/number.h"
#include "classad/parse.h"
#include "config/words.h"
#include "hosts/startd.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SLOT_TYPES = 1000, LEAST_DISK = 1024 };

/* One item of a SLOT_TYPE_n. */
struct portion {
    enum { PORTION_UNSET, PORTION_AUTO, PORTION_FRACTION, PORTION_AMOUNT } kind;
    double number;
    int scale;              /* 1 for K, 2 for M... */
    struct text constraint; /* which devices */
};

struct type_request {
    int type;
    int64_t count;
    struct setting description, number;
    struct portion portions[MAX_SLOT_RESOURCES], others;
    bool is_minimal;
};

struct division {
    struct reading *reading;
    struct machine *machine;
    double left[MAX_SLOT_RESOURCES];
    int64_t automatic[MAX_SLOT_RESOURCES]; /* slots that wait for their share */
};

/* Leaves `text` at what follows the number. */
static bool take_number(struct text *text, double *number) {
    char *end;
    *number = strtod_l(text->data, &end, plain_locale());
    const bool found = end != text->data && isfinite(*number) && *number >= 0;
    *text = text_trim(text_of(end));
    return found;
}

static bool parse_portion(struct reading *reading, struct text text, struct portion *portion) {
    if (is_word(text, "auto") || is_word(text, "automatic")) {
        portion->kind = PORTION_AUTO;
        return true;
    }
    portion->kind = PORTION_FRACTION;
    if (is_word(text, "min") || is_word(text, "minimal")) {
        portion->number = 1.0 / 128;
        return true;
    }
    text = text_copy(&reading->scratch, text);
    double whole = 100;
    if (!take_number(&text, &portion->number)) {
        return false;
    }
    if (take_prefix(&text, "%") || (take_prefix(&text, "/") && take_number(&text, &whole))) {
        portion->number /= whole > 0 ? whole : 1;
        return whole > 0 && !text.size;
    }
    portion->kind = PORTION_AMOUNT;
    static const char units[] = "kmgtp";
    const char *unit = text.size ? strchr(units, ascii_lower(text.data[0])) : NULL;
    portion->scale = unit ? (int)(unit - units) + 1 : 0;
    return !text.size || (unit && consists_of(text, LETTERS));
}

static bool abbreviates(struct text name, const char *word) {
    return name.size && name.size <= strlen(word) &&
           text_equal_nocase(name, text_before(text_of(word), name.size));
}

enum { NO_RESOURCE = -1, SWAP = -2 };

static int resource_named(const struct machine *machine, struct text name) {
    static const struct {
        const char *word;
        int resource;
    } words[] = {{"cpus", RESOURCE_CPUS}, {"ram", RESOURCE_MEMORY}, {"memory", RESOURCE_MEMORY},
                 {"swap", SWAP},          {"virtualmemory", SWAP},  {"disk", RESOURCE_DISK}};
    for (uint32_t i = STANDARD_RESOURCES; i < machine->count; i++) {
        if (text_equal_nocase(machine->resources[i].name, name)) {
            return (int)i;
        }
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (abbreviates(name, words[i].word)) {
            return words[i].resource;
        }
    }
    return NO_RESOURCE;
}

static void parse_item(const struct division *division, struct type_request *request,
                       struct text item) {
    struct reading *reading = division->reading;
    const struct setting description = request->description;
    struct text name, value;
    struct portion portion = {0};
    const bool is_named = split_at(item, '=', &name, &value);
    split_at(is_named ? value : item, ':', &value, &portion.constraint);
    name = text_trim(name);
    value = text_trim(value);
    if (!parse_portion(reading, value, &portion) ||
        (!is_named && portion.kind == PORTION_AMOUNT && portion.number > 0)) {
        reading_fail(reading, description.place,
                     "%s: \"%.*s\" is not a share; write 25%%, 1/4, auto or NAME=AMOUNT",
                     description.name, TEXT_ARGS(item));
        return;
    }
    const int resource = resource_named(division->machine, name);
    if (!is_named) {
        request->others = portion;
        request->is_minimal |= has_at(value, 0, "mM");
    } else if (resource >= 0) {
        request->portions[resource] = portion;
    } else if (resource == NO_RESOURCE && portion.kind == PORTION_AMOUNT && portion.number > 0) {
        reading_fail(reading, description.place, "%s: the host has no resource named \"%.*s\"",
                     description.name, TEXT_ARGS(name));
    }
}

static void parse_description(const struct division *division, struct type_request *request) {
    struct text rest = request->description.text;
    const char *separators = skip_until(rest, 0, ",") < rest.size ? "," : BLANKS;
    separators = skip_until(rest, 0, "\n") < rest.size ? "\n" : separators;
    request->others.kind = PORTION_AUTO;
    for (struct text item; next_trimmed(&rest, separators, &item);) {
        parse_item(division, request,
                   text_before(item, item.size - has_at(item, item.size - 1, ",")));
    }
}

static struct portion portion_of(const struct type_request *request, uint32_t resource) {
    return request->portions[resource].kind ? request->portions[resource] : request->others;
}

static double fixed_amount(const struct division *division, const struct type_request *request,
                           uint32_t resource) {
    const struct portion portion = portion_of(request, resource);
    const double total = division->machine->resources[resource].total;
    const double amount = portion.number * (portion.kind == PORTION_FRACTION ? total : 1);
    switch (resource) {
    case RESOURCE_CPUS:
        return fmax(amount, request->is_minimal ? 0 : 1);
    case RESOURCE_MEMORY:
        return fmax(floor(amount) * pow(1024, fmax(0, portion.scale - 2)), 1);
    case RESOURCE_DISK:
        return fmax(floor(amount) * pow(1024, fmax(0, portion.scale - 1)),
                    request->portions[resource].kind ? LEAST_DISK : 0);
    default:
        return amount;
    }
}

static void refuse_shortage(const struct division *division, const struct type_request *request,
                            uint32_t resource, uint32_t id) {
    const struct machine_resource *short_of = &division->machine->resources[resource];
    const struct setting blamed = setting_or(request->number, request->description);
    reading_fail(division->reading, blamed.place,
                 "%s: too little is left of the host's %.15g %s for slot %u", blamed.name,
                 short_of->total, short_of->name.data, id);
}

/* HTCondor counts the CPUs that are left in a whole number, and a sliver of one as none. */
static void take_fixed(struct division *division, const struct type_request *request,
                       struct share *share, uint32_t id) {
    for (uint32_t i = 0; i < division->machine->count; i++) {
        if (portion_of(request, i).kind == PORTION_AUTO) {
            division->automatic[i]++;
            continue;
        }
        const double amount = share->amounts[i] = fixed_amount(division, request, i);
        if (i != RESOURCE_CPUS) {
            division->left[i] -= amount;
        } else if (amount >= 0.5) {
            division->left[i] = trunc(division->left[i] - amount);
        }
        if (division->left[i] < -1e-6) {
            refuse_shortage(division, request, i, id);
        }
    }
}

/* Standard resources are split evenly. Of a custom one the first slots get the odd units. */
static void take_automatic(struct division *division, const struct type_request *request,
                           struct share *share, uint32_t id) {
    for (uint32_t i = 0; i < division->machine->count; i++) {
        if (portion_of(request, i).kind != PORTION_AUTO) {
            continue;
        }
        share->amounts[i] = division->left[i] / (double)division->automatic[i];
        if (i >= STANDARD_RESOURCES) {
            share->amounts[i] = division->left[i] < 1 ? 0 : ceil(share->amounts[i]);
            division->left[i] -= share->amounts[i];
            division->automatic[i]--;
        } else if (share->amounts[i] < (i == RESOURCE_CPUS && request->is_minimal ? 1e-9 : 1)) {
            refuse_shortage(division, request, i, id);
        }
    }
}

/* A constraint is a device's index, its id as a string, or a test of its properties. */
static bool device_fits(struct reading *reading, const struct device *device, int64_t index,
                        const struct expr *constraint) {
    if (constraint->kind == EXPR_LITERAL && constraint->literal.type == VALUE_INTEGER) {
        return constraint->literal.integer == index;
    }
    if (constraint->kind == EXPR_LITERAL && constraint->literal.type == VALUE_STRING) {
        return text_equal_nocase(constraint->literal.string, device->id);
    }
    const struct record_ad properties = record_ad(device->properties);
    return device->properties && value_is_true(value_in(reading, &properties.ad, constraint));
}

static void take_devices(const struct division *division, const struct type_request *request,
                         struct share *share, uint32_t resource, uint32_t id) {
    struct reading *reading = division->reading;
    const struct machine_resource *all = &division->machine->resources[resource];
    struct setting wanted = request->description;
    wanted.text = text_trim(request->portions[resource].constraint);
    const struct expr *constraint = wanted.text.size ? setting_expression(reading, wanted) : NULL;
    const size_t count = (size_t)share->amounts[resource];
    share->devices[resource] = ARENA_ARRAY(&reading->scratch, const struct device *, count);
    size_t taken = 0;
    for (int64_t i = 0; i < (int64_t)all->total && taken < count; i++) {
        struct device *device = &all->devices[i];
        if (!device->is_taken && (!constraint || device_fits(reading, device, i, constraint))) {
            device->is_taken = true;
            share->devices[resource][taken++] = device;
        }
    }
    if (taken < count) {
        refuse_shortage(division, request, resource, id);
    }
}

static void finish_share(struct division *division, const struct type_request *request,
                         struct share *share, uint32_t id) {
    take_automatic(division, request, share, id);
    share->claims = (int64_t)fmin(ceil(share->amounts[RESOURCE_CPUS]), INT32_MAX);
    for (uint32_t i = 0; i < division->machine->count && !division->reading->failed; i++) {
        if (i != RESOURCE_CPUS || !share->has_fractional_cpus) {
            share->amounts[i] = floor(share->amounts[i] + (i == RESOURCE_CPUS ? 0.1 : 0));
        }
        if (division->machine->resources[i].devices) {
            take_devices(division, request, share, i, id);
        }
    }
}

/* By type. Type 0 divides the host evenly, and has slots only if no other type does. */
static struct type_request *read_requests(const struct division *division, uint32_t *slot_count) {
    struct reading *reading = division->reading;
    const int types =
        (int)setting_integer(reading, knob(reading, "MAX_SLOT_TYPES"), 1, 1, MOST_SLOT_TYPES);
    struct type_request *requests =
        ARENA_ARRAY(&reading->scratch, struct type_request, (size_t)types);
    *slot_count = 0;
    for (int type = types - 1; type >= 0; type--) {
        struct type_request *request = &requests[type];
        int64_t usual = 0;
        request->type = type;
        if (type > 0) {
            request->number = knob(reading, "NUM_SLOTS_TYPE_%d", type);
            request->description = knob(reading, "SLOT_TYPE_%d", type);
        } else if (*slot_count == 0) {
            request->number = knob(reading, "NUM_SLOTS");
            const bool is_partitionable =
                setting_truth(reading, knob(reading, "SLOT_TYPE_0_PARTITIONABLE"), true);
            usual =
                is_partitionable ? 1 : (int64_t)division->machine->resources[RESOURCE_CPUS].total;
        }
        request->count = setting_integer(reading, request->number, usual, 0, MAX_HOST_SLOTS);
        const struct setting backfill = knob(reading, "SLOT_TYPE_%d_BACKFILL", type);
        if (request->count && setting_truth(reading, backfill, false)) {
            reading_warn(reading, backfill.place, "%s is not modelled: those slots are left out",
                         backfill.name);
            request->count = 0;
        }
        if (request->count) {
            parse_description(division, request);
        }
        *slot_count += (uint32_t)request->count;
        if (*slot_count > MAX_HOST_SLOTS) {
            reading_fail(reading, request->number.place, "a host has more than %d slots",
                         MAX_HOST_SLOTS);
        }
    }
    const struct setting beyond = knob(reading, "NUM_SLOTS_TYPE_%d", types);
    if (beyond.text.size) {
        reading_warn(reading, beyond.place, "%s is ignored unless MAX_SLOT_TYPES is over %d",
                     beyond.name, types);
    }
    return requests;
}

struct share *divide_machine(struct reading *reading, struct machine *machine, uint32_t *count) {
    struct division division = {.reading = reading, .machine = machine};
    for (uint32_t i = 0; i < machine->count; i++) {
        division.left[i] = machine->resources[i].total;
    }
    const struct type_request *requests = read_requests(&division, count);
    *count = reading->failed ? 0 : *count;
    struct share *shares = ARENA_ARRAY(&reading->scratch, struct share, *count);
    uint32_t made = 0;
    for (const struct type_request *request = requests; made < *count; request++) {
        for (int64_t i = 0; i < request->count; i++, made++) {
            shares[made].type = request->type;
            shares[made].has_fractional_cpus = request->is_minimal;
            take_fixed(&division, request, &shares[made], made + 1);
        }
    }
    for (uint32_t i = 0; i < *count; i++) {
        finish_share(&division, &requests[shares[i].type], &shares[i], i + 1);
    }
    *count = reading->failed ? 0 : *count;
    return shares;
}
