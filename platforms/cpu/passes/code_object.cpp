// A code object is what AMD's back end writes, for the sake of its metadata and kernel descriptors.
// The host's code goes into it as data, and the GPU's is wiped.
#include <llvm/ADT/SmallString.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Target/TargetMachine.h>

#include "../../host/elf.hpp"
#include "passes.hpp"

namespace hipladder::passes {
namespace {

void add_data(Module& module, const Twine& name, StringRef bytes) {
  Constant* const contents = ConstantDataArray::getString(module.getContext(), bytes, false);
  new GlobalVariable(module, contents->getType(), true, GlobalValue::ExternalLinkage, contents,
                     name, nullptr, GlobalValue::NotThreadLocal, constant_space);
}

/// hipcc would inline ROCm's libraries. A call that stayed would ask for a stack and for every
/// hidden argument, so it becomes accesses that keep its operands alive.
void replace_library_calls(Module& module) {
  auto* const sink = new GlobalVariable(module, Type::getInt64Ty(module.getContext()), false,
                                        GlobalValue::ExternalLinkage, nullptr, "hipladder.sink",
                                        nullptr, GlobalValue::NotThreadLocal, 1);
  for (Function& function : module) {
    if (!function.isDeclaration() || function.isIntrinsic()) continue;
    for (User* user : make_early_inc_range(function.users())) {
      auto* const site = dyn_cast<CallInst>(user);
      if (site == nullptr || site->getCalledFunction() != &function) continue;
      IRBuilder<> builder(site);
      for (Value* argument : site->args()) builder.CreateStore(argument, sink, true);
      if (!site->use_empty())
        site->replaceAllUsesWith(builder.CreateLoad(site->getType(), sink, true));
      site->eraseFromParent();
    }
  }
}

/// hipRTC asks for a symbol's name with a variable that points to it.
void answer_name_expressions(Module& module) {
  for (GlobalVariable& question : make_early_inc_range(module.globals())) {
    StringRef number = question.getName();
    if (number.consume_front(cpu::name_question))
      add_data(module, cpu::name_answer + number,
               question.getInitializer()->stripPointerCasts()->getName());
  }
}

}  // namespace

std::string make_code_object(Module& module, const std::string& gpu,
                             const std::map<std::string, std::string>& contents) {
  Pipelines pipelines(module, gpu);
  answer_name_expressions(module);
  replace_library_calls(module);
  pipelines.run("default<O3>", module);
  for (const auto& [symbol, bytes] : contents) add_data(module, symbol, bytes);

  SmallString<0> bytes;
  {
    raw_svector_ostream stream(bytes);
    legacy::PassManager back_end;
    pipelines.machine().addPassesToEmitFile(back_end, stream, nullptr, CodeGenFileType::ObjectFile);
    back_end.run(module);
  }
  const host::ElfFile elf{bytes.str()};
  for (unsigned i = 0; i < elf.header.e_shnum; ++i) {
    if (const Elf64_Shdr section = elf.section(i); (section.sh_flags & SHF_EXECINSTR) != 0)
      std::fill_n(&bytes[section.sh_offset], section.sh_size, 0);
  }
  bytes[offsetof(Elf64_Ehdr, e_type)] = ET_DYN;  // It is as complete as it will be.
  return bytes.str().str();
}

}  // namespace hipladder::passes
