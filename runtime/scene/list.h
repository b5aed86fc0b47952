// Doubly linked lists whose links lie inside their items. A zeroed list is empty.
#pragma once

#define LIST(type)                                                                                                     \
  struct {                                                                                                             \
    type *first, *last;                                                                                                \
  }

#define LINK(type)                                                                                                     \
  struct {                                                                                                             \
    type *previous, *next;                                                                                             \
  }

#define list_append(list, item, link)                                                                                  \
  ((item)->link.previous = (list).last, (item)->link.next = NULL,                                                      \
   *((list).last ? &(list).last->link.next : &(list).first) = (item), (void)((list).last = (item)))

#define list_remove(list, item, link)                                                                                  \
  (*((item)->link.previous ? &(item)->link.previous->link.next : &(list).first) = (item)->link.next,                   \
   *((item)->link.next ? &(item)->link.next->link.previous : &(list).last) = (item)->link.previous,                    \
   (void)((item)->link.previous = (item)->link.next = NULL))

// Declares `item` as each item in turn, which must stay in the list meanwhile.
#define list_each(item, list, link) for (__typeof__(*(list).first) *item = (list).first; item; item = item->link.next)
