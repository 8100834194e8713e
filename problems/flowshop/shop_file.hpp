#pragma once

#include "../shared/number_rows.hpp"
#include "job_table.hpp"

// Files that count their jobs and machines. The times follow in a row for each machine, as Taillard has them, or in a
// row for each job, with or without each machine's number.

namespace flowshop {

/// Whether in so many rows, from this one on, every other number counts up from 0 or from 1.
inline bool numbers_machines(shared::NumberRows rows, std::size_t count) {
  for (; count > 0; --count, rows.next()) {
    for (std::size_t at = 0; at == 0 || 2 * at < rows.words.size(); ++at) {
      if (metaopt::parse_number<std::size_t>(rows.at(2 * at)) != at + (rows.at(0) == "1" ? 1 : 0)) return false;
    }
  }
  return true;
}

/// From the row with the counts.
inline Shop read_counted_shop(shared::NumberRows& rows, Rows subject) {
  rows.join_next_count();
  const auto jobs = rows.number<std::size_t>(rows.at(0), "the number of jobs");
  const auto machines = rows.number<std::size_t>(rows.at(1), "the number of machines");
  if (jobs < 1 || jobs > most_jobs || machines < 1 || machines > most_machines) rows.fail(beyond_limits);
  const bool is_taillards = rows.words.size() == 5;
  if (rows.words.size() > 5 || jobs * machines > rows.most_words_left() || !rows.next())
    rows.fail("the first numbers do not count the jobs and machines that follow; if they are times, give --header no");
  const std::size_t width = rows.words.size();
  const bool has_pairs = !is_taillards && width == 2 * machines && (width != jobs || numbers_machines(rows, jobs));
  if (has_pairs && !numbers_machines(rows, jobs))
    rows.fail("jobs are missing, or do not pass through the machines in their order, so this is no flow shop");
  if (jobs == machines && jobs > 1 && !has_pairs && !is_taillards && subject == Rows::automatic)
    rows.fail("with as many jobs as machines, a row may be either; give --rows jobs or --rows machines");
  const bool by_machine = !has_pairs && (subject == Rows::automatic ? width == jobs : subject == Rows::machines);
  const std::size_t step = has_pairs ? 2 : 1;
  const std::size_t wanted = step * (by_machine ? jobs : machines);
  std::vector<double> times;
  while (times.size() < jobs * machines) {
    if (!times.empty() && !rows.next()) rows.fail("the file ends before its last row of times");
    if (rows.words.size() != wanted)
      rows.fail("the row has " + std::to_string(rows.words.size()) + " numbers, and should have " +
                std::to_string(wanted));
    for (std::size_t at = step - 1; at < wanted; at += step)
      add_time(times, rows.number<double>(rows.at(at), "a time"), rows);
  }
  return shop_of(times, machines, by_machine);
}

/// The file's instance of this number, from 1.
inline Shop read_shop_file(std::string_view text, const std::string& source, Rows subject, std::size_t number) {
  shared::NumberRows rows(text, source);
  if (!rows.next()) rows.fail("there are no times, which must be plain numbers");
  Shop shop;
  for (std::size_t done = 0; done < number; ++done) {
    if (rows.words.empty()) rows.fail("the file has no instance " + std::to_string(done + 1));
    shop = read_counted_shop(rows, subject);
    // A lone number with a label after an instance is its answer.
    while (rows.next() && rows.words.size() == 1 && rows.follows_words) {
      if (shared::NumberRows below = rows; below.next() && below.words.size() == 1 && !below.follows_words) break;
    }
  }
  if (rows.words.empty()) return shop;
  if (!rows.follows_words) rows.fail("there are more rows than the jobs and machines account for");
  shop.layout += "; instance " + std::to_string(number) + " of several, which --instance-number chooses";
  return shop;
}

}  // namespace flowshop
