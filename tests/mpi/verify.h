/* Judges a trial. */
#ifndef GYRE_TESTS_MPI_VERIFY_H
#define GYRE_TESTS_MPI_VERIFY_H

#include "generate.h"

/* Collective. Prints what is wrong on this process, if anything is. */
bool trial_passes(const trial *t, MPI_Comm comm);

#endif
