// The files that histogram and convolution read and write.
#include <gmock/gmock.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "common/image/png_file.hpp"
#include "platforms/host/error.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/program.hpp"

namespace hipladder {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class ArrayFiles : public WithDevice {
  ScratchFolder folder_;
};

TEST_F(ArrayFiles, HistogramCountsAnyBytes) {
  const std::string bytes = std::string(40, '\0') + "\r\n\xff\xff";
  const auto has_the_counts =
      AllOf(StartsWith("0 40\n1 0\n"), HasSubstr("\n10 1\n"), EndsWith("\n254 0\n255 2\n"));
  const Outcome piped = run_command("cat | histogram --repeat 1 --input - --output -", bytes);
  EXPECT_THAT(piped.out, has_the_counts);
  EXPECT_THAT(piped.err, EndsWith("PASSED!\n"));

  put("file", bytes);
  EXPECT_EQ(run_command("histogram --repeat 1 --input file --output counts").exit_code, 0);
  EXPECT_THAT(bytes_of("counts"), has_the_counts);

  put("empty", "");
  EXPECT_THAT(run_command("histogram --repeat 1 --input empty --output -").out,
              AllOf(StartsWith("0 0\n"), EndsWith("\n255 0\n")));
}

TEST_F(ArrayFiles, AnInputIsNotWrittenOver) {
  put("file", "precious");
  for (const char* command :
       {"histogram --input file --output file", "histogram --output ./file --input - <file",
        "convolution --output file --input file"}) {
    const Outcome outcome = run_command(command);
    EXPECT_EQ(outcome.exit_code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("file, which is an input")) << command;
    EXPECT_EQ(bytes_of("file"), "precious");
  }
}

TEST_F(ArrayFiles, HistogramRefusesWhatItCannotRead) {
  std::filesystem::resize_file(put("huge", ""), (std::uintmax_t{1} << 31) + 1);
  put("out", "old");
  for (const auto& [input, cause] : {std::pair{"huge", "huge is larger than the limit of 2.0 GiB"},
                                     {"absent", "No such file"},
                                     {".", "Is a directory"}}) {
    const Outcome outcome = run_command(std::string("histogram --output out --input ") + input);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(bytes_of("out"), "old");
  EXPECT_EQ(run_command("histogram --output absent/out").exit_code, 2);
}

constexpr unsigned width = 11;
constexpr unsigned height = 9;

/// Saves a picture with libpng, in black and white, which every kind of PNG file can hold.
std::string save_picture(int colour_type, int bits, int interlace = PNG_INTERLACE_NONE,
                         const std::vector<png_byte>& exif_after_pixels = {}) {
  std::FILE* const file = std::fopen("in.png", "wb");
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_set_IHDR(png, info, width, height, bits, colour_type, interlace, 0, 0);
  const bool has_palette = colour_type == PNG_COLOR_TYPE_PALETTE;
  const png_color palette[] = {{0, 0, 0}, {255, 255, 255}};
  if (has_palette) png_set_PLTE(png, info, palette, 2);
  png_set_gAMA(png, info, 0.5);
  png_write_info(png, info);
  png_set_packing(png);

  const unsigned channels = png_get_channels(png, info);
  const int white = has_palette ? 1 : (1 << std::min(bits, 8)) - 1;
  std::vector<png_byte> pixels;
  for (unsigned i = 0; i < width * height * channels; ++i) {
    const bool is_alpha = channels % 2 == 0 && i % channels == channels - 1;
    pixels.insert(pixels.end(), (bits + 7) / 8, is_alpha || i / channels % 7 < 3 ? white : 0);
  }
  png_bytep rows[height];
  for (unsigned y = 0; y < height; ++y) rows[y] = &pixels[y * pixels.size() / height];
  png_write_image(png, rows);
  if (!exif_after_pixels.empty()) {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>("eXIf"), exif_after_pixels.data(),
                    exif_after_pixels.size());
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  std::fclose(file);
  return bytes_of("in.png");
}

std::vector<float> read(const std::string& path, ImageFormat& format) {
  return read_png(path, format, [](const ImageFormat&) {});
}

TEST_F(ArrayFiles, EveryKindOfPngHoldsTheSamePicture) {
  struct Kind {
    int colour_type;
    int bits;
    unsigned channels;
  };
  for (const auto [colour_type, bits, channels] : {Kind{PNG_COLOR_TYPE_GRAY, 1, 1},
                                                   {PNG_COLOR_TYPE_GRAY, 4, 1},
                                                   {PNG_COLOR_TYPE_GRAY, 16, 1},
                                                   {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 2},
                                                   {PNG_COLOR_TYPE_PALETTE, 2, 3},
                                                   {PNG_COLOR_TYPE_PALETTE, 8, 3},
                                                   {PNG_COLOR_TYPE_RGB, 8, 3},
                                                   {PNG_COLOR_TYPE_RGB_ALPHA, 16, 4}}) {
    std::vector<float> expected;
    for (unsigned i = 0; i < width * height * channels; ++i) {
      const bool is_alpha = channels % 2 == 0 && i / (width * height) == channels - 1;
      expected.push_back(is_alpha || i % (width * height) % 7 < 3 ? 1 : 0);
    }
    for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
      SCOPED_TRACE(testing::Message() << colour_type << ", " << bits << " bits, " << interlace);
      save_picture(colour_type, bits, interlace);
      ImageFormat format;
      EXPECT_EQ(read("in.png", format), expected);

      write_png("out.png", format, expected);
      EXPECT_EQ(read("out.png", format), expected);
      EXPECT_EQ(format.bits, bits == 16 ? 16U : 8U);
      ASSERT_EQ(format.chunks.size(), 1U);
      EXPECT_EQ(format.chunks[0].name, "gAMA");
    }
  }
}

TEST_F(ArrayFiles, ExifThatFollowsThePixelsIsKept) {
  const std::vector<png_byte> exif{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 0};
  save_picture(PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE, exif);
  ImageFormat format;
  const std::vector<float> planes = read("in.png", format);
  write_png("out.png", format, planes);
  read("out.png", format);
  ASSERT_EQ(format.chunks.size(), 2U);
  EXPECT_EQ(format.chunks[1].bytes, exif);
}

TEST_F(ArrayFiles, SixteenBitsAreKeptHighByteFirst) {
  write_png("out.png", {1, 1, 1, 16}, {0x1234 / 65535.0F});
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  png_uint_16 level = 0;
  ASSERT_TRUE(png_image_begin_read_from_file(&image, "out.png"));
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, &level, 0, nullptr));
  EXPECT_EQ(level, 0x1234);
  ImageFormat format;
  EXPECT_THAT(read("out.png", format), ElementsAre(0x1234 / 65535.0F));
}

TEST_F(ArrayFiles, ConvolutionSpreadsAlphaButNotHiddenColour) {
  // A red pixel between transparent green ones, as a palette with transparency.
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = 3;
  image.height = 1;
  image.format = PNG_FORMAT_RGBA_COLORMAP;
  image.colormap_entries = 2;
  const png_byte palette[] = {0, 255, 0, 0, 255, 0, 0, 255};
  const png_byte indices[] = {0, 1, 0};
  ASSERT_TRUE(png_image_write_to_file(&image, "in.png", 0, indices, 0, palette));

  const Outcome outcome =
      run_command("convolution --repeat 1 --radius 1 --filter box --input - --output - >out.png",
                  bytes_of("in.png"));
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  ASSERT_TRUE(png_image_begin_read_from_file(&image, "out.png"));
  ASSERT_EQ(image.format, PNG_FORMAT_RGBA);
  png_byte pixels[3][4] = {};
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels, 0, nullptr));
  EXPECT_THAT(pixels, Each(ElementsAre(255, 0, 0, 85)));
}

/// The file with another size in its header, and the right checksum for that.
std::string resized(std::string file, png_uint_32 columns, png_uint_32 rows) {
  auto* const header = reinterpret_cast<png_bytep>(&file[12]);
  png_save_uint_32(header + 4, columns);
  png_save_uint_32(header + 8, rows);
  png_save_uint_32(header + 17, crc32(0, header, 17));
  return file;
}

TEST_F(ArrayFiles, ConvolutionRefusesABadPngAndKeepsTheOutput) {
  const std::string good = save_picture(PNG_COLOR_TYPE_RGB, 8);
  put("out.png", "old");
  for (const auto& [bytes, cause] :
       {std::pair{std::string(), "it ends too soon"},
        {"GIF89a, which is something else", "Not a PNG file"},
        {good.substr(0, good.size() - 20), "it ends too soon"},
        {resized(good, width, 2 * height), "Not enough image data"},
        {resized(good, 32769, 1), "32769 x 1 pixels; the most is 32768"},
        {resized(good, 0x7fffffff, 0x7fffffff), "the most is"},
        {resized(good, 20000, 20000), "the most is"}}) {
    put("bad.png", bytes);
    const Outcome outcome = run_command("convolution --input bad.png --output out.png");
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("bad.png"), HasSubstr(cause)));
  }
  EXPECT_EQ(bytes_of("out.png"), "old");
}

TEST_F(ArrayFiles, NoCutOrChangedByteGivesAnotherPicture) {
  const std::string good = save_picture(PNG_COLOR_TYPE_PALETTE, 4, PNG_INTERLACE_ADAM7);
  ImageFormat format;
  const std::vector<float> picture = read("in.png", format);
  for (std::size_t i = 0; i < good.size(); ++i) {
    EXPECT_THROW(read(put("bad.png", good.substr(0, i)), format), Error) << i;
    std::string changed = good;
    changed[i] ^= 4;
    try {
      EXPECT_EQ(read(put("bad.png", changed), format), picture) << i;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ExitCode::bad_input);
    }
  }
}

}  // namespace
}  // namespace hipladder
