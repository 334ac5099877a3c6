#include "common/arrays/file_flags.hpp"

#include "common/keys/output_file.hpp"

namespace hipladder {

void FileFlags::add_flags(CommandLine& line, const std::string& input_help,
                          const std::string& output_help) {
  line.add_text("--input", "FILE", input, input_help + " (- is standard input)");
  line.add_value("--output", "FILE", output_help + " (- is standard output)",
                 [this](const std::string& path) {
                   OutputFile::check(path);
                   output = path;
                 });
}

bool FileFlags::is_output_due(Report& report, Progress& progress) const {
  report.output_took_stdout = output == "-" || output == "/dev/stdout";
  progress.set("writing the output");
  if (report.output_took_stdout) progress.end();
  return output && report.passed();
}

}  // namespace hipladder
