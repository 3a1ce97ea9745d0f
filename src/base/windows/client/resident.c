/* Keeps the DLL that this is linked into from being unloaded. */
#include <windows.h>

__attribute__((constructor)) static void stay_loaded(void) {
    static const wchar_t inside = 0;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       &inside, &(HMODULE){NULL});
}
