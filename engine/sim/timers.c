#include "sim/timers.h"

#include "sim/records.h"

/* Four children make the heap half as deep as two, and lie next to each other. */
enum { CHILDREN = 4, LEAST_SWEEP = 1024, SAMPLES = 8 };

/* As one number, so that choosing among children takes no branch. */
static unsigned __int128 key_of(const struct event *event) {
    return (unsigned __int128)event->time << 64 | event->serial;
}

static bool precedes(const struct event *a, const struct event *b) {
    return key_of(a) < key_of(b);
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

static inline void add(struct timers *timers, struct event event) {
    event_list *events = event.time < timers->horizon ? &timers->heap : &timers->beyond;
    LIST_PUSH(timers->arena, events, event);
    if (events == &timers->heap) {
        rise(events->items, events->count - 1, event);
    }
}

static void drop_first(event_list *events) {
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

static void sweep(struct timers *timers, event_list *events) {
    const size_t count = events->count;
    events->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_stale(&events->items[i])) {
            add(timers, events->items[i]);
        }
    }
}

static void clear(struct timers *timers, struct timer *timer) {
    timers->foreground -= timer->serial % 2 == 0;
    timer->serial = 0;
}

void timer_stop(struct timers *timers, struct timer *timer) {
    if (timer_is_set(timer)) {
        clear(timers, timer);
        /* Stopped timers that were set far ahead would otherwise pile up. */
        if (++timers->stale > LEAST_SWEEP + (timers->heap.count + timers->beyond.count) / 2) {
            sweep(timers, &timers->heap);
            sweep(timers, &timers->beyond);
            timers->stale = 0;
        }
    }
}

static void set(struct timers *timers, struct event event, bool in_background) {
    timer_stop(timers, event.timer);
    if (event.time < NEVER) {
        event.timer->serial = event.serial = ++timers->serials * 2 + in_background;
        timers->foreground += !in_background;
        add(timers, event);
    }
}

void timer_set(struct timers *timers, struct timer *timer, ticks time, timer_handler *handler) {
    set(timers, (struct event){time, 0, timer, handler}, false);
}

void timer_set_in_background(struct timers *timers, struct timer *timer, ticks time,
                             timer_handler *handler) {
    set(timers, (struct event){time, 0, timer, handler}, true);
}

/* The earliest of a few samples leaves most events beyond it. */
static void move_horizon(struct timers *timers) {
    timers->horizon = NEVER;
    for (size_t i = 0; i < SAMPLES; i++) {
        timers->horizon = earlier(
            timers->horizon, timers->beyond.items[timers->beyond.count * i / SAMPLES].time + 1);
    }
    struct event *beyond = timers->beyond.items;
    const ticks horizon = timers->horizon;
    for (size_t i = timers->beyond.count; i--;) {
        if (beyond[i].time < horizon) {
            add(timers, beyond[i]);
            beyond[i] = beyond[--timers->beyond.count];
        }
    }
}

ticks timers_next_time(struct timers *timers) {
    for (;; timers->stale--) {
        if (!timers->heap.count && timers->beyond.count) {
            move_horizon(timers);
        }
        if (!timers->heap.count || !timers->stale || !is_stale(timers->heap.items)) {
            return timers->heap.count ? timers->heap.items->time : NEVER;
        }
        drop_first(&timers->heap);
    }
}

struct event timers_take(struct timers *timers) {
    const struct event event = *timers->heap.items;
    drop_first(&timers->heap);
    /* The next event's record, and the timers of those that may follow it. */
    if (timers->heap.count) {
        prefetch_record(timers->heap.items->timer, 3 * (size_t)CACHE_LINE);
    }
    for (size_t i = 1; i <= CHILDREN && i < timers->heap.count; i++) {
        __builtin_prefetch(timers->heap.items[i].timer);
    }
    clear(timers, event.timer);
    return event;
}
