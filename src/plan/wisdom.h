/* What timed planning has found, as text, so that it can be stored and need not be found again.
 *
 * An entry is a key, which names a device and a problem, and a value, which lists choices. Only the
 * back end that wrote an entry reads either, so entries for other machines pass through whole.
 * docs/wisdom.md gives the format. */
#ifndef GYRE_PLAN_WISDOM_H
#define GYRE_PLAN_WISDOM_H

#include "base/text.h"
#include "plan/problem.h"

enum { GY_WISDOM_FIELD_BYTES = 2048 }; /* the room for a key or a value, with its terminator */

/* Appends all that the best choices depend on, apart from the device. */
void gy_wisdom_key(const gy_problem *problem, const gyre_options *options, gy_text *key);

bool gy_wisdom_find(const char *key, char value[GY_WISDOM_FIELD_BYTES]);
gyre_status gy_wisdom_add(const char *key, const char *value);

void gy_wisdom_export(gy_text *text);

/* Adds all of the text's entries or none. `source` names the text in a refusal. */
gyre_status gy_wisdom_import(const char *source, const char *text, size_t length);
void gy_wisdom_clear(void);

#endif
