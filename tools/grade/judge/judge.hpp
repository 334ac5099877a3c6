// What a submission calls while it is graded. exercise.hpp has stand-ins for all other times.
#pragma once

#include <vector>

namespace hipladder::judge {

unsigned seed();
/// The value of a size in this case.
int size(const char* name, int as_given);
void note_input(int count, int limit);
/// Records the answer. True if the program is to go on as if it were right.
bool accepts_unchecked(const std::vector<int>& answer);

}  // namespace hipladder::judge
