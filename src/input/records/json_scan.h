/* Finds where a JSON value ends, one byte at a time. It also takes Python's tuples and single quotes. */
#ifndef NPDB_INPUT_RECORDS_JSON_SCAN_H
#define NPDB_INPUT_RECORDS_JSON_SCAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t depth;
    int quote; /* of the open string, else 0 */
    bool escaped, begun;
} JsonScan;

typedef enum {
    SCAN_INSIDE, /* the byte belongs to the value */
    SCAN_LAST,   /* and is its last */
    SCAN_PAST,   /* the value ended before the byte */
    SCAN_BROKEN, /* the text or, in a string, the line has ended */
} ScanStep;

static inline ScanStep json_scan_string(JsonScan *scan, int byte) {
    if (byte < 0 || byte == '\n') return SCAN_BROKEN;
    const bool closes = byte == scan->quote && !scan->escaped;
    scan->escaped = byte == '\\' && !scan->escaped;
    if (closes) scan->quote = 0;
    return closes && scan->depth == 0 ? SCAN_LAST : SCAN_INSIDE;
}

static inline ScanStep json_scan_step(JsonScan *scan, int byte) {
    if (scan->quote) return json_scan_string(scan, byte);
    if (scan->depth == 0 && (byte < 0 || strchr(scan->begun ? " \t\n,:]})[{(\"" : " \t\n,:]})", byte)))
        return scan->begun ? SCAN_PAST : SCAN_BROKEN;
    if (byte < 0) return SCAN_BROKEN;
    scan->begun = true;
    if (byte == '"' || byte == '\'') scan->quote = byte;
    if (byte == '[' || byte == '{' || byte == '(') scan->depth++;
    if ((byte == ']' || byte == '}' || byte == ')') && --scan->depth == 0) return SCAN_LAST;
    return SCAN_INSIDE;
}

#endif
