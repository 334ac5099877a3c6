// The passes that turn AMD's IR into the host's. lowering.cpp lists them in order.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <hip/cpu/abi.hpp>
#include <map>
#include <string>
#include <vector>

namespace llvm {
class TargetMachine;
}

namespace hipladder::passes {

using namespace llvm;

struct Settings {
  std::string gpu;
  unsigned wave_size = 0;  ///< Zero if the code is to serve both.
  std::string library;     ///< The file of the device library.
  bool is_checked = false;
  bool is_optimised = false;                ///< With -O2 or more.
  const Function* host_function = nullptr;  ///< Any one, for its processor.
  std::string more_features;                ///< Of that processor.
};

/// Runs LLVM's own passes, named as `opt` takes them.
class Pipelines {
 public:
  /// With a `gpu`, the passes know that GPU's costs and instructions.
  Pipelines(const Module& module, const std::string& gpu);
  ~Pipelines();

  void run(StringRef passes, Function& function);
  void run(StringRef passes, Module& module);
  TargetMachine& machine();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A kernel, and what the passes have found out for its entry in the runtime's table.
struct KernelPlan {
  Function* function;
  std::string symbol;
  bool is_debugged;  ///< It was compiled with -O0.
  std::vector<cpu::Place> places{};
  std::vector<cpu::Parameter> parameters{};
  std::vector<Constant*> shared_arrays{};
  cpu::Size argument_bytes = 0;
  cpu::Size shared_bytes = 0;
  cpu::Size frame_bytes = 0;
  cpu::Size most_threads = cpu::max_block_threads;
  cpu::Size hidden_reads = 0;
  Function* run = nullptr;
};

/// The variables that the host may ask for, with their symbols.
using NamedVariables = std::vector<std::pair<GlobalVariable*, std::string>>;

/// Leaves a module for the host, whose one external name is this. It is a table of the kernels,
/// and one of the variables.
inline constexpr const char* tables_name = "hipladder.tables";
void lower(Module& module, const Settings& settings);

// code_object.cpp
/// Takes a module that has not been lowered, and returns a file. `contents` are by their symbols.
std::string make_code_object(Module& module, const std::string& gpu,
                             const std::map<std::string, std::string>& contents);

// arithmetic.cpp
void define_arithmetic(Function& function, bool is_checked);
void fuse_multiply_adds(Function& function);

// instructions.cpp
void link_instructions(Module& module, const Settings& settings);
void refuse_what_is_missing(Function& function);

// inlining.cpp
void inline_calls(Module& module, Pipelines& pipelines);

// waits.cpp
void keep_lanes_in_step(Function& kernel);
void refuse_waits(Function& function);
/// Lanes cannot wait in a function that was not inlined, so the scheduler has to see if they
/// should.
void watch_shared_accesses(Function& function);

// hooks.cpp
void mark_accesses(Function& function);
/// A hook that is only called if `condition` holds.
void call_hook_if(Instruction& before, Value* condition, StringRef hook, ArrayRef<Value*> values);
void add_hooks(Function& function);
void add_counts(Function& function, Pipelines& for_gpu);
/// Those that our headers call are for the checker alone.
void remove_hooks(Function& function, bool is_checked);

// host_hooks.cpp
void add_host_hooks(Module& host);
/// Hooks the lines that differ in `variant`, which is the same source under a GPU's macros.
void hook_host_constants(Module& host, const Module& variant, const Module& device);

// memory.cpp
void place_arguments(KernelPlan& kernel);
void place_shared_arrays(Module& module, std::vector<KernelPlan>& kernels,
                         const Settings& settings);
/// Returns their table.
Constant* place_variables(Module& module, const NamedVariables& named, bool is_checked);

// cutting.cpp
void cut_at_waits(KernelPlan& kernel, const Settings& settings);
void read_position_from_worker(Function& function);

// ir.cpp

/// AMD's address spaces.
inline constexpr unsigned shared_space = 3;
inline constexpr unsigned constant_space = 4;

/// Prints a compiler's error about a kernel or function, and ends the compilation.
[[noreturn]] void refuse(const Function* function, const Twine& cause,
                         const Instruction* where = nullptr);

/// Drops the lists that keep unused names alive.
void forget_used(Module& module);

/// Refuses modules that do not go together.
void link(Module& into, std::unique_ptr<Module> part, bool only_needed = false);

/// As it was declared, without its scope, parameters or template arguments.
std::string short_name(StringRef symbol);

inline bool is_kernel(const Function& function) {
  return function.getCallingConv() == CallingConv::AMDGPU_KERNEL;
}

/// The name of the function that `value` calls, or nothing.
StringRef callee_of(const Value* value);
inline constexpr StringRef wait_name = "__hipladder_wait";
inline bool is_wait(const Value* value) { return callee_of(value) == wait_name; }
cpu::Wait kind_of(const Instruction& wait);

/// Declares the function too, if need be. Pointers are passed as generic ones.
CallInst* call(IRBuilder<>& builder, StringRef name, ArrayRef<Value*> values,
               Type* result = nullptr);
/// Lets the optimiser move loads and stores past the call.
void make_transparent(CallInst& call);

/// Loads what does not change while a block runs, from so many bytes into `record`.
Value* load_fixed(IRBuilder<>& builder, Type* type, Value* record, std::size_t offset);
Value* load_from_dispatch(IRBuilder<>& builder, Type* type, std::size_t offset);

/// A snapshot, so that the loop over it may add and erase.
std::vector<Instruction*> instructions_of(Function& function);

/// Null unless the instruction is a load, a store or an atomic.
Value* address_of(Instruction& access);

/// Memory that an instruction reads, or may write.
struct End {
  Value* address;
  Value* bytes;
  MaybeAlign alignment;
  bool writes;
};
/// One for a load, a store, an atomic or a fill, and two for a copy.
SmallVector<End, 2> ends_of(Instruction& access);

/// What a pointer may point into.
struct Origins {
  SmallVector<const Value*, 2> objects;
  SmallVector<const GlobalVariable*, 2> shared_arrays;
  bool is_unknown = false;
  /// Only into the thread's variables, the kernel's arguments or the scheduler's records.
  bool is_private = true;

  explicit Origins(const Value* pointer);
  [[nodiscard]] bool may_be_shared() const { return is_unknown || !shared_arrays.empty(); }
};

/// Whether it calls device code that was not inlined.
bool makes_calls(Function& function);
/// Null for a single thread's. A volatile access has the widest.
std::optional<cpu::Scope> scope_of(const Instruction& atomic);

inline bool has_shared_memory(const Module& module) {
  return any_of(module.globals(), [](auto& one) { return one.getAddressSpace() == shared_space; });
}
std::vector<GlobalVariable*> shared_arrays_in(Function& function);

// The runtime's tables, as constants. Each member of a record takes 64 bits.
Constant* number(Module& module, std::uint64_t value);
Constant* text(Module& module, StringRef characters);
Constant* table(Module& module, ArrayRef<Constant*> records);
inline Constant* record(ArrayRef<Constant*> members) { return ConstantStruct::getAnon(members); }

}  // namespace hipladder::passes
