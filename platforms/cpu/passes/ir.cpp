// What the passes share for reading and writing IR.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/ModRef.h>
#include <llvm/Support/Signals.h>

#include "passes.hpp"

namespace hipladder::passes {

void refuse(const Function* function, const Twine& cause, const Instruction* where) {
  const DILocation* const place = where != nullptr ? where->getDebugLoc().get() : nullptr;
  if (place != nullptr) {
    errs() << place->getFilename() << ":" << place->getLine() << ": ";
  } else if (function != nullptr) {
    errs() << function->getParent()->getSourceFileName() << ": ";
  }
  errs() << "error: ";
  if (function != nullptr) {
    errs() << (is_kernel(*function) ? "kernel " : "function ") << short_name(function->getName())
           << " ";
  }
  errs() << cause << "\n";
  sys::RunInterruptHandlers();  // They remove clang's unfinished output.
  std::_Exit(1);
}

void forget_used(Module& module) {
  for (const char* list : {"llvm.used", "llvm.compiler.used"}) {
    if (GlobalVariable* const used = module.getNamedGlobal(list)) used->eraseFromParent();
  }
}

void link(Module& into, std::unique_ptr<Module> part, bool only_needed) {
  // clang's own handler crashes on a linker's message that it has not asked for.
  struct Refusal : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo& problem) override {
      std::string message;
      raw_string_ostream stream(message);
      DiagnosticPrinterRawOStream printer(stream);
      problem.print(printer);
      refuse(nullptr, "in device code: " + message);
    }
  };
  LLVMContext& context = into.getContext();
  std::unique_ptr<DiagnosticHandler> clangs = context.getDiagnosticHandler();
  context.setDiagnosticHandler(std::make_unique<Refusal>());
  Linker::linkModules(into, std::move(part), only_needed ? Linker::LinkOnlyNeeded : Linker::None);
  context.setDiagnosticHandler(std::move(clangs));
}

std::string short_name(StringRef symbol) {
  std::string mangled = symbol.substr(0, symbol.find('.')).str();
  ItaniumPartialDemangler parts;
  if (mangled.rfind("_Z", 0) != 0 || parts.partialDemangle(mangled.c_str())) return mangled;
  const std::unique_ptr<char, decltype(&std::free)> name(
      parts.isFunction() ? parts.getFunctionBaseName(nullptr, nullptr)
                         : parts.finishDemangle(nullptr, nullptr),
      &std::free);
  const StringRef whole(name.get());
  return whole.substr(whole.rfind(':') + 1).str();
}

StringRef callee_of(const Value* value) {
  const auto* const call = dyn_cast<CallInst>(value);
  const Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr ? callee->getName() : "";
}

cpu::Wait kind_of(const Instruction& wait) {
  return static_cast<cpu::Wait>(cast<ConstantInt>(wait.getOperand(0))->getZExtValue());
}

CallInst* call(IRBuilder<>& builder, StringRef name, ArrayRef<Value*> values, Type* result) {
  SmallVector<Value*> arguments;
  SmallVector<Type*> types;
  for (Value* value : values) {
    const bool is_pointer = value->getType()->isPointerTy();
    arguments.push_back(is_pointer ? builder.CreateAddrSpaceCast(value, builder.getPtrTy())
                                   : value);
    types.push_back(arguments.back()->getType());
  }
  auto* const type =
      FunctionType::get(result != nullptr ? result : builder.getVoidTy(), types, false);
  Module& module = *builder.GetInsertBlock()->getModule();
  CallInst* const made = builder.CreateCall(module.getOrInsertFunction(name, type), arguments);
  made->setDoesNotThrow();
  made->addFnAttr(Attribute::NoMerge);  // Each has its own line.
  return made;
}

void make_transparent(CallInst& call) {
  call.setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
  call.addFnAttr(Attribute::WillReturn);
}

Value* load_fixed(IRBuilder<>& builder, Type* type, Value* record, std::size_t offset) {
  LoadInst* const load =
      builder.CreateLoad(type, builder.CreateConstGEP1_64(builder.getInt8Ty(), record, offset));
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load->getContext(), {}));
  return load;
}

Value* load_from_dispatch(IRBuilder<>& builder, Type* type, std::size_t offset) {
  return load_fixed(builder, type, call(builder, "__hipladder_dispatch", {}, builder.getPtrTy()),
                    offset);
}

std::vector<Instruction*> instructions_of(Function& function) {
  std::vector<Instruction*> all;
  for (Instruction& instruction : instructions(function)) all.push_back(&instruction);
  return all;
}

Value* address_of(Instruction& access) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(access)) return access.getOperand(0);
  return getLoadStorePointerOperand(&access);
}

SmallVector<End, 2> ends_of(Instruction& access) {
  SmallVector<End, 2> ends;
  if (auto* const copy = dyn_cast<MemTransferInst>(&access))
    ends.push_back({copy->getRawSource(), copy->getLength(), copy->getSourceAlign(), false});
  if (auto* const range = dyn_cast<MemIntrinsic>(&access))
    ends.push_back({range->getRawDest(), range->getLength(), range->getDestAlign(), true});
  if (Value* const address = address_of(access)) {
    const bool is_plain = isa<LoadInst, StoreInst>(access);
    Type* const type = is_plain ? getLoadStoreType(&access) : access.getOperand(1)->getType();
    ends.push_back(
        {address, number(*access.getModule(), access.getDataLayout().getTypeStoreSize(type)),
         is_plain ? getLoadStoreAlignment(&access) : MaybeAlign(), !isa<LoadInst>(access)});
  }
  return ends;
}

Origins::Origins(const Value* pointer) {
  SmallVector<const Value*> found;
  getUnderlyingObjects(pointer, found, nullptr, 0);
  SmallSetVector<const Value*, 4> seen(found.begin(), found.end());
  for (unsigned i = 0; i < seen.size(); ++i) {
    using namespace PatternMatch;
    const Value* const object = seen[i];
    // This is how clang gives a kernel's pointer its generic type.
    if (Value* inner = nullptr; match(object, m_IntToPtr(m_PtrToInt(m_Value(inner))))) {
      found.clear();
      getUnderlyingObjects(inner, found, nullptr, 0);
      seen.insert(found.begin(), found.end());
      continue;
    }
    objects.push_back(object);
    const auto* const argument = dyn_cast<Argument>(object);
    const auto* const load = dyn_cast<LoadInst>(object);
    const auto* const variable = dyn_cast<GlobalVariable>(object);
    const bool is_kernels = argument != nullptr && is_kernel(*argument->getParent());
    if (isa<AllocaInst, UndefValue>(object) || (is_kernels && argument->hasByRefAttr()) ||
        callee_of(object).starts_with("__hipladder_")) {
      continue;
    }
    is_private = false;
    if (variable != nullptr && variable->getAddressSpace() == shared_space) {
      shared_arrays.push_back(variable);
    } else if (load != nullptr) {
      // The host knows no address in shared memory, so no argument holds one.
      const auto* const holder = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
      is_unknown |= holder == nullptr || !is_kernel(*holder->getParent());
    } else {
      is_unknown |= !is_kernels && !isa<Constant>(object);
    }
  }
}

bool makes_calls(Function& function) {
  return any_of(instructions(function), [](const Instruction& instruction) {
    const auto* const site = dyn_cast<CallInst>(&instruction);
    return site != nullptr &&
           (site->getCalledFunction() == nullptr || !site->getCalledFunction()->isDeclaration());
  });
}

std::optional<cpu::Scope> scope_of(const Instruction& atomic) {
  SmallVector<StringRef> names;
  atomic.getContext().getSyncScopeNames(names);
  const StringRef name =
      names[getAtomicSyncScopeID(&atomic).value_or(SyncScope::System)].split('-').first;
  if (name == "singlethread") return std::nullopt;
  return name == "wavefront"   ? cpu::Scope::wave
         : name == "workgroup" ? cpu::Scope::block
                               : cpu::Scope::device;
}

std::vector<GlobalVariable*> shared_arrays_in(Function& function) {
  SetVector<Constant*> constants;
  const auto add_operands = [&](User& user) {
    for (Value* operand : user.operands()) {
      if (isa<ConstantExpr, ConstantAggregate, GlobalVariable>(operand))
        constants.insert(cast<Constant>(operand));
    }
  };
  for (Instruction& instruction : instructions(function)) add_operands(instruction);
  std::vector<GlobalVariable*> arrays;
  for (unsigned i = 0; i < constants.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    auto* const variable = dyn_cast<GlobalVariable>(constants[i]);
    if (variable == nullptr) add_operands(*constants[i]);
    if (variable != nullptr && variable->getAddressSpace() == shared_space)
      arrays.push_back(variable);
  }
  return arrays;
}

Constant* number(Module& module, std::uint64_t value) {
  return ConstantInt::get(Type::getInt64Ty(module.getContext()), value);
}

namespace {

Constant* stored(Module& module, Constant* value) {
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value,
                            "hipladder.table", nullptr, GlobalValue::NotThreadLocal, 0);
}

}  // namespace

Constant* text(Module& module, StringRef characters) {
  return stored(module, ConstantDataArray::getString(module.getContext(), characters));
}

Constant* table(Module& module, ArrayRef<Constant*> records) {
  return record({stored(module, ConstantStruct::getAnon(module.getContext(), records)),
                 number(module, records.size())});
}

}  // namespace hipladder::passes
