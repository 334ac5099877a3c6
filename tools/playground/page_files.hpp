#pragma once

#include <string_view>
#include <vector>

namespace hipladder::playground {

struct PageFile {
  std::string_view name;
  std::string_view content;
};

/// The files of page/, which EmbedPage.cmake compiles in so that the program runs from any folder.
std::vector<PageFile> page_files();

}  // namespace hipladder::playground
