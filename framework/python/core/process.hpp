#pragma once

#include <pybind11/stl.h>

#include <array>
#include <filesystem>
#include <memory>
#include <metaopt/detail/start_process.hpp>
#include <string>
#include <vector>

#include "python_code.hpp"

// A worker's process, under the supervision that external programs have.

namespace metaopt::python {

/// A call's flag that tells it to give up. It is valid only during that call.
struct Stop {
  const StopFlag* flag = nullptr;
};

inline void bind_process(py::module_& module) {
  using abi::Process;
  const py::class_<Stop> stop(module, "Stop");
  py::class_<Process>(module, "Process")
      .def(py::init([](const std::vector<std::string>& arguments) {
        return detail::start_process(arguments, std::filesystem::current_path(), abi::Programs::Printing::shared);
      }))
      .def("send", [](Process& process, std::string_view text) { process.send(text.data(), text.size()); })
      .def("close_input", &Process::close_input)
      .def(
          "wait",
          [](Process& process, double seconds, const Stop* given) {
            constexpr std::array events{"line", "end", "time-out", "stop"};
            detail::LatestLine line;
            const Process::Event event = process.wait(seconds, given != nullptr ? given->flag : nullptr, line);
            return std::pair(events.at(static_cast<std::size_t>(event)), std::move(line.text));
          },
          py::call_guard<Unlocked>())
      .def("end", [](Process& process) {
        const auto [signal, exit_status] = process.end();
        return std::pair(signal, exit_status);
      });
}

}  // namespace metaopt::python
