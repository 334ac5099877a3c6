// hipcc-cpu's passes give device code the processor and the sanitizers of this function.
#pragma once

#ifdef HIPLADDER_HOST_PASS
__attribute__((used)) static void hipladder_host_function() asm("hipladder_host_function");
static void hipladder_host_function() {}
#endif
