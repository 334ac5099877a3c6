// Write a kernel, and the host code that runs it. Filter an image with 3 x 3 weights, both stored
// by rows. The image wraps round, as a repeating pattern does: left of the first column lies the
// last column, and above the first row lies the last row. Put the weights in __constant__ memory
// with hipMemcpyToSymbol. Use hipMalloc, hipMemcpy, a launch and hipFree, and pass what each call
// returns to require(). A thread for each pixel will do, with no shared memory.
//
//   ./run hipcheck exercises/convolution_write.hip --max-transactions 10000
#include "exercise.hpp"

constexpr int width = 70;
constexpr int height = 45;
constexpr int taps = 3;

Numbers filter_on_gpu([[maybe_unused]] const Numbers& image,
                      [[maybe_unused]] const Numbers& weights) {
  return {};
}

int main() {
  const Numbers image = random_numbers(width * height, 256);
  Numbers weights = random_numbers(taps * taps, 199);
  for (int& weight : weights) weight -= 99;
  Numbers expected(width * height);
  for (int pixel = 0; pixel < width * height; ++pixel) {
    for (int tap = 0; tap < taps * taps; ++tap) {
      const int x = (pixel % width + tap % taps - 1 + width) % width;
      const int y = (pixel / width + tap / taps - 1 + height) % height;
      expected[pixel] += weights[tap] * image[y * width + x];
    }
  }

  return compare(filter_on_gpu(image, weights), expected);
}
