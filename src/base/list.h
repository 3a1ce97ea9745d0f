/* A list whose links lie in its items. An empty one is all zeros. */
#ifndef GYRE_BASE_LIST_H
#define GYRE_BASE_LIST_H

#include <stddef.h>

typedef struct gy_link {
    struct gy_link *previous, *next;
    void *item;
} gy_link;

typedef struct gy_list {
    gy_link *first, *last;
} gy_list;

/* NULL past either end. */
static inline void *gy_item_of(const gy_link *link) {
    return link ? link->item : NULL;
}

/* Puts a link before `next`, or last if that is NULL. */
static inline void gy_list_insert(gy_list *list, gy_link *link, gy_link *next) {
    link->next = next;
    link->previous = next ? next->previous : list->last;
    *(link->previous ? &link->previous->next : &list->first) = link;
    *(next ? &next->previous : &list->last) = link;
}

static inline void gy_list_remove(gy_list *list, const gy_link *link) {
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
}

#endif
