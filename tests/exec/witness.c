/* Linked into a program, it says on standard error which process each run is in. */
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>

__attribute__((constructor)) static void witness(void) { fprintf(stderr, "%d", gettid()); }
