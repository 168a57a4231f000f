// A library to preload on Linux. It counts DuckDB's writes to a database and its log, and kills the process
// in the middle of the one whose number is in TEAR_AT. A real kill can end a write so, between two pages.
// If TEAR_FAILS is set, a block's write fails there instead, as on a full disk that never writes in place.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

enum { PAGE = 4096 };

// is_due counts a write if it goes to a file of the database, and reports whether it is the one to tear.
static int is_due(int descriptor) {
    static int writes;
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) < 0 || !strstr(path, ".duckdb")) {
        return 0;
    }
    return __atomic_add_fetch(&writes, 1, __ATOMIC_SEQ_CST) == atoi(getenv("TEAR_AT"));
}

// DuckDB writes headers and blocks with pwrite. Of a block, the first page gets through, which has the checksum.
ssize_t pwrite(int descriptor, const void *bytes, size_t length, off_t offset) {
    if (is_due(descriptor)) {
        REAL(pwrite)(descriptor, bytes, PAGE, offset);
        if (getenv("TEAR_FAILS")) {
            errno = ENOSPC;
            return -1;
        }
        raise(SIGKILL);
    }
    return REAL(pwrite)(descriptor, bytes, length, offset);
}

// DuckDB appends to its log with write.
ssize_t write(int descriptor, const void *bytes, size_t length) {
    if (is_due(descriptor)) {
        REAL(write)(descriptor, bytes, length / 2);
        raise(SIGKILL);
    }
    return REAL(write)(descriptor, bytes, length);
}
