/* Keeps a native program warm. This file, reset.c and server.c are compiled as one, in that order.
 *
 * The host is linked into a static or a sanitized program, or preloaded into a dynamic one, and stops
 * it before its own initialisers. Without JUDGE_FORK_SERVER in the environment it does nothing.
 * exec/linux/warm.rs has the protocol.
 *
 * A solution may well define a global named `read`, `write`, `fork` or `close`, which would take
 * the place of the C library's. So the host calls only names that are reserved or unlikely. */
#define _GNU_SOURCE
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Before 2.34, a static glibc breaks programs that use threads. */
#if !defined(PRELOADED) && !defined(UNDER_A_SANITIZER) && defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
#error "this C library is too old to link statically"
#endif

enum { GO = 3, DONE = 4, LONGEST_REQUEST = 4096 };
enum outcome { RAN, SPOILT, TIDY, AGAIN };
/* How much of the stack, and of the free heap, a run finds filled with garbage. */
enum { STACK_GARBAGE = 32 << 10, HEAP_GARBAGE = 120 << 10 };

struct request {
    long length;
    struct {
        char may_reset, garbage, arguments[LONGEST_REQUEST - 2];
    } message;
};

/* Both are set once, before any run. */
static struct request *request;
static char *free_heap;

/* The host's memory lies far from the program's, so that a stray access faults as it would in a
 * fresh process. */
static void *map_apart(size_t size, int sharing) {
    static uintptr_t next = (uintptr_t)(UINT64_C(1) << 45);
    void *hint = (void *)next;
    next += (size | 0xfffff) + 1;
    return (void *)syscall(SYS_mmap, hint, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0L);
}

static uint64_t micros_of(const struct rusage *usage) {
    uint64_t seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
    return seconds * 1000000 + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
}

/* These two use only calls that the filter of reset.c lets through. */
static int await_request(int from) {
    request->length = syscall(SYS_read, from, &request->message, sizeof request->message);
    return request->length >= 2;
}

static int report(int to, int status, uint64_t micros, long peak_kib, enum outcome outcome) {
    uint64_t record[] = {htole64(status), htole64(micros), htole64(peak_kib), htole64(outcome)};
    return syscall(SYS_write, to, record, sizeof record) == sizeof record;
}
