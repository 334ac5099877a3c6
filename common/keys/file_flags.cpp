#include "common/keys/file_flags.hpp"

#include "common/keys/output_file.hpp"
#include "platforms/host/overwriting.hpp"

namespace hipladder {

void FileFlags::add_flags(CommandLine& line, const std::string& input_help,
                          const std::string& output_help) {
  line.add_text("--input", "FILE", input, input_help + " (- is standard input)");
  line.add_value("--output", "FILE", output_help + " (- is standard output)",
                 [this](const std::string& path) {
                   OutputFile::check(path);
                   if (input) refuse_to_overwrite(*input, "it", path);
                   output = path;
                 });
}

bool is_due(const std::optional<std::string>& output, Report& report, Progress& progress) {
  report.output_took_stdout |= output == "-" || output == "/dev/stdout";
  progress.set("writing the output");
  if (report.output_took_stdout) progress.end();  // Or the two would run together on a terminal.
  return output && report.passed();
}

}  // namespace hipladder
