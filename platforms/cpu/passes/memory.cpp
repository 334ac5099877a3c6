// Gives arguments, shared arrays and variables their places in the host's memory.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

/// nvcc's limit. AMD states none.
constexpr cpu::Size most_argument_bytes = 32764;

/// So many bytes might take the program's data out of the reach of x86's 32-bit offsets.
constexpr cpu::Size large_variable = 1 << 20;

void replace_in(Function& function, GlobalVariable& variable, Value* address) {
  variable.replaceUsesWithIf(address, [&](Use& use) {
    const auto* const user = dyn_cast<Instruction>(use.getUser());
    return user != nullptr && user->getFunction() == &function;
  });
}

/// A bit for each byte that it loads of the hidden sizes, which come first in a cpu::Dispatch.
cpu::Size hidden_bytes_of(Instruction& load) {
  APInt offset(64, 0);
  const Value* const base =
      address_of(load)->stripAndAccumulateConstantOffsets(load.getDataLayout(), offset, true);
  if (callee_of(base) != "__hipladder_dispatch" ||
      offset.uge(offsetof(cpu::Dispatch::Hidden, rest)))
    return 0;
  const cpu::Size bytes = load.getDataLayout().getTypeStoreSize(load.getType());
  return maskTrailingOnes<cpu::Size>(std::min<cpu::Size>(bytes, 64)) << offset.getZExtValue();
}

/// To a debugger the array becomes a local variable, whose address is kept on the stack.
void show_to_debugger(IRBuilder<>& builder, const GlobalVariable& array, Value* address) {
  Function& function = *builder.GetInsertBlock()->getParent();
  DISubprogram* const scope = function.getSubprogram();
  SmallVector<DIGlobalVariableExpression*> descriptions;
  array.getDebugInfo(descriptions);
  if (scope == nullptr || descriptions.empty() || !function.hasOptNone()) return;
  const DIGlobalVariable& old = *descriptions.front()->getVariable();
  Value* const holder = builder.CreateAlloca(builder.getPtrTy());
  builder.CreateStore(address, holder);
  DIBuilder info(*function.getParent());
  info.insertDeclare(
      holder,
      info.createAutoVariable(scope, old.getName(), old.getFile(), old.getLine(), old.getType()),
      info.createExpression(dwarf::DW_OP_deref),
      DILocation::get(function.getContext(), old.getLine(), 0, scope), &function.front());

  SmallVector<Metadata*> others;
  for (DIGlobalVariableExpression* description : scope->getUnit()->getGlobalVariables()) {
    if (description != descriptions.front()) others.push_back(description);
  }
  scope->getUnit()->replaceGlobalVariables(MDTuple::get(function.getContext(), others));
}

class SharedLayout {
 public:
  explicit SharedLayout(bool has_gaps) : has_gaps_(has_gaps) {}

  void place_those_of(Function& function, const std::vector<GlobalVariable*>& arrays) {
    IRBuilder<> builder(&function.front().front());
    for (GlobalVariable* array : arrays) {
      const std::size_t member = array->isDeclaration() ? offsetof(cpu::Dispatch, dynamic_shared)
                                                        : offsetof(cpu::Dispatch, shared);
      Value* const address = builder.CreateConstGEP1_64(
          builder.getInt8Ty(), load_from_dispatch(builder, builder.getPtrTy(), member),
          offset_of(*array));
      show_to_debugger(builder, *array, address);
      replace_in(function, *array, builder.CreateAddrSpaceCast(address, array->getType()));
    }
  }

  cpu::Size bytes = 0;
  std::vector<Constant*> records;

 private:
  cpu::Size offset_of(GlobalVariable& array) {
    if (array.isDeclaration()) return 0;
    const auto [entry, is_new] = offsets_.try_emplace(&array);
    if (!is_new) return entry->second;
    Module& module = *array.getParent();
    const cpu::Size size = module.getDataLayout().getTypeAllocSize(array.getValueType());
    bytes = alignTo(bytes, array.getAlign().valueOrOne());
    entry->second = has_gaps_ ? records.size() * cpu::shared_gap : bytes;
    bytes += size;
    records.push_back(record({text(module, short_name(array.getName())),
                              number(module, entry->second), number(module, size)}));
    return entry->second;
  }

  bool has_gaps_;
  std::map<const GlobalVariable*, cpu::Size> offsets_;
};

/// The most aligned come first, so that no room is lost between them.
std::vector<GlobalVariable*> sorted_arrays_in(Function& function) {
  std::vector<GlobalVariable*> arrays = shared_arrays_in(function);
  stable_sort(arrays, [](auto* a, auto* b) {
    return a->getAlign().valueOrOne() > b->getAlign().valueOrOne();
  });
  return arrays;
}

/// Those that can change, and those that hold the address of one that each device has for itself.
SetVector<Constant*> variables_of_each_device(Module& module, const NamedVariables& named) {
  SetVector<Constant*> found;
  for (const auto& [variable, symbol] : named) found.insert(variable);
  for (GlobalVariable& variable : module.globals()) {
    if (!variable.isConstant() && variable.hasInitializer() &&
        variable.getAddressSpace() != shared_space)
      found.insert(&variable);
  }
  for (unsigned i = 0; i < found.size(); ++i) {
    for (User* user : found[i]->users()) {
      if (isa<Constant>(user)) found.insert(cast<Constant>(user));
    }
  }
  return found;
}

struct Copy {
  GlobalVariable* storage;
  Constant* address;
};

Copy make_copy(GlobalVariable& variable, cpu::Size gap) {
  Module& module = *variable.getParent();
  Type* const byte = Type::getInt8Ty(module.getContext());
  Type* const room = ArrayType::get(byte, gap);
  auto* const storage =
      new GlobalVariable(module, StructType::get(room, variable.getValueType(), room), false,
                         GlobalValue::InternalLinkage, nullptr, variable.getName(), nullptr,
                         GlobalValue::NotThreadLocal, 0);
  storage->setAlignment(std::max(variable.getAlign().valueOrOne(), Align(16)));
  if (module.getDataLayout().getTypeAllocSize(variable.getValueType()) > large_variable)
    storage->setCodeModel(CodeModel::Large);
  return {storage, ConstantExpr::getGetElementPtr(byte, storage, number(module, gap))};
}

void initialise(const Copy& copy, Constant* contents) {
  if (isa<UndefValue>(contents)) contents = Constant::getNullValue(contents->getType());
  auto* const type = cast<StructType>(copy.storage->getValueType());
  Constant* const room = Constant::getNullValue(type->getElementType(0));
  copy.storage->setInitializer(ConstantStruct::get(type, {room, contents, room}));
}

void choose_by_device(GlobalVariable& variable, Value* first_copy, Value* second_copy) {
  SetVector<Function*> users;
  for (User* user : variable.users()) {
    if (isa<Instruction>(user)) users.insert(cast<Instruction>(user)->getFunction());
  }
  for (Function* function : users) {
    IRBuilder<> builder(&function->front().front());
    Value* const device =
        load_from_dispatch(builder, builder.getInt32Ty(), offsetof(cpu::Dispatch, device));
    replace_in(*function, variable,
               builder.CreateSelect(builder.CreateIsNull(device), first_copy, second_copy));
  }
}

}  // namespace

void place_arguments(KernelPlan& kernel) {
  Function& function = *kernel.function;
  const DataLayout& layout = function.getDataLayout();
  IRBuilder<> builder(&function.front().front());
  Value* const block =
      load_from_dispatch(builder, builder.getPtrTy(), offsetof(cpu::Dispatch, arguments));
  for (Argument& argument : function.args()) {
    Type* const type = argument.hasByRefAttr() ? argument.getParamByRefType() : argument.getType();
    const MaybeAlign alignment = argument.hasByRefAttr() ? argument.getParamAlign() : MaybeAlign();
    const cpu::Size offset =
        alignTo(kernel.argument_bytes, alignment.value_or(layout.getABITypeAlign(type)));
    kernel.parameters.push_back({offset, layout.getTypeAllocSize(type)});
    kernel.argument_bytes = offset + kernel.parameters.back().bytes;
    argument.replaceAllUsesWith(
        argument.hasByRefAttr()
            ? builder.CreateAddrSpaceCast(
                  builder.CreateConstGEP1_64(builder.getInt8Ty(), block, offset),
                  argument.getType())
            : load_fixed(builder, type, block, offset));
  }
  if (kernel.argument_bytes > most_argument_bytes) {
    refuse(&function, "takes " + Twine(kernel.argument_bytes) +
                          " bytes of arguments, and the limit is " + Twine(most_argument_bytes) +
                          "; pass a pointer to them");
  }
  for (Instruction& instruction : instructions(function)) {
    if (!isa<LoadInst>(instruction) || instruction.isVolatile()) continue;
    const Origins origins(address_of(instruction));
    if (origins.objects.size() == 1 &&
        (origins.objects[0] == block || callee_of(origins.objects[0]) == "__hipladder_dispatch")) {
      instruction.setMetadata(LLVMContext::MD_invariant_load,
                              MDNode::get(function.getContext(), {}));
      kernel.hidden_reads |= hidden_bytes_of(instruction);
    }
  }
}

void place_shared_arrays(Module& module, std::vector<KernelPlan>& kernels,
                         const Settings& settings) {
  std::vector<Constant*> arrays;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == shared_space) arrays.push_back(&variable);
  }
  convertUsersOfConstantsToInstructions(arrays);

  // A function that was not inlined finds its arrays at the same place in every kernel.
  SharedLayout common(settings.is_checked);
  for (Function& function : module) {
    if (!function.isDeclaration() && !is_kernel(function))
      common.place_those_of(function, sorted_arrays_in(function));
  }
  for (KernelPlan& kernel : kernels) {
    SharedLayout layout =
        makes_calls(*kernel.function) ? common : SharedLayout(settings.is_checked);
    layout.place_those_of(*kernel.function, sorted_arrays_in(*kernel.function));
    kernel.shared_arrays = layout.records;
    kernel.shared_bytes = layout.bytes;
    const cpu::Size limit = cpu::shared_limit_of(settings.gpu.c_str());
    if (layout.bytes > limit) {
      refuse(kernel.function, "has " + Twine(layout.bytes) +
                                  " bytes of shared memory (LDS), and the limit of " +
                                  settings.gpu + " is " + Twine(limit));
    }
  }
}

Constant* place_variables(Module& module, const NamedVariables& named, bool is_checked) {
  const SetVector<Constant*> twinned = variables_of_each_device(module, named);
  std::vector<GlobalVariable*> variables;
  for (GlobalVariable& variable : module.globals()) {
    // The checker must know the constants too, to tell them from the host's.
    const bool is_constant = variable.isConstant() && variable.getAddressSpace() != 0;
    if (twinned.contains(&variable) || (is_checked && is_constant)) variables.push_back(&variable);
  }
  convertUsersOfConstantsToInstructions(std::vector<Constant*>(variables.begin(), variables.end()));

  const cpu::Size gap = is_checked ? cpu::variable_gap : 0;
  ValueToValueMapTy addresses[2];
  std::vector<std::array<Copy, 2>> copies;
  for (GlobalVariable* variable : variables) {
    const Copy first = make_copy(*variable, gap);
    copies.push_back({first, twinned.contains(variable) ? make_copy(*variable, gap) : first});
    for (const unsigned device : {0, 1}) {
      addresses[device][variable] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
          copies.back()[device].address, variable->getType());
    }
    if (!is_checked) first.storage->copyMetadata(variable, 0);
  }

  std::vector<Constant*> records;
  for (auto [variable, pair] : zip(variables, copies)) {
    for (const unsigned device : {1, 0})
      initialise(pair[device], MapValue(variable->getInitializer(), addresses[device]));
    choose_by_device(*variable, addresses[0][variable], addresses[1][variable]);

    using Kind = cpu::Variable::Kind;
    const auto entry =
        find_if(named, [variable = variable](auto& one) { return one.first == variable; });
    const StringRef symbol = entry != named.end() ? entry->second : variable->getName();
    const Kind kind = entry == named.end() && variable->isConstant()  ? Kind::literal
                      : variable->getAddressSpace() == constant_space ? Kind::constant
                                                                      : Kind::device;
    records.push_back(
        record({text(module, symbol), text(module, short_name(symbol)),
                number(module, module.getDataLayout().getTypeAllocSize(variable->getValueType())),
                number(module, static_cast<cpu::Size>(kind)), pair[0].address, pair[1].address}));
  }
  return table(module, records);
}

}  // namespace hipladder::passes
