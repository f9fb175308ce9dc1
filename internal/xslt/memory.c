// libxml2's allocator. It makes and frees a small block for every node and every
// XPath value, and with malloc that takes a third of a transformation's time.
//
// So a document has an arena, which serves the small blocks of each step on it.
// A page of the arena holds blocks of one size, and is used again, in a later
// step, once all of them are freed. Whatever does not fit goes to malloc.

#include <string.h>
#include <sys/mman.h>
#if defined(__APPLE__)
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#elif defined(__FreeBSD__)
#include <malloc_np.h>
#else
#include <malloc.h>
#endif

#include "binding.h"

enum { PAGE = 4096, PAGES = 1024, UNIT = 16, MOST_UNITS = 16 };

static char *region; // the pages of all arenas; untouched ones cost nothing
static size_t region_size;
static struct { uint16_t blocks_in_use; uint8_t units; } pages[ARENAS * PAGES];

// The state of the step that this thread is in.
static _Thread_local struct {
	size_t first_page, next_page, end_page; // those before next_page have been offered
	struct { void *freed; char *unused; size_t left; } sizes[MOST_UNITS + 1];
	int64_t allowance; // of memory from malloc
	void (*exceeded)(void);
} step;

void schwag_use_arena(int arena) {
	memset(&step, 0, sizeof step);
	if (arena != NO_ARENA && region != NULL) {
		step.first_page = step.next_page = (size_t)arena * PAGES;
		step.end_page = step.first_page + PAGES;
	}
}

// Refusing a block would be the simpler limit, but libxml2 does not always survive that.
void schwag_limit_memory(int64_t allowance, void (*exceeded)(void)) {
	step.allowance = allowance;
	step.exceeded = exceeded;
}

static void *charged(void *block, size_t size_before) {
	if (block == NULL)
		return NULL;
	step.allowance -= (int64_t)malloc_usable_size(block) - (int64_t)size_before;
	if (step.allowance < 0 && step.exceeded != NULL) {
		void (*exceeded)(void) = step.exceeded;
		step.exceeded = NULL;
		exceeded();
	}
	return block;
}

static int in_region(void *block) { return (uintptr_t)block - (uintptr_t)region < region_size; }

static size_t page_of(void *block) { return (size_t)((char *)block - region) / PAGE; }

static int start_page(size_t units) {
	while (step.next_page < step.end_page) {
		size_t page = step.next_page++;
		if (pages[page].blocks_in_use == 0) {
			pages[page].units = units;
			step.sizes[units].unused = region + page * PAGE;
			step.sizes[units].left = PAGE / (units * UNIT);
			return 1;
		}
	}
	return 0;
}

static void *take(size_t size) {
	if (size == 0 || size > MOST_UNITS * UNIT)
		return charged(malloc(size), 0);
	size_t units = (size + UNIT - 1) / UNIT;
	void *block = step.sizes[units].freed;
	if (block != NULL) {
		step.sizes[units].freed = *(void **)block;
	} else if (step.sizes[units].left > 0 || start_page(units)) {
		block = step.sizes[units].unused;
		step.sizes[units].unused += units * UNIT;
		step.sizes[units].left--;
	} else {
		return charged(malloc(size), 0);
	}
	pages[page_of(block)].blocks_in_use++;
	return block;
}

static void give(void *block) {
	if (!in_region(block)) {
		if (block != NULL)
			step.allowance += malloc_usable_size(block);
		free(block);
		return;
	}
	// Now and then a block outlives its document, as the state of an extension does. Another
	// thread may have its arena by now, so it stays taken; that costs only its page.
	size_t page = page_of(block);
	if (page < step.first_page || page >= step.end_page)
		return;
	pages[page].blocks_in_use--;
	if (page < step.next_page) {
		*(void **)block = step.sizes[pages[page].units].freed;
		step.sizes[pages[page].units].freed = block;
	}
}

static void *resize(void *block, size_t size) {
	if (block == NULL)
		return take(size);
	if (!in_region(block)) {
		size_t size_before = malloc_usable_size(block);
		return charged(realloc(block, size), size_before);
	}
	size_t room = pages[page_of(block)].units * UNIT;
	if (size <= room)
		return block;
	void *larger = take(size);
	if (larger != NULL) {
		memcpy(larger, block, room);
		give(block);
	}
	return larger;
}

static char *duplicate(const char *text) {
	size_t size = strlen(text) + 1;
	char *copy = take(size);
	return copy ? memcpy(copy, text, size) : NULL;
}

// glibc keeps freed blocks for the thread that had them, which a goroutine may never revisit.
void schwag_release_memory(void) {
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}

void schwag_install_allocator(void) {
	size_t size = (size_t)ARENAS * PAGES * PAGE;
	void *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
	if (mapped != MAP_FAILED) {
		region = mapped;
		region_size = size;
	}
	xmlMemSetup(give, take, resize, duplicate);
}
