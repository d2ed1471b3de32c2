/* Does the one thing that its input names, and prints what it saw. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *idle(void *nothing) { return nothing; }

static __attribute__((noinline)) int unset_local(void) {
    int cells[500];
    __asm__ volatile("" : : "r"(cells) : "memory");
    return cells[250];
}

static __attribute__((noinline)) int deep_local(void) {
    int cells[1 << 18];
    __asm__ volatile("" : : "r"(cells) : "memory");
    int seen = cells[0]++;
    __asm__ volatile("" : : "r"(cells) : "memory");
    return seen;
}

static int first_byte(const char *name) {
    FILE *file = fopen(name, "r");
    return file ? getc(file) : '-';
}

int main(int count, char **words) {
    int local = unset_local(), *volatile block = malloc(4000), on_heap = block[500];
    char deed[16];
    if (scanf("%15s", deed) != 1) return 1;
    if (!strcmp(deed, "stack")) printf("%d", local);
    if (!strcmp(deed, "heap")) printf("%d", on_heap);
    if (!strcmp(deed, "deep")) printf("%d", deep_local());
    if (!strcmp(deed, "read")) printf("%c%c", first_byte("given"), first_byte("left"));
    if (!strcmp(deed, "write")) fputs("written", fopen("left", "w"));
    if (!strcmp(deed, "exit")) return 300;
    if (!strcmp(deed, "arguments"))
        for (int at = 1; at < count; at++) printf("[%s]", words[at]);
    if (!strcmp(deed, "clock")) {
        printf("%d", clock() < 40000);
        while (clock() < 50000) continue;
    }

    printf(".");
    fflush(stdout);
    pthread_t thread;
    if (!strcmp(deed, "thread") && !pthread_create(&thread, NULL, idle, NULL)) pthread_join(thread, NULL);
    if (!strcmp(deed, "signal")) return signal(SIGUSR1, SIG_IGN) == SIG_IGN;
    if (!strcmp(deed, "abort")) abort();
}
