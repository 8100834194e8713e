#pragma once

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

namespace metaopt::base {

/// By the mpirun of Open MPI or of MPICH, with or without --mpi.
inline bool started_by_mpirun() {
  return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("MPI_LOCALNRANKS") != nullptr;
}

/// Whether an environment variable gives a process its place in the job. A program that uses MPI itself would take
/// that place for its own. The user's settings of MPI are no such variables.
inline bool is_from_mpirun(std::string_view variable) {
  const auto starts_with_any = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return variable.starts_with(start); });
  };
  if (starts_with_any({"OMPI_ALLOW_RUN_AS_ROOT", "OMPI_CC=", "OMPI_CXX=", "OMPI_FC="})) return false;
  if (variable.starts_with("OMPI_MCA_")) {
    return starts_with_any({"OMPI_MCA_orte_", "OMPI_MCA_ess", "OMPI_MCA_pmix", "OMPI_MCA_initial_wdir",
                            "OMPI_MCA_num_procs", "OMPI_MCA_shmem_RUNTIME"});
  }
  return starts_with_any({"OMPI_", "PMIX_", "PMI_", "PRTE_LAUNCHED", "HYDI_", "MPI_LOCAL"});
}

}  // namespace metaopt::base
