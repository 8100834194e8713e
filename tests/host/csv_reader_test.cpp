#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <metaopt/detail/nearest_name.hpp>
#include <metaopt/detail/tables/csv_reader.hpp>
#include <metaopt/table_reader.hpp>

namespace csv_reader_test {

using metaopt::detail::CsvReader;
using testing::ElementsAre;

TEST(CsvReader, SkipsEmptyRowsAndCountsLinesOfAnyEnd) {
  CsvReader reader("a; b \r\n\r\n;\rc;\"d\ne;f\"\ng", ';');
  ASSERT_TRUE(reader.next());
  EXPECT_THAT(reader.cells(), ElementsAre("a", "b"));
  ASSERT_TRUE(reader.next());
  EXPECT_THAT(reader.cells(), ElementsAre("c", "d\ne;f"));
  EXPECT_EQ(reader.line(), 4U);
  ASSERT_TRUE(reader.next());
  EXPECT_EQ(reader.line(), 6U);
  EXPECT_FALSE(reader.next());
}

TEST(CsvReader, ADoubledQuoteIsOneOnlyInsideQuotes) {
  CsvReader reader(R"( "say ""a"", " ,5"",,"")", ',');
  ASSERT_TRUE(reader.next());
  EXPECT_THAT((std::vector{reader.text(0), reader.text(1), reader.text(2), reader.text(3)}),
              ElementsAre(R"(say "a",)", R"(5"")", "", ""));
  EXPECT_EQ(reader.text(4), "") << "beyond the row";
  EXPECT_FALSE(reader.misquoted());
}

TEST(CsvReader, TellsOfQuotesThatDoNotClose) {
  CsvReader reader("\"a\"b\nc\n\"d\n", ',');
  for (const auto& [text, misquoted] : {std::pair("ab", true), {"c", false}, {"d", true}}) {
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.text(0), text);
    EXPECT_EQ(reader.misquoted(), misquoted);
  }
}

TEST(TableReader, TellsAnAuthorOfARoleThatWasNotDeclared) {
  metaopt::TableReader table("x\n1\n", "table.csv", {{"x"}}, metaopt::TableOptions());
  ASSERT_TRUE(table.next());
  EXPECT_THAT([&] { return table.number("y"); }, testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("'y'")));
}

TEST(NearestName, IgnoresLetterCaseOnBothSides) {
  EXPECT_EQ(metaopt::detail::nearest_name("TEMP_MX", {"RPM", "TEMP_MAX"}), "TEMP_MAX");
}

}  // namespace csv_reader_test
