#include "common/keys/file_flags.hpp"

#include "common/keys/key_files.hpp"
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

void add_picture_or_array(CommandLine& line, std::optional<std::string>& output,
                          const std::string& picture, const std::string& help) {
  line.add_value("--output", "FILE", help + " (- is standard output)",
                 [&output, picture](const std::string& path) {
                   const std::size_t dot = path.find_last_of("./");
                   const bool has_ending = dot != std::string::npos && path[dot] == '.';
                   if (has_ending && !is_npy_path(path) && !ends_with(path, picture)) {
                     refuse("expected a name that ends in " + picture + " or .npy");
                   }
                   OutputFile::check(path);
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
