/* Keeps a native program warm: stops it before its own initialisers, and forks it for each run.
 *
 * It is linked into a static program, or preloaded into a dynamic one; see the hooks at the end.
 * Without JUDGE_FORK_SERVER in the environment it does nothing.
 * ../linux/warm.rs has the protocol.
 *
 * A solution may well define a global named `read`, `write`, `fork` or `close`, which would take
 * the place of the C library's. So this file calls only names that are reserved or unlikely. */
#define _GNU_SOURCE
#include <endian.h>
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Before 2.34, a static glibc breaks programs that use threads. */
#if !defined(PRELOADED) && defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
#error "this C library is too old to link statically"
#endif

#ifdef __GLIBC__
extern pid_t __fork(void);
#define fork __fork
#endif

enum { GO = 3, DONE = 4 };

/* std::locale::classic(), if the program has it. Building the locale is the slow part of
 * starting iostreams, and unlike the streams themselves it has no state that a run could see. */
extern const void *_ZNSt6locale7classicEv(void) __attribute__((weak));

static void report(int status, const struct rusage *usage, int unclean) {
    uint64_t seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
    uint64_t micros = seconds * 1000000 + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
    uint64_t record[] = {htole64(status), htole64(micros), htole64(usage->ru_maxrss), htole64(unclean)};
    if (syscall(SYS_write, DONE, record, sizeof record) != sizeof record) _exit(1);
}

static void run_on(const cpu_set_t *cpus) { syscall(SYS_sched_setaffinity, 0, sizeof *cpus, cpus); }

/* The kernel would start the child on another CPU, behind that one's work and with cold caches,
 * though this process is about to sleep. Both are free to move again afterwards. */
static pid_t fork_on_this_cpu(void) {
    cpu_set_t allowed = {0}, here = {0};
    int cpu = sched_getcpu();
    if (cpu < 0 || syscall(SYS_sched_getaffinity, 0, sizeof allowed, &allowed) < 0) return fork();
    CPU_SET(cpu, &here);
    run_on(&here);
    pid_t child = fork();
    run_on(&allowed);
    return child;
}

/* Returns only in a child, which goes on to start the program. */
static void serve(void) {
    if (!getenv("JUDGE_FORK_SERVER")) return;
    unsetenv("JUDGE_FORK_SERVER");
#ifdef PRELOADED
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
#endif
    if (_ZNSt6locale7classicEv) _ZNSt6locale7classicEv();

    struct rusage usage = {0};
    report(0, &usage, 0);
    char go;
    while (syscall(SYS_read, GO, &go, 1) == 1) {
        pid_t child = fork_on_this_cpu();
        if (child == 0) {
            syscall(SYS_close, GO);
            syscall(SYS_close, DONE);
            errno = 0;
            return;
        }
        int status;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child) break;
        /* This process is a subreaper, so whatever the run left behind is now its child. */
        int left_a_process = syscall(SYS_wait4, -1, NULL, WNOHANG | __WALL, NULL) != -1;
        report(status, &usage, left_a_process);
    }
    _exit(0);
}

#if defined(PRELOADED)
__attribute__((used, section(".init_array"))) static void (*const hook)(void) = serve;
#elif defined(AFTER_RUST_RUNTIME)
/* Linked with --wrap=sigaction. Rust's runtime ends its set-up by handling SIGBUS, and forking
 * only then spares each run a dozen system calls. If it ever stops, no host starts. */
extern int __real_sigaction(int, const struct sigaction *, struct sigaction *);

int __wrap_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    int result = __real_sigaction(number, action, old);
    if (number == SIGBUS && action) serve();
    return result;
}
#elif defined(BEFORE_INITIALISERS)
__attribute__((used, section(".preinit_array"))) static void (*const hook)(void) = serve;
#endif
