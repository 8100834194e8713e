#pragma once

#include <cstdlib>

namespace metaopt::base {

/// By the mpirun of Open MPI or of MPICH, with or without --mpi.
inline bool started_by_mpirun() {
  return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("MPI_LOCALNRANKS") != nullptr;
}

}  // namespace metaopt::base
