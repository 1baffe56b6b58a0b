/* Functions that ask the world outside the ads about users. */
#include "classad/functions/function.h"
#include "classad/user_map.h"

static struct value user_usage(const struct call *call) {
    const struct eval_world *world = call->evaluator->world;
    if (!all_strings(call)) {
        return value_error();
    }
    const double usage =
        world->user_usage ? world->user_usage(world->context, call->arguments[0].string) : 0;
    return value_real((float)usage); /* as the negotiator rounds it */
}

static struct value group_usage(const struct call *call) {
    const struct eval_world *world = call->evaluator->world;
    double usage;
    return all_strings(call) && world->group_usage &&
                   world->group_usage(world->context, call->arguments[0].string, &usage)
               ? value_real(usage)
               : value_error();
}

static bool look_in_map(const struct call *call, struct text *output) {
    const struct eval_world *world = call->evaluator->world;
    const struct text map = call->arguments[0].string;
    const struct text input = call->arguments[1].string;
    if (world->map_user) {
        return world->map_user(world->context, map, input, output);
    }
    return world->user_maps && user_maps_find(world->user_maps, &call->evaluator->regexps,
                                              call->arena, map, input, output);
}

/* userMap(map, user) gives all that the map has. With (map, user, preferred [, default]) it gives
 * one item: the preferred one if it is there, or else the first. */
static struct value map_user(const struct call *call) {
    const struct value *arguments = call->arguments;
    struct value result = call->count == 4 ? arguments[3] : value_undefined();
    if (arguments[0].type == VALUE_ERROR || arguments[1].type == VALUE_ERROR) {
        return value_error();
    }
    struct text mapped;
    if (arguments[0].type != VALUE_STRING || arguments[1].type != VALUE_STRING ||
        !look_in_map(call, &mapped)) {
        return result;
    }
    if (call->count == 2) {
        return value_string(mapped);
    }
    struct item_reader reader = read_items(mapped, TEXT(","));
    struct text item;
    for (bool first = true; next_item(&reader, &item); first = false) {
        if (text_equal_nocase(item, string_or(call, 2, TEXT("")))) {
            return value_string(item);
        }
        result = first ? value_string(item) : result;
    }
    return result;
}

/* As with HTCondor's default, CLASSAD_ENABLE_USER_HOME = false: no user has a home. */
static struct value user_home(const struct call *call) {
    if (call->count < 1 || call->count > 2) {
        return evaluator_abort(call->evaluator);
    }
    if (string_or(call, 1, TEXT("")).size) {
        return call->arguments[1];
    }
    const struct value user = call->arguments[0];
    return user.type == VALUE_STRING ? value_undefined() : undefined_or_error(user);
}

const struct function pool_functions[] = {
    FUNCTION("ResourcesInUseByUser", user_usage, 1, 1, .traits = TRAIT_ACCOUNTANT),
    FUNCTION("ResourcesInUseByUsersGroup", group_usage, 1, 1, .traits = TRAIT_ACCOUNTANT),
    FUNCTION("userMap", map_user, 2, 4),
    FUNCTION("userHome", user_home, 0, MOST_EAGER_ARGUMENTS, .flags = FUNCTION_RECOVERS),
    {0},
};
