/* Runs the program again and again in one process, the resident, with no fork between runs.
 *
 * A seccomp filter turns every system call that could change the process into SIGSYS. The handler
 * runs on a stack of its own. It performs and notes the calls that it can undo. On `exit` it undoes
 * them, restores all writable memory, and returns into the registers of the first trap, signal
 * mask and floating-point mode included. On any other call the resident gives up, and the case is
 * run by a fork. So is every case under a sanitizer, whose shadow memory is too large to restore. */
#if defined(__x86_64__) && defined(__LP64__) && defined(__GLIBC__) && !defined(UNDER_A_SANITIZER) && \
    __has_include(<linux/seccomp.h>)
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <time.h>
#include <ucontext.h>

enum {
    PAGE = 4096,
    /* From this many pages that are as they were loaded, discarding is cheaper than copying. */
    FEWEST_DISCARDED = 16,
    MOST_SPANS = 512,
    MOST_MAPPINGS = 1024,
    HANDLER_STACK = 64 << 10,
    /* Out of the program's way: copies of descriptors 0 to 4. */
    KEPT = 240,
};

struct range {
    char *start, *end;
};

/* Memory to restore: from a copy, or by discarding what was written over it. */
struct span {
    struct range range;
    int is_copied;
};

/* Shared with the server, and so not among the memory that is restored. */
static struct resident {
    int is_running;
    int span_count;
    struct span spans[MOST_SPANS];
    struct range stack_room;
    char *copies, *heap_end;
    ucontext_t *frame;
    uint64_t micros_before;

    struct {
        int moved_heap_end, moved_streams, wrote_files, last_descriptor, mapping_count;
    } run;
    struct range mappings[MOST_MAPPINGS];

    uint64_t page_flags[4096];
    char maps[64 << 10];
    _Alignas(64) char first_frame[HANDLER_STACK], handler_stack[HANDLER_STACK];
} *resident;

/* The one `syscall` instruction that the filter lets anything through. Gives -errno on failure. */
__attribute__((visibility("hidden"))) long judge_gate(long, long, long, long, long, long, long number);
__attribute__((visibility("hidden"))) extern const char judge_gate_passed[];
__asm__(".pushsection .text\n"
        "judge_gate: mov 8(%rsp), %rax; mov %rcx, %r10; syscall\n"
        "judge_gate_passed: ret\n"
        ".popsection");

static long call(long number, long first, long second, long third) {
    return judge_gate(first, second, third, 0, 0, 0, number);
}

static _Noreturn void give_up(void) {
    for (;;) call(SYS_exit_group, 0, 0, 0);
}

static size_t size_of(struct range range) { return range.end - range.start; }
static char *page_of(const char *address) { return (char *)((uintptr_t)address & -(uintptr_t)PAGE); }

static int add_span(char *start, char *end, int is_copied) {
    struct span *next = resident->spans + resident->span_count;
    if (start == end) return 1;
    if (resident->span_count == MOST_SPANS) return 0;
    *next = (struct span){{start, end}, is_copied};
    resident->span_count++;
    return 1;
}

/* A large array that nothing has touched yet is discarded, which costs only what a run touched. */
static int plan_range(int pagemap, char *start, char *end) {
    const uint64_t present = UINT64_C(1) << 63, swapped = UINT64_C(1) << 62, of_file = UINT64_C(1) << 61;
    const size_t batch = sizeof resident->page_flags / sizeof(uint64_t);
    char *unplanned = start, *untouched = start;
    for (size_t index = 0;; index++) {
        char *page = start + index * PAGE;
        if (page < end) {
            if (index % batch == 0 && syscall(SYS_pread64, pagemap, resident->page_flags,
                                              sizeof resident->page_flags, (uintptr_t)page / PAGE * 8) <= 0)
                return 0;
            uint64_t flags = resident->page_flags[index % batch];
            if (!(flags & (present | swapped)) || flags & of_file) continue;
        }
        if (page - untouched >= FEWEST_DISCARDED * PAGE) {
            if (!add_span(unplanned, untouched, 1) || !add_span(untouched, page, 0)) return 0;
            unplanned = page;
        }
        if (page >= end) return add_span(unplanned, end, 1);
        untouched = page + PAGE;
    }
}

static int plan_mapping(int pagemap, struct range range) {
    /* Each run overwrites these pages anyway. */
    struct range garbage = {page_of(free_heap + PAGE - 1), page_of(free_heap + HEAP_GARBAGE)};
    if (garbage.start < range.start || garbage.end > range.end) return plan_range(pagemap, range.start, range.end);
    return plan_range(pagemap, range.start, garbage.start) && plan_range(pagemap, garbage.end, range.end);
}

static char *read_address(const char **text) {
    uintptr_t address = 0;
    for (char digit; (digit = *(*text)++) >= '0';) address = address * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return (char *)address;
}

/* Lists the memory to restore. The server does it, since the sandbox shows only its own /proc. */
static int plan(void) {
    int maps = syscall(SYS_open, "/proc/self/maps", O_RDONLY), pagemap = syscall(SYS_open, "/proc/self/pagemap", O_RDONLY);
    size_t length = 0;
    for (long count; (count = syscall(SYS_read, maps, resident->maps + length, sizeof resident->maps - length)) > 0;)
        length += count;

    int is_planned = length > 0 && length < sizeof resident->maps;
    char *in_stack = __builtin_frame_address(0), *previous_end = NULL;
    resident->span_count = 0;
    for (const char *text = resident->maps; is_planned && text < resident->maps + length;) {
        struct range range;
        range.start = read_address(&text);
        range.end = read_address(&text);
        if (range.start <= in_stack && in_stack < range.end)
            resident->stack_room = (struct range){previous_end, range.end};
        else if (text[1] == 'w' && text[3] == 'p')
            is_planned = plan_mapping(pagemap, range);
        previous_end = range.end;
        while (*text++ != '\n') continue;
    }
    syscall(SYS_close, maps);
    syscall(SYS_close, pagemap);
    return is_planned;
}

static size_t frame_size(void) { return resident->handler_stack + HANDLER_STACK - (char *)resident->frame; }

static void take_snapshot(ucontext_t *frame) {
    char *pointer = (char *)frame->uc_mcontext.gregs[REG_RSP];
    char *garbage_end = page_of(pointer - STACK_GARBAGE);
    if (!add_span(page_of(pointer - PAGE), resident->stack_room.end, 1) ||
        !add_span(garbage_end, garbage_end + 2 * PAGE, 1) || !add_span(resident->stack_room.start, garbage_end, 0))
        give_up();

    char *copy = resident->copies;
    for (const struct span *span = resident->spans; span < resident->spans + resident->span_count; span++)
        if (span->is_copied) copy = (char *)memcpy(copy, span->range.start, size_of(span->range)) + size_of(span->range);
    resident->heap_end = (char *)call(SYS_brk, 0, 0, 0);
    resident->frame = frame;
    memcpy(resident->first_frame, frame, frame_size());
}

static void restore(void) {
    for (int index = 0; index < resident->run.mapping_count; index++)
        call(SYS_munmap, (long)resident->mappings[index].start, size_of(resident->mappings[index]), 0);
    if (resident->run.moved_heap_end && call(SYS_brk, (long)resident->heap_end, 0, 0) != (long)resident->heap_end) give_up();
    for (int descriptor = 3; descriptor <= resident->run.last_descriptor; descriptor++) call(SYS_close, descriptor, 0, 0);
    for (int stream = 0; resident->run.moved_streams && stream < 3; stream++) call(SYS_dup2, KEPT + stream, stream, 0);
    memset(&resident->run, 0, sizeof resident->run);

    const char *copy = resident->copies;
    for (const struct span *span = resident->spans; span < resident->spans + resident->span_count; span++) {
        size_t size = size_of(span->range);
        if (span->is_copied) {
            memcpy(span->range.start, copy, size);
            copy += size;
        } else {
            /* The stack's room is not all mapped, which the call reports after doing its work. */
            long result = call(SYS_madvise, (long)span->range.start, size, MADV_DONTNEED);
            if (result < 0 && result != -ENOMEM) give_up();
        }
    }
    memcpy(resident->frame, resident->first_frame, frame_size());
}

static void end_run(int exit_code) {
    struct rusage usage;
    call(SYS_getrusage, RUSAGE_SELF, (long)&usage, 0);
    uint64_t micros = micros_of(&usage) - resident->micros_before;
    resident->micros_before += micros;
    enum outcome outcome = resident->run.wrote_files ? RAN : TIDY;
    resident->is_running = 0;
    if (!report(KEPT + DONE, (exit_code & 0xff) << 8, micros, usage.ru_maxrss, outcome)) give_up();
    restore();
    if (!await_request(KEPT + GO)) give_up();
    resident->is_running = 1;
}

/* Notes a descriptor that the run has opened, replaced or closed. */
static long note_descriptor(long descriptor) {
    if (descriptor >= KEPT) give_up();
    if (descriptor > resident->run.last_descriptor) resident->run.last_descriptor = descriptor;
    resident->run.moved_streams |= 0 <= descriptor && descriptor < 3;
    return descriptor;
}

static long note_mapping(long start, size_t size) {
    if (start < 0) return start;
    if (resident->run.mapping_count == MOST_MAPPINGS) give_up();
    resident->mappings[resident->run.mapping_count++] = (struct range){(char *)start, (char *)start + size};
    return start;
}

/* Whether the run itself mapped this memory. */
static int forget_mapping(long start, size_t size) {
    struct range *mappings = resident->mappings, range = {(char *)start, (char *)start + size};
    for (int index = resident->run.mapping_count; index--;) {
        if (range.end <= mappings[index].start || mappings[index].end <= range.start) continue;
        if (range.start != mappings[index].start || range.end != mappings[index].end) give_up();
        mappings[index] = mappings[--resident->run.mapping_count];
        return 1;
    }
    return 0;
}

/* The clock of the process's CPU time starts at zero in each run. */
static long read_clock(long clock, struct timespec *reading) {
    if ((int)clock < 0) give_up();
    long result = call(SYS_clock_gettime, clock, (long)reading, 0);
    if (result == 0 && (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID)) {
        int64_t nanos = reading->tv_sec * 1000000000 + reading->tv_nsec - resident->micros_before * 1000;
        *reading = (struct timespec){nanos / 1000000000, nanos % 1000000000};
    }
    return result;
}

static long perform(long number, const long a[6]) {
#define AS_ASKED judge_gate(a[0], a[1], a[2], a[3], a[4], a[5], number)
    switch (number) {
    case SYS_brk:
        resident->run.moved_heap_end = 1;
        return AS_ASKED;
    case SYS_mmap:
        if (a[3] & (MAP_FIXED | MAP_GROWSDOWN)) give_up();
        return note_mapping(AS_ASKED, a[1]);
    case SYS_mremap: {
        if (a[3] & ~MREMAP_MAYMOVE || !forget_mapping(a[0], a[1])) give_up();
        long moved = AS_ASKED;
        if (moved < 0) give_up();
        return note_mapping(moved, a[2]);
    }
    /* On its way out Rust's runtime takes down a signal stack that is older than the snapshot. */
    case SYS_munmap:
        return forget_mapping(a[0], a[1]) ? AS_ASKED : 0;
    case SYS_sigaltstack:
        if (a[1] || !(((const stack_t *)a[0])->ss_flags & SS_DISABLE)) give_up();
        return 0;
    case SYS_open:
    case SYS_openat:
        resident->run.wrote_files |= (a[number == SYS_open ? 1 : 2] & (O_ACCMODE | O_CREAT | O_TRUNC)) != 0;
        return note_descriptor(AS_ASKED);
    case SYS_dup:
    case SYS_dup2:
    case SYS_dup3:
        return note_descriptor(AS_ASKED);
    case SYS_close:
        note_descriptor((int)a[0]);
        return AS_ASKED;
    case SYS_fcntl:
        if (a[1] != F_GETFD && a[1] != F_GETFL) give_up();
        return AS_ASKED;
    case SYS_ioctl:
        if (a[1] != TCGETS) give_up();
        return AS_ASKED;
    case SYS_prlimit64:
        if (a[0] || a[2]) give_up();
        return AS_ASKED;
    case SYS_clock_gettime:
        return read_clock(a[0], (struct timespec *)a[1]);
    default:
        give_up();
    }
#undef AS_ASKED
}

static void on_trap(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (!resident->frame) {
        take_snapshot(context);
    } else if (context != resident->frame) {
        give_up(); /* It was called from a signal handler of the program's. */
    } else if (info->si_syscall == SYS_exit_group) {
        end_run(registers[REG_RDI]);
    } else {
        const long arguments[] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                                  registers[REG_R10], registers[REG_R8],  registers[REG_R9]};
        registers[REG_RAX] = perform(info->si_syscall, arguments);
    }
}

static __attribute__((noinline)) int install_filter(void) {
#define LOAD(offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset)
#define UNLESS(value, action) BPF_JUMP(BPF_JMP | BPF_JEQ, value, 1, 0), BPF_STMT(BPF_RET, action)
#define ALLOW(name) BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_##name, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)
    const uintptr_t gate = (uintptr_t)judge_gate_passed;
    struct sock_filter filter[] = {
        LOAD(offsetof(struct seccomp_data, arch)),
        UNLESS(AUDIT_ARCH_X86_64, SECCOMP_RET_KILL),
        /* These leave nothing behind in the process. */
        LOAD(offsetof(struct seccomp_data, nr)),
        ALLOW(read), ALLOW(write), ALLOW(readv), ALLOW(writev), ALLOW(pread64), ALLOW(lseek),
        ALLOW(fstat), ALLOW(newfstatat), ALLOW(statx), ALLOW(access), ALLOW(futex), ALLOW(getrandom),
        ALLOW(sysinfo), ALLOW(time), ALLOW(gettimeofday), ALLOW(gettid), ALLOW(rt_sigreturn),
        LOAD(offsetof(struct seccomp_data, instruction_pointer)),
        UNLESS((uint32_t)gate, SECCOMP_RET_TRAP),
        LOAD(offsetof(struct seccomp_data, instruction_pointer) + 4),
        UNLESS((uint32_t)(gate >> 32), SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    stack_t stack = {.ss_sp = resident->handler_stack, .ss_size = HANDLER_STACK};
    struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    return !call(SYS_sigaltstack, (long)&stack, 0, 0) && !sigaction(SIGSYS, &action, NULL) &&
           !call(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1, 0) &&
           !call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, (long)&program);
}

/* Returns 1 in the resident, at the start of each run. In the server it returns 0 once the
 * resident has given up on a request, or could not start. */
static int run_in_resident(void) {
    if (!resident) resident = map_apart(sizeof *resident, MAP_SHARED);
    if (resident == MAP_FAILED || !plan()) return 0;
    memset(&resident->run, 0, sizeof resident->run);
    resident->frame = NULL;
    resident->micros_before = 0;
    resident->is_running = 1;

    /* Not the C library's fork, which would write to memory that is already planned. */
    long child = call(SYS_fork, 0, 0, 0);
    if (child != 0) {
        if (child > 0) call(SYS_wait4, child, 0, 0);
        /* Between runs no record is due, and the judge would take one for the next run's. */
        if (!resident->is_running) give_up();
        return 0;
    }

    size_t size = resident->stack_room.end - (char *)__builtin_frame_address(0) + 8 * PAGE;
    for (int index = 0; index < resident->span_count; index++)
        size += resident->spans[index].is_copied ? size_of(resident->spans[index].range) : 0;
    resident->copies = map_apart(size, MAP_PRIVATE);
    for (int descriptor = 0; descriptor <= DONE; descriptor++)
        if (call(SYS_dup2, descriptor, KEPT + descriptor, 0) < 0) give_up();
    call(SYS_close, GO, 0, 0);
    call(SYS_close, DONE, 0, 0);
    if (resident->copies == MAP_FAILED || !install_filter()) give_up();
    /* The first trap takes the snapshot. */
    syscall(SYS_getpid);
    return 1;
}
#else
static int run_in_resident(void) { return 0; }
#endif
