#include "sim/timers.h"

/* Four children make the heap half as deep as two, and lie next to each other. */
enum { CHILDREN = 4, LEAST_SWEEP = 1024, SOON = 10 * SECOND };

static bool precedes(const struct event *a, const struct event *b) {
    return a->time < b->time || (a->time == b->time && a->serial < b->serial);
}

static bool is_stale(const struct event *event) {
    return event->timer->serial != event->serial;
}

static void rise(struct event *heap, size_t at, struct event event) {
    for (; at && precedes(&event, &heap[(at - 1) / CHILDREN]); at = (at - 1) / CHILDREN) {
        heap[at] = heap[(at - 1) / CHILDREN];
    }
    heap[at] = event;
}

static void drop_first(event_heap *events) {
    struct event *heap = events->items;
    const size_t count = --events->count;
    size_t at = 0;
    for (size_t first; (first = at * CHILDREN + 1) < count;) {
        size_t least = first;
        for (size_t i = first + 1; i < first + CHILDREN && i < count; i++) {
            least = precedes(&heap[i], &heap[least]) ? i : least;
        }
        heap[at] = heap[least];
        at = least;
    }
    rise(heap, at, heap[count]);
}

/* Stopped timers that were set far ahead would otherwise pile up. */
static void sweep(event_heap *events) {
    size_t kept = 0;
    for (size_t i = 0; i < events->count; i++) {
        if (!is_stale(&events->items[i])) {
            rise(events->items, kept++, events->items[i]);
        }
    }
    events->count = kept;
}

static void clear(struct timers *timers, struct timer *timer) {
    timers->foreground -= timer->serial % 2 == 0;
    timer->serial = 0;
}

void timer_stop(struct timers *timers, struct timer *timer) {
    if (timer_is_set(timer)) {
        clear(timers, timer);
        if (++timers->stale > LEAST_SWEEP + (timers->soon.count + timers->far.count) / 2) {
            sweep(&timers->soon);
            sweep(&timers->far);
            timers->stale = 0;
        }
    }
}

static void set(struct timers *timers, struct event event, bool in_background) {
    timer_stop(timers, event.timer);
    if (event.time < NEVER) {
        event.timer->serial = event.serial = ++timers->serials * 2 + in_background;
        timers->foreground += !in_background;
        event_heap *events = event.time < timers->now + SOON ? &timers->soon : &timers->far;
        LIST_PUSH(timers->arena, events, event);
        rise(events->items, events->count - 1, event);
    }
}

void timer_set(struct timers *timers, struct timer *timer, ticks time, timer_handler *handler) {
    set(timers, (struct event){time, 0, timer, handler}, false);
}

void timer_set_in_background(struct timers *timers, struct timer *timer, ticks time,
                             timer_handler *handler) {
    set(timers, (struct event){time, 0, timer, handler}, true);
}

static event_heap *heap_of_next(struct timers *timers) {
    return timers->soon.count &&
                   (!timers->far.count || precedes(timers->soon.items, timers->far.items))
               ? &timers->soon
               : &timers->far;
}

ticks timers_next_time(struct timers *timers) {
    for (;; timers->stale--) {
        event_heap *events = heap_of_next(timers);
        if (!events->count || !timers->stale || !is_stale(events->items)) {
            return events->count ? events->items->time : NEVER;
        }
        drop_first(events);
    }
}

struct event timers_take(struct timers *timers) {
    event_heap *events = heap_of_next(timers);
    const struct event event = *events->items;
    drop_first(events);
    if (events->count) {
        __builtin_prefetch(events->items->timer);
    }
    clear(timers, event.timer);
    timers->now = event.time;
    return event;
}
