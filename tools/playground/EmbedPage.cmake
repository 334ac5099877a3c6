# A script: writes OUTPUT, a C++ source that defines page_files() with the bytes of FILES.

set(rows "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE "${path}" size)
  file(READ "${path}" digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
  string(APPEND rows "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"tools/playground/page_files.hpp\"

std::vector<hipladder::playground::PageFile> hipladder::playground::page_files() {
  return {
${rows}  };
}
")
