#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <libexslt/exslt.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxslt/documents.h>
#include <libxslt/imports.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>

#include "_cgo_export.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError *error_ptr;
#else
typedef xmlError *error_ptr;
#endif

static xsltSecurityPrefsPtr read_only;
static _Thread_local uintptr_t current_call;
static _Thread_local xsltTransformContextPtr current_run;

// report places what it is told at the running instruction, unless it has a
// place of its own. The first error stops a run.
static void report(int kind, const char *url, long line, const char *text) {
	xmlNodePtr instruction = current_run ? current_run->inst : NULL;
	if (url == NULL && instruction != NULL && instruction->doc != NULL) {
		url = (const char *)instruction->doc->URL;
		line = xmlGetLineNo(instruction);
	}
	schwagReport(current_call, kind, (char *)url, line, (char *)text);
	if (kind == REPORT_ERROR && current_run != NULL)
		current_run->state = XSLT_STATE_STOPPED;
}

// on_text gets a run as its context from xsl:message and from errors, which
// mark the run as failed before they speak.
static void on_text(void *context, const char *format, ...) {
	char text[2048];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof text, format, arguments);
	va_end(arguments);
	xsltTransformContextPtr run = context;
	report(run && run->state == XSLT_STATE_OK ? REPORT_MESSAGE : REPORT_ERROR, NULL, 0, text);
}

static void on_error(void *unused, error_ptr error) {
	if (error->level >= XML_ERR_ERROR)
		report(REPORT_ERROR, error->file, error->line, error->message);
}

static void on_memory_exceeded(void) {
	report(REPORT_ERROR, NULL, 0, "the template takes too much memory");
	current_run->xpathCtxt->opLimit = 1;
}

static void enter(uintptr_t call, int arena) {
	current_call = call;
	xmlSetGenericErrorFunc(NULL, on_text);
	xmlSetStructuredErrorFunc(NULL, on_error);
	schwag_use_arena(arena);
}

static void leave(void) {
	xmlResetLastError();
	schwag_use_arena(NO_ARENA);
}

static xmlParserInputPtr refuse_entity(const char *url, const char *id, xmlParserCtxtPtr parser) {
	xmlParserInputPtr input = parser ? parser->input : NULL;
	report(REPORT_ERROR, input ? input->filename : NULL, input ? input->line : 0,
	       "external entities are not loaded\n");
	return NULL;
}

// load is the only way by which libxslt gets a document.
static xmlDocPtr load(const xmlChar *url, xmlDictPtr dict, int options, void *context, xsltLoadType type) {
	struct schwagLoad_return file = schwagLoad(current_call, (char *)url);
	char *found = file.r0, *data = file.r1, *refusal = file.r3;
	int length = file.r2;
	if (refusal != NULL) {
		report(REPORT_ERROR, NULL, 0, refusal);
		free(refusal);
		return NULL;
	}
	xmlDocPtr doc = NULL;
	xmlParserCtxtPtr parser = NULL;
	if (length == 0)
		report(REPORT_ERROR, found, 0, "the file is empty");
	else if ((parser = xmlNewParserCtxt()) != NULL) {
		if (dict != NULL) {
			xmlDictFree(parser->dict);
			xmlDictReference(parser->dict = dict);
		}
		doc = xmlCtxtReadMemory(parser, data, length, found, NULL,
		                        XML_PARSE_NOENT | XML_PARSE_NOCDATA | XML_PARSE_NONET | XML_PARSE_BIG_LINES);
		xmlFreeParserCtxt(parser);
	}
	free(found);
	free(data);
	return doc;
}

void schwag_init(void) {
	schwag_install_allocator();
	xmlInitParser();
	xsltInit();
	exsltRegisterAll();
	xmlSetExternalEntityLoader(refuse_entity);
	xsltSetLoaderFunc(load);
	xsltSetGenericErrorFunc(NULL, on_text);
	read_only = xsltNewSecurityPrefs();
	xsltSetSecurityPrefs(read_only, XSLT_SECPREF_WRITE_FILE, xsltSecurityForbid);
	xsltSetSecurityPrefs(read_only, XSLT_SECPREF_CREATE_DIRECTORY, xsltSecurityForbid);
	xsltSetSecurityPrefs(read_only, XSLT_SECPREF_WRITE_NETWORK, xsltSecurityForbid);
	xsltSetDefaultSecurityPrefs(read_only);
}

typedef struct { const char *input; const section *next, *end; } lifted;

// on_section puts back the text that Go lifted out of a CDATA section.
static void on_section(void *context, const xmlChar *unused, int unused_length) {
	xmlParserCtxtPtr parser = context;
	lifted *text = parser->_private;
	if (text->next == text->end)
		return;
	section s = *text->next++;
	if (s.end > s.start)
		xmlSAX2Characters(parser, BAD_CAST text->input + s.start, s.end - s.start);
}

xmlDocPtr schwag_parse(uintptr_t call, int arena, const char *skeleton, int length,
                       const char *input, const section *sections, size_t count) {
	enter(call, arena);
	xmlParserCtxtPtr parser = xmlNewParserCtxt();
	if (parser == NULL) {
		leave();
		return NULL;
	}
	lifted text = {input, sections, sections + count};
	parser->_private = &text;
	parser->sax->cdataBlock = on_section;
	xmlDocPtr doc = xmlCtxtReadMemory(parser, skeleton, length, "schwag:input", NULL,
	                                  XML_PARSE_HUGE | XML_PARSE_NONET | XML_PARSE_COMPACT);
	xmlFreeParserCtxt(parser);
	if (doc != NULL && text.next != text.end)
		report(REPORT_ERROR, NULL, 0, "the start of a CDATA section is quoted in a comment\n");
	leave();
	return doc;
}

void schwag_free_document(int arena, xmlDocPtr doc) {
	schwag_use_arena(arena);
	xmlFreeDoc(doc);
	leave();
}

xsltStylesheetPtr schwag_compile(uintptr_t call, const char *url) {
	enter(call, NO_ARENA);
	return xsltParseStylesheetFile(BAD_CAST url);
}

static int append(void *context, const char *data, int length) {
	buffer *out = context;
	if (out->capacity - out->length < (size_t)length) {
		size_t capacity = 2 * out->capacity + length;
		char *grown = realloc(out->data, capacity);
		if (grown == NULL)
			return -1;
		out->data = grown;
		out->capacity = capacity;
	}
	if (length > 0)
		memcpy(out->data + out->length, data, length);
	out->length += length;
	return length;
}

static int serialize(xmlDocPtr result, xsltStylesheetPtr style, buffer *out) {
	const xmlChar *encoding;
	XSLT_GET_IMPORT_PTR(encoding, style, encoding)
	xmlCharEncodingHandlerPtr encoder = NULL;
	if (encoding != NULL && xmlParseCharEncoding((const char *)encoding) != XML_CHAR_ENCODING_UTF8) {
		if ((encoder = xmlFindCharEncodingHandler((const char *)encoding)) == NULL) {
			on_text(NULL, "xsl:output names an unknown encoding, %s\n", encoding);
			return 0;
		}
	}
	xmlOutputBufferPtr writer = xmlOutputBufferCreateIO(append, NULL, out, encoder);
	if (writer == NULL)
		return 0;
	int written = xsltSaveResultTo(writer, result, style);
	return xmlOutputBufferClose(writer) >= 0 && written >= 0;
}

static int strips_space(xsltStylesheetPtr style) {
	for (; style != NULL; style = xsltNextImport(style))
		if (style->stripSpaces != NULL || style->stripAll != 0)
			return 1;
	return 0;
}

// params holds count names and values, each ended by a zero byte.
int schwag_apply(uintptr_t call, int arena, xsltStylesheetPtr style, xmlDocPtr doc,
                 const char *params, int count, limits most, buffer *out) {
	enter(call, arena);
	out->length = 0;
	// xsl:strip-space edits its input, which other stylesheets have yet to see.
	xmlDocPtr copy = strips_space(style) ? doc = xmlCopyDoc(doc, 1) : NULL;
	xsltTransformContextPtr run = doc ? xsltNewTransformContext(style, doc) : NULL;
	int ok = 0;
	if (run != NULL) {
		current_run = run;
		xsltSetTransformErrorFunc(run, run, on_text);
		run->opLimit = run->xpathCtxt->opLimit = most.steps;
		schwag_limit_memory(most.bytes, on_memory_exceeded);
		for (; count > 0; count--) {
			const char *value = params + strlen(params) + 1;
			xsltQuoteOneUserParam(run, BAD_CAST params, BAD_CAST value);
			params = value + strlen(value) + 1;
		}
		xmlDocPtr result = xsltApplyStylesheetUser(style, doc, NULL, NULL, NULL, run);
		schwag_limit_memory(0, NULL);
		current_run = NULL;
		ok = result != NULL && run->state == XSLT_STATE_OK && serialize(result, style, out);
		xmlFreeDoc(result);
		xsltFreeTransformContext(run);
	}
	xmlFreeDoc(copy);
	leave();
	return ok;
}
