#include <cstdint>
#include <metaopt/error.hpp>

#include "../../problems/nqueens/board_file.cpp"
#include "../../problems/nqueens/drawing.cpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const nqueens::Board board = nqueens::read_board({reinterpret_cast<const char*>(data), size}, "fuzz");
    if (board.size() == 0) __builtin_trap();
  } catch (const metaopt::InputError&) {
    return 0;  // a clear refusal is a right answer
  }
  return 0;
}
