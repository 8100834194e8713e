#pragma once

#include <array>
#include <metaopt/abi/calls.hpp>
#include <system_error>

#include "python_code.hpp"

// The engine's exceptions as Python's.

namespace metaopt::python {

/// The package raises it for a call that has no result.
inline py::handle call_failure;

inline void bind_errors(py::module_& module) {
  py::register_local_exception<PluginError>(module, "PluginError", PyExc_RuntimeError).doc() =
      "A component has broken its contract.";
  call_failure = py::exception<abi::CallFailure>(module, "CallFailure").release();
  static const py::handle input_error = py::exception<InputError>(module, "InputError", PyExc_ValueError).release();
  input_error.doc() = "The engine refuses a value, a file or a combination.";

  static const auto instance_for = [](const InputError& error) {
    const auto text = [](const std::string& bytes) { return py::bytes(bytes).attr("decode")("utf-8", "replace"); };
    constexpr std::array causes{"unknown option", "unknown component", "other encoding",
                                "other setting",  "other answers",     "file exists"};
    const auto* refusal = dynamic_cast<const detail::Refusal*>(&error);
    py::object made = input_error(text(error.what()));
    made.attr("_cause") = refusal != nullptr ? causes.at(static_cast<std::size_t>(refusal->cause)) : "";
    made.attr("_subject") = text(refusal != nullptr ? refusal->subject : "");
    return made;
  };
  py::register_local_exception_translator(
      [](std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
        try {
          if (thrown) std::rethrow_exception(thrown);
        } catch (const PythonError& error) {
          error.raise();
        } catch (const InputError& error) {
          PyErr_SetObject(input_error.ptr(), instance_for(error).ptr());
        } catch (const std::system_error& error) {
          PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), error.what()).ptr());
        }
      });
}

}  // namespace metaopt::python
