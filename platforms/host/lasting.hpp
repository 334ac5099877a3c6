#pragma once

namespace hipladder {

/// The process's one `T`. It is never destroyed, since a program's static objects may still use the
/// runtime at exit.
template <typename T>
T& lasting() {
  static T* const instance = new T;
  return *instance;
}

}  // namespace hipladder
