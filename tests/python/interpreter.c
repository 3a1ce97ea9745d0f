/* Python, linked with a sanitizer's runtime, which a module cannot bring along. Preloading would
 * not do: Clang 14's shared runtime of the thread sanitizer crashes any program at its start. */
int Py_BytesMain(int argc, char **argv);

/* SciPy restarts its threads in every child, also in one that only runs another program. */
const char *__tsan_default_options(void) {
    return "die_after_fork=0";
}

int main(int argc, char **argv) {
    return Py_BytesMain(argc, argv);
}
