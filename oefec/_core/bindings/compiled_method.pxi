# A Python method with a compiled function in front of it, which takes the plain case.
from cpython.object cimport Py_TYPE

from functools import update_wrapper
from types import MethodType

# Cython has no word for the vectorcall protocol, without which each call would make a tuple and a
# dictionary. The second flag spares it a bound method too.
cdef extern from "Python.h":
    """
    static void oef_call_as_method(PyTypeObject *type, Py_ssize_t offset) {
        type->tp_vectorcall_offset = offset, type->tp_call = PyVectorcall_Call;
        type->tp_flags |= Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR;
    }
    """
    void oef_call_as_method(PyTypeObject *, Py_ssize_t)
    object PyObject_Vectorcall(object, PyObject **, size_t, PyObject *)
    Py_ssize_t PyVectorcall_NARGS(size_t)

# From the method's `self` and its first two arguments: its result, or None to decline.
ctypedef object (*plain_case)(object, object, object)


@cython.final
cdef class CompiledMethod:
    """It has the name, the signature and the docstring of the method."""

    cdef object (*call)(CompiledMethod, PyObject **, size_t, PyObject *)
    cdef plain_case attempt
    cdef object general, first_name
    cdef tuple defaults  # of the two arguments
    cdef Py_ssize_t least, most  # how many arguments the plain case has
    cdef dict __dict__

    def __init__(self):
        raise TypeError("such a method is made by `compiled`")

    def __get__(self, instance, owner):
        return self if instance is None else MethodType(self, instance)

    def __reduce__(self):
        return self.__qualname__

    def __repr__(self):
        return f"<compiled {self.general!r}>"


cdef object call_compiled(CompiledMethod self, PyObject **given, size_t flagged, PyObject *names):
    """`given` has the positional arguments, `self` first, and then those with `names`."""
    cdef Py_ssize_t count = PyVectorcall_NARGS(flagged) - 1
    if names != NULL and len(<tuple>names):
        count = 1 if count == 0 and <tuple>names == (self.first_name,) else -1
    if self.least <= count <= self.most and not is_counting():
        result = self.attempt(
            <object>given[0],
            <object>given[1] if count > 0 else self.defaults[0],
            <object>given[2] if count > 1 else self.defaults[1],
        )
        if result is not None:
            return result
    return PyObject_Vectorcall(self.general, given, flagged, names)


cdef CompiledMethod compiled_method(general, plain_case attempt, Py_ssize_t most):
    cdef CompiledMethod self = CompiledMethod.__new__(CompiledMethod)
    self.call, self.attempt, self.general, self.most = call_compiled, attempt, general, most
    oef_call_as_method(Py_TYPE(self), <char *>&self.call - <char *><PyObject *>self)
    code, defaults = general.__code__, general.__defaults__ or ()
    self.least = code.co_argcount - 1 - len(defaults)
    self.defaults = (*[None] * self.least, *defaults, None, None)
    self.first_name = code.co_varnames[1] if most else None
    return update_wrapper(self, general)
