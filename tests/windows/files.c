/* What gyre-audio needs of Windows, tested here since its own libraries may be absent. */
#include <string.h>
#include <windows.h>

#include "base/program.h"
#include "files.h"
#include "support/check.h"

static void test_an_input_is_known_by_any_name(void) {
    const char *const paths[] = {"input.bin", "other.bin"};
    for (int i = 0; i < COUNT(paths); i++) {
        FILE *file = fopen(paths[i], "wb");
        CHECK(file && fclose(file) == 0);
    }
    remove("link.bin");
    CHECK(CreateHardLinkA("link.bin", "input.bin", NULL));
    CHECK(spares_input("other.bin", "input.bin", false));
    CHECK(!spares_input(".\\INPUT.BIN", "input.bin", false));
    CHECK(!spares_input("link.bin", "input.bin", false));
    CHECK(freopen("input.bin", "rb", stdin));
    CHECK(!spares_input("link.bin", "-", false) && spares_input("other.bin", "-", false));
}

static void test_scratch_file(void) {
    FILE *file = gy_open_scratch();
    CHECK(file && gy_can_seek(file) && fputs("a\nbc", file) >= 0 && fflush(file) == 0);
    char part[3] = "";
    CHECK(gy_read_at(fileno(file), part, 2, 1) == 2 && strcmp(part, "\nb") == 0);
    CHECK(ftello(file) == 4 && fclose(file) == 0);
}

/* Usage: windows_files "two words". It ends by handing over to itself, which gives the status. */
int main(int argc, char **argv) {
    CHECK(argc == 2 && strcmp(argv[1], "two words") == 0);
    if (getenv("HANDED_OVER")) {
        return EXIT_SUCCESS;
    }
    test_an_input_is_known_by_any_name();
    test_scratch_file();
    char self[GY_PATH_BYTES];
    CHECK(gy_find_own_path(self) && SetEnvironmentVariableA("HANDED_OVER", "1"));
    self[strlen(self) - strlen(".exe")] = '\0';
    gy_hand_over(self, argv);
    return EXIT_FAILURE;
}
