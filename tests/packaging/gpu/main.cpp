// Linked, never run.
#if defined(__HIP__) || defined(__CUDACC__)
#error "This target has no kernels, so it must keep the project's own compiler"
#endif

void launch_kernel(unsigned* size);

int main() { launch_kernel(nullptr); }
