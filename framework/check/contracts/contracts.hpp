#pragma once

#include "check/cases/subject.hpp"

// In a child process: the test for each kind of component.

namespace metaopt::check {

void test_operator(const Subject& subject);
void test_encoding(const Subject& subject);
void test_problem(const Subject& subject);
void test_algorithm(const Subject& subject);

/// Parts of `test_problem`.
void test_genomes(const abi::Encoding& encoding);
void test_state(const Subject& subject, const abi::Problem& problem);
void test_changes(const abi::Problem& problem, abi::State& state);
void test_insertions(const abi::Problem& problem);
void test_tree(const abi::Problem& problem);

}  // namespace metaopt::check
