/* The process that the judge starts. It hands requests to a resident where the judge allows that,
 * and otherwise forks the program for each. */
#ifdef __GLIBC__
extern pid_t __fork(void);
#define fork __fork
#endif

extern char **__environ;

/* std::locale::classic(), if the program has it. Building the locale is the slow part of
 * starting iostreams, and unlike the streams themselves it has no state that a run could see. */
extern const void *_ZNSt6locale7classicEv(void) __attribute__((weak));

static void run_on(const cpu_set_t *cpus) { syscall(SYS_sched_setaffinity, 0, sizeof *cpus, cpus); }

/* The kernel would start the child on another CPU, behind that one's work and with cold caches,
 * though this process is about to sleep. Both are free to move again afterwards. */
static __attribute__((noinline)) pid_t fork_on_this_cpu(void) {
    cpu_set_t allowed = {0}, here = {0};
    int cpu = sched_getcpu();
    if (cpu < 0 || syscall(SYS_sched_getaffinity, 0, sizeof allowed, &allowed) < 0) return fork();
    CPU_SET(cpu, &here);
    run_on(&here);
    pid_t child = fork();
    run_on(&allowed);
    return child;
}

/* Where glibc's next small allocations will lie. Large ones are new pages, as in a fresh process.
 * A sanitizer has an allocator of its own, which fills them. */
static char *find_free_heap(void) {
#if defined(__GLIBC__) && !defined(UNDER_A_SANITIZER)
    enum { BOOKKEEPING = 32 };
    void *volatile block = malloc(HEAP_GARBAGE + 2 * BOOKKEEPING);
    char *inside = block ? (char *)block + BOOKKEEPING : NULL;
    free(block);
    return inside;
#else
    return NULL;
#endif
}

/* Returns only in a process that is to run the program, once for each run. */
static __attribute__((noinline)) void serve(void) {
    unsetenv("JUDGE_FORK_SERVER");
#ifdef PRELOADED
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
#endif
    if (_ZNSt6locale7classicEv) _ZNSt6locale7classicEv();
    free_heap = find_free_heap();
    request = map_apart(sizeof *request, MAP_SHARED);

    int is_well = request != MAP_FAILED && report(DONE, 0, 0, 0, RAN);
    while (is_well && await_request(GO)) {
        if (request->message.may_reset) {
            if (run_in_resident()) return;
            is_well = report(DONE, 0, 0, 0, AGAIN);
            continue;
        }
        pid_t child = fork_on_this_cpu();
        if (child == 0) {
            syscall(SYS_close, GO);
            syscall(SYS_close, DONE);
            return;
        }
        int status;
        struct rusage usage;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child) break;
        /* This process is a subreaper, so whatever the run left behind is now its child. */
        int left_a_process = syscall(SYS_wait4, -1, NULL, WNOHANG | __WALL, NULL) != -1;
        is_well = report(DONE, status, micros_of(&usage), usage.ru_maxrss, left_a_process ? SPOILT : RAN);
    }
    _exit(0);
}

/* The host was started with as many arguments as each request has. The kernel puts their pointers
 * just below those of the environment. */
static void place_arguments(void) {
    char *first = request->message.arguments, *end = (char *)&request->message + request->length;
    char **argument = __environ - 1;
    for (char *at = first; at < end; at += strlen(at) + 1) argument--;
    for (char *at = first; at < end; at += strlen(at) + 1) *argument++ = at;
}

/* A fresh process finds leftovers in memory that it has not set, and a warm one must not be spared. */
static __attribute__((noinline)) void scatter_garbage(void) {
    char stack[STACK_GARBAGE];
    memset(stack, request->message.garbage, sizeof stack);
    __asm__ volatile("" : : "r"(stack) : "memory");
    if (free_heap) memset(free_heap, request->message.garbage, HEAP_GARBAGE);
}

static void take_over(void) {
    if (!getenv("JUDGE_FORK_SERVER")) return;
    serve();
    place_arguments();
    errno = 0;
    scatter_garbage();
}

#if defined(PRELOADED)
__attribute__((used, section(".init_array"))) static void (*const hook)(void) = take_over;
#elif defined(AFTER_RUST_RUNTIME)
/* Linked with --wrap=sigaction. Rust's runtime ends its set-up by handling SIGBUS, and taking over
 * only then spares each run a dozen system calls. If it ever stops, no host starts. */
extern int __real_sigaction(int, const struct sigaction *, struct sigaction *);

int __wrap_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    int result = __real_sigaction(number, action, old);
    if (number == SIGBUS && action) take_over();
    return result;
}
#elif defined(UNDER_A_SANITIZER)
/* After the sanitizer's own constructors, and before those of the program. */
__attribute__((constructor(101))) static void hook(void) { take_over(); }
#elif defined(BEFORE_INITIALISERS)
__attribute__((used, section(".preinit_array"))) static void (*const hook)(void) = take_over;
#endif
