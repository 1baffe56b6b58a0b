#include "sim/timers.h"

/* Four children make the heap half as deep as two, and lie next to each other. */
enum { CHILDREN = 4, LEAST_SWEEP = 1024 };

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

static void drop_first(struct timers *timers) {
    struct event *heap = timers->heap.items;
    const size_t count = --timers->heap.count;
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
static void sweep(struct timers *timers) {
    size_t kept = 0;
    for (size_t i = 0; i < timers->heap.count; i++) {
        if (!is_stale(&timers->heap.items[i])) {
            rise(timers->heap.items, kept++, timers->heap.items[i]);
        }
    }
    timers->heap.count = kept;
    timers->stale = 0;
}

static void clear(struct timers *timers, struct timer *timer) {
    timers->foreground -= timer->serial % 2 == 0;
    timer->serial = 0;
}

void timer_stop(struct timers *timers, struct timer *timer) {
    if (timer_is_set(timer)) {
        clear(timers, timer);
        if (++timers->stale > LEAST_SWEEP + timers->heap.count / 2) {
            sweep(timers);
        }
    }
}

static void set(struct timers *timers, struct event event, bool in_background) {
    timer_stop(timers, event.timer);
    if (event.time < NEVER) {
        event.timer->serial = event.serial = ++timers->serials * 2 + in_background;
        timers->foreground += !in_background;
        LIST_PUSH(timers->arena, &timers->heap, event);
        rise(timers->heap.items, timers->heap.count - 1, event);
    }
}

void timer_set(struct timers *timers, struct timer *timer, ticks time, timer_handler *handler) {
    set(timers, (struct event){time, 0, timer, handler}, false);
}

void timer_set_in_background(struct timers *timers, struct timer *timer, ticks time,
                             timer_handler *handler) {
    set(timers, (struct event){time, 0, timer, handler}, true);
}

ticks timers_next_time(struct timers *timers) {
    for (; timers->heap.count && timers->stale && is_stale(timers->heap.items); timers->stale--) {
        drop_first(timers);
    }
    return timers->heap.count ? timers->heap.items->time : NEVER;
}

struct event timers_take(struct timers *timers) {
    const struct event event = timers->heap.items[0];
    drop_first(timers);
    clear(timers, event.timer);
    return event;
}
