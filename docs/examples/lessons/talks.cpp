#include <metaopt/model.hpp>

struct Talks {
  static constexpr auto name = "talks";
  static constexpr auto summary = "A timetable for eight talks, with few clashes for those who want to hear two";
  static constexpr int count = 8, slots = 3, rooms = 3;

  // wishes[a][b] people want to hear both talk a and talk b.
  static constexpr int wishes[count][count] = {
      {0, 9, 2, 7, 4, 1, 8, 3}, {0, 0, 6, 1, 8, 5, 2, 7}, {0, 0, 0, 9, 3, 8, 1, 4}, {0, 0, 0, 0, 5, 2, 6, 9},
      {0, 0, 0, 0, 0, 7, 3, 1}, {0, 0, 0, 0, 0, 0, 9, 6}, {0, 0, 0, 0, 0, 0, 0, 5}, {}};

  metaopt::Model model;
  metaopt::IntegerArray slot = model.integers("slot", count, 1, slots);
  metaopt::Output clashes = model.minimize("clashes");
  metaopt::Output homeless = model.constraint("homeless");  // talks without a room; holds at 0

  void evaluate(metaopt::Trial& trial) const {
    const auto when = trial[slot];
    trial[clashes] = trial[homeless] = 0;
    for (int talk = 0; talk < count; ++talk) {
      int earlier_in_slot = 0;
      for (int other = 0; other < talk; ++other) {
        if (when[other] != when[talk]) continue;
        trial[clashes] += wishes[other][talk];
        ++earlier_in_slot;
      }
      if (earlier_in_slot >= rooms) trial[homeless] += 1;
    }
  }
};

METAOPT_PLUGIN(Talks)
