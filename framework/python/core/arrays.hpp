#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "python_code.hpp"

// NumPy's arrays, by its Python functions and the buffer protocol. pybind11's own arrays read NumPy's structs, and so
// give wrong numbers if NumPy is newer than pybind11.

namespace metaopt::python {

struct NumPy {
  /// Once, when the module is loaded.
  void load() {
    const py::module_ numpy = py::module_::import("numpy");
    const auto kept = [](py::object object) { return object.release(); };
    empty = kept(numpy.attr("empty"));
    contiguous = kept(numpy.attr("ascontiguousarray"));
    real = kept(numpy.attr("dtype")("float64"));
    whole = kept(numpy.attr("dtype")("int64"));
    natural = kept(numpy.attr("dtype")("uint64"));
    boolean = kept(numpy.attr("dtype")("bool"));
  }

  template <class Number>
  [[nodiscard]] py::handle type_of() const {
    if constexpr (std::is_same_v<Number, bool>) return boolean;
    return std::is_floating_point_v<Number> ? real : std::is_signed_v<Number> ? whole : natural;
  }

  py::handle empty, contiguous;
  py::handle real, whole, natural, boolean;
};

inline NumPy numpy;

/// Of doubles, of integers of 64 bits, or of bools.
template <class Number>
struct Array {
  static Array with_shape(const std::vector<std::size_t>& sizes) {
    const py::tuple shape(sizes.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) shape[i] = sizes[i];
    return Array(call_python(numpy.empty, shape, numpy.type_of<Number>()));
  }
  /// Only to be read.
  static Array from(py::handle values) { return Array(call_python(numpy.contiguous, values, numpy.type_of<Number>())); }

  py::object object;
  std::span<Number> items;

  explicit Array(py::object array) : object(std::move(array)) {
    Py_buffer buffer;
    if (PyObject_GetBuffer(object.ptr(), &buffer, PyBUF_SIMPLE) != 0) throw py::error_already_set();
    items = {static_cast<Number*>(buffer.buf), buffer.len / sizeof(Number)};
    PyBuffer_Release(&buffer);
  }
};

/// Python always gets a copy, which it may keep.
template <class Number, class Values>
py::object array_of(const Values& values) {
  const auto array = Array<Number>::with_shape({values.size()});
  std::copy(values.begin(), values.end(), array.items.begin());
  return array.object;
}

}  // namespace metaopt::python
