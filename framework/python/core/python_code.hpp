#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

#include <memory>
#include <metaopt/error.hpp>

// Holding and calling Python's objects from the engine, which runs without the interpreter's lock.

namespace metaopt::python {

namespace py = pybind11;

/// For a call of Python's C interface that may wait for the lock. At exit, the interpreter ends a daemon thread there
/// by unwinding it, which the engine's frames would turn into an abort. So the thread sleeps until the process ends.
template <class Call>
auto unless_exiting(const Call& call) noexcept {
  try {
    return call();
  } catch (...) {
    while (true) pause();
  }
}

/// Has the interpreter's lock.
class Locked {
 public:
  Locked() = default;
  ~Locked() {
    unless_exiting([&] { PyGILState_Release(state_); });
  }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

 private:
  PyGILState_STATE state_ = unless_exiting([] { return PyGILState_Ensure(); });
};

/// Has given it up.
class Unlocked {
 public:
  Unlocked() = default;
  ~Unlocked() {
    unless_exiting([&] { PyEval_RestoreThread(state_); });
  }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// The last of the `values` go under the names in `keywords`, if that is a tuple.
inline py::object call_with(py::handle function, const py::tuple& values, py::handle keywords = {}) {
  const std::size_t named = keywords ? PyTuple_GET_SIZE(keywords.ptr()) : 0;
  PyObject* const answer = unless_exiting([&] {
    return PyObject_Vectorcall(function.ptr(), PySequence_Fast_ITEMS(values.ptr()), values.size() - named,
                               keywords.ptr());
  });
  if (answer == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(answer);
}

template <class... Arguments>
py::object call_python(py::handle function, const Arguments&... arguments) {
  return call_with(function, py::make_tuple(arguments...));
}

/// It can be copied and dropped on any thread.
using SharedObject = std::shared_ptr<py::object>;

inline SharedObject share(py::object object) {
  return {new py::object(std::move(object)), [](py::object* unused) {
            const Locked lock;
            delete unused;
          }};
}

/// A user's function, which the package keeps alive. The garbage collector cannot see what the engine holds, so a
/// function that refers to its run, as by a kept exception, would otherwise never be freed.
class WeakFunction {
 public:
  WeakFunction() = default;
  explicit WeakFunction(const py::object& function) : reference_(share(py::weakref(py::handle(function)))) {}

  explicit operator bool() const { return reference_ != nullptr; }
  [[nodiscard]] py::object get() const { return call_python(*reference_); }

 private:
  SharedObject reference_;
};

/// Carries a Python exception through the engine.
class PythonError : public PluginError {
 public:
  explicit PythonError(const py::error_already_set& error)
      : PluginError(first_line(error.what())), exception_(share(error.value())) {
    if (error.trace()) PyException_SetTraceback(error.value().ptr(), error.trace().ptr());
  }

  /// Lets go of it, since the run keeps this error, and the traceback keeps the run.
  void raise() const {
    const py::object raised = std::move(*exception_);
    raised ? PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr())
           : PyErr_SetString(PyExc_RuntimeError, what());
  }

 private:
  static std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

  SharedObject exception_;
};

/// Calls `body` with the interpreter's lock.
template <class Body>
auto in_python(const Body& body) {
  const Locked lock;
  try {
    return body();
  } catch (const py::error_already_set& error) {
    throw PythonError(error);
  } catch (const py::value_error& error) {
    throw InputError(error.what());
  }
}

}  // namespace metaopt::python
