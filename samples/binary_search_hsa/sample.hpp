#pragma once

#include <fmt/format.h>

#include <map>

#include "common/arrays/size_flags.hpp"
#include "common/hip/job_sample.hpp"
#include "kernels/binary_search_hsa/job.hpp"
#include "verify/arrays/search.hpp"

namespace hipladder::binary_search {

RungTable<Job, HsaSample> ladder();  // In rungs.cpp.

/// The build generates this from kernels/binary_search_hsa/search.hip.
std::map<std::string_view, std::string_view> built_in_code_objects();

struct Settings {
  /// Each chunk takes three signals, which are scarce.
  static constexpr std::size_t max_chunks = 1024;

  std::size_t length = 1'000'003;
  std::size_t table_length = 100'003;
  std::size_t chunks = 8;

  void add_flags(CommandLine& line) {
    add_length(line, length, "queries");
    line.add_number("--table-length", table_length, 0, max_elements,
                    fmt::format("How many keys the table has, up to 2^{} (default: {})",
                                max_log2_elements, table_length));
    add_size(line, "--chunks", chunks, max_chunks, "The pipelined rung's chunks");
  }
};

class BinarySearchHsa : public JobSample<Job, Settings, HsaSample> {
 public:
  using JobSample::JobSample;

 private:
  Problem set_up(Progress& progress) override {
    const hsa::Executable& executable =
        load(hsa::read_embedded(built_in_code_objects()), "-DGPU_TARGETS=");

    const std::size_t count = settings_.length;
    const std::size_t bytes = count * sizeof(unsigned);
    const std::size_t table_bytes = settings_.table_length * sizeof(unsigned);
    const std::string description =
        fmt::format("searching {} sorted keys for {} queries", settings_.table_length, count);
    admit({description, table_bytes + 4 * bytes, table_bytes + 2 * bytes});
    is_empty_ = count == 0;

    const verify::SearchInput input =
        verify::random_search(settings_.table_length, count, options().seed);
    progress.set("searching on the CPU");
    expected_ = verify::lower_bounds(input);

    // The table serves every run, so its copy is not timed.
    table_ = allocate(table_bytes);
    table_.upload(input.table.data(), table_bytes);
    device_queries_ = allocate(bytes);
    device_answers_ = allocate(bytes);
    // An asynchronous copy cannot reach a std::vector.
    host_queries_ = allocate_on_host(bytes);
    host_answers_ = allocate_on_host(bytes);
    std::copy(input.queries.begin(), input.queries.end(), host_queries_.as<unsigned>());

    job_ = {executable.kernel(executable.code().kernels.at(0)),
            table_.as<unsigned>(),
            static_cast<unsigned>(settings_.table_length),
            count,
            settings_.chunks,
            host_queries_.as<unsigned>(),
            host_answers_.as<unsigned>(),
            device_queries_.as<unsigned>(),
            device_answers_.as<unsigned>()};
    return {description, static_cast<double>(count), "queries"};
  }

  /// The device's queries are spoilt too, or a kernel that starts before its copy would pass.
  void restore_input() override {
    for (auto* buffer : {&device_queries_, &device_answers_, &host_answers_}) buffer->spoil();
  }

  Failure verify(std::size_t /*variant*/) override {
    return expected_.check({job_.host_answers, job_.host_answers + job_.count});
  }

  void finish(Report& report, Progress& /*progress*/) override {
    report.facts = {
        {"length", job_.count}, {"table_length", settings_.table_length}, {"chunks", job_.chunks}};
  }

  hsa::Buffer table_, device_queries_, device_answers_, host_queries_, host_answers_;
  verify::Expected<unsigned> expected_;
};

}  // namespace hipladder::binary_search
