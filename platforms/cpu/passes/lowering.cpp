// The passes in their order, and the last touches that make their result the host's IR.
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "passes.hpp"

namespace hipladder::passes {
namespace {

/// Only the kernels, and the variables that the host can name, matter outside the module.
void find_entries(Module& module, std::vector<KernelPlan>& kernels, NamedVariables& variables) {
  forget_used(module);
  // clang defines it if a function for both sides reads it.
  if (GlobalVariable* const size = module.getNamedGlobal("warpSize")) {
    size->setInitializer(nullptr);
    size->setLinkage(GlobalValue::ExternalLinkage);
  }
  std::vector<GlobalValue*> kept;
  for (GlobalValue& value : module.global_values()) {
    if (value.isDeclaration()) continue;
    auto* const function = dyn_cast<Function>(&value);
    auto* const variable = dyn_cast<GlobalVariable>(&value);
    if (function != nullptr && is_kernel(*function)) {
      kernels.push_back({function, value.getName().str(), function->hasOptNone()});
      const StringRef sizes =
          function->getFnAttribute("amdgpu-flat-work-group-size").getValueAsString();
      sizes.split(',').second.getAsInteger(10, kernels.back().most_threads);
      kept.push_back(function);
    } else if (variable != nullptr && value.getAddressSpace() == shared_space) {
      // AMD's compiler aligns them for its widest access.
      const cpu::Size bytes = module.getDataLayout().getTypeAllocSize(value.getValueType());
      variable->setAlignment(
          std::max(variable->getAlign().valueOrOne(), commonAlignment(Align(16), bytes)));
    } else if (variable != nullptr && !value.getName().starts_with("__hip_cuid") &&
               (variable->isExternallyInitialized() || value.hasExternalLinkage())) {
      variables.emplace_back(variable, value.getName().str());
      variable->setConstant(false);
      kept.push_back(variable);
    }
    if (auto* const object = dyn_cast<GlobalObject>(&value)) object->setComdat(nullptr);
    value.setLinkage(GlobalValue::InternalLinkage);
  }
  appendToCompilerUsed(module, kept);
}

/// A promise about one thread's pointers need not hold of a loop over threads. The checker's build
/// keeps them a little longer, since they decide which loads a GPU makes.
void forget_restrictions(Function& function, bool is_checked) {
  function.removeFnAttr(Attribute::NoInline);
  for (Argument& argument : function.args()) {
    if (!is_checked) argument.removeAttr(Attribute::NoAlias);
  }
}

/// The host has one address space, and its debuggers cannot read a location that names another.
void forget_address_spaces(Module& module) {
  const auto plain = [&](const DIExpression* location) {
    unsigned space = 0;
    const DIExpression* const rest = DIExpression::extractAddressClass(location, space);
    return DIExpression::get(module.getContext(),
                             rest != nullptr ? rest->getElements() : ArrayRef<std::uint64_t>());
  };
  for (Function& function : module) {
    for (Instruction& instruction : instructions(function)) {
      for (DbgVariableRecord& variable : filterDbgVars(instruction.getDbgRecordRange()))
        variable.setExpression(plain(variable.getExpression()));
    }
  }
  for (GlobalVariable& variable : module.globals()) {
    SmallVector<DIGlobalVariableExpression*> descriptions;
    variable.getDebugInfo(descriptions);
    for (DIGlobalVariableExpression* description : descriptions)
      description->replaceOperandWith(1, plain(description->getExpression()));
  }
}

void retarget(Instruction& instruction) {
  if (auto* const variable = dyn_cast<AllocaInst>(&instruction)) {
    IRBuilder<> builder(variable);
    AllocaInst* const own =
        builder.CreateAlloca(variable->getAllocatedType(), 0, variable->getArraySize());
    own->setAlignment(variable->getAlign());
    DIBuilder info(*variable->getModule());
    replaceDbgDeclare(variable, own, info, DIExpression::ApplyOffset, 0);
    variable->replaceAllUsesWith(builder.CreateAddrSpaceCast(own, variable->getType()));
    return void(variable->eraseFromParent());
  }
  // A block stays on one OS thread at a time, so within it any order will do.
  if (isa<FenceInst>(instruction) && scope_of(instruction) != cpu::Scope::device)
    return void(instruction.eraseFromParent());
  for (const unsigned kind : {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                              LLVMContext::MD_tbaa, LLVMContext::MD_fpmath})
    instruction.setMetadata(kind, nullptr);
  if (instruction.isAtomic()) return;

  // AMD's GPUs take a vector from any address.
  if (auto* const load = dyn_cast<LoadInst>(&instruction))
    load->setAlignment(std::min(load->getAlign(), Align(4)));
  if (auto* const store = dyn_cast<StoreInst>(&instruction))
    store->setAlignment(std::min(store->getAlign(), Align(4)));
  if (auto* const site = dyn_cast<CallInst>(&instruction)) {
    const bool stays_apart = site->cannotMerge();
    site->setAttributes(site->getAttributes().removeFnAttributes(site->getContext()));
    if (stays_apart) site->addFnAttr(Attribute::NoMerge);
    for (unsigned i = 0; isa<MemIntrinsic>(site) && i < 2; ++i)
      site->removeParamAttr(i, Attribute::Alignment);
  }
}

/// AArch64's back end cannot select the updates that only GPUs have, such as atomicInc's.
void expand_to_compare_and_swap(AtomicRMWInst& update) {
  if (update.getOperation() < AtomicRMWInst::UIncWrap || update.isFloatingPointOperation()) return;
  BasicBlock* const before = update.getParent();
  BasicBlock* const loop = before->splitBasicBlock(&update);
  BasicBlock* const after = loop->splitBasicBlock(&update);
  loop->getTerminator()->eraseFromParent();
  IRBuilder<> builder(loop);
  PHINode* const guess = builder.CreatePHI(update.getType(), 2);
  Value* const swap = builder.CreateAtomicCmpXchg(
      update.getPointerOperand(), guess,
      buildAtomicRMWValue(update.getOperation(), builder, guess, update.getValOperand()),
      update.getAlign(), update.getOrdering(),
      AtomicCmpXchgInst::getStrongestFailureOrdering(update.getOrdering()));
  Value* const found = builder.CreateExtractValue(swap, 0);
  guess->addIncoming(Constant::getNullValue(update.getType()), before);
  guess->addIncoming(found, loop);
  builder.CreateCondBr(builder.CreateExtractValue(swap, 1), after, loop);
  update.replaceAllUsesWith(found);
  update.eraseFromParent();
}

void retarget(Function& function, const Settings& settings) {
  if (function.isIntrinsic()) return;
  AttrBuilder attributes(function.getContext());
  attributes.addAttribute(Attribute::NoUnwind);
  for (const auto kept : {Attribute::NoInline, Attribute::OptimizeNone, Attribute::NoReturn}) {
    if (function.hasFnAttribute(kept)) attributes.addAttribute(kept);
  }
  if (function.hasOptNone()) attributes.addAttribute(Attribute::NoInline);
  for (const Attribute attribute : settings.host_function->getAttributes().getFnAttrs()) {
    if (attribute.isStringAttribute() || attribute.hasAttribute(Attribute::UWTable) ||
        attribute.hasAttribute(Attribute::SanitizeAddress)) {
      attributes.addAttribute(attribute);
    }
  }
  attributes.removeAttribute("min-legal-vector-width");
  const StringRef features = attributes.getAttribute("target-features").getValueAsString();
  // x86's gathers and scatters are slower than a loop over the threads.
  if (features.contains("+sse2"))
    attributes.addAttribute(
        "target-features",
        (features + settings.more_features + ",+prefer-no-gather,+prefer-no-scatter").str());
  if (settings.is_checked)
    attributes.addAttribute(Attribute::DisableSanitizerInstrumentation)
        .addAttribute("disable-tail-calls", "true");
  function.setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  function.setVisibility(GlobalValue::DefaultVisibility);
  function.setDSOLocal(!function.isDeclaration());
  if (function.isDeclaration()) return function.setDoesNotThrow();
  function.addFnAttrs(attributes);
  if (function.getSubprogram() == nullptr) stripDebugInfo(function);
  for (Instruction* instruction : instructions_of(function)) {
    auto* const update = dyn_cast<AtomicRMWInst>(instruction);
    retarget(*instruction);
    if (update != nullptr) expand_to_compare_and_swap(*update);
  }
}

Constant* record_of(const KernelPlan& kernel, Module& module) {
  const auto numbers = [&](std::initializer_list<cpu::Size> values) {
    SmallVector<Constant*> members;
    for (const cpu::Size value : values) members.push_back(number(module, value));
    return record(members);
  };
  SmallVector<Constant*> places;
  for (const auto& [order, wait, waits_for_mask] : kernel.places)
    places.push_back(numbers({order, static_cast<cpu::Size>(wait), waits_for_mask}));
  SmallVector<Constant*> parameters;
  for (const auto& [offset, bytes] : kernel.parameters)
    parameters.push_back(numbers({offset, bytes}));
  return record({text(module, kernel.symbol), text(module, short_name(kernel.symbol)), kernel.run,
                 table(module, places), table(module, parameters),
                 table(module, kernel.shared_arrays),
                 numbers({kernel.argument_bytes, kernel.shared_bytes, kernel.frame_bytes,
                          kernel.most_threads, kernel.hidden_reads})});
}

/// A GPU cannot run the host's code, as it would here.
void guard_calls_through_pointers(Function& function) {
  if (!is_kernel(function) && function.hasAddressTaken())
    function.setPrefixData(number(*function.getParent(), cpu::device_function_mark));
  for (Instruction* instruction : instructions_of(function)) {
    auto* const site = dyn_cast<CallInst>(instruction);
    IRBuilder<> builder(instruction);
    if (site != nullptr && site->isIndirectCall())
      call(builder, "__hipladder_callee", {site->getCalledOperand()});
  }
}

/// Hints that would be wrong once a function is cut, or that AMD's passes alone understand.
void drop_hints(Function& function) {
  for (Instruction* instruction : instructions_of(function)) {
    if (instruction->isLifetimeStartOrEnd() || isa<NoAliasScopeDeclInst, AssumeInst>(instruction))
      instruction->eraseFromParent();
  }
}

}  // namespace

void lower(Module& module, const Settings& settings) {
  std::vector<KernelPlan> kernels;
  NamedVariables variables;
  Pipelines pipelines(module, settings.is_checked ? settings.gpu : "");
  const auto for_each_function = [&](auto pass) {
    for (Function& function : module) {
      if (!function.isDeclaration()) pass(function);
    }
  };

  find_entries(module, kernels, variables);
  forget_address_spaces(module);
  pipelines.run("globaldce", module);
  for_each_function([&](Function& function) {
    forget_restrictions(function, settings.is_checked);
    define_arithmetic(function, settings.is_checked);
    if (settings.is_checked) mark_accesses(function);
  });
  link_instructions(module, settings);
  inline_calls(module, pipelines);

  for_each_function([&](Function& function) {
    refuse_what_is_missing(function);
    fuse_multiply_adds(function);
    if (!settings.is_checked) remove_hooks(function, false);
    is_kernel(function) ? keep_lanes_in_step(function) : refuse_waits(function);
    if (settings.is_checked) {
      add_hooks(function);
      remove_hooks(function, true);
      add_counts(function, pipelines);
    } else if (!is_kernel(function)) {
      watch_shared_accesses(function);
    }
    guard_calls_through_pointers(function);
    drop_hints(function);
  });

  for (KernelPlan& kernel : kernels) place_arguments(kernel);
  place_shared_arrays(module, kernels, settings);
  forget_used(module);
  Constant* const variable_table = place_variables(module, variables, settings.is_checked);
  for_each_function([](Function& function) {
    if (!is_kernel(function)) read_position_from_worker(function);
  });
  std::vector<Constant*> records;
  for (KernelPlan& kernel : kernels) {
    cut_at_waits(kernel, settings);
    records.push_back(record_of(kernel, module));
    kernel.function->removeDeadConstantUsers();
    kernel.function->replaceAllUsesWith(Constant::getNullValue(kernel.function->getType()));
    kernel.function->eraseFromParent();
  }

  Constant* const tables = record({table(module, records), variable_table});
  new GlobalVariable(module, tables->getType(), true, GlobalValue::ExternalLinkage, tables,
                     tables_name, nullptr, GlobalValue::NotThreadLocal, 0);
  pipelines.run("globaldce", module);
  for (Function& function : module) retarget(function, settings);
}

}  // namespace hipladder::passes
