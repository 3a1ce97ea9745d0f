/* FFTW's plans that the program has imported, and that every export hands back. Nothing forgets
 * them: a program may forget its wisdom because the import was declined, and then save. */
#ifndef GYRE_FFTW_CARRIED_H
#define GYRE_FFTW_CARRIED_H

#include "precision.h"

/* Prefers these to earlier ones, as foreign_merge does. */
void carried_add(const char *plans);

/* Sets `*all` to the carried plans with the `preferred` ones, for the caller to free, or to NULL
 * if there are none of either. False if memory runs out. */
bool carried_with(const char *preferred, char **all);

#endif
