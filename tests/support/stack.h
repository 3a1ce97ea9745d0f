/* Measures the stack that a call uses, by painting what lies beyond the caller's frame. */
#ifndef GYRE_TESTS_SUPPORT_STACK_H
#define GYRE_TESTS_SUPPORT_STACK_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { PLANNING_STACK_LIMIT = 64 << 10, PAINTED_WORDS = 12 << 10, STACK_PAINT = 0xa5 };

/* Returns the far end of the paint. */
static __attribute__((noinline, unused)) uintptr_t paint_stack(void) {
    uint64_t words[PAINTED_WORDS];
    memset(words, STACK_PAINT, sizeof words);
    uintptr_t end = (uintptr_t)words;
    __asm__ volatile("" : "+r"(end) : : "memory");
    return end; /* NOLINT(clang-analyzer-core.StackAddressEscape) */
}

/* For the function that has painted. A sanitizer's frames are larger, so it measures nothing. */
static inline size_t stack_used_since(uintptr_t end) {
#ifdef GYRE_SANITIZED
    return 0 * end;
#else
    const volatile uint64_t *words = (const uint64_t *)end; /* NOLINT(performance-no-int-to-ptr) */
    size_t clean = 0;
    while (clean < PAINTED_WORDS && words[clean] == UINT64_MAX / 255 * STACK_PAINT) {
        clean++;
    }
    return (PAINTED_WORDS - clean) * sizeof *words;
#endif
}

#endif
