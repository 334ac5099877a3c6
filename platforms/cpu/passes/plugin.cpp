// clang loads this into its pass for the host. It lowers what the passes for the GPUs have left,
// and links that into the host's module, where hipcc would embed a fat binary.
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#if __has_include(<llvm/Plugins/PassPlugin.h>)  // From LLVM 22 on.
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include "passes.hpp"

namespace hipladder::passes {
namespace {

cl::list<std::string> device_files("hipladder-device",
                                   cl::desc("GPU:WAVE-SIZE:FILE, a device pass's bitcode"));
cl::list<std::string> linked_files(
    "hipladder-link", cl::desc("An object or archive that was compiled with -fgpu-rdc"));
cl::opt<std::string> code_object_file("hipladder-code-object", cl::desc("Write one, and no more"));
cl::list<std::string> embedded_files("hipladder-embed", cl::desc("SYMBOL:FILE, to put into it"));
cl::opt<bool> is_loadable("hipladder-loadable", cl::desc("This is a code object's library"));
cl::opt<std::string> library_file("hipladder-library");
cl::opt<std::string> more_features("hipladder-features");
cl::opt<std::string> variant_file("hipladder-variant", cl::desc("The host under a GPU's macros"));
cl::opt<bool> is_relocatable("hipladder-rdc");
cl::opt<bool> is_checked("hipladder-check");
cl::opt<bool> has_one_device("hipladder-one-device");

/// Under -fgpu-rdc an object keeps each GPU's bitcode, after this and "GPU:WAVE-SIZE:BYTES:".
constexpr StringRef magic = "\x01hipladder's device IR:";
constexpr const char* linked_bundle_name = "hipladder_linked_bundle";

/// By "GPU:WAVE-SIZE". A wave size of zero stands for both default GPUs.
using Bitcode = std::map<std::string, std::vector<std::string>>;

std::string contents_of(StringRef file) {
  const auto buffer = MemoryBuffer::getFile(file);
  if (!buffer) refuse(nullptr, "cannot read " + file + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

/// Takes "GPU:WAVE-SIZE:" off the front.
std::string take_target(StringRef& text) {
  const StringRef target = text.substr(0, text.find(':', text.find(':') + 1));
  text = text.substr(target.size() + 1);
  return target.str();
}

Bitcode read_bitcode() {
  Bitcode bitcode;
  for (StringRef option : device_files) {
    const std::string target = take_target(option);
    bitcode[target].push_back(contents_of(option));
  }
  for (const std::string& file : linked_files) {
    const std::string bytes = contents_of(file);
    for (StringRef rest = bytes; !(rest = rest.split(magic).second).empty();) {
      const std::string target = take_target(rest);
      std::size_t size = 0;
      if (!rest.consumeInteger(10, size)) bitcode[target].push_back(rest.substr(1, size).str());
    }
  }
  return bitcode;
}

Constant* embed_for_linking(Module& host, const Bitcode& bitcode) {
  for (const auto& [target, modules] : bitcode) {
    const std::string& bytes = modules.front();
    auto* const kept = cast<GlobalVariable>(
        text(host, (magic + target + ":" + Twine(bytes.size()) + ":").str() + bytes));
    kept->setSection(".hipladder_ir");
    appendToCompilerUsed(host, kept);
  }
  auto* const bundle = cast<GlobalVariable>(
      host.getOrInsertGlobal(linked_bundle_name, Type::getInt8Ty(host.getContext())));
  bundle->setVisibility(GlobalValue::HiddenVisibility);
  return bundle;
}

std::unique_ptr<Module> parse(const std::vector<std::string>& modules, LLVMContext& context) {
  std::unique_ptr<Module> device;
  for (const std::string& bytes : modules) {
    auto part = parseBitcodeFile({bytes, "device code"}, context);
    if (!part) refuse(nullptr, toString(part.takeError()));
    if (!device) {
      device = std::move(*part);
    } else {
      link(*device, std::move(*part));
    }
  }
  return device;
}

void write_code_object(const Bitcode& bitcode, LLVMContext& context) {
  const auto& [target, modules] = *bitcode.begin();
  const std::string gpu = target.substr(0, target.find(':'));
  std::map<std::string, std::string> contents{{cpu::gpu_symbol, gpu}};
  for (const StringRef option : embedded_files)
    contents[option.split(':').first.str()] = contents_of(option.split(':').second);
  const std::string bytes = make_code_object(*parse(modules, context), gpu, contents);
  Error problem = writeToOutput(code_object_file, [&](raw_ostream& file) {
    file << bytes;
    return Error::success();
  });
  if (problem) refuse(nullptr, "cannot write " + toString(std::move(problem)));
}

/// Returns the tables of its kernels and variables.
Constant* link_lowered(Module& host, const std::vector<std::string>& modules,
                       const Settings& settings) {
  std::unique_ptr<Module> device = parse(modules, host.getContext());
  lower(*device, settings);
  device->setTargetTriple(host.getTargetTriple());
  device->setDataLayout(host.getDataLayout());
  if (NamedMDNode* const flags = device->getModuleFlagsMetadata())
    device->eraseNamedMetadata(flags);
  if (verifyModule(*device, &errs()))
    refuse(nullptr, "hipcc-cpu's passes have made invalid code; please report this");
  link(host, std::move(device));

  GlobalVariable* const linked = host.getNamedGlobal(tables_name);
  Constant* const tables = linked->getInitializer();
  linked->eraseFromParent();
  return tables;
}

Constant* link_bundle(Module& host, const Bitcode& bitcode, Settings settings) {
  std::vector<Constant*> codes;
  for (const auto& [target, modules] : bitcode) {
    const auto [gpu, wave_size] = StringRef(target).split(':');
    settings.gpu = gpu;
    wave_size.getAsInteger(10, settings.wave_size);
    Constant* const tables = link_lowered(host, modules, settings);
    codes.push_back(
        record({text(host, gpu), number(host, settings.wave_size != 0 ? settings.wave_size : 64),
                tables}));
    if (settings.wave_size == 0)
      codes.push_back(record({text(host, "gfx1100"), number(host, 32), tables}));
  }
  Constant* const contents = record({table(host, codes), number(host, has_one_device)});
  auto* const bundle = new GlobalVariable(
      host, contents->getType(), true, GlobalValue::InternalLinkage, contents, "hipladder.bundle");
  if (!linked_files.empty() || is_loadable) {
    bundle->setName(is_loadable ? cpu::bundle_symbol : linked_bundle_name);
    bundle->setLinkage(GlobalValue::ExternalLinkage);
    bundle->setVisibility(is_loadable ? GlobalValue::ProtectedVisibility
                                      : GlobalValue::HiddenVisibility);
  }
  return bundle;
}

/// Completes the registration that clang has written, and has it run before any static object.
void register_bundle(Module& host, Constant* bundle) {
  for (GlobalVariable& variable : make_early_inc_range(host.globals())) {
    const StringRef name = variable.getName();
    if (name.starts_with("__hip_fatbin") && variable.isDeclaration()) {
      variable.replaceAllUsesWith(bundle);
      variable.eraseFromParent();
    } else if (name.starts_with("__hip_gpubin_handle") || name.starts_with("__hip_cuid")) {
      variable.setInitializer(Constant::getNullValue(variable.getValueType()));
      variable.setComdat(nullptr);
      variable.setLinkage(GlobalValue::InternalLinkage);
    }
  }
  IRBuilder<> builder(host.getContext());
  Function* const load = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                          GlobalValue::InternalLinkage, "hipladder.load", host);
  builder.SetInsertPoint(BasicBlock::Create(host.getContext(), "", load));
  if (!is_relocatable) call(builder, "__hipladder_load", {bundle});
  if (Function* const registration = host.getFunction("__hip_module_ctor")) {
    // Its place among the usual constructors goes to a function that does nothing.
    Function* const nothing = Function::Create(
        load->getFunctionType(), GlobalValue::InternalLinkage, "hipladder.nothing", host);
    IRBuilder<>(BasicBlock::Create(host.getContext(), "", nothing)).CreateRetVoid();
    registration->replaceAllUsesWith(nothing);
    builder.CreateCall(registration);
  }
  builder.CreateRetVoid();
  appendToGlobalCtors(host, load, 101);
}

struct AddDeviceCode : PassInfoMixin<AddDeviceCode> {
  explicit AddDeviceCode(bool optimises) : is_optimised(optimises) {}

  PreservedAnalyses run(Module& host, ModuleAnalysisManager& /*analyses*/) const {
    const Settings settings{"",           0,
                            library_file, is_checked,
                            is_optimised, host.getFunction("hipladder_host_function"),
                            more_features};
    const Bitcode bitcode = read_bitcode();
    if (!variant_file.empty()) {
      hook_host_constants(host, *parse({contents_of(variant_file)}, host.getContext()),
                          *parse(bitcode.begin()->second, host.getContext()));
    }
    if (is_checked) add_host_hooks(host);
    if (!code_object_file.empty()) {
      write_code_object(bitcode, host.getContext());
    } else if (is_loadable) {
      link_bundle(host, bitcode, settings);
    } else if (!bitcode.empty()) {
      register_bundle(host, is_relocatable ? embed_for_linking(host, bitcode)
                                           : link_bundle(host, bitcode, settings));
    }
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }  // NOLINT(readability-identifier-naming): LLVM's name.

  bool is_optimised;
};

}  // namespace
}  // namespace hipladder::passes

// NOLINTNEXTLINE(readability-identifier-naming): LLVM's name.
extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  using namespace hipladder::passes;
  PassPluginLibraryInfo plugin{};
  plugin.APIVersion = LLVM_PLUGIN_API_VERSION;
  plugin.PluginName = plugin.PluginVersion = "hipladder";
  plugin.RegisterPassBuilderCallbacks = [](PassBuilder& builder) {
    builder.registerPipelineStartEPCallback([](ModulePassManager& passes, OptimizationLevel level) {
      passes.addPass(AddDeviceCode(level.getSpeedupLevel() >= 2));
    });
  };
  return plugin;
}
