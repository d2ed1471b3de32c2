// Does the one thing that its input names, and then prints "done". Each deed ends by itself.
#include <windows.h>

#include <cstdio>
#include <cstring>

const DWORD LONG_MILLIS = 40000;
volatile char large[300 << 20];
volatile int zero;

bool start_a_sleeper() {
    char self[MAX_PATH], command[MAX_PATH + 20];
    GetModuleFileNameA(nullptr, self, sizeof self);
    std::snprintf(command, sizeof command, "\"%s\" sleeper", self);
    STARTUPINFOA startup = {};
    PROCESS_INFORMATION process;
    startup.cb = sizeof startup;
    return CreateProcessA(self, command, nullptr, nullptr, TRUE, DETACHED_PROCESS, nullptr, nullptr, &startup, &process);
}

int main(int count, char **) {
    char deed[32] = "sleep";
    if (count == 1 && std::scanf("%31s", deed) != 1) return 1;
    auto is = [&](const char *word) { return std::strstr(deed, word) != nullptr; };

    if (is("leave") && !start_a_sleeper()) return 1;
    if (is("sleep")) Sleep(LONG_MILLIS);
    if (is("spin"))
        for (DWORD start = GetTickCount(); GetTickCount() - start < LONG_MILLIS;) continue;
    if (is("reserve")) large[zero] = 1;
    if (is("hoard")) {
        for (size_t at = 0; at < sizeof large; at += 4096) large[at] = 1;
        Sleep(500);
    }
    if (is("flood")) {
        static char block[1 << 20];
        DWORD written;
        for (int blocks = 0; blocks < 100; blocks++)
            WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), block, sizeof block, &written, nullptr);
    }
    if (is("stray")) *reinterpret_cast<volatile char *>(static_cast<INT_PTR>(zero)) = 1;
    if (is("divide")) zero = (count + 6) / zero;
    if (is("overflow")) RaiseException(EXCEPTION_STACK_OVERFLOW, EXCEPTION_NONCONTINUABLE, 0, nullptr);
    std::puts(is("mistake") ? "undone" : "done");
    return is("fail") ? 7 : 0;
}
