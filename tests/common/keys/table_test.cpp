#include <fmt/format.h>

#include <random>

#include "tests/common/keys/key_file_test.hpp"

namespace hipladder {
namespace {

using testing::StartsWith;
using TableFile = KeyFileTest;

struct Case {
  const char* text;
  const char* column;
  const char* expected;
};

/// As reading_of, with each note on a line of its own. A null `column` reads a list.
std::string read_table(const std::string& text, const char* column, bool keeps_places = false) {
  std::string notes;
  ReadOptions options;
  options.note = [&](const std::string& note) { notes += "\n" + note; };
  if (column != nullptr) options.column = column;
  options.keeps_places = keeps_places;
  const std::string reading = reading_of(put("t", text), options);
  return reading + notes;
}

constexpr const char* groceries = "id,name,price\n1,\"Tea, green\",3.5\n2,Rice,0.5";

TEST_F(TableFile, ReadsTheColumn) {
  for (const auto& [text, column, expected] : std::vector<Case>{
           {groceries, "price", "f64 3.5 0.5"},
           {groceries, "id", "i64 1 2"},
           {groceries, "3", "f64 3.5 0.5\nt: line 1: `id,name,price` is skipped"},
           {",0\n0,30.5\n1,10.25", "2", "f64 30.5 10.25\nt: line 1: `,0` is skipped"},
           {"1,3\n2,5", "2", "i64 3 5"},
           {"name,2023,2024\na,5,6\nb,1,2", "2024", "i64 6 2"},
           {"#1,3\n#2,4", "2", "i64 3 4"},
           {",3\nb,4", "2", "i64 3 4"},
           {"1999,3\n2000,5", "1", "i64 1999 2000"},
           {"apple,3,2\npear,4,5", "2", "i64 3 4"},
           {"0 1\n1 1987\n2 250", "2", "i64 1 1987 250"},  // As histogram writes.
           {"film,stars\nUp,4\nJaws,5\nTotal Recall,3", "stars", "i64 4 5 3"},
           {"id,size,price\n1,average,3", "price", "i64 3"},
           {"a,p\nx,1.125\ny,950", "p", "f64 1.125 950"},
           {"a;p\nx;1.200\ny;0.125", "p", "f64 1.2 0.125"},
           {"\"a\" \"b\"\n\"1\" 3 4", "b", "i64 4"},
           {"\ufeff\"id\";\"unit price\"\r\n1; \"3\" \r\n\r\n;\r\n2;4\r\n", "unit price",
            "i64 3 4"},
           {"name\tprice\na, b; c\t3\n\t4", "price", "i64 3 4"},
           {"id,tags,price\n1,a;b,3\n2,c;d,4", "price", "i64 3 4"},
           {"#,item,price\n#1,5\" nail # 2,3\n2,\"a\n\"\"b\"\",9\",4", "price", "i64 3 4"},
           {"a,b\n\"x,3\n\"y,4", "b", "i64 3 4"},
           {"# id,price\n0,30.5\n# late\n1,10.25", "price", "f64 30.5 10.25"},
           {"# id price\n0  30.5\n1  10.25", "price", "f64 30.5 10.25"},
           {"\"x\"\n\"1\" 30.5\n\"2\" 10.25", "x", "f64 30.5 10.25"},
           {"unit price\n3\n4", "unit price", "i64 3 4"},
           {"id,price\n1,3,\n2,4,", "price", "i64 3 4"},
           {"price,,\n\nid,name,price\n1,a,3", "price", "i64 3\nt: line 1: `price,,` is skipped"},
           {"Sales\nid,price\n1,3", "1",
            "i64 1\nt: line 1: `Sales` is skipped\nt: line 2: `id,price` is skipped"},
           {"id,price\n", "price", "i64"},
           {"", "1", "i64"}}) {
    EXPECT_EQ(read_table(text, column), expected) << text;
  }
}

TEST_F(TableFile, RefusesWithTheLineAndTheCell) {
  for (const auto& [text, column, expected] : std::vector<Case>{
           {groceries, "cost", "no column is named `cost`; line 1 has `id`, `name`, `price`"},
           {groceries, "name", "line 2: `Tea, green` is not a number"},
           {groceries, "4", "line 1: `id,name,price` has no cell in column 4"},
           {"id;price\n1;3,5", "price", "line 2: `3,5` is not a number"},
           {"a,b\n\"x\ny\",1\nz,N/A", "b", "line 4: `N/A` is not a number"},
           {"price\nabc\n2", "1", "line 2: `abc` is not a number"},
           {"id,price\n1,\n2,3", "price", "line 2 has an empty cell"},
           {"id,price\n1,1,250.5\n2,3", "price", "line 2: `1,1,250.5` has 3 cells, not 2"},
           {"id,name,price,qty\n1,a,3.5,9\n2,4.5,7", "price",
            "line 3: `2,4.5,7` has 3 cells, not 4"},
           {"1,200\n950\n12,500", "1", "line 2: `950` has 1 cells, not 2"},
           {"950\n1,200\n12,500", "1", "line 2: `1,200` has 2 cells, not 1"},
           {"a;p\nx;1.200\ny;950\nz;12.500", "p", "line 2: `1.200` is ambiguous: the point"},
           {"a;p\nx;1.234\nz;12.345", "p", "line 2: `1.234` is ambiguous: the point"},
           {"0,1\n30.5,2.5\n10.25,7.5", "2", "line 1: `0,1` is ambiguous: names or keys"},
           {"2023,2024\n3,5", "2", "line 1: `2023,2024` is ambiguous: names or keys"},
           {"name,1,2\na,5,6", "2", "line 1: `2` is ambiguous: one column's name"},
           {"id,price,2\n1,5,6", "2", "line 1: `2` is ambiguous: one column's name"},
           {"price\n3.5\n\"\"\n1.5", "price", "line 3: `\"\"` is empty"},
           {"a,$3.50\nb,1.00\nc,2", "2", "line 1: `$3.50` is not a number; remove the currency"},
           {"a,NA\nb,1.00\nc,2", "2", "line 1: `NA` is not a number"},
           {"a,3\nb,1\n,4\n", "2", "line 3: `,4` is a total"},
           {"a,#REF!\nb,1.00", "2", "line 1: `#REF!` is not a number"},
           {"a,\nb,1\nc,2", "2", "line 1: `a,` is ambiguous: a title, or a row that lacks cells"},
           {"price\n3\n########\n1", "price", "line 3: `########` is not a number"},
           {"id,price\n1,3\n# 2,4", "price", "line 3: `# 2,4` is ambiguous: a row or a comment"},
           {"price\n3,5\n4,5", "price", "line 2: `3,5` has 2 cells"},
           {"price\n3,5\n4,5", "1", "line 1: `price` is ambiguous: a title, or a row"},
           {"price\n1 250\n2 500", "price", "line 2: `1 250` has 2 cells"},
           {"a b c\n1 3\n4 5 6", "b", "line 2: `1 3` has 2 cells"},
           {"x,x\n1,2", "x", "line 1: `x` names several columns"},
           {"\x93NUMPY", "1", "--column reads a table in text"}}) {
    EXPECT_THAT(read_table(text, column), StartsWith(std::string("exit 2: t: ") + expected));
  }
}

TEST_F(TableFile, RefusesATotal) {
  for (const std::string row :
       {"Total,6", "TOTAL:,6", "sum,6", "Subtotal,3", "Grand Total,6", "Average,2", "Summe,6",
        "Total sales,6", "East Total,6", "Mean price,2"}) {
    for (const char* below : {"", "\nd,5"}) {
      EXPECT_THAT(read_table("item,price\na,3\nb,1\nc,2\n" + row + below, "price"),
                  StartsWith("exit 2: t: line 5: `" + row + "` is a total"));
    }
  }
}

TEST_F(TableFile, RefusesAnEmptyCellThatWouldMoveKeys) {
  for (const auto& [text, column, expected] : std::vector<Case>{
           {"5.5,,3.5\n9.5,2.5,7.5\n4.5,8.5,\n1.5,,6.5", nullptr, "line 1 has an empty cell"},
           {"1,2,\n4,5,6", nullptr, "line 1 has an empty cell"},
           {"1;2;3\n;5;6", nullptr, "line 2 has an empty cell"},
           {"1\t2\t3\n4\t5\t", nullptr, "line 2 has an empty cell"},
           {"price\n30.5\n\"\"\n20\n99.5", nullptr, "line 3 has an empty cell"},
           {"price\n\"\"\n20", nullptr, "line 2 has an empty cell"},
           {"1;2\n;\n3;4", nullptr, "line 2 has an empty cell"},
           {"id,price\n1,3\n,\n3,4", "price", "line 3: `,` is empty"}}) {
    EXPECT_EQ(read_table(text, column, true), std::string("exit 2: t: ") + expected);
  }
  for (const char* harmless : {"1, 2,\n3, 4", ",1,2,,\n,3,4,,\n,,,,", "[1,\n2, 3, 4\n]",
                               "1 2\n\n3 4", "1,\n2,\n3,\n4,\n,", "1\n\n2\n3\n4"}) {
    EXPECT_THAT(read_table(harmless, nullptr, true), StartsWith("i64 1 2 3 4")) << harmless;
  }
}

TEST_F(TableFile, AnyTextMayStandInTheOtherColumns) {
  std::mt19937 random(1);
  const auto text_cell = [&] {
    std::string cell;
    for (unsigned size = random() % 6; size > 0; --size) {
      const char byte = "a1 ,;\t\"#\n"[random() % 9];
      cell += byte == '"' ? "\"\"" : std::string(1, byte);
    }
    return '"' + cell + '"';
  };
  for (int trial = 0; trial < 500; ++trial) {
    const char mark = ",;\t"[random() % 3];
    std::string table = fmt::format("before{0}key{0}after\n", mark);
    std::string expected = "i64";
    for (unsigned rows = random() % 30; rows > 0; --rows) {
      const unsigned key = random() % 1000;
      table += fmt::format("{1}{0}{2}{0}{3}\n", mark, text_cell(), key, text_cell());
      expected += fmt::format(" {}", key);
    }
    ASSERT_EQ(read_table(table, "key"), expected) << table;
  }
}

}  // namespace
}  // namespace hipladder
