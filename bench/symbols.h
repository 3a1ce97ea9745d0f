/* Finds functions in libraries that were opened at run time. */
#ifndef BENCH_SYMBOLS_H
#define BENCH_SYMBOLS_H

/* The name is given as for printf. The first gives NULL if there is no such symbol, and the second
 * ends the program. */
void *find_symbol(void *handle, const char *format, ...) __attribute__((format(printf, 2, 3)));
void *need_symbol(void *handle, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define FIND_FUNCTION(pointer, ...) ((pointer) = (__typeof__(pointer))find_symbol(__VA_ARGS__))
#define NEED_FUNCTION(pointer, ...) ((pointer) = (__typeof__(pointer))need_symbol(__VA_ARGS__))

#endif
