#include "batch.h"

#include <stdatomic.h>

const batch_path *const batch_paths[] = {
#ifdef __x86_64__
    &batch_avx512,
    &batch_avx2,
#endif
    &batch_portable,
    NULL,
};

static const batch_path *_Atomic chosen_path;

const batch_path *batch_current_path(void) {
    const batch_path *chosen = atomic_load(&chosen_path);
    if (chosen) {
        return chosen;
    }
    const batch_path *const *path = batch_paths;
    while (!(*path)->is_usable()) {
        path++;
    }
    return *path;
}

void batch_use_path(const batch_path *path) { atomic_store(&chosen_path, path); }
