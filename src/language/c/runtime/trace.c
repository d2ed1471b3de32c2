/* Prints the steps of a C or C++ program among its output. JUDGE_STEPS is defined before it, and
 * language/trace/record.rs has the records. */
#include <stdio.h>

typedef int judge_call;
typedef unsigned long judge_index;
__attribute__((unused)) static judge_call judge_calls;
static int judge_steps;

/* The items shown of a list of so many dimensions, along each. */
#define JUDGE_ROOM(depth) ((depth) == 1 ? 256u : (depth) == 2 ? 24u : 8u)
#define JUDGE_SHOW(label, ...) do { printf("\036=%s\034", label); __VA_ARGS__; putchar('\037'); } while (0)
#define JUDGE_LIST(list, index, depth, ...) do { \
        fputs("\002[", stdout); \
        for (judge_index index = 0; index < sizeof(list) / sizeof((list)[0]); index++) { \
            if (index == JUDGE_ROOM(depth)) { fputs("...\004", stdout); break; } \
            __VA_ARGS__; \
            putchar('\004'); \
        } \
        putchar('\003'); \
    } while (0)

#ifdef __cplusplus
#include <iostream>
#include <type_traits>
#include <utility>

template <int N> struct judge_rank : judge_rank<N - 1> {};
template <> struct judge_rank<0> {};

/* The overload of the highest rank that compiles is taken. */
struct judge_printer {
    template <class T> static void value(const T &it, int depth) { as(it, depth, judge_rank<9>()); }
    template <class T> static void item(const T &it, int depth) { value(it, depth); putchar('\004'); }

    template <class T, class Same> using when = typename std::enable_if<std::is_same<T, Same>::value>::type;
    template <class T> static when<T, bool> as(const T &it, int, judge_rank<9>) { fputs(it ? "true" : "false", stdout); }
    template <class T> static when<T, char> as(const T &it, int, judge_rank<9>) { printf("'%d", it); }
    template <class T> static typename std::enable_if<std::is_floating_point<T>::value>::type
    as(const T &it, int, judge_rank<8>) { printf("%.15Lg", (long double)it); }
    template <class T> static typename std::enable_if<std::is_integral<T>::value || std::is_enum<T>::value>::type
    as(const T &it, int, judge_rank<7>) {
        if (it > T()) printf("%.0Lf", (long double)it);
        else printf("%lld", (long long)it);
    }
    template <class T> static auto as(const T &it, int depth, judge_rank<6>) -> decltype(it.judge_fields(depth)) {
        fputs("\002<", stdout);
        if (depth < 5) it.judge_fields(depth);
        putchar('\003');
    }
    template <class T> static auto as(const T &it, int depth, judge_rank<5>) -> decltype(it.begin()->second, typename T::mapped_type(), void()) {
        fputs("\002{", stdout);
        unsigned count = 0;
        for (const auto &entry : it) {
            if (count++ == JUDGE_ROOM(2)) { fputs("...\004\004", stdout); break; }
            item(entry.first, depth + 1);
            item(entry.second, depth + 1);
        }
        putchar('\003');
    }
    template <class T> static auto is_list(const T &it, int) -> decltype(std::begin(it), true) { return true; }
    template <class T> static bool is_list(const T &, long) { return false; }
    template <class T> static auto as(const T &it, int depth, judge_rank<4>) -> decltype(std::begin(it), void()) {
        fputs("\002[", stdout);
        unsigned count = 0;
        for (const auto &each : it) {
            if (count++ == JUDGE_ROOM(depth + is_list(each, 0))) { fputs("...\004", stdout); break; }
            item(each, depth + 1);
        }
        putchar('\003');
    }
    /* A stack or a queue lets only a subclass see what it holds. */
    template <class T> static auto as(const T &it, int depth, judge_rank<3>) -> decltype(typename T::container_type(), void()) {
        struct opened : T { static const typename T::container_type &of(const T &it) { return it.*&opened::c; } };
        value(opened::of(it), depth);
    }
    template <judge_index I, class T> static void parts(const T &, int, std::true_type) {}
    template <judge_index I, class T> static void parts(const T &it, int depth, std::false_type) {
        using std::get;
        item(get<I>(it), depth);
        parts<I + 1>(it, depth, std::integral_constant<bool, I + 1 == std::tuple_size<T>::value>());
    }
    template <class T> static auto as(const T &it, int depth, judge_rank<2>) -> decltype(std::tuple_size<T>::value, void()) {
        fputs("\002(", stdout);
        parts<0>(it, depth + 1, std::integral_constant<bool, std::tuple_size<T>::value == 0>());
        putchar('\003');
    }
    template <class T> static auto as(const T &it, int, judge_rank<1>) -> decltype(it.to_string().c_str(), void()) {
        printf("%.256s", it.to_string().c_str());
    }
    template <class T> static void as(const T &, int, judge_rank<0>) { putchar('?'); }
};

#define JUDGE_VALUE(it) judge_printer::value(it, 1)
#define JUDGE_FIELD(name) fputs(#name "\004", stdout); judge_printer::item(name, judge_depth + 1);
#define JUDGE_FIELDS(...) public: void judge_fields(judge_call judge_depth) const { __VA_ARGS__ }
#else
#define JUDGE_PRINTER(name, type, format) \
    __attribute__((unused)) static void name(const volatile void *it) { printf(format, *(const type *)it); }
JUDGE_PRINTER(judge_char, char, "'%d")
JUDGE_PRINTER(judge_signed_byte, signed char, "%d")
JUDGE_PRINTER(judge_byte, unsigned char, "%d")
JUDGE_PRINTER(judge_short, short, "%d")
JUDGE_PRINTER(judge_int, int, "%d")
JUDGE_PRINTER(judge_unsigned, unsigned, "%u")
JUDGE_PRINTER(judge_long, long, "%ld")
JUDGE_PRINTER(judge_size, unsigned long, "%lu")
JUDGE_PRINTER(judge_wide, long long, "%lld")
JUDGE_PRINTER(judge_unsigned_wide, unsigned long long, "%llu")
JUDGE_PRINTER(judge_float, float, "%.9g")
JUDGE_PRINTER(judge_double, double, "%.15g")
JUDGE_PRINTER(judge_long_double, long double, "%.15Lg")
__attribute__((unused)) static void judge_opaque(const volatile void *it) { (void)it; putchar('?'); }

#define JUDGE_VALUE(it) _Generic((it), char: judge_char, signed char: judge_signed_byte, \
        unsigned char: judge_byte, _Bool: judge_byte, short: judge_short, int: judge_int, \
        unsigned: judge_unsigned, long: judge_long, unsigned long: judge_size, long long: judge_wide, \
        unsigned long long: judge_unsigned_wide, float: judge_float, double: judge_double, \
        long double: judge_long_double, default: judge_opaque)(&(it))
#define JUDGE_FIELDS(...)
#endif

/* Both streams are flushed, which keeps the records in their place and saves them from a crash. */
__attribute__((unused)) static void judge_step(const char *kind, int line, judge_call call) {
#ifdef __cplusplus
    fflush(stdout);
    std::cout.flush();
#endif
    if (*kind == 'L' && ++judge_steps > JUDGE_STEPS) kind = "X";
    printf("\036%s%d %d\037", kind, line, call);
    fflush(stdout);
    if (*kind == 'X') __builtin__Exit(0);
}
