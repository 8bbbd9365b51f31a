"""What needs the kernels raises this in the pure-Python build."""


class KernelsAbsentError(ImportError):
    def __init__(self) -> None:
        super().__init__(
            "timings need the compiled kernels, and this is the pure-Python build; install oefec "
            "again with a C compiler"
        )
