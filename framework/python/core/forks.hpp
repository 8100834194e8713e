#pragma once

#include <pthread.h>

#include "python_code.hpp"

namespace metaopt::python {

/// While it lives, copies of the process that this thread makes can run Python, as after os.fork.
class PythonInForks {
 public:
  PythonInForks() {
    [[maybe_unused]] static const int registered =
        pthread_atfork(before, [] { after(PyOS_AfterFork_Parent); }, [] { after(PyOS_AfterFork_Child); });
    is_wanted_ = true;
  }
  ~PythonInForks() { is_wanted_ = false; }
  PythonInForks(const PythonInForks&) = delete;
  PythonInForks& operator=(const PythonInForks&) = delete;

 private:
  /// A thread that has the lock is in os.fork, which does all this itself.
  static void before() {
    is_forking_ = is_wanted_ && PyGILState_Check() == 0;
    if (!is_forking_) return;
    lock_ = PyGILState_Ensure();
    PyOS_BeforeFork();
  }
  static void after(void (*tell_python)()) {
    if (!is_forking_) return;
    tell_python();
    PyGILState_Release(lock_);
  }

  static inline thread_local bool is_wanted_ = false;
  static inline thread_local bool is_forking_ = false;
  static inline thread_local PyGILState_STATE lock_;
};

}  // namespace metaopt::python
