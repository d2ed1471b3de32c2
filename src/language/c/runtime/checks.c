/* Linked into a checked build. It is itself compiled without the sanitizers.
 *
 * A solution may define a global named `read` or `write`, so only unlikely names are called. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void __asan_set_error_report_callback(void (*)(const char *));
void *__asan_get_report_address(void);
int __asan_get_report_access_type(void);
size_t __asan_get_report_access_size(void);
void __asan_storeN_noabort(void *, size_t);
void __sanitizer_print_stack_trace(void);

enum { WIDEST_VALUE = 16, MOST_ASSERTIONS = 8 };

/* A write ends the run. A read past the end of an array finds the byte that the judge chose, so
 * that the output shows whether the value matters. */
static void after_report(const char *report) {
    if (__asan_get_report_access_type()) _Exit(1);
    const char *garbage = getenv("JUDGE_GARBAGE");
    size_t size = __asan_get_report_access_size();
    /* The allocator keeps its own records just before a block. */
    int is_before_block = strstr(report, "heap-buffer-") &&
                          (strstr(report, " to the left of ") || strstr(report, " bytes before "));
    int is_outside = strstr(report, "-buffer-overflow") || strstr(report, "-buffer-underflow");
    if (!garbage || !is_outside || is_before_block || size > WIDEST_VALUE) return;
    volatile char *bytes = __asan_get_report_address();
    while (size--) bytes[size] = (char)atoi(garbage);
}

__attribute__((constructor(101))) static void listen_for_reports(void) {
    __asan_set_error_report_callback(after_report);
}

/* The C++ library's assertions call this in place of aborting, so that the access that follows
 * shows whether it is a read or a write. `size` is negative if no index is known. */
void judge_assertion_failed(const char *condition, long index, long size) {
    static void *seen[MOST_ASSERTIONS];
    for (int place = 0; place < MOST_ASSERTIONS; place++) {
        if (seen[place] == __builtin_return_address(0)) return;
        if (seen[place]) continue;
        seen[place] = __builtin_return_address(0);
        fprintf(stderr, "\nlibrary assertion: %ld of %ld: %s\n", index, size, condition);
        __sanitizer_print_stack_trace();
        return;
    }
}

/* `cin >> a[i]` writes inside libstdc++, where the sanitizer does not look. These take the place
 * of its functions, by their mangled names, and check the target first. */
#ifdef __linux__
#define CHECKED_EXTRACTOR(name, type)                          \
    void *name(void *stream, type *target) {                   \
        static void *(*extract)(void *, type *);               \
        if (!extract) *(void **)&extract = dlsym(RTLD_NEXT, #name); \
        __asan_storeN_noabort(target, sizeof *target);         \
        return extract(stream, target);                        \
    }
#define CHECKED_NUMBER(code, type)             \
    CHECKED_EXTRACTOR(_ZNSirsER##code, type)   \
    CHECKED_EXTRACTOR(_ZNSi10_M_extractI##code##EERSiRT_, type)

CHECKED_EXTRACTOR(_ZNSirsERi, int)
CHECKED_EXTRACTOR(_ZNSirsERs, short)
CHECKED_EXTRACTOR(_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_, char)
CHECKED_NUMBER(b, _Bool)
CHECKED_NUMBER(j, unsigned)
CHECKED_NUMBER(l, long)
CHECKED_NUMBER(m, unsigned long)
CHECKED_NUMBER(x, long long)
CHECKED_NUMBER(y, unsigned long long)
CHECKED_NUMBER(f, float)
CHECKED_NUMBER(d, double)
CHECKED_NUMBER(e, long double)
#endif
