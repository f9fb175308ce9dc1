// The C side of the binding. Each function is one whole step, because a
// goroutine may change threads between two calls and libxml2 keeps its error
// handlers for each thread. "call" is the handle of the Go side of the step.

#include <stdint.h>
#include <stdlib.h>

#include <libxml/tree.h>
#include <libxml/xmlmemory.h>
#include <libxslt/xsltInternals.h>

// What the libraries say, in the order in which they say it.
enum { REPORT_ERROR, REPORT_MESSAGE };

// The content of a CDATA section, as offsets into the input.
typedef struct { size_t start, end; } section;

// Output grows as needed and is kept from one transformation to the next.
typedef struct { char *data; size_t length, capacity; } buffer;

// How far a run may go before it is stopped.
typedef struct { unsigned long steps; int64_t bytes; } limits;

// An arena is a number, lent to one document at a time: see memory.c.
enum { NO_ARENA = -1, ARENAS = 32 };

void schwag_install_allocator(void);
void schwag_release_memory(void);
void schwag_use_arena(int arena);
void schwag_limit_memory(int64_t allowance, void (*exceeded)(void));

void schwag_init(void);
xmlDocPtr schwag_parse(uintptr_t call, int arena, const char *skeleton, int length,
                       const char *input, const section *sections, size_t count);
void schwag_free_document(int arena, xmlDocPtr doc);
xsltStylesheetPtr schwag_compile(uintptr_t call, const char *url);
int schwag_apply(uintptr_t call, int arena, xsltStylesheetPtr style, xmlDocPtr doc,
                 const char *params, int count, limits most, buffer *out);
