# Ctrl-C and progress for a call that runs without the GIL.
from cpython.exc cimport PyErr_CheckSignals
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from oefec._base.progress import progress

# Taking the GIL can mean a wait of 5 ms for another thread, so it is done rarely.
cdef double POLL_SECONDS = 0.1


cdef double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + 1e-9 * time.tv_nsec


@cython.final
cdef class Watch:
    """A block around a run. It raises what a signal's handler raised to stop the run."""

    cdef double due
    cdef object description, tick, bar, advance, error

    @staticmethod
    cdef Watch over(C.oef_poll *poll, description):
        cdef Watch self = Watch()
        self.description, self.due = description, now() + POLL_SECONDS
        poll[0] = C.oef_poll(should_stop, <void *>self, 0, False)
        return self

    @staticmethod
    cdef Watch calling(C.oef_poll *poll, tick):
        cdef Watch self = Watch.over(poll, None)
        self.tick = tick
        return self

    cdef bint poll(self) noexcept:
        try:
            PyErr_CheckSignals()
            if self.tick is None:
                self.bar = progress(self.description)
                self.tick = self.advance = self.bar.__enter__()
            self.tick(0)
        except BaseException as error:
            self.error = error
        self.due = now() + POLL_SECONDS
        return self.error is not None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.advance is not None:
            self.bar.__exit__(None, None, None)
        if self.error is not None:
            raise self.error


cdef C.c_bool should_stop(void *watch) noexcept nogil:
    if now() < (<Watch>watch).due:
        return False
    with gil:
        return (<Watch>watch).poll()
