#ifndef TWIN
#define TWIN 0
#endif
#ifndef TWIN_BLOCKS
#define TWIN_BLOCKS 2
#endif
#ifndef BIN_SHIFT
#define BIN_SHIFT 1
#endif
#ifndef COUNT_BLOCKS
#define COUNT_BLOCKS 2
#endif
#ifndef SCATTER_BLOCKS
#define SCATTER_BLOCKS 2
#endif
#ifndef FINISH_BLOCKS
#define FINISH_BLOCKS 2
#endif
#ifndef LAST_SAMPLES
#define LAST_SAMPLES 64U
#endif
#ifndef SHORT_BLOCKS
#define SHORT_BLOCKS 2
#endif
#ifndef RUN_BITS
#define RUN_BITS 11
#endif
#ifndef RANK_MOST
#define RANK_MOST 65536
#endif
#ifndef RANK_LANES
#define RANK_LANES 2
#endif
