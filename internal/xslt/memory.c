// libxml2's allocator. A transformation makes and frees a small block for every
// node and every XPath value, which costs a quarter of its time in malloc. So
// each thread keeps some freed blocks by size. They stay ordinary malloc blocks,
// which any thread may free.

#include <string.h>
#if defined(__APPLE__)
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#elif defined(__FreeBSD__)
#include <malloc_np.h>
#else
#include <malloc.h>
#endif

#include "binding.h"

enum { STEP = 8, CLASSES = 48, MOST_KEPT = 4096 };

typedef struct block { struct block *next; } block;

static _Thread_local struct {
	block *spare[CLASSES]; // spare[n] lists blocks with room for n steps
	unsigned kept[CLASSES];
	int64_t allowance; // what the current run may still take
	void (*exceeded)(void);
} thread;

static void charge(int64_t size) {
	if ((thread.allowance -= size) < 0 && thread.exceeded != NULL) {
		void (*exceeded)(void) = thread.exceeded;
		thread.exceeded = NULL;
		exceeded();
	}
}

// Refusing a block would be the simpler limit, but libxml2 does not always survive that.
void schwag_limit_memory(int64_t allowance, void (*exceeded)(void)) {
	thread.allowance = allowance;
	thread.exceeded = exceeded;
}

static void *take(size_t size) {
	size_t steps = (size + STEP - 1) / STEP;
	// malloc rounds up, so the blocks of this size may be in any of three classes.
	for (size_t class = steps; class < steps + 3 && class < CLASSES; class++) {
		block *spare = thread.spare[class];
		if (spare != NULL) {
			thread.spare[class] = spare->next;
			thread.kept[class]--;
			return spare;
		}
	}
	void *memory = malloc(size);
	if (memory != NULL)
		charge(malloc_usable_size(memory));
	return memory;
}

static void give(void *memory) {
	if (memory == NULL)
		return;
	size_t size = malloc_usable_size(memory), class = size / STEP;
	if (class == 0 || class >= CLASSES || thread.kept[class] >= MOST_KEPT) {
		thread.allowance += size;
		free(memory);
		return;
	}
	block *spare = memory;
	spare->next = thread.spare[class];
	thread.spare[class] = spare;
	thread.kept[class]++;
}

static void *resize(void *memory, size_t size) {
	if (memory == NULL)
		return take(size);
	int64_t before = malloc_usable_size(memory);
	void *resized = realloc(memory, size);
	if (resized != NULL)
		charge((int64_t)malloc_usable_size(resized) - before);
	return resized;
}

static char *duplicate(const char *text) {
	size_t size = strlen(text) + 1;
	char *copy = take(size);
	return copy ? memcpy(copy, text, size) : NULL;
}

void schwag_use_allocator(void) { xmlMemSetup(give, take, resize, duplicate); }
