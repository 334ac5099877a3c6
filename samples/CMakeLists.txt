add_sample(bitonic_sort SOURCES settings.cpp DEVICE_SOURCES bitonic_sort.cpp rungs.cpp
           LINK hipladder_sorting)
