/* One precision of an FFTW library, opened at run time so that two can be used side by side. */
#ifndef GYRE_TESTS_FFTW_LIBRARY_H
#define GYRE_TESTS_FFTW_LIBRARY_H

#include <fftw3.h>
#include <stdbool.h>

#include "problem.h"

typedef struct library {
    void *handle;
    bool single;
} library;

/* The four array arguments of the split functions. The others take the real parts alone. */
typedef struct arrays {
    void *in_re;
    void *in_im;
    void *out_re;
    void *out_im;
} arrays;

library library_open(const char *folder, bool single);

/* Whether libgyre is among the libraries that this one depends on. */
bool library_uses_gyre(library self);

/* The address of fftw_NAME or fftwf_NAME. */
void *library_symbol(library self, const char *name);

/* The precisions differ only in what their pointers point to, so one prototype serves both. */
#define CALL(self, name) ((__typeof__(fftw_##name) *)library_symbol(self, #name))

/* Calls the planner that the problem names. */
fftw_plan library_plan(library self, const problem *p, arrays at);
void library_execute_on(library self, const problem *p, fftw_plan plan, arrays at);

#endif
