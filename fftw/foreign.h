/* FFTW's own wisdom, which Gyre cannot use but must not lose: a header and an entry for each plan.
 *
 * Gyre's text travels inside it, in entries that FFTW accepts, keeps and never matches. Placed
 * after it instead, it would trip FFTW in a file that holds both precisions in a row, and finding
 * it would take reading past the end.
 *
 * "Plans" are the header and FFTW's entries, a line each. Every result is for the caller to free.
 */
#ifndef GYRE_FFTW_FOREIGN_H
#define GYRE_FFTW_FOREIGN_H

#include "precision.h"

#define FOREIGN_START "(fftw-"

/* The plans in a text whose white space is single spaces, and Gyre's text in `*own` unless that is
 * NULL. The plans are NULL if the text has none, is damaged or is of the other precision. */
char *foreign_split(const char *text, char **own);

/* The plans of both, one of which may be NULL. FFTW takes only text with the header of its own
 * build, so those with another header than the preferred ones are dropped. NULL without memory. */
char *foreign_merge(const char *preferred, const char *others);

/* The text for FFTW of the plans, and of `own` if there is room. NULL without memory. */
char *foreign_join(const char *plans, const char *own);

#endif
