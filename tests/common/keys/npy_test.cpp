#include <sys/stat.h>

#include <numeric>
#include <thread>

#include "tests/common/keys/key_file_test.hpp"

namespace hipladder {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;
using NpyFile = KeyFileTest;
using Shape = std::vector<std::size_t>;

std::string npy(const std::string& dictionary, const std::string& keys = "", char version = 1) {
  std::string size{static_cast<char>(dictionary.size() + 1), 0};
  if (version > 1) size += "\0\0"s;
  return "\x93NUMPY"s + version + '\0' + size + dictionary + "\n" + keys;
}

std::string dictionary(const std::string& descr, const std::string& shape,
                       const std::string& fortran_order = "False") {
  return "{'descr': '" + descr + "', 'fortran_order': " + fortran_order + ", 'shape': " + shape +
         ", }";
}

std::string u32_bytes(const std::vector<std::uint32_t>& keys) {
  return {reinterpret_cast<const char*>(keys.data()), keys.size() * 4};
}

TEST_F(NpyFile, ReadsEveryVersionTypeAndOrder) {
  const struct {
    std::string bytes;
    const char* expected;
    Shape shape;
  } cases[] = {
      {npy(dictionary("<u4", "(2,)"), u32_bytes({3, 1})), "u32 3 1", {2}},
      {npy(dictionary("<i4", "(1,)"), "\xfe\xff\xff\xff", 2), "i32 -2", {1}},
      {npy(dictionary("<f4", "(1, 1)"), "\0\0\xc0\x3f"s, 3), "f32 1.5", {1, 1}},
      {npy(dictionary("<u8", "()"), u32_bytes({1, 1})), "u64 4294967297", {}},
      {npy(dictionary("<i8", "(3, 0)")), "i64", {3, 0}},
      {npy(dictionary(">u4", "(2,)"), "\0\0\1\2\0\0\0\3"s), "u32 258 3", {2}},
      {npy(dictionary(">f8", "(1,)"), "\x3f\xf8\0\0\0\0\0\0"s), "f64 1.5", {1}},
      {npy(dictionary("<u4", "(2, 3, 2)", "True"),
           u32_bytes({0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11})),
       "u32 0 1 2 3 4 5 6 7 8 9 10 11",
       {2, 3, 2}},
      {npy(R"({"shape":(1L,),"fortran_order":False,"descr":"=u4"})", u32_bytes({7})), "u32 7", {1}},
  };
  for (const auto& row : cases) {
    ASSERT_EQ(reading_of(put("keys.npy", row.bytes)), row.expected);
    EXPECT_EQ(read_keys("keys.npy", {}).shape, row.shape) << row.expected;
  }
}

TEST_F(NpyFile, RefusesByNameBeforeAllocating) {
  std::string many_ones;
  for (int dimension = 0; dimension < 65; ++dimension) many_ones += "1,";
  const std::pair<std::string, const char*> cases[] = {
      {"", "the file is empty"},
      {"\x93NUMBER 1", "not a NumPy .npy file"},
      {"\x93NUMPY\2\0\xff\xff\xff\xff{"s, "truncated"},
      {npy(dictionary("<u4", "(0,)"), "", 4), "format version 4.0"},
      {npy(dictionary("<f2", "(0,)")), "holds float16 (`<f2`)"},
      {npy(dictionary("|O", "(0,)")), "holds objects (`|O`)"},
      {npy(dictionary("", "(0,)")), "holds an unknown type"},
      {npy("{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': (0,)}"), "holds records"},
      {npy("{'descr': '<u4', 'shape': (0,)}"), "the header has no `fortran_order`"},
      {npy("{'order': 'C'}"), "the header has an unknown entry, `order`"},
      {npy("{'descr': '<u4"), "the header is damaged: expected a closing quote"},
      {npy(dictionary("<u4", "(0,)", "1")), "the header is damaged: expected True or False"},
      {npy(dictionary("<u4", "(-1,)")), "the header is damaged: expected a length"},
      {npy(dictionary("<u4", "(18446744073709551616,)")), "the header is damaged"},
      {npy(dictionary("<u4", "(" + many_ones + ")")), "the shape has more than 64 dimensions"},
      {npy(dictionary("<u4", "(4294967296, 4294967296)")), "the shape (4294967296, 4294967296) is"},
      {npy(dictionary("<u4", "(4611686018427387904,)")), "the shape (4611686018427387904,) is too"},
      {npy(dictionary("<f8", "(1000000000000,)"), "1234"),
       "truncated: the header promises 8000000000000 bytes of f64 keys in shape (1000000000000,), "
       "but 4 follow"},
      {npy(dictionary("<u4", "(1,)"), u32_bytes({1, 2})), "the header promises 4 bytes"},
  };
  for (const auto& [bytes, cause] : cases) {
    put("keys.npy", bytes);
    EXPECT_THAT(failure_of([] { open_keys("keys.npy", {}); }),
                StartsWith("exit 2: keys.npy: "s + cause));
  }
}

TEST_F(NpyFile, RefusesAFileCutAnywhere) {
  const std::string whole = npy(dictionary("<u4", "(2,)"), u32_bytes({3, 1}));
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_THAT(reading_of(put("keys.npy", whole.substr(0, size))), HasSubstr("truncated")) << size;
  }
}

TEST_F(NpyFile, HoldsTheFileToTheCallersTypeAndTellsItsSizeUnread) {
  put("keys.npy", npy(dictionary("<u4", "(2, 1)"), u32_bytes({3, 1})));
  EXPECT_EQ(reading_of("keys.npy", as_type(KeyType::u32)), "u32 3 1");
  EXPECT_THAT(reading_of("keys.npy", as_type(KeyType::f32)),
              StartsWith("exit 2: keys.npy: holds u32 keys, but --type asks for f32"));

  const KeySource unread = open_keys("keys.npy", {});
  EXPECT_EQ(unread.count, 2U);
  EXPECT_EQ(unread.type, KeyType::u32);
}

TEST_F(NpyFile, ReadsAPipeWithoutTrustingItsHeader) {
  ASSERT_EQ(mkfifo("pipe.npy", 0600), 0);
  const auto through_pipe = [](const std::string& shape) {
    std::thread writer(put, "pipe.npy", npy(dictionary("<u4", shape), u32_bytes({3, 1})));
    std::string reading = reading_of("pipe.npy");
    writer.join();
    return reading;
  };
  EXPECT_EQ(through_pipe("(2,)"), "u32 3 1");
  EXPECT_THAT(through_pipe("(1000000000000,)"), HasSubstr("but 8 follow"));
  EXPECT_THAT(through_pipe("(1,)"), HasSubstr("but more follow"));
}

TEST_F(NpyFile, WritesAnAlignedVersionOneHeader) {
  write_keys("keys.npy", {std::vector<std::uint32_t>{3, 1}, {2}});
  std::string padded = dictionary("<u4", "(2,)");
  padded.resize(117, ' ');
  EXPECT_EQ(bytes_of("keys.npy"), npy(padded, u32_bytes({3, 1})));
  EXPECT_THROW(write_keys("keys.npy", {std::vector<float>{3, 1}, {3}}), std::invalid_argument);
}

TEST_F(NpyFile, KeepsTheTypeAndShape) {
  const std::pair<Shape, std::size_t> shapes[] = {{{}, 1}, {{0}, 0}, {{300, 2, 250}, 150000}};
  for (const auto& [name, type] : key_type_names) {
    for (const auto& [shape, count] : shapes) {
      KeyArray written{no_keys(type), shape};
      std::visit(
          [length = count](auto& keys) {
            keys.resize(length);
            std::iota(keys.begin(), keys.end(), 1);
          },
          written.keys);
      write_keys("keys.npy", written);
      const KeyArray read = read_keys("keys.npy", {});
      EXPECT_TRUE(read.keys == written.keys) << name;
      EXPECT_EQ(read.shape, shape) << name;
    }
  }
}

}  // namespace
}  // namespace hipladder
