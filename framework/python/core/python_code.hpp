#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <memory>
#include <metaopt/error.hpp>

// Holding and calling Python's objects from the engine, which runs without the interpreter's lock.

namespace metaopt::python {

namespace py = pybind11;

/// It can be copied and dropped on any thread.
using SharedObject = std::shared_ptr<py::object>;

inline SharedObject share(py::object object) {
  return {new py::object(std::move(object)), [](py::object* unused) {
            const py::gil_scoped_acquire lock;
            delete unused;
          }};
}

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
void in_python(const Body& body) {
  const py::gil_scoped_acquire lock;
  try {
    body();
  } catch (const py::error_already_set& error) {
    throw PythonError(error);
  } catch (const py::value_error& error) {
    throw InputError(error.what());
  }
}

template <class Number>
using Array = py::array_t<Number, py::array::c_style | py::array::forcecast>;

/// Python always gets a copy, which it may keep.
template <class Number, class Values>
Array<Number> array_of(const Values& values) {
  Array<Number> array(static_cast<py::ssize_t>(values.size()));
  std::copy(values.begin(), values.end(), array.mutable_data());
  return array;
}

}  // namespace metaopt::python
