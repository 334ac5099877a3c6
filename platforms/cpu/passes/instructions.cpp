// Replaces AMD's instructions, and its library's functions, with those of our device library.
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

/// Keeps a name that no device code defines from finding the host's.
constexpr StringRef undefined_prefix = "undefined.";

/// `value` with its bits, or its low bits, as a `type`.
Value* coerce(IRBuilder<>& builder, Value* value, Type* type) {
  if (value->getType() == type) return value;
  if (value->getType()->isPointerTy() && type->isPointerTy())
    return builder.CreateAddrSpaceCast(value, type);
  const DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
  const auto bits_of = [&](Type* any) { return builder.getIntNTy(layout.getTypeSizeInBits(any)); };
  Value* const bits = builder.CreateBitOrPointerCast(value, bits_of(value->getType()));
  return builder.CreateBitOrPointerCast(builder.CreateZExtOrTrunc(bits, bits_of(type)), type);
}

/// An instruction that moves 32 bits is repeated for a wider operand.
void redirect(CallInst& original, FunctionCallee substitute, bool moves_words) {
  IRBuilder<> builder(&original);
  Type* const type = original.getType();
  const unsigned words =
      moves_words ? divideCeil(original.getDataLayout().getTypeSizeInBits(type), 32) : 1;
  Type* const whole = builder.getIntNTy(32 * words);
  Value* result = nullptr;
  for (unsigned word = 0; word < words; ++word) {
    SmallVector<Value*> arguments;
    for (auto [value, wanted] : zip(original.args(), substitute.getFunctionType()->params())) {
      Value* part = value;
      if (word > 0 && part->getType() == type)
        part = builder.CreateLShr(coerce(builder, part, whole), std::uint64_t{32} * word);
      arguments.push_back(coerce(builder, part, wanted));
    }
    Value* const part = builder.CreateCall(substitute, arguments);
    result = word == 0 ? part
                       : builder.CreateOr(builder.CreateZExt(result, whole),
                                          builder.CreateShl(builder.CreateZExt(part, whole),
                                                            std::uint64_t{32} * word));
  }
  if (!type->isVoidTy()) original.replaceAllUsesWith(coerce(builder, result, type));
  original.eraseFromParent();
}

void redirect_calls(Function& function, Module& library) {
  StringRef name = function.getName();
  name.consume_front("llvm.");
  Function* substitute = library.getFunction(name);
  const bool moves_words = substitute == nullptr && function.getIntrinsicID() != 0;
  if (moves_words) {
    name = Intrinsic::getBaseName(function.getIntrinsicID());
    substitute = library.getFunction(name.substr(sizeof "llvm"));
  }
  if (substitute == nullptr || substitute->isDeclaration()) {
    if (!function.getName().starts_with("llvm.")) function.setName(undefined_prefix + name);
    return;
  }
  if (!function.isIntrinsic()) function.setName("");
  const FunctionCallee callee = function.getParent()->getOrInsertFunction(
      substitute->getName(), substitute->getFunctionType());
  for (User* user : make_early_inc_range(function.users())) {
    if (auto* const original = dyn_cast<CallInst>(user)) redirect(*original, callee, moves_words);
  }
}

/// Libraries use assembly to hold the optimiser back, and to load and store past a cache.
void translate_assembly(CallInst& statement) {
  static const Regex no_effect(
      "^([[:space:];]*(s_waitcnt|s_wait_[a-z]+cnt|s_nop)[^\n;]*)*[[:space:];]*$");
  static const Regex access(
      "^[[:space:]]*(flat|global|ds)_(load|read|store|write)_(dword|dwordx2|dwordx4|b32|b64|b128) "
      "+[$]0, "
      "*[$]1([a-z0-9_:, A-Z]*)(.*)$");
  const StringRef code = cast<InlineAsm>(statement.getCalledOperand())->getAsmString();
  IRBuilder<> builder(&statement);
  Type* const type = statement.getType();
  Value* result = nullptr;
  if (SmallVector<StringRef> parts; access.match(code, &parts)) {
    if (!no_effect.match(parts[5]) || parts[4].contains("offset")) return;
    const unsigned words = parts[3].ends_with("x4") || parts[3] == "b128"  ? 4
                           : parts[3].ends_with("x2") || parts[3] == "b64" ? 2
                                                                           : 1;
    Type* const moved = FixedVectorType::get(builder.getInt32Ty(), words);
    Value* const address = coerce(builder, statement.getArgOperand(0), builder.getPtrTy());
    if (parts[2] == "load" || parts[2] == "read") {
      result = coerce(builder, builder.CreateLoad(moved, address, true), type);
    } else {
      builder.CreateStore(coerce(builder, statement.getArgOperand(1), moved), address, true);
    }
  } else if (!no_effect.match(code)) {
    return;
  } else if (!type->isVoidTy()) {  // An operand that it claims to change.
    if (statement.arg_size() != 1 || statement.getArgOperand(0)->getType() != type) return;
    result = statement.getArgOperand(0);
  }
  if (result != nullptr) statement.replaceAllUsesWith(result);
  statement.eraseFromParent();
}

void give_wave_size(Module& module, unsigned wave_size) {
  const auto size_before = [&](Instruction* user) -> Value* {
    IRBuilder<> builder(user);
    if (wave_size != 0) return builder.getInt32(wave_size);
    return load_from_dispatch(builder, builder.getInt32Ty(), offsetof(cpu::Dispatch, wave_size));
  };
  const GlobalVariable* const variable = module.getNamedGlobal(undefined_prefix.str() + "warpSize");
  for (Function& function : module) {
    for (Instruction* instruction : instructions_of(function)) {
      if (callee_of(instruction) == "llvm.amdgcn.wavefrontsize") {
        instruction->replaceAllUsesWith(size_before(instruction));
        instruction->eraseFromParent();
      }
    }
    Value* copy = nullptr;
    for (Instruction* instruction : instructions_of(function)) {
      for (Use& operand : instruction->operands()) {
        if (variable == nullptr || !isa<Constant>(operand) ||
            operand->stripPointerCasts() != variable)
          continue;
        if (copy == nullptr) {  // Its address may be taken.
          IRBuilder<> builder(&function.front().front());
          copy = builder.CreateAlloca(builder.getInt32Ty());
          builder.CreateStore(size_before(&*builder.GetInsertPoint()), copy);
          copy = builder.CreateAddrSpaceCast(copy, operand->getType());
        }
        operand = copy;
      }
    }
  }
}

}  // namespace

void link_instructions(Module& module, const Settings& settings) {
  SMDiagnostic problem;
  std::unique_ptr<Module> library = parseIRFile(settings.library, problem, module.getContext());
  if (!library) refuse(nullptr, settings.library + ": " + problem.getMessage());

  for (GlobalVariable& variable : module.globals()) {
    if (!variable.isDeclaration() || variable.getAddressSpace() == shared_space) continue;
    if (variable.hasExternalWeakLinkage()) {  // threadIdx and its kin, which have no contents.
      variable.setInitializer(Constant::getNullValue(variable.getValueType()));
      variable.setLinkage(GlobalValue::InternalLinkage);
    } else {
      variable.setName(undefined_prefix + variable.getName().str());
    }
  }
  std::vector<Function*> declared;
  for (Function& function : module) {
    const StringRef name = function.getName();
    if (function.isDeclaration() && !name.starts_with("__hipladder_") && name != "printf" &&
        name != "__assert_fail" &&
        (!function.isIntrinsic() || name.starts_with("llvm.amdgcn.") || name == "llvm.trap")) {
      declared.push_back(&function);
    }
    for (Instruction* instruction : instructions_of(function)) {
      auto* const statement = dyn_cast<CallInst>(instruction);
      if (statement != nullptr && statement->isInlineAsm()) translate_assembly(*statement);
    }
  }
  for (Function* function : declared) redirect_calls(*function, *library);

  forget_used(*library);
  library->eraseNamedMetadata(library->getModuleFlagsMetadata());
  link(module, std::move(library), true);
  for (Function& function : module) {
    if (!function.isDeclaration() && !is_kernel(function)) {
      function.setComdat(nullptr);
      function.setLinkage(GlobalValue::InternalLinkage);
    }
  }
  give_wave_size(module, settings.wave_size);
}

namespace {

void refuse_as_lacking(const Twine& what, Instruction& user) {
  refuse(user.getFunction(), "uses " + what + ", which the CPU device lacks", &user);
}

void refuse_if_missing(const Value& operand, Instruction& user) {
  if (const auto* const assembly = dyn_cast<InlineAsm>(&operand)) {
    const StringRef first_line = StringRef(assembly->getAsmString()).trim().split('\n').first;
    refuse_as_lacking("inline GPU assembly ('" + first_line + "')", user);
  }
  StringRef name = isa<Constant>(operand) ? operand.stripInBoundsOffsets()->getName() : "";
  if (!name.consume_front(undefined_prefix)) return;
  if (name.starts_with("__ocml_") || name.starts_with("__ockl_"))
    refuse_as_lacking("the function '" + name + "'", user);
  refuse(user.getFunction(),
         "uses " + demangle(name) +
             ", which no device code here defines; for one in another file, give -fgpu-rdc",
         &user);
}

}  // namespace

void refuse_what_is_missing(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    const StringRef name = callee_of(&instruction);
    if (name.starts_with("llvm.amdgcn.") && !name.starts_with("llvm.amdgcn.workitem.id."))
      refuse_as_lacking("the instruction '" + name.substr(sizeof "llvm.amdgcn") + "'", instruction);
    if (isa<AllocaInst>(instruction) && !cast<AllocaInst>(instruction).isStaticAlloca())
      refuse_as_lacking("an array whose size is only known at run time", instruction);
    if (auto* const store = dyn_cast<StoreInst>(&instruction)) {
      Type* const type = store->getValueOperand()->getType();
      if (type->isPointerTy() && function.getDataLayout().getTypeSizeInBits(type) == 32 &&
          !isa<AllocaInst>(store->getPointerOperand()->stripPointerCasts())) {
        refuse_as_lacking("a pointer of 32 bits in memory", instruction);
      }
    }
    for (const Value* operand : instruction.operands()) refuse_if_missing(*operand, instruction);
  }
}

}  // namespace hipladder::passes
