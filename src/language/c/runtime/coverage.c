/* Counts what a C or C++ program runs. JUDGE_COUNTERS, JUDGE_BUDGET and JUDGE_SWITCHED are defined
 * before it. Any other header could declare a name that the program has for a global. */
#include <stdio.h>

static unsigned long long judge_hits[JUDGE_COUNTERS], judge_steps_left = JUDGE_BUDGET;

static void judge_report(int cut_off) {
    static char line[32 + 21 * JUDGE_COUNTERS];
    int length = snprintf(line, 32, "\n#judge-counts %d", cut_off);
    for (int counter = 0; counter < JUDGE_COUNTERS; counter++)
        length += snprintf(line + length, 22, " %llu", judge_hits[counter]);
    line[length++] = '\n';
    fwrite(line, 1, length, stderr);
    fflush(stderr);
}

__attribute__((destructor)) static void judge_finish(void) { judge_report(0); }

__attribute__((noinline, cold)) static void judge_cut_off(void) {
    judge_report(1);
    __builtin__Exit(124);
}

__attribute__((always_inline)) static inline void judge_hit(int counter) {
    judge_hits[counter]++;
    if (!--judge_steps_left) judge_cut_off();
}

#if JUDGE_SWITCHED
static int judge_edit;

/* Before the program's own globals are initialised. */
__attribute__((constructor(101))) static void judge_read_switch(void) {
    FILE *file = fopen("judge-switch", "r");
    if (!file || fscanf(file, "%d %llu", &judge_edit, &judge_steps_left) != 2) __builtin__Exit(125);
    fclose(file);
}

/* Optimising thousands of edits takes longer than running them. */
#pragma GCC optimize("O0")
#endif
