#include "common/image/png_file.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>
#include <exception>
#include <memory>

#include "common/keys/input_file.hpp"
#include "common/keys/output_file.hpp"
#include "platforms/host/error.hpp"

namespace hipladder {
namespace {

// libpng passes these on unread. Each name takes five bytes.
constexpr png_byte kept_chunks[] = "cHRM\0cICP\0eXIf\0gAMA\0iCCP\0pHYs\0sRGB";

/// libpng's state for one file. It reports errors by longjmp, which this turns into exceptions.
class Png {
 public:
  enum class Mode { read, write };

  /// `context` opens the message of each error.
  Png(Mode mode, std::string context) : mode_(mode), context_(std::move(context)) {
    const auto create = mode == Mode::read ? png_create_read_struct : png_create_write_struct;
    png = create(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info = png_create_info_struct(png);
    if (info == nullptr) throw std::bad_alloc();
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, kept_chunks, sizeof kept_chunks / 5);
  }
  Png(const Png&) = delete;
  Png& operator=(const Png&) = delete;
  ~Png() {
    if (mode_ == Mode::read) png_destroy_read_struct(&png, &info, nullptr);
    if (mode_ == Mode::write) png_destroy_write_struct(&png, &info);
  }

  /// Calls libpng. The jump skips destructors, so `calls` must own nothing.
  template <typename Calls>
  void guard(Calls calls) {
    if (setjmp(png_jmpbuf(png)) != 0) std::rethrow_exception(failure_);
    calls();
  }

  /// libpng's callback for reading or writing, which calls `transfer`.
  static void on_transfer(png_structp png, png_bytep bytes, std::size_t size) {
    Png& self = *static_cast<Png*>(png_get_io_ptr(png));
    try {
      return self.transfer(bytes, size);
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    png_longjmp(png, 1);
  }

  [[nodiscard]] Error error(const char* cause) const {
    return {mode_ == Mode::read ? ExitCode::bad_input : ExitCode::runtime_failure,
            context_ + ": " + cause};
  }

  png_structp png = nullptr;
  png_infop info = nullptr;
  std::function<void(png_bytep bytes, std::size_t size)> transfer;

 private:
  static void on_error(png_structp png, png_const_charp message) {
    Png& self = *static_cast<Png*>(png_get_error_ptr(png));
    self.failure_ = std::make_exception_ptr(self.error(message));
    png_longjmp(png, 1);
  }

  Mode mode_;
  std::string context_;
  std::exception_ptr failure_;
};

/// Pixels as libpng has them: channels side by side, and the high byte first.
class Raster {
 public:
  explicit Raster(const ImageFormat& format)
      : channels_(format.channels),
        pixels_(format.width * format.height),
        is_wide_(format.bits == 16),
        // Left untouched, so that a header with no pixels behind it costs no memory.
        bytes_(new png_byte[format.values() * format.bits / 8]) {
    const std::size_t row_bytes = format.width * format.channels * format.bits / 8;
    for (std::size_t y = 0; y < format.height; ++y) rows_.push_back(&bytes_[y * row_bytes]);
  }

  png_bytepp rows() { return rows_.data(); }

  [[nodiscard]] std::vector<float> to_planes() const {
    std::vector<float> planes(pixels_ * channels_);
    for (std::size_t pixel = 0; pixel < pixels_; ++pixel) {
      for (unsigned channel = 0; channel < channels_; ++channel) {
        const float alpha = is_under_alpha(channel) ? get(pixel, channels_ - 1) : 1;
        planes[channel * pixels_ + pixel] = get(pixel, channel) * alpha;
      }
    }
    return planes;
  }

  void from_planes(const std::vector<float>& planes) {
    for (std::size_t pixel = 0; pixel < pixels_; ++pixel) {
      for (unsigned channel = 0; channel < channels_; ++channel) {
        const float alpha = is_under_alpha(channel) ? planes[(channels_ - 1) * pixels_ + pixel] : 1;
        set(pixel, channel, alpha > 0 ? planes[channel * pixels_ + pixel] / alpha : 0);
      }
    }
  }

 private:
  [[nodiscard]] bool is_under_alpha(unsigned channel) const {
    return channels_ % 2 == 0 && channel + 1 < channels_;
  }

  [[nodiscard]] float white() const { return is_wide_ ? 65535 : 255; }

  [[nodiscard]] float get(std::size_t pixel, unsigned channel) const {
    const std::size_t i = pixel * channels_ + channel;
    const int level = is_wide_ ? bytes_[2 * i] * 256 + bytes_[2 * i + 1] : bytes_[i];
    return static_cast<float>(level) / white();
  }

  void set(std::size_t pixel, unsigned channel, float value) {
    const std::size_t i = pixel * channels_ + channel;
    const auto level = static_cast<unsigned>(std::lround(std::clamp(value, 0.0F, 1.0F) * white()));
    if (is_wide_) {
      png_save_uint_16(&bytes_[2 * i], level);
    } else {
      bytes_[i] = level;
    }
  }

  unsigned channels_;
  std::size_t pixels_;
  bool is_wide_;
  std::unique_ptr<png_byte[]> bytes_;
  std::vector<png_bytep> rows_;
};

std::vector<ImageFormat::Chunk> chunks_of(const Png& file) {
  png_unknown_chunkp found = nullptr;
  std::vector<ImageFormat::Chunk> chunks(png_get_unknown_chunks(file.png, file.info, &found));
  for (ImageFormat::Chunk& chunk : chunks) {
    chunk = {{found->name, found->name + 4}, {found->data, found->data + found->size}};
    ++found;
  }
  return chunks;
}

}  // namespace

void require_image_size(const ImageFormat& format, const std::string& name) {
  if (std::max(format.width, format.height) <= max_image_side &&
      format.width * format.height <= max_image_pixels) {
    return;
  }
  refuse(fmt::format("{} is {} x {} pixels; the most is {} on a side, and {} in all", name,
                     format.width, format.height, max_image_side, max_image_pixels));
}

std::vector<float> read_png(const std::string& path, ImageFormat& format,
                            const std::function<void(const ImageFormat&)>& admit) {
  InputFile input(path);
  Png file(Png::Mode::read, "cannot read " + input.name() + " as PNG");
  file.transfer = [&](png_bytep bytes, std::size_t size) {
    const std::string got = input.read(size);
    if (got.size() < size) throw file.error("it ends too soon");
    std::copy(got.begin(), got.end(), bytes);
  };

  file.guard([&] {
    png_set_read_fn(file.png, &file, Png::on_transfer);
    png_set_user_limits(file.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Ours follow.
    png_read_info(file.png, file.info);
  });
  format = {png_get_image_width(file.png, file.info), png_get_image_height(file.png, file.info)};
  require_image_size(format, input.name());

  file.guard([&] {
    png_set_expand(file.png);  // A palette, fewer than 8 bits, and a transparent colour.
    png_set_interlace_handling(file.png);
    png_read_update_info(file.png, file.info);
  });
  format.channels = png_get_channels(file.png, file.info);
  format.bits = png_get_bit_depth(file.png, file.info);
  admit(format);

  Raster raster(format);
  file.guard([&] {
    png_read_image(file.png, raster.rows());
    png_read_end(file.png, file.info);
  });
  format.chunks = chunks_of(file);
  return raster.to_planes();
}

void write_png(const std::string& path, const ImageFormat& format,
               const std::vector<float>& planes) {
  constexpr int colour_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                  PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
  Raster raster(format);
  raster.from_planes(planes);

  OutputFile output(path);
  Png file(Png::Mode::write, "cannot write the image");
  file.transfer = [&](png_bytep bytes, std::size_t size) {
    output.write({reinterpret_cast<const char*>(bytes), size});
  };
  file.guard([&] {
    png_set_write_fn(file.png, &file, Png::on_transfer, [](png_structp) {});
    png_set_IHDR(file.png, file.info, format.width, format.height, static_cast<int>(format.bits),
                 colour_types[format.channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(file.png, file.info);
    for (const auto& [name, bytes] : format.chunks) {
      png_write_chunk(file.png, reinterpret_cast<png_const_bytep>(name.c_str()), bytes.data(),
                      bytes.size());
    }
    png_write_image(file.png, raster.rows());
    png_write_end(file.png, nullptr);
  });
  output.commit();
}

}  // namespace hipladder
