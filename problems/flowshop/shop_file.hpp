#pragma once

#include <algorithm>
#include <metaopt/text_reader.hpp>
#include <string>
#include <vector>

#include "job_table.hpp"

namespace flowshop {

/// Reads the jobs and machines from the first line of numbers, and then the times: a row for each machine, as Taillard
/// has them, or a row for each job, with or without each machine's number. Lines of words are passed over.
class ShopReader {
 public:
  ShopReader(std::string_view text, const std::string& source, Rows rows)
      : reader_(text, source, std::string(1, metaopt::detail::find_separator(text))), rows_(rows) {}

  /// The file's instance of this number, from 1.
  Shop read(std::size_t number) {
    Shop shop;
    for (std::size_t done = 0; done < number; ++done) {
      if (!next_counts(done > 0))
        reader_.fail(done == 0 ? "there are no times, which must be plain numbers"
                               : "the file has no instance " + std::to_string(done + 1));
      shop = read_one();
    }
    if (!next_counts(true)) return shop;
    if (!follows_words_) reader_.fail("there are more rows than the jobs and machines account for");
    shop.layout += "; instance " + std::to_string(number) + " of several, which --instance-number chooses";
    return shop;
  }

 private:
  bool next_row() {
    follows_words_ = false;
    while (reader_.next_line()) {
      row_.clear();
      for (std::string_view word = reader_.word_in_line(); !word.empty() && !word.starts_with('#');
           word = reader_.word_in_line())
        row_.push_back(word);
      if (row_.empty()) continue;
      const auto is_number = [](std::string_view word) { return metaopt::parse_number<double>(word).has_value(); };
      // A row with one slip in it is no title.
      if (is_number(row_.front()) && 2 * std::ranges::count_if(row_, is_number) >= std::ssize(row_)) return true;
      follows_words_ = true;
    }
    return false;
  }

  /// The two may have a line each. A lone number with a label after an instance is its answer.
  bool next_counts(bool follows_instance) {
    while (next_row()) {
      if (row_.size() > 1) return true;
      ShopReader ahead = *this;
      if (ahead.next_row() && ahead.row_.size() == 1 && !(follows_instance && ahead.follows_words_)) {
        reader_ = ahead.reader_;
        row_.push_back(ahead.row_[0]);
      }
      if (row_.size() > 1 || !follows_instance || !follows_words_) return true;
    }
    return false;
  }

  Shop read_one() {
    const auto jobs = reader_.number<std::size_t>(row_[0], "the number of jobs");
    const auto machines = reader_.number<std::size_t>(row_.size() > 1 ? row_[1] : "", "the number of machines");
    if (jobs < 1 || jobs > most_jobs || machines < 1 || machines > most_machines) reader_.fail(beyond_limits);
    const bool is_taillards = row_.size() == 5;
    if (row_.size() > 5)
      reader_.fail(
          "the first line of numbers should have the jobs and the machines; if it has times, give --header no");
    if (jobs * machines > reader_.most_words_left() || !next_row())
      reader_.fail("the file is too short for its jobs and machines; if the first row has times, give --header no");
    Shop shop{machines, std::vector<double>(jobs * machines), ""};
    const bool has_pairs =
        !is_taillards && row_.size() == 2 * machines && (row_.size() != jobs || has_rows_of_pairs(jobs));
    if (jobs == machines && jobs > 1 && !has_pairs && !is_taillards && rows_ == Rows::automatic)
      reader_.fail("with as many jobs as machines, a row may be either; give --rows jobs or --rows machines");
    const bool by_machine = !has_pairs && (rows_ == Rows::automatic ? row_.size() == jobs : rows_ == Rows::machines);
    const std::size_t rows = by_machine ? machines : jobs;
    const std::size_t width = by_machine ? jobs : has_pairs ? 2 * machines : machines;
    for (std::size_t row = 0; row < rows; ++row) {
      if (row > 0 && !next_row())
        reader_.fail("the file ends after " + std::to_string(row) + " of " + std::to_string(rows) + " rows");
      if (row_.size() != width) {
        reader_.fail("the row has " + std::to_string(row_.size()) + " numbers, and should have " +
                     std::to_string(width));
      }
      if (has_pairs && !numbers_machines()) {
        reader_.fail("this job does not pass through the machines in their order, so this is no flow shop");
      }
      for (std::size_t i = 0; i < (has_pairs ? machines : width); ++i) {
        shop.times[by_machine ? i * machines + row : row * machines + i] = time_in(row_[has_pairs ? 2 * i + 1 : i]);
      }
    }
    shop.describe(by_machine);
    return shop;
  }

  /// From the present row on.
  [[nodiscard]] bool has_rows_of_pairs(std::size_t count) const {
    ShopReader ahead = *this;
    while (ahead.numbers_machines() && --count > 0 && ahead.next_row()) continue;
    return count == 0;
  }

  /// Whether every other number of the row counts up from 0 or from 1.
  [[nodiscard]] bool numbers_machines() const {
    const std::size_t first = row_[0] == "1" ? 1 : 0;
    for (std::size_t i = 0; 2 * i < row_.size(); ++i) {
      if (metaopt::parse_number<std::size_t>(row_[2 * i]) != first + i) return false;
    }
    return true;
  }

  [[nodiscard]] double time_in(std::string_view word) const {
    const auto time = reader_.number<double>(word, "a time");
    if (time < 0 || time > 1e9) reader_.fail("a time should be from 0 to 1e9, not " + metaopt::excerpt(word));
    return time;
  }

  metaopt::TextReader reader_;
  Rows rows_;
  std::vector<std::string_view> row_;
  bool follows_words_ = false;
};

}  // namespace flowshop
