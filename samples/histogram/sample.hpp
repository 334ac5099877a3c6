#pragma once

#include <array>
#include <string_view>

#include "common/arrays/array_sample.hpp"
#include "common/arrays/file_flags.hpp"
#include "common/error.hpp"
#include "common/keys/input_file.hpp"
#include "common/keys/output_file.hpp"
#include "kernels/histogram/job.hpp"
#include "verify/arrays/exact.hpp"
#include "verify/arrays/inputs.hpp"

namespace hipladder::histogram {

ArrayLadder<Job> ladder();

struct Settings {
  std::size_t length = 500'003;
  unsigned distinct_values = bins;
  FileFlags files;

  void add_flags(CommandLine& line) {
    using Choice = std::pair<std::string_view, unsigned>;
    add_length(line, length, "bytes to generate");
    line.add_choice("--distribution", distinct_values,
                    std::array<Choice, 3>{{{"uniform", bins}, {"few", 4}, {"equal", 1}}},
                    "Draws them from 256 values (the default), 4 or 1");
    files.add_flags(line, "Counts this file's bytes instead", "Writes each value and its count");
  }
};

class Histogram : public ArraySample<Job, Settings> {
 public:
  using ArraySample::ArraySample;

 private:
  Problem set_up(Progress& /*progress*/) override {
    const std::string bytes = settings_.files.input ? read(*settings_.files.input) : generate();
    expect(verify::byte_counts(bytes));
    job_.bytes = reinterpret_cast<const unsigned char*>(upload(bytes));

    facts_ = {{"length", job_.length}};
    return {description(), static_cast<double>(job_.length), "B"};
  }

  void finish(Report& report, Progress& progress) override {
    ArraySample::finish(report, progress);
    if (!settings_.files.is_output_due(report, progress)) return;
    std::string lines;
    for (unsigned bin = 0; bin < bins; ++bin) {
      lines += std::to_string(bin) + ' ' + std::to_string(result()[bin]) + '\n';
    }
    OutputFile file(*settings_.files.output);
    file.write(lines);
    file.commit();
  }

  std::string generate() {
    admit_length(settings_.length);
    return verify::random_bytes(job_.length, options().seed, settings_.distinct_values);
  }

  std::string read(const std::string& path) {
    constexpr std::size_t piece = 1 << 26;
    InputFile file(path);
    std::string bytes;
    // A regular file is judged by its size, before it is read, and a pipe by what has come.
    for (bool has_ended = false;;) {
      const std::size_t length = bytes.size() + (has_ended ? 0 : file.bytes_left().value_or(0));
      if (length > max_elements) {
        throw Error(ExitCode::bad_input,
                    file.name() + " is larger than the limit of " + describe_bytes(max_elements));
      }
      admit_length(length);
      if (has_ended) return bytes;
      bytes.reserve(length);
      const std::string more = file.read(piece);
      bytes += more;
      has_ended = more.size() < piece;
    }
  }

  void admit_length(std::size_t length) {
    job_.length = length;
    admit(description(), length, bins);
  }

  [[nodiscard]] std::string description() const {
    return "counting " + std::to_string(job_.length) + " bytes";
  }
};

}  // namespace hipladder::histogram
