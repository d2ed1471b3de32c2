/* Counts what a C or C++ program runs. JUDGE_COUNTERS, JUDGE_WATCHED, JUDGE_BUDGET and
 * JUDGE_SWITCHED are defined before it. Any other header could declare a name that the program has
 * for a global. */
#include <stdio.h>

static unsigned long long judge_hits[JUDGE_COUNTERS], judge_steps_left = JUDGE_BUDGET;

#if JUDGE_WATCHED
static struct judge_place {
    long long latest[2], equal, closest[2], largest;
    unsigned long long distance;
    int arrived;
} judge_places[JUDGE_WATCHED];

/* The operands of a comparison may come in either order. */
static void judge_record(int slot, long long value) {
    struct judge_place *place = &judge_places[slot / 2];
    long long magnitude = value < 0 ? ~value : value;
    if (slot % 2 == 0 && magnitude > place->largest) place->largest = magnitude;
    place->latest[slot % 2] = value;
    if ((place->arrived |= 1 << slot % 2) != 3) return;
    place->arrived = 0;
    unsigned long long left = place->latest[0], right = place->latest[1];
    unsigned long long distance = place->latest[0] < place->latest[1] ? right - left : left - right;
    if (!distance) {
        place->equal++;
    } else if (!place->distance || distance < place->distance) {
        place->distance = distance;
        place->closest[0] = left;
        place->closest[1] = right;
    }
}

#ifdef __cplusplus
template <class T> static auto judge_number(T value, int) -> decltype((long long)value) { return (long long)value; }
template <class T> static long long judge_number(T, long) { return 0; }
template <class T> static T judge_operand(int slot, T value) {
    judge_record(slot, judge_number(value, 0));
    return value;
}
#else
#define judge_operand(slot, value) \
    ({ __auto_type judge_value = (value) + 0; judge_record(slot, (long long)judge_value); judge_value; })
#endif
#endif

static void judge_report(int cut_off) {
    static char line[64 + 21 * JUDGE_COUNTERS + 84 * JUDGE_WATCHED];
    int length = 0;
#if JUDGE_WATCHED
    length += snprintf(line, 32, "\n#judge-operands");
    for (struct judge_place *place = judge_places; place < judge_places + JUDGE_WATCHED; place++)
        length += snprintf(line + length, 85, " %lld %lld %lld %lld", place->equal, place->closest[0],
                           place->closest[1], place->largest);
#endif
    length += snprintf(line + length, 32, "\n#judge-counts %d", cut_off);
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
static long long judge_turn, judge_chosen_turn, judge_chosen_value;

/* Before the program's own globals are initialised, and after a warm host has forked it. */
__attribute__((constructor(102))) static void judge_read_switch(void) {
    FILE *file = fopen("judge-switch", "r");
    if (!file || fscanf(file, "%d %llu %lld %lld", &judge_edit, &judge_steps_left, &judge_chosen_turn,
                        &judge_chosen_value) != 4)
        __builtin__Exit(125);
    fclose(file);
}

/* Logs a value beside `count` terms, and puts the chosen value in its place on the chosen turn. */
__attribute__((unused)) static long long judge_angel(long long value, int count, ...) {
    if (++judge_turn <= 32) {
        __builtin_va_list terms;
        __builtin_va_start(terms, count);
        fprintf(stderr, "\n#judge-angel %lld", value);
        while (count--) fprintf(stderr, " %lld", __builtin_va_arg(terms, long long));
        fputc('\n', stderr);
        __builtin_va_end(terms);
    }
    return judge_turn == judge_chosen_turn ? judge_chosen_value : value;
}

/* A program may define `int` as a wider type, and the type of a term must not change with it. */
typedef long long judge_term;
#endif
