# io_uring_refused: whether this system refuses io_uring. Any other failure is left for the test to meet.
io_uring_refused() {
    [[ $(lifesimd --io uring --random 0 --size 1 "$BATS_FILE_TMPDIR/probe.pbm" 2>&1) == *": io_uring is not available ("* ]]
}

# methods: the I/O methods to test. The unit tests ask the system itself, and show a missing io_uring as a skip.
methods() {
    echo stream mmap
    io_uring_refused || echo uring
}
