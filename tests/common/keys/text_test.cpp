#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <random>

#include "tests/common/keys/key_file_test.hpp"

namespace hipladder {
namespace {

using namespace std::string_view_literals;
using testing::StartsWith;
using TextFile = KeyFileTest;

struct Case {
  std::string_view text;
  const char* expected;
  std::optional<KeyType> type = std::nullopt;
};

constexpr std::string_view spellings_of_3_1_2[] = {
    "3\n1\n2",
    "3\r\n1\r\n2\r\n",
    "3\r1\r2\r",
    "\ufeff3\n1\n\ufeff2",
    "\n\n  3 \n\n\t1\t\n 2\n\n",
    "3 1 2",
    "3,1,2",
    "3, 1, 2,",
    "3;1;2",
    "3\t1\t2",
    "3,,1,,2,,\n,,",
    "[3, 1, 2]",
    "[\n  3,\n  1,\n  2\n]\n",
    "[[3,1], [2]]",
    "[3] [1] [2]",
    R"("3","1","2")",
    "['3', ' 1 ', '2']",
    "\u00a03\u00a0\n\u00a0\n1\u202f\n2",
    "+3 01 002",
    "3 # the largest, 9\n# 1,5\n1\n2",
    "3\n#NOTE check\n## more keys\n1\n########################################\n2",
};

constexpr Case readable[] = {
    {"", "i64"},
    {" \n\n", "f32", KeyType::f32},
    {"[]", "i64"},
    {"+2 -1.5E3 .5 inf -Infinity NaN", "f64 2 -1500 0.5 inf -inf nan"},
    {"nan\n1", "f64 nan 1"},
    {"[1. 2.]", "f64 1 2"},
    {"\u22123\n1", "i64 -3 1"},
    {"100,200,300", "i64 100 200 300"},
    {"100 200 300\n", "i64 100 200 300"},
    {"1.125\n950\n1e+30", "f64 1.125 950 1e+30"},
    {"950\n1.125e+30", "f64 950 1.125e+30"},
    {"1.200\n12.500", "f64 1.2 12.5"},
    {"1.200\n950", "f64 1.2 950", KeyType::f64},
    {"0\n1e+30\n9007199254740994\nnan", "f64 0 1e+30 9007199254740994 nan"},
    {"9007199254740993.0", "i64 9007199254740993", KeyType::i64},
    {"-0", "i64 0"},
    {"-0 0.5", "f64 -0 0.5"},
    {"-0", "u32 0", KeyType::u32},
    {"9007199254740993\n9007199254740992", "i64 9007199254740993 9007199254740992"},
    {"-9223372036854775808 9223372036854775807", "i64 -9223372036854775808 9223372036854775807"},
    {"1 9223372036854775808", "u64 1 9223372036854775808"},
    {"-1 10000000000000000000", "f64 -1 1e+19"},
    {"4294967295", "u32 4294967295", KeyType::u32},
    {"-2147483648 2147483647", "i32 -2147483648 2147483647", KeyType::i32},
    {"1e3 3.0 -2.50e+01 1200e-2 0.0e999 .5e1", "i32 1000 3 -25 12 0 5", KeyType::i32},
    {"1.8446744073709551615e19", "u64 18446744073709551615", KeyType::u64},
    {"0.1 3.4028235e38 1e-45", "f32 0.1 3.4028235e+38 1e-45", KeyType::f32},
    // Just above a midpoint of two floats, but on it once rounded to a double.
    {"1.00000005960464477539062501", "f32 1.0000001", KeyType::f32},
};

constexpr struct {
  const char* text;
  const char* expected;
  const char* note;
} readable_with_a_note[] = {
    {"Prices\nprice\n3\n1", "i64 3 1",
     "line 1: `Prices` is skipped\nkeys: line 2: `price` is skipped"},
    {"# comment\n3\n1", "i64 3 1", "line 1: `# comment` is skipped"},
    {"# nothing yet", "i64", "line 1: `# nothing yet` is skipped"},
    {"Sales\n\"\"\nprice\n3", "i64 3",
     "line 1: `Sales` is skipped\nkeys: line 3: `price` is skipped"},
    {"col1\n3", "i64 3", "line 1: `col1` is skipped"},
    {"l2\n3", "i64 3", "line 1: `l2` is skipped"},
    {"Prices 2024\n3", "i64 3", "line 1: `Prices 2024` is skipped"},
    {"Log\nof 2024-01-05\n3", "i64 3",
     "line 1: `Log` is skipped\nkeys: line 2: `of 2024-01-05` is skipped"},
    {"Prices, net\n3\n1", "i64 3 1", "line 1: `Prices, net` is skipped"},
    {"price,\n3,\n1,", "i64 3 1", "line 1: `price,` is skipped"},
    {"My three keys\n3,1,2", "i64 3 1 2", "line 1: `My three keys` is skipped"},
    {"Größe\a\n3", "i64 3", "line 1: `Größe\\x07` is skipped"},
    {"Цены 2024\n3", "i64 3", "line 1: `Цены 2024` is skipped"},
    {"Price ($)\n3", "i64 3", "line 1: `Price ($)` is skipped"},
};

constexpr Case readable_with_several_to_a_line[] = {
    {"6,5,4\n3,2,1", "i64 6 5 4 3 2 1"},
    {"100,20,3\n4,5", "i64 100 20 3 4 5"},
    {"0 1\n1 250\n2 500", "i64 0 1 1 250 2 500"},  // As histogram writes.
    {"007 020\n100 003 004", "i64 7 20 100 3 4"},
    {"3,,1\n,,\n2,,", "i64 3 1 2"},
    {",3,1\n2,5,4", "i64 3 1 2 5 4"},
    {"# my four keys\n3 1\n2 4", "i64 3 1 2 4"},
    {"# Prices, net\n1, 2, 3\n2, 5, 6", "i64 1 2 3 2 5 6"},
    {"keys\n3 1 2\n5", "i64 3 1 2 5"},
    {"keys\n1 5 3\n2 9 4", "i64 1 5 3 2 9 4"},
};

constexpr Case refused[] = {
    {"1,5\n2,25", "line 1: `1,5` is ambiguous: the comma may be a decimal or thousands mark"},
    {"1,000\n2,500", "line 1: `1,000` is ambiguous: the comma"},
    {"price\n7\n-1,234,567.5", "line 3: `-1,234,567.5` is ambiguous: the comma"},
    {"1.234,5;7", "line 1: `1.234,5` is ambiguous: the comma"},
    {"1,5E-03 7", "line 1: `1,5E-03` is ambiguous: the comma"},
    {"1,00,000\n7", "line 1: `1,00,000` is ambiguous: the comma"},
    {R"("1,000","2,500")", "line 1: `1,000` is not a number, as 1234.5 is"},
    {"2 500\n1 000", "line 1: `2 500` is ambiguous: the space may be a thousands mark"},
    {"1 200\n950\n12 500", "line 1: `1 200` is ambiguous: the space may be a thousands mark"},
    {"950, 1 200 # net", "line 1: `1 200` is ambiguous: the space"},
    {"1,5", "line 1: `1,5` is ambiguous: the comma"},
    {"1,000, 2,500", "line 1: `1,000,` is ambiguous: the comma"},
    {"3;1.500", "line 1: `1.500` is ambiguous: the point may be a thousands mark"},
    {"950\n1.200", "line 2: `1.200` is ambiguous: the point"},
    {"950\n1.000", "line 2: `1.000` is ambiguous: the point", KeyType::i32},
    {"1\u00a0250", "line 1: `1\\xc2\\xa0250` is not a number"},

    {"id,price\n1,3.5\n2,0.5", "line 1: `id,price` heads a table of several columns; give one"},
    {"Prices\nid,price\n1,3\n2,5", "line 2: `id,price` heads a table"},
    {"id;price\n1;3,5", "line 1: `id;price` heads a table"},
    {"id\tprice\n1\t3.5", "line 1: `id\\x09price` heads a table"},
    {"id  unit price\n1   3.5", "line 1: `id  unit price` heads a table"},
    {",price\n0,3.5", "line 1: `,price` heads a table"},
    {"name,price\napple,3\npear,4", "line 1: `name,price` heads a table"},
    {"# id,price\n0,30.5\n1,10.25", "line 1: `# id,price` heads a table"},
    {"# id price\n7 30.5\n9 10.25", "line 1: `# id price` heads a table"},
    {"# id count\n0.0e+00 3.0e+01\n1.0e+00 1.0e+01", "line 1: `# id count` heads a table"},
    {"\"x\"\n\"1\" 30.5\n\"2\" 10.25", "line 1: `\"x\"` heads a table"},
    {"x\n1 30\n2 10", "line 1: `x` heads a table"},
    {"\"7\" 30\n\"3\" 10", "line 1: `\"7\" 30` starts with an index"},
    {",0\n0,30.5\n1,10.25",
     "line 1: `,0` heads a table of several columns; give one with --column"},
    {"\ufeff\t0\t1\r\n0\t3\t1\r\n", "line 1: `0\\x091` heads a table"},
    {"0,1\n30.5,2.5", "line 1: `0,1` heads a table"},
    {"# id count\n3 1\n2 4", "line 1: `# id count` heads a table"},
    {"[1] 30.5 10.25", "line 1: `[1] 30.5 10.25` starts with an index"},
    {"[[1]]\n [1] 3", "line 2: `[1] 3` starts with an index"},

    {"3\nabc\n2", "line 2: `abc` is not a number"},
    {"3\r\n\r\n1\rabc", "line 4: `abc` is not a number"},
    {"price", "line 1: `price` is not a number; if this line is a title, start it with #"},
    {"12x\n2", "line 1: `12x` is not a number"},
    {"1.2.3\n2", "line 1: `1.2.3` is not a number"},
    {"$12\n2", "line 1: `$12` is not a number"},
    {"3 apples\n2", "line 1: `apples` is not a number"},
    {"x = [3, 1,\n2]", "line 1: `x` is not a number"},
    {"price\nabout 3.5\n2", "line 2: `about` is not a number"},
    {"id price\n1 3.5\n2", "line 1: `id price` heads a table"},
    {"USD12\nUSD5\n7", "line 1: `USD12` is not a number"},
    {"EUR 12\n7", "line 1: `EUR` is not a number"},
    {"price\n３０．５\n1", "line 2: `３０．５` is not a number"},
    {"price\n٣٠\n1", "line 2: `٣٠` is not a number"},
    {"price\n3.5\n\"\"\n1.5", "line 3 has an empty cell"},
    {"price\n\"\"\n1.5", "line 2 has an empty cell"},
    {"['3', '', '2']", "line 1 has an empty cell"},
    {"x = [3,\n2]", "line 1: `x` is not a number"},
    {"price\nN/A\n2", "line 2: `N/A` is not a number"},
    {"1\n#DIV/0!\n2", "line 2: `#DIV/0!` is not a number"},
    {"1 0x10", "line 1: `0x10` is not a number"},
    {"1 +-2", "line 1: `+-2` is not a number"},
    {"1 - 2", "line 1: `-` is not a number"},
    {"1 (2)", "line 1: `(2)` is not a number"},
    {"1 2[3]", "line 1: `2[3` is not a number"},
    {"1 \"2", "line 1: `\"2` is not a number"},
    {"1 2e", "line 1: `2e` is not a number", KeyType::i32},
    {"1\n\x1b[2J", "line 2: `\\x1b[2J` is not a number"},

    {"-1", "line 1: `-1` is out of range for u32", KeyType::u32},
    {"4294967296", "line 1: `4294967296` is out of range for u32", KeyType::u32},
    {"-2147483649", "line 1: `-2147483649` is out of range for i32", KeyType::i32},
    {"2e19", "line 1: `2e19` is out of range for u64", KeyType::u64},
    {"1e99999999999", "line 1: `1e99999999999` is out of range for i64", KeyType::i64},
    {"3.5", "line 1: `3.5` is not a whole number", KeyType::i32},
    {"1.00000000000000000001", "line 1: `1.00000000000000000001` is not a whole", KeyType::i64},
    {"nan", "line 1: `nan` is not a whole number", KeyType::u64},
    {"1e39", "line 1: `1e39` is out of range for f32", KeyType::f32},
    {"1e-46", "line 1: `1e-46` is out of range for f32", KeyType::f32},
    {"1e309", "line 1: `1e309` is out of range for f64"},
    {"18446744073709551617", "line 1: `18446744073709551617` rounds to 18446744073709551616"},
    {"9007199254740993\n9007199254740992\nnan",
     "line 1: `9007199254740993` rounds to 9007199254740992 in f64; --type f64 accepts that"},
    {"9007199254740993.0\n9007199254740992.0", "line 1: `9007199254740993.0` rounds to"},
    {"-1\n9223372036854775809", "line 2: `9223372036854775809` rounds to 9223372036854775808"},

    {"\xff\xfe\x33\0\n\0"sv, "not UTF-8 text: line 1 holds the byte `\\xff`"},
    {"3\0\n\0"sv, "not UTF-8 text: line 1 holds the byte `\\x00`"},
    {"1\n2\n\xa3", "not UTF-8 text: line 3 holds the byte `\\xa3`"},
    {"PK\3\4\x14\0"sv, "this is a zip archive, such as NumPy's .npz of several arrays"},
};

/// As reading_of, with each note on a line of its own.
std::string read_text(std::string_view text, std::optional<KeyType> type = std::nullopt) {
  std::string notes;
  const std::string reading = reading_of(put("keys", std::string(text)),
                                         {type, [&](const auto& note) { notes += "\n" + note; }});
  return reading + notes;
}

TEST_F(TextFile, ReadsAListHoweverItIsSpelled) {
  for (const auto text : spellings_of_3_1_2) EXPECT_EQ(read_text(text), "i64 3 1 2") << text;
}

TEST_F(TextFile, ReadsNumbersExactlyInTheRightType) {
  for (const Case& row : readable) {
    EXPECT_EQ(read_text(row.text, row.type), row.expected) << row.text;
  }
}

TEST_F(TextFile, SaysWhatItSkippedOrAssumed) {
  for (const auto& row : readable_with_a_note) {
    EXPECT_EQ(read_text(row.text), std::string(row.expected) + "\nkeys: " + row.note);
  }
}

TEST_F(TextFile, NotesLinesThatHoldSeveralKeys) {
  for (const Case& row : readable_with_several_to_a_line) {
    EXPECT_THAT(read_text(row.text), testing::AllOf(StartsWith(std::string(row.expected) + "\n"),
                                                    testing::HasSubstr("lines hold several keys")));
  }
}

TEST_F(TextFile, RefusesWithTheLineAndTheValue) {
  for (const Case& row : refused) {
    EXPECT_THAT(read_text(row.text, row.type),
                StartsWith(std::string("exit 2: keys: ") + row.expected));
  }
}

TEST_F(TextFile, RoundsAnIntegerOnlyToAGivenType) {
  EXPECT_EQ(read_text("0.5\n9007199254740993", KeyType::f64),
            "f64 0.5 9007199254740992\nkeys: line 2: `9007199254740993` rounds to 9007199254740992 "
            "in f64");
}

TEST_F(TextFile, TakesNoSpreadsheetErrorForAComment) {
  for (const std::string cell : {"########", "##", "#N/A", "#NAME?", "#CALC!", "#GETTING_DATA",
                                 "#NV", "#WERT!", "#ЗНАЧ!", "#¡DIV/0!", "#Н/Д"}) {
    for (const std::string above : {"#\n", "3\n", "3\n4 "}) {
      EXPECT_THAT(read_text(above + cell + "\n1"),
                  StartsWith("exit 2: keys: line 2: `" + cell + "` is not a number, but"));
    }
  }
}

TEST_F(TextFile, NamesTheCurrencySign) {
  for (const std::string sign : {"$", "€", "£", "¥", "₹", "₩"}) {
    for (const std::string& price : {sign + "3.50", "3.50" + sign}) {
      EXPECT_EQ(
          read_text("price\n" + price),
          fmt::format("exit 2: keys: line 2: `{}` is not a number; remove the currency sign {}",
                      price, sign));
    }
  }
}

TEST_F(TextFile, CutsALongValueShort) {
  EXPECT_EQ(read_text("1\n" + std::string(100000, 'x')),
            "exit 2: keys: line 2: `" + std::string(48, 'x') + "...` is not a number");
}

TEST_F(TextFile, DoesNotTakeAListOfWordsForAHeader) {
  std::string words;
  for (int line = 0; line < 21; ++line) words += "word\n";
  EXPECT_THAT(read_text(words + "1"), StartsWith("exit 2: keys: line 21: `word` is not a number"));
}

TEST_F(TextFile, LetsTheCallerRefuseTheCountAndType) {
  const KeySource unread = open_keys(put("keys", "price\n3\n1.5, 2"), {});
  EXPECT_EQ(unread.count, 3U);
  EXPECT_EQ(unread.type, KeyType::f64);
  put("keys", "3\nabout 12");
  EXPECT_THAT(failure_of([] { open_keys("keys", {}); }),
              StartsWith("exit 2: keys: line 2: `about` is not a number"));
}

TEST_F(TextFile, WritesOneShortKeyALine) {
  write_keys("keys", {std::vector<float>{0.1F, -0.0F, 100000, 1e30F, -INFINITY, NAN}, {2, 3}});
  EXPECT_EQ(bytes_of("keys"), "0.1\n-0\n100000\n1e+30\n-inf\nnan\n");
  write_keys("keys", {no_keys(KeyType::i64), {0}});
  EXPECT_EQ(bytes_of("keys"), "");
}

TEST_F(TextFile, ReadsBackWhatItWrote) {
  std::mt19937_64 random(1);
  for (const auto& [name, type] : key_type_names) {
    KeyArray written{no_keys(type), {200000}};  // more than is read or written at a time
    std::visit(
        [&](auto& keys) {
          keys.resize(written.shape[0]);
          for (auto& key : keys) {
            do {
              const std::uint64_t bits = random();
              std::memcpy(&key, &bits, sizeof key);
            } while (std::isnan(key));
          }
        },
        written.keys);
    write_keys("keys", written);
    const KeyArray read = read_keys("keys", as_type(type));
    EXPECT_TRUE(read.keys == written.keys) << name;
    EXPECT_EQ(read.shape, written.shape);
  }
}

}  // namespace
}  // namespace hipladder
