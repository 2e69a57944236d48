/* Ranking many hands at once, on the widest vectors that this CPU has. */
#ifndef CARDROOM_BATCH_H
#define CARDROOM_BATCH_H

#include "poker.h"

/* Returns false if any mask is not a hand of the right size; `keys` then means nothing. */
typedef bool batch_ranker(const card_set *hands, poker_key *keys, size_t count, wheel_rule wheel);

typedef struct {
    const char *name;
    bool (*is_usable)(void);
    batch_ranker *rank5, *rank7;
} batch_path;

extern const batch_path batch_portable, batch_avx2, batch_avx512;

/* The paths in this build, fastest first, ending with NULL. */
extern const batch_path *const batch_paths[];

const batch_path *batch_current_path(void);

/* The path must be usable. */
void batch_use_path(const batch_path *path);

#endif
